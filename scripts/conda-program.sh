#!/bin/sh
# Prints the path of a program: the one on PATH, or else conda-forge's, which it installs in build/.
#
#   scripts/conda-program.sh NAME VERSIONS      As in: nvim '>=0.11'
set -eu

prefix=$(cd "$(dirname "$0")/.." && pwd)/build/$1
if command -v "$1"; then
    exit
fi
if [ ! -x "$prefix/bin/$1" ]; then
    if [ -n "${GAMETAGS_NO_INSTALL:-}" ] || ! command -v micromamba >/dev/null 2>&1; then
        echo "$1 $2 is needed: put it on PATH, or micromamba to install it." >&2
        exit 1
    fi
    echo "Installing $1 from conda-forge into $prefix" >&2
    rm -rf "$prefix"
    if ! micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$1$2" >&2; then
        rm -rf "$prefix"
        echo "$1 could not be installed. Install it, and put it on PATH." >&2
        exit 1
    fi
fi
echo "$prefix/bin/$1"
