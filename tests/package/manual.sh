#!/usr/bin/env bash
# Checks the installed man page and completions against the command's help.
#
#   manual.sh COMMAND SHARE_FOLDER
set -u
gametags=$1
share=$2
# shellcheck disable=SC1091 # It is generated.
source "$share/bash-completion/completions/gametags"

fail() {
    echo "$1" >&2
    exit 1
}

offers() { # WORD...
    COMP_WORDS=(gametags "$@")
    COMP_CWORD=$#
    _gametags
    echo "${COMPREPLY[*]}"
}

expect() { # OFFERS WORD...
    [ "$(offers "${@:2}")" = "$1" ] || fail "After '${*:2}', bash offers '$(offers "${@:2}")', not '$1'"
}

expect 'refs rename remove' re
expect list -p check li
expect list --project = check li
expect encode net -p game en
expect 'text json sarif' check --format ''
expect 'text json sarif' check --format =
expect sarif check --format = s
expect --tree list --under check --tr
expect '' sim ''

check_command() { # WORD...
    local help option command
    help=$("$gametags" "$@" --help) || fail "There is no help for '$*'"
    while read -r option; do
        [[ " $(offers "$@" --) " == *" $option "* ]] || fail "bash lacks $* $option"
        grep -qF -- "${option//-/\\-}" "$share/man/man1/gametags.1" || fail "man lacks $option"
        grep -q -- "'${option}[=[]" "$share/zsh/site-functions/_gametags" || fail "zsh lacks $option"
        grep -q -- "$*.* -l ${option#--} " "$share"/fish/*/gametags.fish || fail "fish lacks $option"
    done < <(sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help" |
        if [ $# -gt 0 ]; then grep -vxF -f <(offers -- | tr ' ' '\n'); else cat; fi)
    while read -r command; do
        grep -q "^\.SS gametags $command" "$share/man/man1/gametags.1" || fail "man lacks $command"
        # shellcheck disable=SC2086 # A name such as "net table" is two words.
        check_command $command
    done < <(sed -En '/^Commands:/,/^$/s/^  ([a-z]+( [a-z]+)?)  .*/\1/p' <<<"$help")
}

check_command
[ "$("$gametags" schema)" = "$(cat "$share/gametags/gametags-effects.schema.json")" ] ||
    fail "the installed schema is not the one that the command prints"
