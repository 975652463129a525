#!/usr/bin/env bash
# Fails if code outside the platform folders and the mains includes anything but C++'s own headers and the portable
# libraries below. C++'s headers have no dot or slash in their names, and the operating system's all do.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly portable='[a-z_]+|(cereal|fmt|nlohmann|SQLiteCpp|toml\+\+)/.*|qrcodegen\.hpp|(sodium|sqlite3|utf8proc)\.h'

if git grep -nE '^\s*#\s*include\s*<' -- shared server client \
    ':!shared/platform' ':!server/dedicated' ':!client/desktop' ':!client/web' ':!*/main.cpp' |
    grep -vE "<($portable)>"; then
    echo "These are not portable. Put what needs them in shared/platform." >&2
    exit 1
fi
