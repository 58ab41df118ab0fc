/* Comparing two versions of a project. */
#include "editing.h"

#include "support/sweep.h"

#include <gametags/diff.h>

#define S SETTINGS_HEADER

typedef struct comparing {
    test_version sides[2];
    gt_diff *diff;
} comparing;

static void open_sides(void *state, gt_allocator allocator) {
    *(comparing *)state = (comparing){
        {test_version_open("old", allocator), test_version_open("new", allocator)}, NULL};
}

static gt_status compare(void *state, gt_error *error) {
    comparing *c = state;
    c->diff = gt_project_diff(c->sides[0].project, c->sides[1].project, error);
    return c->diff ? GT_OK : error->status;
}

/* `renamed A>B, `, with `?` if it is implied, and then what breaks. */
static void describe(void *state, test_text *out) {
    static const char *const kinds[] = {"", "added", "renamed", "dropped", "removed", "lost"};
    const gt_diff *diff = ((comparing *)state)->diff;
    if (!diff) {
        return;
    }
    for (size_t i = 0; i < gt_diff_difference_count(diff); i++) {
        const gt_difference *d = gt_diff_difference(diff, i);
        test_text_add(out, "%s %s>%s%s, ", kinds[d->kind], d->name, d->new_name,
                      d->is_implied ? "?" : "");
    }
    assert_null(gt_diff_difference(diff, gt_diff_difference_count(diff)));
    test_text_add(out, "%s%s", gt_diff_breaks_saves(diff) ? "saves " : "",
                  gt_diff_breaks_network(diff) ? "network" : "");
}

static void close_sides(void *state) {
    comparing *c = state;
    gt_diff_destroy(c->diff);
    test_version_close(&c->sides[0]);
    test_version_close(&c->sides[1]);
}

static void check_diff(const char *before, const char *after, const char *expected) {
    comparing c;
    gt_error error = {0};
    test_text found = {0};
    test_write("old/" MAIN, before);
    test_write("new/" MAIN, after);
    open_sides(&c, (gt_allocator){0});
    assert_ok(compare(&c, &error));
    describe(&c, &found);
    assert_text(found, expected);
    test_text_free(&found);
    close_sides(&c);
}

static void each_kind_of_difference_is_told_apart(void **state) {
    (void)state;
    check_diff(S TAG("A") TAG("B"), S NOTED("B", "x") TAG("A"), "");
    check_diff(S, S TAG("A.B"), "added A>A?, added A.B>A.B, network");
    check_diff(S TAG("A"), S TAG("a"), "renamed A>a, ");
    check_diff(S TAG("A.B"), S REDIRECT("A.B", "C") TAG("C"),
               "removed A>?, renamed A.B>C, network");
    check_diff(S TAG("A"), S, "removed A>, saves network");
    check_diff(S TAG("A"), S REDIRECT("A", "B") REDIRECT("B", ""), "dropped A>, network");
    check_diff(S TAG("A"), S REDIRECT("A", "B") REDIRECT("B", "A"), "removed A>, saves network");
    check_diff(S TAG("A"), S REDIRECT("A", "Missing"), "removed A>, saves network");
    check_diff(S REDIRECT("X", "A") TAG("A"), S TAG("A"), "lost X>, ");
    check_diff(S REDIRECT("X", "A") TAG("A") TAG("B"), S REDIRECT("X", "B") TAG("A") TAG("B"),
               "lost X>B, ");
    check_diff(S REDIRECT("A", "B") TAG("B"), S REDIRECT("B", "A") TAG("A"),
               "renamed B>A, network");
    test_write("new/a.cpp", "UE_DEFINE_GAMEPLAY_TAG(V, \"A\");");
    check_diff(S TAG("A"), S, "");
}

static void settings_alone_can_break_the_network(void **state) {
    (void)state;
#define TAGS S TAG("A") TAG("B") TAG("C") TAG("D")
    check_diff(TAGS, TAGS "+CommonlyReplicatedTags=C\n", "network");
    check_diff(TAGS, TAGS "NumBitsForContainerSize=3\n", "network");
    check_diff(TAGS, TAGS "NetIndexFirstBitSegment=1\n", "network");
    check_diff(TAGS "FastReplication=False\n", TAGS "FastReplication=True\n", "network");
}

static void a_diff_without_memory_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    comparing c;
    test_write("old/" MAIN, S REDIRECT("X", "A") TAG("A") TAG("B") TAG("C"));
    test_write("new/" MAIN, S REDIRECT("A", "N") REDIRECT("B", "") TAG("N") TAG("M"));
    test_sweep_run(&(test_sweep){&c, open_sides, compare, describe, close_sides, false});
}

int test_diffs(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(each_kind_of_difference_is_told_apart),
        TEST_IN_FOLDER(settings_alone_can_break_the_network),
        TEST_IN_FOLDER(a_diff_without_memory_is_reported_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
