#!/usr/bin/env bash
# A test that is skipped fails in CI, and only there. tests/web/reporter.test.js shows the same for Node.
set -euo pipefail

# expect STATUS VALUE_OF_CI COMMAND...
expect() {
    local -i status=0
    CI=$2 "${@:3}" || status=$?
    ((status == $1)) || { echo "failed: with CI='$2', ${*:3} exits with $status" >&2 && exit 1; }
}

expect 0 "" "$1/skipped-test"
expect 1 true "$1/skipped-test"

script=$(mktemp)
trap 'rm -f "$script"' EXIT
printf '#!/usr/bin/env bash\nsource %q\nneed no-such-tool\n' "$(dirname "$(readlink -f "$0")")/sandbox.sh" >"$script"
chmod +x "$script"
expect 77 "" "$script" "$1"
expect 1 true "$script" "$1"
