#!/usr/bin/env bash
# server.upnp against a real miniupnpd. This namespace is the home network; others are its router and the internet.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need miniupnpd nft python3

declare -r public=11.0.0.1 # miniupnpd takes the ranges for documentation to be private
mount -t tmpfs none /run
ip netns add router
ip netns add internet
router() { ip netns exec router "$@"; }
internet() { ip netns exec internet "$@"; }
ip link add home type veth peer name lan netns router
router ip link add wan type veth peer name world netns internet
ip address add 192.168.7.2/24 dev home
router ip address add 192.168.7.1/24 dev lan
router ip address add $public/24 dev wan
internet ip address add 11.0.0.2/24 dev world
ip link set home up
for link in lo lan wan; do router ip link set $link up; done
internet ip link set world up
ip route add default via 192.168.7.1
router sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
router nft -f - <<'RULES'
table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain forward { type filter hook forward priority 0; jump miniupnpd; }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 100; jump postrouting_miniupnpd; oifname "wan" masquerade; }
}
RULES
cat >router.conf <<CONFIG
ext_ifname=wan
listening_ip=lan
ipv6_disable=yes
secure_mode=yes
uuid=00000000-0000-0000-0000-000000000001
allow 1024-65535 192.168.7.0/24 1024-65535
CONFIG

start_router() {
    ip netns exec router miniupnpd -d -f router.conf -P router.pid >router.log 2>&1 &
    daemon=$!
    await grep -q 'HTTP listening' router.log
}
mappings() { router nft list chain inet filter prerouting_miniupnpd | grep -c dnat || true; }
has_mappings() { (($(mappings) == $1)); }

echo "With no router that speaks UPnP, it says so"
start_server lonely --set server.upnp=true
await grep -q 'not open to the internet: No router answered' lonely.log
stop_server

echo "Both ports are forwarded, and closed at the end"
start_router
start_server first --set server.upnp=true --bind 192.168.7.2
declare -r first=$server
await grep -q "open to the internet at http://$public:7333/" first.log
await internet snake-bot udp://$public:7333 --seconds 1
await internet snake-bot ws://$public:7333 --seconds 1

echo "A second machine gets the next port"
ip netns add neighbour
ip link add link home name wifi netns neighbour type macvlan
ip -n neighbour address add 192.168.7.3/24 dev wifi
ip -n neighbour link set wifi up
ip -n neighbour route add default via 192.168.7.1
ip netns exec neighbour snake-server --data-dir second --set server.upnp=true >second.log &
server=$!
await grep -q "open to the internet at http://$public:7334/" second.log
await internet snake-bot ws://$public:7334 --name Second --seconds 1
await grep -q '"Second" joined' second.log
stop_server
has_mappings 2 || fail "the first server's mappings are gone"
server=$first
stop_server
has_mappings 0 || fail "mappings were left behind"

echo "The mappings are renewed"
renewed() { (($(grep -c 'AddPortMapping: ext port 7400' router.log) >= 6)) && has_mappings 2; }
await renewed | map-ports
has_mappings 0 || fail "mappings were left behind"

echo "The port stays the same on a router that takes a renewal for a conflict"
kill "$daemon"
wait "$daemon" || true
ip netns exec router python3 "$project/tests/websocket/strict_router.py" 192.168.7.1 >strict.log &
daemon=$!
await grep -q listening strict.log
renewed_by_force() { (($(grep -c 'added 7400 TCP' strict.log) >= 3)); }
await renewed_by_force | map-ports
! grep 7401 strict.log || fail "it moved to another port"
kill "$daemon"

echo "Behind a provider's shared NAT, it says so"
router ip address flush dev wan
router ip address add 100.64.0.9/24 dev wan
start_router
start_server shared --set server.upnp=true
await grep -q "not open to the internet: .*shared NAT" shared.log
stop_server
