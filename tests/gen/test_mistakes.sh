#!/usr/bin/env bash
# What must not compile fails, and for the right reason.
# shellcheck source=tests/gen/common.sh
. "$(dirname "$0")/common.sh"
use_compiler "$1"
headers "$here/awkward" tags

in_c() {
    cat >case.c <<END
#include "tags.h"
GT_ROOT_TAG(Code, "", 0);
GT_CHILD_TAGS(TAG_Code, (In, "", 0), (Out, "", 0));
GT_TAG_TYPE(CodeTag, GT_ROOT(TAG_Code_In));
gt_tag f(gt_tag any) { (void)any; $1; return t.tag; }
END
    "${c[@]}" -fsyntax-only case.c
}

in_cpp() {
    printf '#include "tags.hpp"\ngt_tag f() { %s; return t; }\n' "$1" >case.cpp
    "${cpp[@]}" -fsyntax-only case.cpp
}

exits 0 '' in_c 'BarTag t = BarTag_of(TAG_Bar_Alpha_One)'
exits 1 'TAG_Bar_Beta is not a literal under a root of BarTag' in_c 'BarTag t = BarTag_of(TAG_Bar_Beta)'
exits 1 'error.*gt_not_a_tag_literal_TAG_Bar_Alpha_Onne' in_c 'BarTag t = BarTag_of(TAG_Bar_Alpha_Onne)'
exits 1 'error.*gt_not_a_tag_literal_any' in_c 'BarTag t = BarTag_of(any)'
exits 1 'invalid initializer|incompatible type' in_c 'BarTag t = any'
exits 1 'TAG_Bar_Alpha_Moved is not a literal under' in_c 'BarTag t = BarTag_of(TAG_Bar_Alpha_Moved)'
exits 1 'deprecated: use TAG_Bar_Alpha_One' in_c 'BarTag t = BarTag_try(TAG_Old_Name)'

exits 0 '' in_c 'CodeTag t = GT_TAG_AS(CodeTag, TAG_Code_In)'
exits 1 'TAG_Code_Out is not a literal under a root of CodeTag' in_c 'CodeTag t = GT_TAG_AS(CodeTag, TAG_Code_Out)'
exits 1 'error.*gt_not_a_tag_literal_TAG_Code_Inn' in_c 'CodeTag t = GT_TAG_AS(CodeTag, TAG_Code_Inn)'
exits 1 'error.*gt_not_a_tag_literal_any' in_c 'CodeTag t = GT_TAG_AS(CodeTag, any)'

exits 1 'error.*root' in_cpp 'tags::BarTag t = tags::Bar::Beta::get()'
exits 1 'deprecated: use tags::Bar::Alpha::One' in_cpp 'gt_tag t = tags::Old::Name::get()'
