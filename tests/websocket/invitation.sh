#!/usr/bin/env bash
# Which link a server gives out as its machine's networks come and go, and whom it tells.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need curl python3

# Where the tests themselves run in a container, the server must not see Docker's mark, so it gets a root without that.
unset container KUBERNETES_SERVICE_HOST WSL_DISTRO_NAME
if [[ -e /.dockerenv ]]; then
    mkdir root
    mount -t tmpfs none root
    for folder in /*/; do mkdir "root$folder" && mount --rbind "$folder" "root$folder"; done
    snake-server() { exec unshare --root=root --wd="$PWD" snake-server "$@"; }
fi

# network NAME ADDRESS
network() {
    ip link add "$1" type veth peer name "$1-peer"
    ip address add "$2/24" broadcast + dev "$1"
    ip link set "$1" up
    ip link set "$1-peer" up
}
ask() { curl --silent --fail --noproxy '*' "${@:2}" "http://${1:-localhost}:7333/invitation"; }
refuses() { [[ $(ask "${@:2}" --write-out '%{http_code}') == "$1" ]] || fail "no $1 for ${*:2}"; }
last_printed_is() { [[ $(grep 'Send this link' game.log | tail -n 1) == *" $1" ]]; }
leads_with() {
    await last_printed_is "http://$1:7333/"
    [[ $(ask localhost) == "http://$1:7333/" ]] || fail "the page is not told $1"
}

mkdir page
touch page/index.html
start_server game --invite --set web.root=page
await last_printed_is http://127.0.0.1:7333/
refuses 404 localhost

echo "the default route's network leads, though Docker's came up first"
network docker0 203.0.113.1
network wifi 192.0.2.20
ip route add default via 192.0.2.1 metric 600
leads_with 192.0.2.20

echo "a cable with a better route takes over, until it is pulled"
network cable 198.51.100.20
ip route add default via 198.51.100.1 metric 100
leads_with 198.51.100.20
ip link set cable-peer down
leads_with 192.0.2.20

echo "a VPN that takes all traffic does not"
ip tuntap add vpn mode tun
ip address add 198.18.0.2/32 dev vpn
ip link set vpn up
python3 -c '
import fcntl, os, signal, struct
TUNSETIFF, IFF_TUN_NO_PI = 0x400454CA, 0x1001
fcntl.ioctl(os.open("/dev/net/tun", os.O_RDWR), TUNSETIFF, struct.pack("16sH", b"vpn", IFF_TUN_NO_PI))
signal.pause()' &
vpn_runs() { [[ $(ip link show vpn) == *LOWER_UP* ]]; }
await vpn_runs
ip route add default dev vpn metric 50
leads_with 192.0.2.20

echo "only this machine is told"
for host in 127.0.0.1 '[::1]' 0.0.0.0; do ask "$host"; done
refuses 403 192.0.2.20 --header 'Host: localhost:7333'
for header in 'Host: snake.example.org' 'Host: localhost.example.org' 'X-Forwarded-For: 127.0.0.1' \
    'Forwarded: for=192.0.2.9' 'X-Real-IP: 192.0.2.9'; do
    refuses 403 localhost --header "$header"
done
stop_server

echo "a container's own address is not given out, and a public link always is"
container=podman start_server contained
refuses 404 localhost
stop_server
container=podman start_server public --set web.public_url=https://snake.example.org/games
[[ $(ask 192.0.2.20) == https://snake.example.org/games/ ]] || fail "the public link"
stop_server
