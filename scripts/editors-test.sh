#!/bin/sh
# Checks the extension, and drives VS Code and Neovim with a gametags command.
#
#   scripts/editors-test.sh BUILD_FOLDER
set -eu

scripts=$(dirname "$0")
GAMETAGS=$(cd "$1" && pwd)/bin/gametags
VSIX=$("$scripts/vsix.sh" "$1")
CODE_SERVER=$("$scripts/conda-program.sh" code-server '>=4.91')
NVIM_PROGRAM=$("$scripts/conda-program.sh" nvim '>=0.11')
export GAMETAGS VSIX CODE_SERVER NVIM_PROGRAM
cd "$scripts/../editors/vscode"
npm run --silent lint
npm test --silent
