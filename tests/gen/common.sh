# shellcheck shell=bash disable=SC2034 # The scripts that source this use its variables.
# Shared by the tests of generated code, which run in a folder of their own that is then removed.
# The environment gives GAMETAGS, the command, and BUILD_FLAGS, which link a program to the runtime.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
source_dir=$here/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export LC_ALL=C

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# exits STATUS PATTERN COMMAND...: it ends with that status, and prints that pattern.
exits() {
    local wanted=$1 pattern=$2 status=0
    shift 2
    "$@" >said 2>&1 || status=$?
    if [ "$status" != "$wanted" ] || { [ -n "$pattern" ] && ! grep -Eq -- "$pattern" said; }; then
        fail "$* gave $status, not $wanted with '$pattern': $(cat said)"
    fi
}

# headers PROJECT STEM [OPTION...]: writes STEM.h and STEM.hpp.
headers() {
    exits 0 '' "$GAMETAGS" -p "$1" gen --lang c -o "$2.h" "${@:3}"
    exits 0 '' "$GAMETAGS" -p "$1" gen --lang cpp -o "$2.hpp" "${@:3}"
}

use_compiler() {
    command -v "$1" >/dev/null || exit 77
    local flags=(-Wall -Wextra -Wconversion -Wshadow -Wpedantic -Werror -I. -I"$source_dir/include"
        -I"$source_dir/bindings/cpp/include")
    if [ "$1" = clang ]; then
        flags+=(-Wdocumentation)
    fi
    c=("$1" -x c -std=c11 "${flags[@]}")
    cpp=("$1" -x c++ -std=c++17 -fno-exceptions -fno-rtti "${flags[@]}")
}

# add_tags FOLDER NAME...
add_tags() {
    local file=$1/Config/DefaultGameplayTags.ini
    mkdir -p "$1/Config"
    [ -e "$file" ] || echo '[/Script/GameplayTags.GameplayTagsSettings]' >"$file"
    printf '+GameplayTagList=(Tag="%s")\n' "${@:2}" >>"$file"
}
