#!/bin/sh
# Builds the NuGet package, installs it in a new project, and runs the tests and the examples of
# docs/csharp.md there, under .NET and under Mono.
set -eu

cd "$(dirname "$0")/.."
scripts/csharp-pack.sh

# A package that is in the cache would be used in place of the new one of the same version.
project=build/csharp/consumer
rm -rf "$project" build/csharp/packages/gametags build/csharp/obj/Tests build/csharp/bin/Tests
mkdir -p "$project"
cp tests/csharp/*.cs tests/csharp/Tests.csproj tests/csharp/nuget.config "$project"
echo '<Project><Import Project="../../../bindings/csharp/Directory.Build.props" /></Project>' \
    >"$project/Directory.Build.props"
awk -f tests/csharp/examples.awk docs/csharp.md >"$project/Examples.g.cs"
scripts/csharp-dotnet.sh build "$project" -c Release -v quiet --source "$PWD/build/csharp/feed"

programs=build/csharp/bin/Tests/Release
installed=$(echo "$PWD"/build/csharp/packages/gametags/*)
test -s "$installed/runtimes/win-x64/native/gametags_native.dll"
echo ".NET:"
scripts/csharp-dotnet.sh "$programs/net8.0/Tests.dll"
echo "Mono:"
MONO_PATH=$installed/lib/netstandard2.1 LD_LIBRARY_PATH=$installed/runtimes/linux-x64/native \
    mono "$programs/netstandard2.1/Tests.dll"
