#!/bin/sh
# Godot's own analyser on every script, with warnings as errors. Source also needs types.
set -eu
. tests/godot/support/common.sh

copy_project lint tests/godot/lint
base=$project
# Some suites' scripts use the demo's classes.
if [ -d examples/godot ]; then
    cp -R examples/godot/. "$base"
    rm -rf "$base/addons"
    cp -R "$built/addons" tests/godot/lint/project.godot "$base"
    run_godot import --import
fi

# Lays FOLDER over a copy of the base, at PLACE, and parses its scripts there.
lint() { # FOLDER PLACE [--typed]
    project=$base.copy
    rm -rf "$project"
    cp -R "$base" "$project"
    cp -R "$1/." "$project/$2"
    cp "$base/project.godot" "$project"
    # Under another name, since a script cannot be parsed again while it runs.
    cp tests/godot/lint/lint.gd "$project/linter.gd"
    if [ -z "${3:-}" ] && grep -rq --include='*.gd' '^class_name' "$1"; then
        run_godot import --import || return 1
    fi
    scripts=$(cd "$1" && find . -name '*.gd' ! -path './addons/gametags/*' | sed "s|^\./|$2|")
    # shellcheck disable=SC2086 # One word for each script.
    run_godot parse --script linter.gd -- ${3:-} $scripts || return 1
    printf '%s: ' "$1"
    grep '^Parsed' "$log"
}

# Checks that the analyser itself works.
expect_fault() { # MESSAGE SCRIPT
    mkdir -p "$base.bad"
    printf '%b' "$2" >"$base.bad/bad.gd"
    if lint "$base.bad" addons/gametags/ --typed >"$base.bad.log" 2>&1 ||
        ! grep -q "$1" "$base.bad.log"; then
        cat "$base.bad.log"
        echo "The lint has to find that a script $1." >&2
        exit 1
    fi
}

expect_fault 'is declared but never used' 'func f() -> void:\n\tvar unused := 1\n'
expect_fault 'has no static type' 'var speed = 1\n'

status=0
lint bindings/godot/addon addons/gametags/ --typed || status=1
[ ! -d examples/godot ] || lint examples/godot '' --typed || status=1
for folder in bench/godot tests/godot/*; do
    place=''
    [ "$folder" != tests/godot/support ] || place=support/
    lint "$folder" "$place" || status=1
done
exit "$status"
