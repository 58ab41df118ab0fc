#!/bin/sh
# Follows docs/godot-tutorial.md, with the page's own files. reader.gd presses the buttons.
set -eu
. tests/godot/support/common.sh

follow_to() { # STEP
    copy_project tutorial tests/godot/tutorial
    mkdir "$project/Config" "$project/Data"
    awk -v "last=$1" -v "folder=$project" -f tests/godot/tutorial/extract.awk docs/godot-tutorial.md
}

for step in 1 2 3; do
    follow_to "$step"
    run_godot "step_$step" --fixed-fps 60 --script reader.gd -- "step_$step"
    if [ "$step" -ne 2 ]; then
        printed=$project/printed.$step.txt
        tail -n "$(wc -l <"$printed")" "$log" | diff "$printed" -
    fi
done

follow_to 4
run_godot host --max-fps 60 --script reader.gd -- step_4_host &
host=$!
status=0
run_godot client --max-fps 60 --script reader.gd -- step_4_client || status=1
wait "$host" && exit "$status"
