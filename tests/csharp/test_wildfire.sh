#!/usr/bin/env bash
# The C# wildfire example prints what the C one does.
#
#   test_wildfire.sh ASSEMBLY NATIVE          The paths of GameTags.dll and its library
assembly=$(realpath "$1")
native=$(realpath "$2")
# shellcheck source=tests/csharp/common.sh
. "$(dirname "$0")/common.sh"

cp -r "$source_dir/examples/wildfire/." .
compile wildfire Wildfire.cs
exits 0 '' dotnet wildfire.dll
diff expected.txt said || fail "the game went otherwise than in C"
echo "Wildfire passed"
