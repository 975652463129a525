#!/usr/bin/env bash
# The page and the game behind a real nginx and a real Caddy with TLS, set up by the files in config; and over IPv6 with no proxy.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need caddy nginx openssl curl

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=snake.example.org \
    -addext subjectAltName=DNS:snake.example.org -keyout privkey.pem -out fullchain.pem 2>openssl.log
# snake-bot has no TLS, so the site on port 8000 wraps its connection in it, and calls from 127.0.0.9.
cat >nginx.conf <<CONFIG
user root; daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    $(printf '%s_temp_path .;' client_body proxy fastcgi uwsgi scgi)
    $(sed "s|/etc/ssl/snake|$PWD|" "$project/config/nginx.conf")
    server {
        listen 127.0.0.1:8001;
        location / { proxy_pass http://127.0.0.1:7333; }
    }
    server {
        listen 127.0.0.1:8002;
        location /games/snake/ {
            proxy_pass http://127.0.0.1:7333/; proxy_http_version 1.1;
            proxy_set_header Upgrade \$http_upgrade; proxy_set_header Connection upgrade;
        }
    }
    server {
        listen 127.0.0.1:8000;
        location / {
            proxy_pass https://127.0.0.1; proxy_bind 127.0.0.9; proxy_http_version 1.1;
            proxy_set_header Upgrade \$http_upgrade; proxy_set_header Connection upgrade;
            proxy_set_header X-Forwarded-For 192.0.2.66;
        }
    }
}
CONFIG
nginx -p "$PWD" -c nginx.conf -e nginx.log &
nginx=$!

mkdir page
echo '<meta content="preview.png">' >page/index.html
start_server game --set web.root=page --set web.trusted_proxies=127.0.0.1

fetch() { curl -s --http1.1 --noproxy '*' --cacert fullchain.pem --resolve snake.example.org:443:127.0.0.1 "$@"; }
upgrade_from() {
    fetch -o /dev/null -w '%{http_code}' -H "Origin: $1" -H 'Upgrade: websocket' -H 'Connection: Upgrade' --max-time 2 \
        -H 'Sec-WebSocket-Version: 13' -H 'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==' https://snake.example.org/play ||
        true
}
upgrades() { [[ $(upgrade_from "$1") == "$2" ]]; }

check_proxy() {
    await fetch https://snake.example.org/
    [[ $(fetch --compressed https://snake.example.org/) == '<meta content="https://snake.example.org/preview.png">' ]] ||
        fail "the page through the proxy"
    await upgrades https://snake.example.org 101
    await upgrades https://other.example.org 403
}

echo "nginx"
check_proxy
await snake-bot ws://127.0.0.1:8000 --name Proxied --seconds 2
await grep -q '"Proxied" joined .* from 127.0.0.9:' game.log
snake-server admin ban 127.0.0.9 --data-dir game
banned() { { snake-bot ws://127.0.0.1:8000 --seconds 5 2>&1 || true; } | grep 'You are banned'; }
await banned

echo "a link with a sub-path, with and without its slash"
for path in games/snake games/snake/; do
    snake-bot "http://127.0.0.1:8002/$path#room=$path" --seconds 1 || fail "a bot under /$path"
    await grep -q "joined room \"$path\"" game.log
done

echo "nginx with nothing but proxy_pass drops the upgrade, and the log says so"
if snake-bot ws://127.0.0.1:8001 --seconds 1; then fail "a bot played without an upgrade"; fi
await grep -q 'must pass on the Upgrade' game.log
kill "$nginx"
wait "$nginx"

echo "Caddy"
{
    printf '{\nadmin off\nauto_https disable_redirects\n}\n'
    sed 's/^}/tls fullchain.pem privkey.pem\n}/' "$project/config/Caddyfile"
} >Caddyfile
HOME=$PWD XDG_DATA_HOME=$PWD XDG_CONFIG_HOME=$PWD caddy run >caddy.log 2>&1 &
check_proxy

echo "IPv6"
await snake-bot '[::1]:7333' --name Six --seconds 2
await grep -q '"Six" joined .* from \[::1\]:' game.log
stop_server
