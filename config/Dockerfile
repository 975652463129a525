# The server and its page, for x86-64 or arm64. `docker compose up` builds and runs it. Or, from the project's root:
#   docker build -f config/Dockerfile --target server -t glitch-snake-server .
#   docker build -f config/Dockerfile --target test .
FROM debian:13-slim AS build
WORKDIR /source
COPY . .
# ./run installs what it needs. The last step makes the server's Debian package.
RUN ./run build web && ./run server --version && ./run bot --version \
    && apt-get install -qq -y --no-install-recommends dpkg-dev file && cd build/server-only && cpack

FROM debian:13-slim AS server
COPY --from=build /source/build/server-only/packages/glitch-snake-server_*.deb /tmp/server.deb
# A known number for the user lets Kubernetes check that it is not root.
RUN groupadd --gid 7333 glitch-snake && useradd --uid 7333 --gid 7333 --home-dir /var/lib/glitch-snake glitch-snake \
    && apt-get update -qq && apt-get install -qq -y --no-install-recommends /tmp/server.deb \
    && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/server.deb \
    && install -d -o glitch-snake -g glitch-snake /var/lib/glitch-snake
USER 7333:7333
WORKDIR /var/lib/glitch-snake
VOLUME /var/lib/glitch-snake
EXPOSE 7333/udp 7333/tcp
# The game thread answers this, so it fails when the tick has stalled.
HEALTHCHECK CMD ["snake-server", "admin", "status", "--data-dir", "/var/lib/glitch-snake"]
ENTRYPOINT ["snake-server", "--data-dir", "/var/lib/glitch-snake"]

# It comes after the server, since Docker's older builder runs every stage up to the one that is asked for.
FROM build AS test
RUN ./run test-server

FROM server
