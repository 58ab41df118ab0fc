#!/bin/sh
# Configures DIR and builds TARGET, showing the tools' output only if they fail.
#
#   scripts/build.sh DIR TARGET [CMAKE_ARGUMENT...]
#
# Every make target shares one DIR, so the libraries are compiled once. The tests and the benchmark
# are off unless an argument turns them on, so no target needs another's dependencies.
set -eu

root=$(dirname "$0")/..
dir=$1
target=$2
shift 2

mkdir -p "$dir"
log=$dir/build.log
echo "Building $target (log: $log)" >&2
if ! {
    cmake -S "$root" -B "$dir" -DGAMETAGS_TESTS=OFF -DGAMETAGS_BENCH=OFF "$@" &&
        MAKEFLAGS='' cmake --build "$dir" --target "$target" \
            --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
} >"$log" 2>&1; then
    cat "$log" >&2
    exit 1
fi
