#!/bin/sh
# The class reference: it agrees with ClassDB, describes everything, and shows in the editor.
set -eu
. tests/godot/support/common.sh

copy_project help tests/godot/help
cp -R bindings/godot/doc "$project/doc"

# Godot writes each class anew from ClassDB, and keeps the descriptions that it finds.
cp -R bindings/godot/doc "$project/doc_classes"
run_godot doctool --doctool "$project" --gdextension-docs
for file in bindings/godot/doc/*.xml; do
    written=$project/doc_classes/${file##*/}
    # The schema's address differs between releases of Godot.
    if ! diff -u -I '^<class .* xmlns:xsi=' "$file" "$written"; then
        echo "$file has fallen behind. Copy $written over it, and describe what is new." >&2
        exit 1
    fi
    awk '/^\t*<\/(brief_description|description|member|constant)>/ && last ~ /^\t*</ {
             print FILENAME ":" FNR ": a description is missing"; failed = 1
         }
         { last = $0 }
         END { exit failed }' "$file"
done

# Godot shows no extension's descriptions in the run that makes its cache of its own help.
run_godot import --import
run_godot editor --editor -- --read-help
grep '^Looked for [1-9]' "$log"
