#!/bin/sh
# A server and a client in two processes, on loopback. The server leads, and asks the client what it sees.
set -eu
. tests/godot/support/common.sh

copy_project multiplayer tests/godot/scripting
rm "$project"/test_*.gd
cp tests/godot/multiplayer/*.gd "$project"
timeout 300 "$godot" --headless --path "$project" --script client.gd >"$project.client.log" 2>&1 &
client=$!
status=0
run_tests --max-fps 120 || status=1
wait "$client" || { cat "$project.client.log" && status=1; }
# The client's errors are judged by the tests too.
sed -n '/^The client is done/,$p' "$project.client.log" >"$project.client.end"
check_log "$project.client.end"
exit "$status"
