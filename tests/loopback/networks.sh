#!/usr/bin/env bash
# Plays the real programs across networks as people have them.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need nft

mount -t tmpfs none /run

# This namespace is the host, with two addresses. The guest's drops what a VPN would: IP packets over 1,280 B.
ip netns add guest
ip link add lan type veth peer name lan netns guest
ip address add 192.0.2.1/24 broadcast + dev lan
ip address add 192.0.2.2/24 broadcast + dev lan
ip link set lan up
ip -n guest address add 192.0.2.9/24 broadcast + dev lan
ip -n guest link set lan up
as_guest() { ip netns exec guest "$@"; }
link_is_up() { [[ $(ip -n guest link show lan)$(ip link show lan) == *"state UP"*"state UP"* ]]; }
await link_is_up
as_guest nft -f - <<'RULES'
table ip vpn {
    chain in { type filter hook input priority 0; ip length > 1280 drop; }
    chain out { type filter hook output priority 0; ip length > 1280 drop; }
}
RULES
printf '192.0.2.77 twice.test\n192.0.2.2 twice.test\n' >hosts
mount --bind hosts /etc/hosts
[[ ! -e /etc/host.conf ]] || { echo "multi on" >host.conf && mount --bind host.conf /etc/host.conf; }

# Passes once the bot has printed a tick of the game.
plays() {
    echo "$1"
    grep -q -m 1 '"type":"tick"' < <("${@:2}" --stdio --seconds 20 </dev/null)
}

start_server everywhere --set room.seats=64 --set room.bots=64
start_server bound --port 7334 --bind 192.0.2.2
plays "the host's own name" snake-bot 127.0.1.1
plays "its first address, with a keyframe larger than the path takes" as_guest snake-bot 192.0.2.1
plays "its second address" as_guest snake-bot 192.0.2.2

echo "a second server cannot share the port"
if snake-server --bind 192.0.2.2 --data-dir second 2>refusal; then exit 1; fi
grep "already in use" refusal
plays "a name whose second address is the server's" as_guest snake-bot twice.test:7334
echo "a search of the LAN finds both servers"
as_guest lan-search 7333 | grep -x 192.0.2.1:7333
as_guest lan-search 7334 | grep -x 192.0.2.2:7334

echo "a bot that is let in and never gets a world fails"
as_guest nft add rule ip vpn in ip length '>' 600 drop
if as_guest snake-bot udp://192.0.2.1 --seconds 3 2>failure; then exit 1; fi
cat failure
