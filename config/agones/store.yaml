# The servers' settings, which are a Secret for the URL of your PostgreSQL. Keep your copy out of version control.
apiVersion: v1
kind: Secret
metadata:
  name: glitch-snake-store
stringData:
  server.toml: |
    store.url = "postgresql://USER:PASSWORD@postgres.example.org/snake"
    server.max_players = 256
    web.trusted_proxies = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"]  # narrow it to the range of your pods
    http.bind = "0.0.0.0"
    http.port = 9333
