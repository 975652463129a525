# Keeps room for 256 more players. It counts places and not empty servers, since the proxy sends players to them all.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: glitch-snake
spec:
  fleetName: glitch-snake
  policy:
    type: Counter
    counter:
      key: players
      bufferSize: 256
      minCapacity: 512
      maxCapacity: 5120
