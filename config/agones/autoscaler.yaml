# Keeps two empty servers ready. One that has players is Allocated, and is never scaled away.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: glitch-snake
spec:
  fleetName: glitch-snake
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
