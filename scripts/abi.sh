#!/bin/sh
# Compares the shared libraries' binary interface with the record in abi/, or replaces that record.
# Additions pass, and anything else that abidiff finds is a failure. The record is for x86-64 Linux.
#
#   scripts/abi.sh check|record
set -eu
cd "$(dirname "$0")/.."

verb=${1:-}
build=build/abi
case $verb in
check | record) ;;
*) echo "usage: scripts/abi.sh check|record" >&2 && exit 2 ;;
esac

scripts/setup.sh build abi
CC=gcc scripts/build.sh "$build" gametags_project -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=Debug

# No paths or line numbers, which would change for nothing.
describe() { # LIBRARY
    abidw --headers-dir include/gametags --drop-private-types --exported-interfaces-only \
        --no-corpus-path --no-comp-dir-path --short-locs --no-show-locs --no-elf-needed \
        --type-id-style hash "$1"
}

# abidw tells private types by their header's name alone, and some private headers share theirs with
# public ones. So the record holds a few, whose changes are let through here.
opaque=$(sed -n 's/^typedef struct \(gt_[a-z_]*\) \1;$/\1/p' include/gametags/*.h | tr '\n' '|')
printf '\n[suppress_type]\n  name_regexp = ^(%sgti_.*)$\n' "$opaque" |
    cat abi/allowed.txt - >"$build/allowed.txt"

status=0
for library in libgametags io/libgametags_io project/libgametags_project; do
    name=$(basename "$library").abi
    describe "$build/src/$library.so" >"$build/$name"
    if [ "$verb" = record ]; then
        cp "$build/$name" "abi/$name"
    elif abidiff --no-added-syms --suppressions "$build/allowed.txt" "abi/$name" "$build/$name"; then
        echo "$name: compatible"
    else
        status=1
    fi
done
exit "$status"
