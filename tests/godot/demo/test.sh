#!/bin/sh
# A server and two clients play the demo through a bad line on loopback. referee.gd leads the match.
set -eu
. tests/godot/support/common.sh

copy_project demo examples/godot
cp tests/godot/demo/*.gd "$project"

play() { # NAME OPTION...
    name=$1
    shift
    run_godot "$name" --max-fps 60 --script start.gd -- "$@"
}

play server --server --port=0 &
peers=$!
for client in early late; do
    # A client starts once the server has written the relay's port for it.
    until [ -e "$project/$client.port" ] || ! kill -0 "${peers%% *}" 2>/dev/null; do
        sleep 0.1
    done
    [ -e "$project/$client.port" ] || break
    play "$client" --join --autopilot "--port=$(cat "$project/$client.port")" &
    peers="$peers $!"
done
status=0
for peer in $peers; do
    wait "$peer" || status=1
done
[ "$status" -eq 0 ]
grep '^All three agree' "$project.server.log"

# The script behind `make godot-demo` runs the game, which names an option that it cannot use.
scripts/godot-demo.sh --server --port=many >"$project.usage.log" 2>&1 || status=$?
[ "$status" -eq 2 ]
grep -q '^Cannot use --port=many' "$project.usage.log"
check_log "$project.usage.log"
