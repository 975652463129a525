#!/usr/bin/env bash
# Extracts the game's sentences into template.pot, and merges that into each catalogue. A TAG begins a new one.
# With --check it changes nothing, and fails if the template is stale or a catalogue has a wrong placeholder.
set -euo pipefail
export LC_ALL=C.UTF-8
cd "$(dirname "$0")/../.."
readonly folder=client/languages
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# names.txt and the page's elements with data-tr, as the calls that xgettext looks for.
awk -F ': ' '/^[a-z]/ {
    for (n = split($3, names, ", "); ++at[NR] <= n;) printf "// Translators: %s\nN_(\"%s|%s\");\n", $2, $1, names[at[NR]]
}' $folder/names.txt >"$scratch/names.cpp"
tr -s ' \n' ' ' <client/web/page/index.html | grep -oP 'aria-label="\K[^"]+(?=" data-tr)|data-tr> ?\K[^< ][^<]*[^< ]' |
    sed 's/.*/N_("&");/' >"$scratch/index.cpp"

# awk splits off each "context|", and flags braces as Python's, so that msgfmt, Poedit and Weblate check them.
find shared client -name '*.[ch]pp' -o -name '*.js' | sort |
    xgettext --files-from=- "$scratch"/{names,index}.cpp --output=- --from-code=UTF-8 --no-wrap --add-location=file \
        --add-comments=Translators: --package-name='Glitch Snake' --foreign-user --keyword \
        --keyword={tr,N_,notify,saying} --keyword={trn,counting}:1,2 |
    awk -v RS= -v ORS='\n\n' -v names="$folder/names.txt" '{
        gsub(/[^ \n]*names\.cpp/, names); gsub(/[^ \n]*index\.cpp/, "client/web/page/index.html")
        gsub(/#\. Translators: /, "#. "); sub(/\n"POT-Creation-Date[^\n]*/, "")
        if (NR > 1) sub(/\n#, [^\n]*/, "")
        if (/\nmsgid(_plural)? "[^\n]*[{]|\n"[^\n]*[{]/) sub(/\nmsg/, "\n#, python-brace-format\nmsg")
        if (match($0, /\nmsgid "[a-z ]+\|/))
            $0 = substr($0, 1, RSTART) "msgctxt " substr($0, RSTART + 7, RLENGTH - 8) "\"\nmsgid \"" substr($0, RSTART + RLENGTH)
        print
    }' | msgcat --no-wrap - >"$scratch/template.pot"

if [[ ${1:-} != --check ]]; then
    cp "$scratch/template.pot" $folder
elif ! diff -u $folder/template.pot "$scratch/template.pot" >&2; then
    echo "$folder/template.pot is stale. Run ./run translations." >&2
    exit 1
fi
if [[ ${1:---check} != --check && ! -e $folder/$1.po ]]; then
    msginit --no-translator --locale="${1/-/_}.UTF-8" --input=$folder/template.pot --output-file="$folder/$1.po"
fi
shopt -s nullglob
for catalogue in "$folder"/*.po; do
    merged=$scratch/${catalogue##*/}
    msgmerge --quiet --no-wrap --previous "$catalogue" $folder/template.pot | msgattrib --no-wrap --no-obsolete >"$merged"
    [[ ${1:-} == --check ]] || cp "$merged" "$catalogue"
    (cd "$scratch" && msgfmt --check-format --statistics --verbose --output-file=/dev/null "${catalogue##*/}")
    # msgfmt lets a plural form for few counts leave a placeholder out, but then also lets it make one up.
    awk -v RS= -v file="$catalogue" '!/#, fuzzy/ && (at = index($0, "\nmsgstr")) {
        for (rest = substr($0, at); match(rest, /[{][^}]*[}]/); rest = substr(rest, RSTART + 1))
            if (!index(substr($0, 1, at), substr(rest, RSTART, RLENGTH))) { print file ": unknown placeholder in\n" $0; exit 1 }
    }' "$merged" >&2
done
