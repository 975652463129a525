# The one link: nginx sends /play?server=NAME to the pod of that name, and all else to any.
apiVersion: v1
kind: ConfigMap
metadata:
  name: glitch-snake-proxy
data:
  nginx.conf: |
    worker_processes auto;
    worker_rlimit_nofile 65536;
    pid /tmp/nginx.pid;
    events { worker_connections 32768; }  # two for each player
    http {
        access_log off;
        client_body_temp_path /tmp/body;
        proxy_temp_path /tmp/proxy;
        fastcgi_temp_path /tmp/fastcgi;
        uwsgi_temp_path /tmp/uwsgi;
        scgi_temp_path /tmp/scgi;
        resolver kube-dns.kube-system.svc.cluster.local valid=2s ipv6=off;
        resolver_timeout 2s;

        # The name is the caller's, so it may be one label in the Service's domain and nothing else.
        map $arg_server $pod {
            "~^[a-z0-9][a-z0-9-]{0,62}$" "$arg_server.";
            default "";
        }

        server {
            listen 8080;
            set $service glitch-snake.default.svc.cluster.local:7333;

            proxy_http_version 1.1;
            proxy_connect_timeout 1s;
            proxy_read_timeout 10s;  # a player's connection is never silent for 5 s
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header X-Forwarded-For $remote_addr;
            proxy_set_header X-Forwarded-Proto $scheme;

            location / {
                proxy_pass http://$pod$service;
                error_page 502 504 = @anywhere;
            }
            location @anywhere {
                proxy_pass http://$service;
            }
        }
    }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: glitch-snake-proxy
spec:
  replicas: 2
  selector:
    matchLabels: {app: glitch-snake-proxy}
  template:
    metadata:
      labels: {app: glitch-snake-proxy}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: nginx
          image: nginx:stable
          command: [nginx, -c, /etc/glitch-snake/nginx.conf, -e, stderr, -g, daemon off;]
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            tcpSocket: {port: http}
          resources:
            requests: {cpu: 250m, memory: 128Mi}
          securityContext:
            runAsNonRoot: true
            runAsUser: 101
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: settings, mountPath: /etc/glitch-snake}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: settings
          configMap: {name: glitch-snake-proxy}
        - name: scratch
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: glitch-snake-proxy
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local  # keeps each player's address, for limits and bans
  selector: {app: glitch-snake-proxy}
  ports:
    - {name: http, port: 80, targetPort: http}
