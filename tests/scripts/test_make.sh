#!/usr/bin/env bash
# Checks which paths the Makefile hands on, with stand-ins for everything that it runs.
# shellcheck disable=SC2088 # The tildes are meant to reach make unexpanded.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir -p scripts build/make/bin tools
cp "$root/Makefile" .
printf '#!/bin/sh\n' | tee scripts/setup.sh >scripts/build.sh
printf '#!/bin/sh\nprintf "[%%s]" "$@"\n' | tee tools/cmake >build/make/bin/gametags_arena
chmod +x scripts/* tools/* build/make/bin/*

expect() { # OUTPUT MAKE_ARGUMENT...
    local actual
    actual=$(env -i HOME='/my home' PATH="$scratch/tools:$PATH" make -s "${@:2}")
    if [ "$actual" != "$1" ]; then
        echo "make ${*:2}: expected $1, but got $actual" >&2
        exit 1
    fi
}

expect '[/my home/a  game]' demo 'PROJECT=~/a  game'
expect "[~it's/~/here]" demo "PROJECT=~it's/~/here"
expect '[--install][build/make][--prefix][/my home/.local]' install 'PREFIX=~/.local'
expect '[--install][build/make][--prefix][/usr/local]' install
