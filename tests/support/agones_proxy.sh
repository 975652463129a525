#!/usr/bin/env bash
# agones_proxy.sh FOLDER NETWORK PORT NAME... runs nginx in the foreground, with the configuration in
# config/agones/proxy.yaml, and dnsmasq in the place of a cluster's DNS. NETWORK is three numbers, such as 127.0.5. The
# proxy is at NETWORK.1:PORT, and looks for the first server at NETWORK.11:PORT, the second at NETWORK.12:PORT and so on.
set -euo pipefail

project=$(readlink -f "$(dirname "$0")/../..")
PATH=$project/build/daemons/usr/sbin:$PATH:/usr/sbin
readonly network=$2 port=$3 domain=glitch-snake.default.svc.cluster.local
cd "$1"

host=10
for name in "${@:4}"; do echo "$network.$((++host)) $name.$domain $domain"; done >pods
setpriv --pdeathsig KILL dnsmasq --no-daemon --conf-file=/dev/null --no-resolv --no-hosts --local=/#/ --addn-hosts="$PWD/pods" \
    --bind-interfaces --listen-address="$network.2" --port="$port" 2>dnsmasq.log &
until grep -qs 'read .*pods' dnsmasq.log; do kill -0 $! && sleep 0.05 || exit 1; done

# Only its addresses and its folder differ from a cluster's.
sed -n '/nginx.conf: |/,/^---/ { /^ \{4\}/p }' "$project/config/agones/proxy.yaml" |
    sed "s|/tmp/|$PWD/|; s|kube-dns[a-z.-]*|$network.2:$port|; s|listen 8080|listen $network.1:$port|; s|:7333|:$port|" >nginx.conf
exec nginx -p "$PWD" -c nginx.conf -e nginx.log -g 'daemon off; master_process off;'
