# The server alone. From the project's root:
#   docker build -f config/Dockerfile -t glitch-snake-server:1.0.0 .
#   docker run -p 7333:7333/udp -v glitch-snake:/var/lib/glitch-snake glitch-snake-server:1.0.0
FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
        cmake dpkg-dev file g++ ninja-build pkgconf \
        libcereal-dev libcli11-dev libcpp-httplib-dev libenet-dev libfmt-dev libsodium-dev libspdlog-dev \
        libsqlite3-dev libsqlitecpp-dev libtomlplusplus-dev libutf8proc-dev nlohmann-json3-dev prometheus-cpp-dev
WORKDIR /source
COPY . .
RUN cmake --preset release -DSNAKE_WINDOW=OFF -DSNAKE_TESTS=OFF && cmake --build build && cd build && cpack

FROM debian:12-slim
COPY --from=build /source/build/packages/glitch-snake-server_*.deb /tmp/server.deb
# A known number for the user lets Kubernetes check that it is not root.
RUN groupadd --gid 7333 glitch-snake && useradd --uid 7333 --gid 7333 --home-dir /var/lib/glitch-snake glitch-snake \
    && apt-get update && apt-get install -y --no-install-recommends /tmp/server.deb \
    && rm -rf /var/lib/apt/lists/* /tmp/server.deb \
    && install -d -o glitch-snake -g glitch-snake /var/lib/glitch-snake
USER 7333:7333
VOLUME /var/lib/glitch-snake
EXPOSE 7333/udp
ENTRYPOINT ["snake-server", "--data-dir", "/var/lib/glitch-snake"]
