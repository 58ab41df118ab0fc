#!/bin/sh
# Packs the extension for VS Code in a folder, and prints the file's path.
#
#   scripts/vsix.sh FOLDER
set -eu

mkdir -p "$1"
folder=$(cd "$1" && pwd)
cd "$(dirname "$0")/../editors/vscode"
if [ -z "$(find node_modules -prune -newer package-lock.json 2>/dev/null)" ]; then
    npm ci --ignore-scripts --no-audit --no-fund >&2
fi
file=$folder/gametags-$(node -p 'require("./package.json").version').vsix
# vsce takes a licence only from the extension's own folder.
cp ../../LICENSE LICENSE
trap 'rm -f LICENSE' EXIT
if ! log=$(npx --no-install vsce package --allow-missing-repository --out "$file" 2>&1); then
    printf '%s\n' "$log" >&2
    exit 1
fi
echo "$file"
