#!/bin/sh
# The scripting API, in one process.
set -eu
. tests/godot/support/common.sh

copy_project scripting tests/godot/scripting
cp tests/golden/godot.v1.gtsave "$project"
log=$project.log
status=0
timeout 300 "$godot" --headless --path "$project" --fixed-fps 60 --script support/run.gd \
    >"$log" 2>&1 || status=$?
# The tests judge the errors that they cause. After their last line, there may be none.
grep -E '^FAILED|^[0-9]+ tests' "$log" || cat "$log"
sed -n '/^[0-9]* tests, /,$p' "$log" >"$log.end"
check_log "$log.end"
exit "$status"
