#!/usr/bin/env bash
# Each proxy of a fleet in config sends a listed name to its server, and all else to any server and nowhere else.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need caddy nginx dnsmasq openssl curl

# start_named NAME IP PORT serves a page that holds its name.
start_named() {
    mkdir -p "$1-page"
    echo "$1" >"$1-page/index.html"
    rm -f "$1.log"
    start_server "$1" --bind "$2" --port "$3" --set "web.root=$1-page"
}
fetch() { curl -s --http1.1 --noproxy '*' --insecure --resolve snake.example.org:443:127.0.0.1 "$@"; }
answers() { [[ $(fetch "$1") =~ ^($2)$ ]]; }
upgrades() {
    [[ $(fetch -o /dev/null -w '%{http_code}' --max-time 1 -H 'Upgrade: websocket' -H 'Connection: Upgrade' \
        -H 'Sec-WebSocket-Version: 13' -H 'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==' "$1") == 101 ]]
}

# check_fleet LINK IP PORT IP PORT is given the addresses of the servers `one` and `two`.
check_fleet() {
    local -r link=$1 proxy=$!
    local name first
    start_named one "$2" "$3"
    first=$server
    start_named two "$4" "$5"
    for name in one two; do
        await answers "$link/?server=$name" $name
        await answers "$link/" $name
    done
    for name in one one one two two two; do answers "$link/?server=$name" $name || fail "$name went elsewhere"; done
    await upgrades "$link/play?server=two"
    for name in '' nobody stranger stranger. 127.0.0.99 127.0.0.99:7333 127.0.0.99:7333/ 127.0.0.99%3A7333%23 \
        stranger:7333%2F 'one&server=stranger' 2130706531; do
        answers "$link/?server=$name" 'one|two' || fail "the name '$name' reached no server of the fleet"
    done
    stop_server
    await answers "$link/?server=two" one
    await upgrades "$link/play?server=two"
    server=$first
    stop_server
    kill "$proxy"
    wait "$proxy" || true
}

printf '127.0.0.%s\n' '1 localhost' '11 one' '12 two' '13 three' '14 four' '99 stranger' >hosts
mount --bind hosts /etc/hosts
start_named stranger 127.0.0.99 7333

echo "nginx under Agones"
mkdir agones
"$project/tests/support/agones_proxy.sh" agones 127.0.0 7333 one two &
check_fleet http://127.0.0.1:7333 127.0.0.11 7333 127.0.0.12 7333

echo "nginx with a list"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=snake.example.org -keyout privkey.pem \
    -out fullchain.pem 2>openssl.log
cat >nginx.conf <<CONFIG
user root; daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    $(printf '%s_temp_path .;' client_body proxy fastcgi uwsgi scgi)
    $(sed "s|/etc/ssl/snake|$PWD|" "$project/config/fleet/nginx.conf")
}
CONFIG
nginx -p "$PWD" -c nginx.conf -e nginx.log &
check_fleet https://snake.example.org 127.0.0.1 7333 127.0.0.1 7334

echo "Caddy, as in the compose file"
sed 's/^:7333/:8080/' "$project/config/fleet/Caddyfile" >Caddyfile
HOME=$PWD XDG_DATA_HOME=$PWD XDG_CONFIG_HOME=$PWD caddy run >caddy.log 2>&1 &
check_fleet http://127.0.0.1:8080 127.0.0.11 7333 127.0.0.12 7333
