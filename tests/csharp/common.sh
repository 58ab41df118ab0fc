# shellcheck shell=bash disable=SC2154 # The scripts that source this set assembly and native.
# Shared by the tests that compile C# in a folder of their own.
# shellcheck source=tests/gen/common.sh
. "$(dirname "$0")/../gen/common.sh"
dotnet() { "$source_dir/scripts/csharp-dotnet.sh" "$@"; }

# The compiler is called directly, because MSBuild takes seconds to start.
sdk=$(dotnet --list-sdks | tail -n 1 | sed -E 's/^([^ ]+) \[(.*)\]$/\2\/\1/')
packs=("$sdk"/../../packs/Microsoft.NETCore.App.Ref/*/ref/net*)
references=(-r:"$assembly")
for name in System.Runtime System.Console System.Memory netstandard; do
    references+=(-r:"${packs[-1]}/$name.dll")
done
csc() {
    dotnet "$sdk/Roslyn/bincore/csc.dll" -nologo -noconfig -langversion:9 -nullable:enable \
        -warn:9999 -warnaserror -doc:doc.xml "${references[@]}" "$@"
}

# compile NAME ARGUMENT...: writes NAME.dll, ready for dotnet to run.
compile() {
    cp "$assembly" "$native" .
    echo '{"runtimeOptions": {"rollForward": "Major", "framework":
        {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}' >"$1.runtimeconfig.json"
    exits 0 '' csc -out:"$1.dll" "${@:2}"
}
