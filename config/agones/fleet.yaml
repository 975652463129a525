# A fleet of servers under Agones. Push the image of config/Dockerfile to your registry, and name it below.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: glitch-snake
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      # It has no ports on the node: players come through proxy.yaml, by WebSocket.
      health:  # the server reports each second while its tick runs
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 256  # keep it equal to server.max_players in store.yaml
      template:
        metadata:
          labels: {app: glitch-snake}
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9333"
        spec:
          subdomain: glitch-snake  # see service.yaml; the host name is the GameServer's, and so is fleet.name
          containers:
            - name: server
              image: glitch-snake-server:4.0.0
              args: [--config, /etc/glitch-snake/server.toml]
              resources:
                requests: {cpu: 250m, memory: 64Mi}
                limits: {memory: 256Mi}  # none on CPU: throttling makes ticks late
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: data, mountPath: /var/lib/glitch-snake}
                - {name: settings, mountPath: /etc/glitch-snake}
          volumes:
            - name: data
              emptyDir: {}
            - name: settings
              secret: {secretName: glitch-snake-store}
