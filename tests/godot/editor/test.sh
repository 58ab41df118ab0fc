#!/bin/sh
# The dock, the pickers and the debugger tab, in the real editor on a screen of its own.
# It leaves pictures in build/godot/projects/editor/.pictures.
set -eu
. tests/godot/support/common.sh
scripts/setup.sh screen

# The import that first meets the add-on, which must leave the curve table alone.
copy_project import tests/godot/editor/game
rm -r "$project/.godot" "$project/support"
echo config_version=5 >"$project/project.godot"
run_godot first --import
grep -q 'importer="keep"' "$project/Data/damage.csv.import"
[ -z "$(find "$project" -name '*.translation')" ]

# The editor starts on an empty project. The driver moves the add-on in, and later the game.
copy_project editor tests/godot/editor
rm -r "$project/.godot" "$project/support"
mv "$project/addons/gametags" "$project/.gametags"
mv "$project/game" "$project/.game"
mkdir "$project/.pictures"
log=$project.log
status=0
GAMETAGS_GODOT=$godot XDG_CONFIG_HOME=$project/.config xvfb-run -a -s '-screen 0 1440x900x24' \
    timeout 600 "$godot" --editor --path "$project" --single-window --language en \
    --rendering-driver opengl3 --audio-driver Dummy --resolution 1440x900 --position 0,0 \
    >"$log" 2>&1 || status=$?
if [ "$status" != 0 ] || ! grep -E '^[0-9]+ checks, 0 failures' "$log"; then
    cat "$log"
    exit 1
fi
# A screen in memory has no V-Sync and no Vulkan, which the editor says as it starts.
sed -n '/^Copying the add-on/,$p' "$log" >"$log.rest"
[ -s "$log.rest" ]
check_log "$log.rest"
