#!/bin/sh
# The set-up script, on a pretend machine whose PATH holds only stand-ins, so nothing is installed.
set -eu

setup=$(dirname "$0")/../../scripts/setup.sh
machine=$(mktemp -d)
trap 'rm -rf "$machine"' EXIT
unset GAMETAGS_NO_INSTALL

program() { # NAME BODY
    printf '#!/bin/sh\n%s\n' "$2" >"$machine/$1"
    chmod +x "$machine/$1"
}

expect() { # STATUS OUTPUT CALLS
    : >"$machine/calls"
    status=0
    output=$(PATH=$machine "$setup" format 2>&1) || status=$?
    calls=$(tr '\n' ';' <"$machine/calls")
    # shellcheck disable=SC2254 # The expectations are patterns.
    case $status/$output/$calls in
    $1/$2/$3) rm -f "$machine/clang-format" ;;
    *) echo "expected $1/$2/$3, got $status/$output/$calls" && exit 1 ;;
    esac
}

ln -s "$(command -v env)" "$machine/env"
program id 'echo 0'
expect 1 'Missing: clang-format.*' ''

program tool ''
program apt-get "echo \"\$*\" >>'$machine/calls'
case \$* in *install*) '$(command -v cp)' '$machine/tool' '$machine/clang-format' ;; esac"
expect 0 '*Installing with apt-get: clang-format' '-o *update;-o *install -y * clang-format;'

program clang-format ''
expect 0 '' ''

program id 'echo 1000'
expect 1 '*apt-get install clang-format' ''

program sudo "echo sudo >>'$machine/calls'; \"\$@\""
expect 0 '*Installing*' 'sudo;*update;sudo;*install*'

export GAMETAGS_NO_INSTALL=1
expect 1 'Missing: clang-format.*' ''
unset GAMETAGS_NO_INSTALL

program apt-get 'echo "no such package"; exit 100'
expect 1 '*no such package*Missing: clang-format.*' '*'
