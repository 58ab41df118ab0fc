/* Built as C and as C++, and linked with a second unit that includes the same headers. */
#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "tags.h"
#ifdef __cplusplus
#include "tags.hpp"
#endif

static int failures;

static void check(bool holds, const char *what) {
    if (!holds) {
        printf("wrong: %s\n", what);
        failures++;
    }
}

#define CHECK(condition) check(condition, #condition)

static bool is(gt_tag tag, const char *name) {
    return tag.id != 0 && strcmp(gt_tag_name(gt_default_registry(NULL), tag), name) == 0;
}

int main(void) {
    gt_registry *registry = gt_default_registry(NULL);
#ifdef __cplusplus
    CHECK(tags::declare(registry, nullptr) == GT_OK);
#define ROW(name, c, cpp) check(is(c, name) && is(cpp::get(), name), #cpp);
#else
    CHECK(declare_TAG(registry, NULL) == GT_OK);
#define ROW(name, c, cpp) check(is(c, name), #c);
#endif
    gt_registry_seal(registry);
#include "identifiers.inc"
    CHECK(strcmp(gt_tag_comment(registry, TAG_Bar_Beta), "*/ #error out /* in") == 0);
    CHECK(strcmp(gt_tag_comment(registry, TAG_Foo_Kept), "a backslash \\") == 0);
    CHECK(strcmp(gt_tag_comment(registry, TAG_Foo_Other), "a trigraph ?\?/") == 0);
    CHECK(!gt_tag_is_explicit(registry, TAG_Bar));
    CHECK(gt_tag_is_of_type(registry, TAG_Foo_Kept, "BarTag"));

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    CHECK(is(TAG_Older, "Bar.Alpha.One") && is(TAG_Bar_Alpha_Moved, "Foo.Other"));
#ifdef __cplusplus
    tags::BarTag one = tags::Old::Name::get();
    tags::types::BarTag child = tags::Bar::Alpha::Moved::Child::get();
    tags::types::Foo moved = tags::Bar::Alpha::Moved::get();
    CHECK(is(one, "Bar.Alpha.One") && is(child, "Bar.Alpha.Moved.Child") && is(moved, "Foo.Other"));
#else
    BarTag one = BarTag_of(TAG_Bar_Alpha_One);
    CHECK(is(one.tag, "Bar.Alpha.One") && is(BarTag_of(TAG_Old_Name).tag, "Bar.Alpha.One"));
    CHECK(is(BarTag_of(TAG_Bar_Alpha_Moved_Child).tag, "Bar.Alpha.Moved.Child"));
    CHECK(BarTag_try(TAG_Bar_Beta).tag.id == 0 && is(Type0x_int_of(TAG_3D_1).tag, "3D.1"));
    CHECK(strcmp(Type0x_int_type()->name, "int") == 0);
#endif
    gt_default_registry_shut_down();
    return failures;
}
