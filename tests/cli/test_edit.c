/* gametags add, comment, rename, remove and diff */
#define _XOPEN_SOURCE 700

#include "command.h"

#include <sys/stat.h>

#define MAIN "Config/DefaultGameplayTags.ini"
#define TAG(name) "+GameplayTagList=(Tag=\"" name "\")\n"
#define REDIRECT(from, to) "+GameplayTagRedirects=(OldTagName=\"" from "\",NewTagName=\"" to "\")\n"
#define S SETTINGS_HEADER

static void assert_holds(const char *path, const char *expected) {
    test_text text = {0};
    test_read(path, &text);
    assert_string_equal(test_text_get(&text), expected);
    test_text_free(&text);
}

static void each_edit_names_its_files_and_keeps_their_permissions(void **state) {
    (void)state;
    struct stat facts;
    test_write(MAIN, S TAG("A"));
    assert_int_equal(chmod(MAIN, 0640), 0);
    test_write("a.cpp", "auto t = RequestGameplayTag(\"A\");\n");
    assert_prints(GAMETAGS("add", "A.B", "--comment", "x"), 0, "changed " MAIN "\n");
    assert_prints(GAMETAGS("comment", "A.B", "x"), 0, "nothing to change\n");
    assert_prints(GAMETAGS("comment", "A.B", "y"), 0, "changed " MAIN "\n");
    assert_prints(GAMETAGS("add", "C.D", "--file", "Config/Tags/C.ini"), 0,
                  "changed Config/Tags/C.ini\n");
    assert_prints(GAMETAGS("rename", "A", "C", "--merge"), 0, "changed " MAIN "\nchanged a.cpp\n");
    assert_holds(MAIN, S REDIRECT("A", "C") REDIRECT("A.B", "C.B")
                           TAG("C") "+GameplayTagList=(Tag=\"C.B\",DevComment=\"y\")\n");
    assert_prints(GAMETAGS("remove", "C.D"), 0, "changed Config/Tags/C.ini\n");
    assert_int_equal(GAMETAGS("remove", "C", "--subtree", "--force").status, 0);
    assert_holds(MAIN, S REDIRECT("A", "") REDIRECT("A.B", ""));
    assert_int_equal(stat(MAIN, &facts), 0);
#ifndef _WIN32 /* which has no such modes */
    assert_int_equal(facts.st_mode & 0777, 0640);
#endif
}

static void a_dry_run_prints_the_diff_and_writes_nothing(void **state) {
    (void)state;
    test_write(MAIN, S TAG("A"));
    assert_prints(GAMETAGS("add", "B", "--dry-run"), 0,
                  "--- a/" MAIN "\n+++ b/" MAIN "\n@@ -1,2 +1,3 @@\n " S " " TAG("A") "+" TAG("B"));
    test_result result = GAMETAGS("add", "B", "--dry-run", "--format", "json");
    assert_contains(result.out, "\"applied\": false");
    assert_contains(result.out, "\"refused\": false");
    assert_contains(result.out, "\"diff\": \"--- a/" MAIN "\\n");
    assert_holds(MAIN, S TAG("A"));
    assert_contains(GAMETAGS("add", "B", "--format", "json").out, "\"applied\": true");
    assert_holds(MAIN, S TAG("A") TAG("B"));
}

static void a_refusal_says_why_and_exits_with_1(void **state) {
    (void)state;
    test_write(MAIN, S TAG("A"));
    test_write("a.cpp", "auto t = RequestGameplayTag(\"A\");\n");
    test_result result = GAMETAGS("remove", "A");
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    assert_string_equal(result.err, "a.cpp:1:30: error: this uses \"A\"; change it first [in-use]\n"
                                    "gametags: the edit is refused; nothing was changed\n");
    result = GAMETAGS("remove", "A", "--format", "json");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "\"code\": \"in-use\"");
    assert_holds(MAIN, S TAG("A"));
}

static void a_lone_table_is_edited_but_has_no_place_for_redirects(void **state) {
    (void)state;
    test_write("T.csv", "Name,Tag\n1,A\n");
    assert_prints(GAMETAGS("add", "B", "-p", "T.csv"), 0, "changed T.csv\n");
    assert_contains(GAMETAGS("rename", "A", "C", "-p", "T.csv").err, "no place for redirects");
    assert_holds("T.csv", "Name,Tag\n1,A\n2,B\n");
}

static void diff_exits_with_1_only_if_saves_break(void **state) {
    (void)state;
    test_write("old.ini", S TAG("A") TAG("B"));
    test_write("new.ini", S REDIRECT("A", "N") TAG("N") TAG("M"));
    test_write("bits.ini", S "NumBitsForContainerSize=3\n" TAG("A") TAG("B"));
    test_write("bad.ini", S "+GameplayTagList=(Tag=\"A\n");
    test_result result = GAMETAGS("diff", "old.ini", "new.ini");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "renamed A -> N\nremoved B  error: it went with no redirect\n"
                                "added   M\n\nsaves: broken");
    assert_contains(result.out, "network: the net hash changed from ");
    result = GAMETAGS("diff", "old.ini", "new.ini", "--format", "json");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "\"breaks_saves\": true");
    assert_contains(result.out, "\"now\": \"N\"");
    assert_contains(result.out, "\"lost_redirects\": []");
    result = GAMETAGS("diff", "old.ini", "bits.ini");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "but the table or its settings changed");
    assert_contains(GAMETAGS("diff", "old.ini", "old.ini").out,
                    "the tags are the same\nsaves: compatible\nnetwork: compatible");
    assert_refuses(GAMETAGS("diff", "old.ini", "bad.ini"), "part of bad.ini cannot be read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(each_edit_names_its_files_and_keeps_their_permissions),
        TEST_IN_FOLDER(a_dry_run_prints_the_diff_and_writes_nothing),
        TEST_IN_FOLDER(a_refusal_says_why_and_exits_with_1),
        TEST_IN_FOLDER(a_lone_table_is_edited_but_has_no_place_for_redirects),
        TEST_IN_FOLDER(diff_exits_with_1_only_if_saves_break)};
    return TEST_RUN(tests, NULL, NULL);
}
