/* The tags in scenarios, as `check`, `refs` and `rename` see them. */
#include "command.h"

#include "project/outline/forms.h"

#define TAG(name) "+GameplayTagList=(Tag=\"" name "\")\n"

/* Only T is the tag. Wet is also the name of an entity, an attribute and an effect. */
#define SCENARIO(T)                                                                                \
    "\xEF\xBB\xBFspawn Wet Wet=1 # Wet\r\n"                                                        \
    "ADD Wet " T "\r\n"                                                                            \
    "  apply Wet to Wet with Dry=2 " T "=1 from Wet\r\n"                                           \
    "send " T " to Wet\r\n"                                                                        \
    "expect Wet count " T ">=1\r\n"                                                                \
    "expect Wet count 1\r\n"                                                                       \
    "expect Wet matches ANY(=" T ",!Dry)||" T "\r\n"

static void write_project(void) {
    test_write("Config/DefaultGameplayTags.ini", SETTINGS_HEADER TAG("Wet") TAG("Dry"));
    test_write("a.sim", SCENARIO("Wet"));
}

static void a_tag_is_a_use_where_the_line_has_one(void **state) {
    (void)state;
    write_project();
    assert_int_equal(GAMETAGS("check").status, 0);
    assert_contains(GAMETAGS("refs", "Wet").out,
                    "a.sim:2: used: Wet\na.sim:3: used: Wet\na.sim:4: used: Wet\na.sim:5: used: "
                    "Wet\na.sim:7: used: Wet\n");
    test_write("b.sim", "expect a heard Wett 1\n");
    test_result checked = GAMETAGS("check");
    assert_int_equal(checked.status, 1);
    assert_contains(checked.out, "b.sim:1:16");
}

static void a_rename_changes_only_those_and_quotes_a_name_that_needs_it(void **state) {
    (void)state;
    static const char *const renames[][3] = {{"Wet", "Status.Wet", SCENARIO("Status.Wet")},
                                             {"Status.Wet", "Very Wet", SCENARIO("\"Very Wet\"")},
                                             {"Very Wet", "So Wet", SCENARIO("\"So Wet\"")}};
    write_project();
    for (size_t i = 0; i < TEST_COUNT(renames); i++) {
        test_text text = {0};
        assert_int_equal(GAMETAGS("rename", renames[i][0], renames[i][1]).status, 0);
        test_read("a.sim", &text);
        assert_string_equal(test_text_get(&text), renames[i][2]);
        test_text_free(&text);
    }
}

/* An outline takes any other for a number, and would miss a tag or a name that stood there. */
static void each_form_has_only_the_placeholders_that_an_outline_knows(void **state) {
    (void)state;
    static const char known[] = " NAME CLIENT ENTITY SPEC TAG ATTRIBUTE EFFECT ABILITY ARCHETYPE "
                                "FILE REASON QUERY COMMAND NUMBER FACTOR TIME ";
    static const char capitals[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (size_t i = 0; gt_private_scenario_form(i); i++) {
        for (const char *c = gt_private_scenario_form(i); (c = strpbrk(c, capitals)) != NULL;
             c += strspn(c, capitals)) {
            char word[64];
            snprintf(word, sizeof word, " %.*s ", (int)strspn(c, capitals), c);
            assert_contains(known, word);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_tag_is_a_use_where_the_line_has_one),
        TEST_IN_FOLDER(a_rename_changes_only_those_and_quotes_a_name_that_needs_it),
        TEST_IN_FOLDER(each_form_has_only_the_placeholders_that_an_outline_knows)};
    return TEST_RUN(tests, NULL, NULL);
}
