#!/bin/sh
# Checks that ELF shared libraries export the public names, which start with gt_, and no others.
#
#   scripts/check-exports.sh LIBRARY...
set -eu

: "${1:?name at least one shared library}"
status=0
for library in "$@"; do
    nm --dynamic --defined-only "$library" | awk -v library="$library" '
        $NF ~ /^gt_/ { public++; next }
        { print library " exports " $NF ", which is not public"; failed = 1 }
        END { print library ": " public + 0 " public symbols"; exit failed || !public }
    ' || status=1
done
exit "$status"
