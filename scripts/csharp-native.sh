#!/bin/sh
# Builds the native library of the C# package, and prints its path.
#
#   scripts/csharp-native.sh PLATFORM         PLATFORM is native or windows
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
platform=${1:?usage: scripts/csharp-native.sh native|windows}
dir=$root/build/csharp/$platform
libraries=$("$root/scripts/libraries.sh" "$platform" jansson)

set -- -DCMAKE_BUILD_TYPE=Release "-Djansson_INCLUDE_DIR=$libraries/include" \
    "-Djansson_LIBRARY=$libraries/lib/libjansson.a"
library=libgametags_native.so
if [ "$platform" = windows ]; then
    library=gametags_native.dll
    set -- "$@" "-DCMAKE_TOOLCHAIN_FILE=$root/cmake/toolchains/windows.cmake" \
        "-DCMAKE_FIND_ROOT_PATH=$libraries"
fi

mkdir -p "$dir"
echo "Building $library (log: $dir/build.log)" >&2
if ! {
    cmake -S "$root/bindings/csharp/native" -B "$dir" "$@" &&
        MAKEFLAGS='' cmake --build "$dir" --parallel "$(getconf _NPROCESSORS_ONLN)"
} >"$dir/build.log" 2>&1; then
    cat "$dir/build.log" >&2
    exit 1
fi
cp "$libraries/share/licenses/jansson.txt" "$dir/jansson.txt"
echo "$dir/$library"
