# `docker compose up` builds the game, and serves it at http://localhost:7333/. See docs/hosting.md for the rest.
services:
  server:
    build:
      context: .
      dockerfile: config/Dockerfile
      target: server
    # command: [--set, server.name=Friday night, --set, "web.public_url=http://192.168.1.20:7333/"]
    ports:
      - "7333:7333/tcp"
      - "7333:7333/udp"
    volumes:
      - data:/var/lib/glitch-snake
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  data:
