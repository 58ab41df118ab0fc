#!/usr/bin/env bash
# Runs fuzz targets from their seeds, as many at a time as there are cores.
#
#   scripts/fuzz.sh BUILD [TARGET...] [-LIBFUZZER_OPTION...]     With no TARGET, all of them.
#
# Each starts afresh in BUILD/fuzz/TARGET, which keeps its log and any input that failed.
set -euo pipefail

build=${1:?usage: scripts/fuzz.sh BUILD [TARGET...] [-LIBFUZZER_OPTION...]}
shift
program=$build/bin/gametags_fuzz
known=$(env -u GAMETAGS_FUZZ_TARGET "$program")
targets=()
options=(-seed=1 -max_len=4096 -timeout=10)
for argument in "$@"; do
    if [[ $argument == -* ]]; then
        options+=("$argument")
    elif grep -qxF -e "$argument" <<<"$known"; then
        targets+=("$argument")
    else
        echo "Unknown target '$argument'. The targets are: ${known//$'\n'/ }" >&2
        exit 2
    fi
done

run_target() { # TARGET [OPTION...]
    local target=$1 folder=$build/fuzz/$1
    shift
    rm -rf "$folder"
    mkdir -p "$folder/corpus"
    if GAMETAGS_FUZZ_TARGET=$target GAMETAGS_FUZZ_SEEDS=$folder/corpus \
        "$program" "-artifact_prefix=$folder/" "$@" "$folder/corpus" >"$folder/log" 2>&1; then
        echo "$target: $(tail -n 1 "$folder/log")"
    else
        printf '%s: FAILED\n%s\n' "$target" "$(grep -av '^#[0-9]' "$folder/log" | tail -n 60)"
        return 1
    fi
}
export -f run_target
export build program

printf '%s\n' "${targets[@]:-$known}" |
    xargs -P "$(getconf _NPROCESSORS_ONLN)" -I {} bash -c 'run_target "$@"' - {} "${options[@]}"
