#!/usr/bin/env bash
# run.sh PROGRAMS PROCESSOR unpacks that build's archive in a root that holds nothing else, and plays there. Another
# processor's programs run under qemu.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need curl python3

mkdir -p root/{proc,etc,tests,"any földer"}
mount -t proc proc root/proc
tar --extract --file "$1"/../packages/glitch-snake-server-*-linux-"$2".tar.gz --directory "root/any földer"
unpacked=(root/any*/*)
((${#unpacked[@]} == 1)) || fail "the archive holds more than one folder"
readonly folder=${unpacked[0]#root}
[[ -s root$folder/licences/libsodium.txt ]] || fail "the licences are missing"
cp "$1/pinned-hash" "root$folder"
cp -r "$project/tests/fixtures" root/tests

emulator=()
if [[ $2 != "$(uname -m)" ]]; then
    need "qemu-$2-static"
    cp "$(command -v "qemu-$2-static")" root/qemu
    emulator=(/qemu)
fi

# These take the places of the programs on the PATH.
for program in snake-server snake-bot pinned-hash; do
    printf '#!/usr/bin/env bash\nexec chroot root %s %q "$@"\n' "${emulator[*]}" "$folder/$program" >"$program"
    chmod +x "$program"
done
PATH=$PWD:$PATH

echo "$2: the pinned hashes, and the frozen replays"
pinned-hash
for replay in root/tests/fixtures/{rules-*,*/replays}/*.snakereplay; do
    snake-server verify "${replay#root}" --data-dir /nothing >/dev/null || fail "$replay"
done

echo "$2: the page, both transports, and the records"
start_server game
curl --silent --fail --compressed --noproxy '*' http://127.0.0.1:7333/game.wasm | cmp - "root$folder/web/game.wasm"
for scheme in udp ws; do snake-bot "$scheme://127.0.0.1:7333" --name "by $scheme" --room tron --seconds 5; done
snake-server admin status --data-dir game

echo "$2: names, on a system whose own ways to look them up must not be loaded"
echo 'hosts: elsewhere [UNAVAIL=return] files dns' >root/etc/nsswitch.conf
echo '127.0.0.1 listed.test' >root/etc/hosts
echo 'nameserver 127.0.0.1' >root/etc/resolv.conf
python3 -c '
import socket
dns = socket.socket(type=socket.SOCK_DGRAM)
dns.bind(("127.0.0.1", 53))
print("ready", flush=True)
while True:
    query, caller = dns.recvfrom(512)
    wants_ipv4 = query[-3] == 1
    answer = bytes.fromhex("c00c 0001 0001 0000003c 0004 7f000001") * wants_ipv4
    dns.sendto(query[:2] + bytes([0x81, 0x80, 0, 1, 0, wants_ipv4, 0, 0, 0, 0]) + query[12:] + answer, caller)
' >dns.log &
await test -s dns.log
for name in listed.test asked.test; do snake-bot "$name" --seconds 1; done

stop_server
snake-server scores --history --data-dir game | grep 'by udp' || fail "no result was recorded"
