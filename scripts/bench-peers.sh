#!/bin/sh
# Installs the benchmark's optional peers, CRoaring 4, EnTT and Lua 5.4, from conda-forge.
# Without them the benchmark still runs, and shows their rows as "not measured".
set -eu

if [ $# -ne 1 ] || [ -z "$1" ]; then
    echo "usage: $0 FOLDER" >&2
    exit 2
fi
case $1 in
/*) prefix=$1 ;;
*) prefix=$PWD/$1 ;; # micromamba can take a relative path for the name of an environment.
esac

if [ -f "$prefix/include/roaring/roaring.h" ] && [ -f "$prefix/include/entt/entt.hpp" ] &&
    [ -f "$prefix/include/lua.h" ]; then
    exit 0
fi

if ! command -v micromamba >/dev/null 2>&1; then
    echo "micromamba is not on PATH, so CRoaring 4, EnTT and Lua were not installed." >&2
    echo "Unless the system has them, their rows will show as \"not measured\"." >&2
    exit 0
fi

# `micromamba create` replaces an environment that is already there.
if [ -d "$prefix" ] && [ -n "$(ls -A "$prefix")" ]; then
    echo "$prefix is not empty and lacks the peers: remove it, or name another folder." >&2
    exit 1
fi

# These need only libc. --no-deps keeps conda-forge's libstdc++ and libgcc out of the folder,
# where the benchmark would load them in place of the system's.
echo "Installing croaring, entt and lua from conda-forge into $prefix" >&2
if ! micromamba create -y -q -p "$prefix" --override-channels -c conda-forge --no-deps \
    'croaring>=4,<5' entt 'lua=5.4' >&2; then
    echo "They could not be installed, so their rows will show as \"not measured\"." >&2
fi
