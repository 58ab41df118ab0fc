#!/bin/sh
# Builds the add-on in build/godot/addons/gametags.
#
#   scripts/godot-build.sh [PLATFORM...]     native, which is the default; arm64; or windows
#
# CMAKE_ARGS go to CMake. GAMETAGS_GODOT_BUILD is another folder for the builds and `addons`.
set -eu
cd "$(dirname "$0")/.."

out=$PWD/build/godot
builds=${GAMETAGS_GODOT_BUILD:-$out}
addon=$builds/addons/gametags

scripts/godot-engine.sh
if [ ! -f "$out/include/gdextension_interface.h" ]; then
    mkdir -p "$out/include"
    (cd "$out/include" && "$out/godot" --headless --quiet --dump-gdextension-interface)
fi

build() { # PLATFORM
    platform=$1
    set --
    # A game's players have no jansson, so the library holds its own where that can be built.
    if command -v apt-get >/dev/null 2>&1 && [ -z "${GAMETAGS_NO_INSTALL:-}" ]; then
        scripts/setup.sh sources
        libraries=$(scripts/libraries.sh "$platform" jansson)
        set -- "-Djansson_INCLUDE_DIR=$libraries/include" \
            "-Djansson_LIBRARY=$libraries/lib/libjansson.a"
        cp "$libraries/share/licenses/jansson.txt" "$addon/LICENSE.jansson.txt"
    fi
    if [ "$platform" != native ]; then
        set -- "$@" "-DCMAKE_TOOLCHAIN_FILE=$PWD/cmake/toolchains/$platform.cmake"
    fi
    # shellcheck disable=SC2086 # One word for each argument.
    scripts/build.sh "$builds/$platform" gametags_godot -DGAMETAGS_EXAMPLES=OFF \
        "-DGAMETAGS_GODOT_HEADER=$out/include" "$@" ${CMAKE_ARGS:-}
    cp "$builds/$platform"/godot/gametags.* "$addon/bin"
}

rm -rf "$addon"
mkdir -p "$addon/bin"
cp -R bindings/godot/addon/. LICENSE "$addon"
[ $# -gt 0 ] || set -- native
for each in "$@"; do
    build "$each"
done
