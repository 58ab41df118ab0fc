#!/usr/bin/env bash
# Every awkward name gets an identifier that compiles and gives its tag.
# shellcheck source=tests/gen/common.sh
. "$(dirname "$0")/common.sh"
use_compiler "$1"

# Each string of up to four of these characters, as a second unit: no two may share an identifier.
names=()
for name in {a,u,0,x,_,-,.}{,a,u,0,x,_,-,.}{,u,0,_,.}{,a,_}; do
    [[ $name == .* || $name == *. || $name == *..* ]] || names+=("$name")
done
add_tags every "${names[@]}"
headers every every --prefix Every
! grep -E '^(#define|namespace) [^"]*(__|[ :]_[A-Z])' every.h every.hpp || fail "a reserved form"
printf '#include "%s"\n' tags.h every.h >second.c
printf '#include "%s"\n' tags.hpp every.hpp >second.cpp

headers "$here/awkward" tags
! grep -q $'\xE2\x80\xAE' tags.h tags.hpp || fail "a bidirectional control got through"
grep -qF '/** The first one */' tags.h || fail "no doc"
grep -qF '/** The first one */' tags.hpp || fail "no doc"
read -ra link_with <<<"$BUILD_FLAGS"
"${c[@]}" "$here/use.c" second.c -x none "${link_with[@]}" -o as_c
"${cpp[@]}" "$here/use.c" second.cpp -x none "${link_with[@]}" -o as_cpp
./as_c
./as_cpp

# A comment too long for a pedantic string, and segments that are macros in the standard headers.
add_tags long Net.ETIMEDOUT Net.ESTALE Net.SIGTRAP
printf '+GameplayTagList=(Tag="Long",DevComment="%070000d")\n' 0 >>long/Config/DefaultGameplayTags.ini
headers long long
printf '#include <%s>\n' errno.h signal.h long.h >long.c
printf '#include <%s>\n' errno.h signal.h long.hpp >long.cpp
"${c[@]}" -fsyntax-only long.c
"${cpp[@]}" -fsyntax-only long.cpp

# Headers for several roots go together, though they share ancestors, aliases and types.
for root in Bar.Alpha Foo Bar; do
    headers "$here/awkward" "$root" --root "$root"
    echo "#include \"$root.h\"" >>roots.c
    echo "#include \"$root.hpp\"" >>roots.cpp
done
! grep -q 'Beta, \|HUD' Bar.Alpha.h || fail "--root wrote other tags"
echo 'BarTag f(void) { declare_TAG_Foo(0, 0); return BarTag_of(TAG_Foo_Kept); }' >>roots.c
echo 'tags::BarTag f() { tags::declare_Foo(0, 0); return tags::Foo::Kept::get(); }' >>roots.cpp
"${c[@]}" -fsyntax-only roots.c
"${cpp[@]}" -fsyntax-only roots.cpp
