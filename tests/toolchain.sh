#!/usr/bin/env bash
# Which Emscripten ./run takes, and what it says where the page cannot be built. The systems and tools are stand-ins.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/support/sandbox.sh"
need dash

mkdir -p bin client/web config build/web-sources/{libsodium,utf8proc,qr-code-generator}
cp "$project/run" .
cp "$project"/client/web/*.sh client/web
cp "$project/config/fetch.sh" config
for tool in awk bash cat dash dirname grep head install mkdir nproc readlink rm sed sort tail tr; do
    ln -s "$(command -v $tool)" bin
done
touch os-release
mount --bind os-release /etc/os-release
PATH=$PWD/bin

stand_in() { printf '#!/bin/sh\n%s\n' "$2" | install /dev/stdin "bin/$1"; }
says() { grep "$1" run.log || fail "it did not say '$1'"; }

# system ID CODENAME EMSCRIPTEN_OFFERED
system() {
    printf 'ID=%s\nVERSION_CODENAME=%s\nPRETTY_NAME="%s"\n' "$1" "$2" "$1 $2" >os-release
    stand_in apt-cache "echo '  Candidate: $3'"
}

# Under dash, which has less than any bash.
refuses() {
    local job
    for job in web "build web" dist; do
        # shellcheck disable=SC2086 # a job may be two words
        if dash ./run $job 2>run.log; then fail "./run $job went on"; fi
        says "cannot build the page.*$1"
        [[ $(grep . run.log | tail -n 1) == *"docker compose up" ]] || fail "./run $job did not end with the advice"
    done
}

stand_in apt-get "echo installed something >&2; exit 1"
stand_in uname "echo Darwin"
refuses "takes Linux"
dash ./run --help | grep Usage

stand_in uname "echo Linux"
refuses "this is not Debian"

stand_in dpkg-query "echo installed"
system ubuntu noble 3.1.6~dfsg-7
refuses "ubuntu noble offers 3.1.6"
stand_in emcc "echo 3.1.6"
refuses "ubuntu noble offers 3.1.6"

echo "the desktop game is still built there"
stand_in cmake 'echo cmake "$@" >&2'
mkdir build/bin
stand_in ../build/bin/snake-client "echo playing >&2"
./run play 2>run.log
says "docker compose up"
says playing

for offer in "ubuntu plucky 3.1.69+dfsg-3" "debian trixie"; do
    read -r id codename version <<<"$offer"
    system "$id" "$codename" "$version"
    [[ $(client/web/compiler-packages.sh) == emscripten ]] || fail "$offer was passed over"
done
system debian bookworm 3.1.6~dfsg-5
[[ $(client/web/compiler-packages.sh) == clang-19* ]] || fail "3.1.6 was taken"
for version in 3.1.69 3.1.100-git 4.0.9; do
    stand_in emcc "echo $version"
    [[ -z $(client/web/compiler-packages.sh) ]] || fail "$version was passed over"
    [[ $(client/web/toolchain.sh emcc) == "$version" ]] || fail "$version was not run"
done

echo "./run play builds the page first"
stand_in em-config "echo /emscripten"
stand_in emcmake 'exec "$@"'
./run play 2>run.log
says "cmake --install .*/build/wasm"

echo "a build of the page that fails stops ./run web, and not ./run play"
stand_in em-config "echo this Emscripten is broken >&2; exit 1"
if ./run web 2>run.log; then fail "./run web went on without a page"; fi
says "this Emscripten is broken"
says "'./run server' works without it"
./run play 2>run.log
says playing
