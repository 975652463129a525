#!/usr/bin/env bash
# postgres.sh FOLDER runs Debian's PostgreSQL in the foreground, with its data and its socket in FOLDER and no TCP port.
# Its URL is postgresql:///postgres?host=FOLDER&user=snake. A second run in that folder finds the data of the first.
set -euo pipefail

programs=$(printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)
readonly folder=$1 programs=${programs%/*}
cd "$folder"

# PostgreSQL refuses to run as root. The root of a user namespace has no other user to become, and so takes a new one.
declare -a as_user=()
if ((EUID == 0)); then
    as_user=(unshare --map-user=1 --map-group=1)
    chown nobody . 2>/dev/null && as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups --pdeathsig keep)
fi

[[ -d data ]] || "${as_user[@]}" "$programs/initdb" --no-sync --auth=trust --username=snake --encoding=UTF8 --locale=C \
    --pgdata=data >/dev/null
exec "${as_user[@]}" "$programs/postgres" -D data -k "$folder" -c listen_addresses= "${@:2}" 2>>postgres.log
