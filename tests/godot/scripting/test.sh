#!/bin/sh
# The scripting API, in one process.
set -eu
. tests/godot/support/common.sh

copy_project scripting tests/godot/scripting
cp tests/golden/godot.v1.gtsave "$project"
run_tests --fixed-fps 60
