#!/usr/bin/env bash
# Generated C# compiles without a warning and runs, and mistakes do not compile.
#
#   test_generated.sh COMMAND ASSEMBLY NATIVE     The paths of gametags, GameTags.dll and its library
GAMETAGS=$(realpath "$1")
assembly=$(realpath "$2")
native=$(realpath "$3")
# shellcheck source=tests/csharp/common.sh
. "$(dirname "$0")/common.sh"
tests=$source_dir/tests/gen
gen() { exits 0 '' "$GAMETAGS" -p game gen --lang csharp "$@"; }

cp -r "$tests/awkward" game
long=$(printf '\303\251%.0s' {1..120})
add_tags game Sharp.{Equals,ToString,GetType,Finalize,Get,Get_,System,get_System,set_System} \
    Sharp.{op_Implicit,GameplayTag,tag0x,Tag0x_Sharp,global,var,value,__arglist,Sharp.Sharp} \
    System.GameTags GameTags Tags.Tags Types Declare Declare_Bar "Sharp.$long"{1,2} $'\360\237\224\245'
printf '+GameplayTagList=(Tag="Xml",DevComment="</summary> & ]]> \302\205a \342\200\250b \357\277\277")\n' \
    >>game/Config/DefaultGameplayTags.ini
printf '[type %s]\nroots = Sharp\n' None Equals Types System >>game/gametags.ini
gen -o Tags.cs

# Disjoint roots, at several depths. Under another prefix, one file stands alone.
count=0
for root in Bar.Alpha Bar.Beta Bar.Gamma Foo.Kept Foo.Other A.A.A A.Hit_React A.Hit-React \
    $'A.\303\251' 3D class Sharp System Gone Tags.Tags; do
    gen -o "part$((++count)).cs" --root "$root"
done
gen -o alone1.cs --root Bar.Alpha --prefix lock
gen -o alone2.cs --root Foo --prefix Other
{
    echo 'internal static class Parts { internal static void Declare() {'
    grep -ho 'void Declare_[A-Za-z0-9_]*' part*.cs | sed 's/void \(.*\)/Tags.\1();/'
    echo '} }'
} >Declare.cs

run() {
    compile "$1" "$tests/Use.cs" "${@:2}"
    exits 0 '' dotnet "$1.dll"
}
run whole Tags.cs alone*.cs
grep -qF '<summary>The first one</summary>' doc.xml || fail "a comment is not in the documentation"
run parts -define:PARTS part*.cs Declare.cs

exits 1 'error' csc -target:library -out:mistakes.dll Tags.cs "$tests/Mistakes.cs"
diff <(grep -n '// CS' "$tests/Mistakes.cs" | sed 's/:.*\/\/ / /') \
    <(sed -E 's/.*Mistakes.cs\(([0-9]+),[0-9]+\): error (CS[0-9]+).*/\1 \2/' said | sort -n) ||
    fail "the mistakes gave other errors: $(cat said)"
echo "Generated C# passed"
