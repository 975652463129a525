# PostgreSQL, Caddy and a server for each of four cores, at http://localhost:7333/. See docs/fleet.md.
#   docker compose --file config/fleet/compose.yaml up
name: glitch-snake-fleet

x-server: &server
  build:
    context: ../..
    dockerfile: config/Dockerfile
    target: server
  command: [--config, /etc/glitch-snake/server.toml]
  volumes:
    - ./server.toml:/etc/glitch-snake/server.toml:ro
    - socket:/run/postgresql
  depends_on:
    postgres: {condition: service_healthy}
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  # A server's host name is its fleet.name, which the Caddyfile lists.
  one: {<<: *server, hostname: one, ports: ["7333:7333/udp"]}
  two: {<<: *server, hostname: two}
  three: {<<: *server, hostname: three}
  four: {<<: *server, hostname: four}

  proxy:
    image: caddy:2
    ports: ["7333:7333/tcp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

  # It has no network, and so needs no password: the servers reach it by the socket in a volume.
  postgres:
    image: postgres:17
    network_mode: none
    environment: {POSTGRES_USER: snake, POSTGRES_HOST_AUTH_METHOD: trust}
    volumes:
      - store:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=snake]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  certificates:
  socket:
  store:
