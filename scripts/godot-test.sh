#!/bin/sh
# Tests the add-on in the real engine. A suite that fails does not stop the others.
#
#   scripts/godot-test.sh [SUITE...]     Each is a folder of tests/godot; with none, all of them.
set -eu
cd "$(dirname "$0")/.."

if [ $# -eq 0 ]; then
    for script in tests/godot/*/test.sh; do
        set -- "$@" "$(basename "$(dirname "$script")")"
    done
fi
failed=''
for suite in "$@"; do
    echo "---- $suite"
    sh "tests/godot/$suite/test.sh" || failed="$failed $suite"
done
if [ -n "$failed" ]; then
    echo "Failed:$failed" >&2
    exit 1
fi
echo "Passed: $*"
