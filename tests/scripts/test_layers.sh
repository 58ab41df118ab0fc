#!/bin/sh
# The layer check passes what the table allows, and names the place of each kind of violation.
set -eu

check=$(dirname "$0")/../../scripts/check-layers.sh
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

check_one_file() { # FILE LINE
    rm -rf "$tree/src" "$tree/include"
    mkdir -p "$tree/src" "$tree/include/gametags" "$(dirname "$tree/$1")"
    printf '/* A comment that\n * says printf("x"). */\n%s\n' "$2" >"$tree/$1"
    output=$("$check" "$tree")
}

allows() { # FILE LINE
    check_one_file "$1" "$2" || { echo "wrongly refused: $2: $output" && exit 1; }
}

refuses() { # FILE LINE MESSAGE
    if check_one_file "$1" "$2"; then
        echo "not caught in $1: $2" && exit 1
    fi
    case $output in
    "$1":[13]:*"$3"*) ;;
    *) echo "wrong message for $2: $output" && exit 1 ;;
    esac
}

allows src/world/a.c '#include "tag/registry.h"'
allows src/tag/a.c '#include <gametags/container.h>'
allows src/effect/run/a.c '#include "effect/define/effect.h"'
allows src/io/a.c '#include "base/text.h"'
allows src/io/a.c '#include <gametags/gametags.h>'
allows src/io/a.c '#include <jansson.h>'
allows src/cli/a.c 'printf("fine here");'
allows src/base/a.c 'snprintf(out, size, "puts(x) on stderr"); // not fopen()'
allows src/tag/a.c 'gt_container_remove(r, c, t); _Static_assert(1, ""); list->remove(1);'

refuses src/tag/a.c '#include "world/index.h"' 'later layer world'
refuses src/tag/a.h '#  include <gametags/query.h>' 'later layer query'
refuses src/world/a.c '#include <gametags/project.h>' 'later layer io'
refuses src/tag/a.c '#include "../world/index.h"' 'relative path'
refuses src/io/a.c '#include "tag/registry.h"' 'public headers'
refuses include/gametags/tag.h '#include "world.h"' 'later layer world'
refuses include/gametags/tag.h '#include "base/text.h"' 'private'
refuses src/query/a.c '#include <jansson.h>' 'may not depend'
refuses src/query/a.c '#include "unistd.h"' 'may not depend'
refuses src/name/a.c 'file = fopen(path, "r");' 'uses fopen'
refuses src/name/a.c '/* why */ printf ("x");' 'uses printf'
refuses src/name/a.c 'log_to(stderr);' 'uses stderr'
refuses src/name/a.c 'abort();' 'uses abort'
refuses src/world/index/a.c '#include "save/save.h"' 'later layer save'
refuses src/effect/define/a.c '#include "effect/run/life.h"' 'later folder run'
refuses src/effect/a.c '' 'no layer'
refuses src/extra/a.c '' 'no layer'
refuses include/gametags/extra.h '' 'no layer'
