#!/bin/sh
# An exported release runs without the project's folder, and a broken project fails to export.
set -eu
. tests/godot/support/common.sh

if [ ! -f "$built/template" ]; then
    echo "This suite cannot run: set GODOT_TEMPLATE to the Linux release template of your Godot." >&2
    exit 1
fi

copy_project export tests/godot/export
printf 'binary_format/architecture="%s"\n' "$(uname -m | sed s/aarch64/arm64/)" \
    >>"$project/export_presets.cfg"
game=$project.game
rm -rf "$game"
mkdir -p "$game/broken"
run_godot export --export-release Linux "$game/game.bin"

# The second export has two faults: a wrong name, and a filter that leaves extensions out.
sed -i 's/"all_resources"/"scenes"\nexport_files=PackedStringArray("res:\/\/main.tscn")/' \
    "$project/export_presets.cfg"
sed -i 's/"attribute": "Health"/"attribute": "Helth"/' "$project/Data/rules.json"
log=$project.broken.log
if timeout 300 "$godot" --headless --path "$project" --export-release Linux "$game/broken/game.bin" \
    >"$log" 2>&1 || ! grep -q 'will not load.*res://Data/rules.json:6:.*Helth' "$log"; then
    cat "$log"
    echo "The export of a broken project has to fail, and say where." >&2
    exit 1
fi
if ! grep -q 'The game lacks the add-on' "$log"; then
    echo "An export of one scene has to warn that it lacks the extension. See $log" >&2
    exit 1
fi

rm -rf "$project"
log=$project.game.log
if ! (cd / && timeout 60 "$built/play" "$game/game.bin" --headless --verbose) >"$log" 2>&1; then
    cat "$log"
    exit 1
fi
check_log "$log"
grep '^= ' "$log" | diff -u tests/godot/export/expected.txt -
echo "The exported game ran."
