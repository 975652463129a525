#!/usr/bin/env bash
# Fails if an #include breaks the layering: it runs up to a folder that builds on this one, or it takes a header of the
# operating system outside the platform folders. The argument is another checkout to check.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# Each folder, and what it may include beside itself. The longest folder that holds a file decides for it, so a new one
# may include nothing until it has a line here.
readonly base='shared client/netcode client/profile'
readonly view=client/view
declare -rA may_use=(
    [shared]=''
    [server]='shared server'
    [server/core]='shared'
    [client]='shared server client'
    [client/netcode]='shared'
    [client/profile]='shared'
    [client/bot]='shared client/netcode'
    [$view]=''
    [$view/words]='shared'
    [$view/paint]='shared'
    [$view/sound]='shared'
    [$view/device]="$base $view/words"
    [$view/ui]="$base $view/words $view/paint $view/sound $view/device"
    [$view/stay]="$base $view/words $view/device"
    [$view/board]="$base $view/words $view/paint $view/sound"
    [$view/hud]="$base $view/words $view/paint $view/sound $view/board"
    [$view/endings]="$base $view/words $view/paint $view/sound $view/board $view/hud"
    [$view/scene]="$base $view/words $view/paint $view/sound $view/board $view/hud $view/endings"
    [$view/screens]="$base $view"
)

# Sets `folder`.
find_folder_of() {
    folder=$1
    while [[ $folder == */* && ! -v may_use[$folder] ]]; do folder=${folder%/*}; done
}

# Prints FILE:LINE:TEXT for each #include of that form.
includes() { grep -rnoE --include='*.[ch]pp' "^\s*#\s*include\s*$1" shared server client; }

status=0
while IFS=: read -r file line header; do
    header=${header#*\"} header=${header%\"}
    [[ $header == */* ]] || continue # one beside the file, or its platform's
    find_folder_of "$header" && target=$folder
    find_folder_of "$file"
    [[ $target == "$folder" ]] && continue
    for allowed in ${may_use[$folder]}; do
        [[ $header == "$allowed"/* ]] && continue 2
    done
    echo "$file:$line: $folder may not include $header" >&2
    status=1
done < <(includes '"[^"]+"')

# C++'s own headers have no dot or slash in their names, and the operating system's all do.
readonly portable='[a-z_]+|(cereal|fmt|nlohmann|SQLiteCpp|toml\+\+)/.*|qrcodegen\.hpp|(sodium|sqlite3|utf8proc)\.h'
readonly exempt='(shared/platform|server/dedicated|client/desktop|client/web)/|[^:]*/main\.cpp:'

if includes '<[^>]+>' | grep -vE "^($exempt)|<($portable)>"; then
    echo "These are not portable. Put what needs them in shared/platform." >&2
    status=1
fi
exit "$status"
