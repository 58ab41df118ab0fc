#!/bin/sh
# Puts a run of the benchmark into docs/performance.md, and draws its chart.
#
#   make -s bench | scripts/bench-page.sh
set -eu
cd "$(dirname "$0")/.."

results=$(cat)
case $results in
*'Quick run'* | '') echo "bench-page.sh: this needs the output of a whole run" >&2 && exit 2 ;;
esac
page=$(sed '/^## Results$/q' docs/performance.md)
printf '%s\n\n%s\n' "$page" "$results" >docs/performance.md
printf '%s\n' "$results" | awk -f scripts/bench-chart.awk >docs/performance.svg
