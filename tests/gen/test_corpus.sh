#!/usr/bin/env bash
# The headers of real projects compile without a warning.
# shellcheck source=tests/gen/common.sh
. "$(dirname "$0")/common.sh"
use_compiler "$1"
projects=$source_dir/../shared/corpus/projects
[ -d "$projects" ] || exit 77

# A prefix for each project lets one unit hold them all, so the library's headers are read once.
count=0
for project in "$projects"/*/; do
    count=$((count + 1))
    headers "$project" "p$count" --prefix "P$count"
    grep -q GT_DATA_TAG "p$count.h" || fail "$project has no tags"
    echo "#include \"p$count.h\"" >>all.c
    echo "#include \"p$count.hpp\"" >>all.cpp
done
"${c[@]}" -fsyntax-only all.c
"${cpp[@]}" -fsyntax-only all.cpp
echo "$count projects"
