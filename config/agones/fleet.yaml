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
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7333
          protocol: TCPUDP  # one port number for the desktop game and for browsers
      health:  # the server reports each second while its tick runs
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 256  # keep it equal to server.max_players
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9333"
        spec:
          containers:
            - name: server
              image: glitch-snake-server:3.0.0
              args: [--set, server.max_players=256, --set, http.bind=0.0.0.0, --set, http.port=9333]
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
          volumes:
            - name: data
              emptyDir: {}
