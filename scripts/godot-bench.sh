#!/bin/sh
# Times the add-on from GDScript, against Godot's own groups.
set -eu
cd "$(dirname "$0")/.."
. tests/godot/support/common.sh

copy_project bench bench/godot
run_godot bench --no-header --script bench.gd
cat "$log"
