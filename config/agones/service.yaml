# Headless: its name resolves to all the servers, and NAME.glitch-snake to the one whose GameServer is called NAME.
apiVersion: v1
kind: Service
metadata:
  name: glitch-snake
spec:
  clusterIP: None
  selector: {app: glitch-snake}
  ports:
    - {name: game, port: 7333}
