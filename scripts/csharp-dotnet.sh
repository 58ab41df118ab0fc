#!/bin/sh
# Runs the .NET SDK offline and quietly: the one on PATH, or else conda-forge's, which it installs
# in build/dotnet. Nothing is written to the user's package cache, and no server is left running.
#
#   scripts/csharp-dotnet.sh ARGUMENT...      As for dotnet, such as: build bindings/csharp
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
prefix=$root/build/dotnet

if command -v dotnet >/dev/null 2>&1; then
    dotnet=dotnet
else
    dotnet=$prefix/lib/dotnet/dotnet
    if [ ! -x "$dotnet" ]; then
        if [ -n "${GAMETAGS_NO_INSTALL:-}" ] || ! command -v micromamba >/dev/null 2>&1; then
            echo "The .NET 8 SDK is needed: put dotnet on PATH, or micromamba to install it." >&2
            exit 1
        fi
        echo "Installing dotnet-sdk 8 from conda-forge into $prefix" >&2
        rm -rf "$prefix"
        if ! micromamba create -y -q -p "$prefix" --override-channels -c conda-forge \
            'dotnet-sdk=8' >&2; then
            rm -rf "$prefix"
            echo "The .NET 8 SDK could not be installed. Install it, and put dotnet on PATH." >&2
            exit 1
        fi
    fi
    export DOTNET_ROOT="$prefix/lib/dotnet"
fi

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
export DOTNET_CLI_HOME="$root/build/csharp/home" NUGET_PACKAGES="$root/build/csharp/packages"
mkdir -p "$DOTNET_CLI_HOME"
exec "$dotnet" "$@"
