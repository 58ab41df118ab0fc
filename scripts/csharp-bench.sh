#!/bin/sh
# Prints the benchmark's C# row. It takes the arguments of gametags_bench, and belongs to the suite
# `has`. It never installs .NET: without it, the row shows as "not measured".
set -eu

cd "$(dirname "$0")/.."
suites=''
for word in "$@"; do
    case $word in
    --quick) ;;
    *) suites="$suites $word" ;;
    esac
done
case "$suites " in " " | *" has "*) ;; *) exit 0 ;; esac

if ! GAMETAGS_NO_INSTALL=1 scripts/csharp-dotnet.sh --version >/dev/null 2>&1; then
    echo "| has from C#, 16 tags | 2,000 tags | \`HashSet<int>\` | not measured | not measured |  |  |  |  |"
    exit 0
fi
log=build/csharp/bench.log
if ! {
    scripts/setup.sh sources && scripts/csharp-native.sh native &&
        scripts/csharp-dotnet.sh build bench/csharp -c Release
} >"$log" 2>&1; then
    cat "$log" >&2
    exit 1
fi
scripts/csharp-dotnet.sh build/csharp/bin/Bench/Release/net8.0/Bench.dll "$@"
