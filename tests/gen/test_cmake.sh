#!/usr/bin/env bash
# gametags_generate() follows the tag files, and compiles nothing when they have not changed.
# shellcheck source=tests/gen/common.sh
. "$(dirname "$0")/common.sh"
cmake=$1
add_tags 'my game' Bar.One
cat >'my game/CMakeLists.txt' <<END
cmake_minimum_required(VERSION 3.21)
project(game C)
include("$source_dir/cmake/GametagsGenerate.cmake")
add_library(game OBJECT game.c)
target_include_directories(game PRIVATE "$source_dir/include")
gametags_generate(game LANG c OUTPUT made/tags.h PREFIX MY)
END
printf '#include "tags.h"\ngt_tag f(void) { return MY_Bar_One; }\n' >'my game/game.c'
exits 0 '' "$cmake" -S 'my game' -B build -G "$2" -DGAMETAGS_COMMAND="$GAMETAGS"
exits 0 'Building C' "$cmake" --build build
exits 0 '' "$cmake" --build build
! grep -q 'Building C' said || fail "it was compiled again for nothing"

add_tags 'my game' Bar.Two
exits 0 'Building C' "$cmake" --build build
grep -q MY_Bar_Two build/made/tags.h

mkdir 'my game/Config/Tags'
printf '[/Script/GameplayTags.GameplayTagsList]\nGameplayTagList=(Tag="New")\n' >'my game/Config/Tags/New.ini'
exits 0 'Building C' "$cmake" --build build
grep -q MY_New build/made/tags.h
