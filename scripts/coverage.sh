#!/bin/sh
# Runs the runtime's own tests, and prints the branch coverage of each of its files. The kernels of a
# vector path that this CPU lacks count as not covered.
set -eu
cd "$(dirname "$0")/.."

build=build/coverage
CC=gcc CXX=g++ scripts/build.sh "$build" all -DGAMETAGS_TESTS=ON -DGAMETAGS_IO=OFF \
    -DGAMETAGS_EXAMPLES=OFF -DGAMETAGS_INSTALL=OFF -DCMAKE_BUILD_TYPE=None \
    '-DCMAKE_C_FLAGS=--coverage -fprofile-update=atomic' -DCMAKE_CXX_FLAGS=--coverage
find "$build" -name '*.gcda' -delete
ctest --test-dir "$build" --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)" >&2
gcovr --root . --filter src/ --branches --sort-uncovered --print-summary "$build/src"
