#!/bin/sh
# Checks the includes of src/ and include/ against the table of layers in layers.awk, and that the
# runtime neither touches files, prints nor ends the process.
#
#   scripts/check-layers.sh [ROOT]
set -eu

scripts=$(cd "$(dirname "$0")" && pwd)
cd "${1:-$scripts/..}"
find src include/gametags -type f -exec awk -f "$scripts/layers.awk" {} +
