#!/bin/sh
# Plays examples/godot with the add-on that `make godot` built.
#
#   scripts/godot-demo.sh [OPTION...]     The game's own; --server opens no window.
#
# Each run has its own copy, so that a later build leaves it alone. Data and Config are links, so
# saving one of their files in examples/godot changes the running game.
set -eu
cd "$(dirname "$0")/.."

copy=$(mktemp -d "$PWD/build/godot/demo.XXXXXX")
trap 'rm -rf "$copy"' EXIT
trap 'exit 130' HUP INT TERM
cp -R examples/godot/. build/godot/addons "$copy"
rm -rf "$copy/Data" "$copy/Config" "$copy/.godot"
ln -s "$PWD/examples/godot/Data" "$PWD/examples/godot/Config" "$copy"
mkdir "$copy/.godot"
echo res://addons/gametags/gametags.gdextension >"$copy/.godot/extension_list.cfg"

case " $* " in
*" --server "*) set -- --headless -- "$@" ;;
*) set -- -- "$@" ;;
esac
build/godot/godot --path "$copy" --audio-driver Dummy "$@"
