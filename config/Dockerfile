# The server and its page. From the project's root:
#   ./run build web
#   docker build -f config/Dockerfile -t glitch-snake-server:3.0.0 .
#   docker run -p 7333:7333/udp -p 7333:7333/tcp -v glitch-snake:/var/lib/glitch-snake glitch-snake-server:3.0.0
FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends dpkg-dev file
WORKDIR /source
COPY . .
# ./run installs what the programs need, and builds them.
RUN ./run server --version && ./run bot --version && cd build/server-only && cpack

FROM debian:12-slim
COPY --from=build /source/build/server-only/packages/glitch-snake-server_*.deb /tmp/server.deb
# A known number for the user lets Kubernetes check that it is not root.
RUN groupadd --gid 7333 glitch-snake && useradd --uid 7333 --gid 7333 --home-dir /var/lib/glitch-snake glitch-snake \
    && apt-get update && apt-get install -y --no-install-recommends /tmp/server.deb \
    && rm -rf /var/lib/apt/lists/* /tmp/server.deb \
    && install -d -o glitch-snake -g glitch-snake /var/lib/glitch-snake
USER 7333:7333
VOLUME /var/lib/glitch-snake
EXPOSE 7333/udp 7333/tcp
ENTRYPOINT ["snake-server", "--data-dir", "/var/lib/glitch-snake"]
