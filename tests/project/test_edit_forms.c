/* The exact bytes that edits leave in each kind of tag file, however it was saved. */
#define _XOPEN_SOURCE 700

#include "editing.h"

#include <unistd.h>

typedef struct form {
    const char *before;
    test_request request;
    const char *after;
} form;

static const test_saving savings[] = {{TEST_UTF8, "\n"},
                                      {TEST_UTF8_MARKED, "\r\n"},
                                      {TEST_UTF16_LITTLE, "\r\n"},
                                      {TEST_UTF16_BIG, "\n"},
                                      {TEST_WINDOWS_1252, "\r"}};

#define NARROW "encoding = Windows-1252\n"

/* The savings take turns. Whatever is added is then removed, which must bring back the text unless
 * a section came too. */
static void check_forms(const char *path, const form *forms, size_t count) {

    for (size_t i = 0; i < count; i++) {
        const form *f = &forms[i];
        test_saving saving = savings[i % TEST_COUNT(savings)];
        test_request request = f->request;
        request.file = path;
        char settings[64];
        snprintf(settings, sizeof settings, "[project]\n%s%s",
                 strchr(path, '/') ? "" : "tables = T.*\n",
                 saving.encoding == TEST_WINDOWS_1252 ? NARROW : "");
        test_write("gametags.ini", settings);
        unlink(MAIN);
        test_save(path, f->before, saving);
        const test_edited *edited = test_edit(&request);
        assert_that(!edited->is_refused, "%s\n%s", f->before, test_text_get(&edited->messages));
        assert_saved(path, f->after, saving);
        if (request.add && *f->before) {
            assert_false(EDIT(.remove = request.add)->is_refused);
            assert_saved(path, f->before, saving);
        }
    }
}

#define S SETTINGS_HEADER
#define L LIST_HEADER

static void the_main_file_is_edited_in_its_own_form(void **state) {
    (void)state;
    static const form forms[] = {
        {S TAG("A") TAG("C"), {.add = "B"}, S TAG("A") TAG("B") TAG("C")},
        {S TAG("B") TAG("C"), {.add = "a"}, S TAG("a") TAG("B") TAG("C")},
        {S TAG("Z") TAG("A.X") TAG("M"), {.add = "B"}, S TAG("Z") TAG("A.X") TAG("M") TAG("B")},
        {S TAG("Z") TAG("A.X") TAG("M"), {.add = "a.Y"}, S TAG("Z") TAG("A.X") TAG("A.Y") TAG("M")},
        {S NOTED("A", "é"), {.add = "Bé"}, S NOTED("A", "é") NOTED("Bé", "")},
        {S TAG("A"),
         {.add = "B", .to = "x\")\r\n+GameplayTagList=(Tag=\"C\\"},
         S TAG("A") NOTED("B", "x\\\")\\n+GameplayTagList=(Tag=\\\"C\\\\")},
        {S "+GameplayTagList=(Tag=\"A\")", {.add = "B"}, S TAG("A") "+GameplayTagList=(Tag=\"B\")"},
        {S "X=1\n\n[Other]\nY=2\n", {.add = "A"}, S "X=1\n" NOTED("A", "") "\n[Other]\nY=2\n"},
        {S "\t+ GameplayTagList = ( Tag = A ) ; why\n",
         {.add = "B"},
         S "\t+ GameplayTagList = ( Tag = A ) ; why\n\t+ GameplayTagList = (Tag=\"B\")\n"},
        {"",
         {.add = "A"},
         "[/Script/GameplayTags.GameplayTagsSettings]\v"
         "+GameplayTagList=(Tag=\"A\",DevComment=\"\")\v"},
        {S "+GameplayTagList=( devcomment = \"x\" , TAG = \"A\" ) // why\n",
         {.comment = "a", .to = "y"},
         S "+GameplayTagList=( devcomment = \"y\" , TAG = \"A\" ) // why\n"},
        {S "+GameplayTagList=(DevComment=one, two,Tag=A);\n",
         {.comment = "A", .to = "y"},
         S "+GameplayTagList=(DevComment=\"y\",Tag=A);\n"},
        {S TAG("A"), {.comment = "A", .to = "y"}, S NOTED("A", "y")},
        {S NOTED("A", "x"), {.comment = "A", .to = ""}, S NOTED("A", "")},
        {S NOTED("A", "x") NOTED("A", "x"),
         {.comment = "A", .to = "y"},
         S NOTED("A", "y") NOTED("A", "y")},
        {S "+GameplayTagList=( DevComment=\"A\", Tag = A ) ; A",
         {.rename = "A", .to = "B"},
         S REDIRECT("A", "B") "+GameplayTagList=( DevComment=\"A\", Tag = B ) ; A"},
        {S TAG("A") TAG("A"), {.rename = "A", .to = "B"}, S REDIRECT("A", "B") TAG("B") TAG("B")},
        {S TAG("A") "; note\n" TAG("B") TAG("A"), {.remove = "A"}, S "; note\n" TAG("B")},
        {S TAG("A") TAG("B.X") "+GameplayTagList=(Tag=\"B.Y\")",
         {.remove = "B", .subtree = true},
         S "+GameplayTagList=(Tag=\"A\")"}};
    check_forms(MAIN, forms, TEST_COUNT(forms));
}

#define R "[/Script/GameplayTags.RestrictedGameplayTagsList]\n"
#define RESTRICTED(allows, rest)                                                                   \
    "RestrictedGameplayTagList=(bAllowNonRestrictedChildren=" allows ",Tag=" rest ")\n"

static void lists_are_edited_in_their_own_form(void **state) {
    (void)state;
    static const form forms[] = {
        {L LISTED("A"), {.add = "B"}, L LISTED("A") LISTED("B")},
        {L, {.add = "B"}, L "GameplayTagList=(Tag=\"B\",DevComment=\"\")\n"},
        {L "GameplayTags=A\n", {.add = "B"}, L "GameplayTags=A\nGameplayTags=B\n"},
        {L "GameplayTags=A\n",
         {.add = "B", .to = "x"},
         L "GameplayTags=A\nGameplayTagList=(Tag=\"B\",DevComment=\"x\")\n"},
        {L "GameplayTags = A ; why\n",
         {.comment = "A", .to = "x"},
         L "GameplayTagList = (Tag=\"A\",DevComment=\"x\") ; why\n"},
        {L "GameplayTags=A.B\n", {.rename = "A", .to = "C"}, L "GameplayTags=C.B\n"},
        {L "GameplayTags=A\nGameplayTags=B\n", {.remove = "A"}, L "GameplayTags=B\n"},
        {R RESTRICTED("True", "\"A\""),
         {.add = "B"},
         R RESTRICTED("True", "\"A\"") RESTRICTED("False", "\"B\"")},
        {R RESTRICTED("True", "\"A\""),
         {.comment = "A", .to = "x"},
         R RESTRICTED("True", "\"A\",DevComment=\"x\"")},
        {R RESTRICTED("True", "\"A\""), {.rename = "A", .to = "B"}, R RESTRICTED("True", "\"B\"")}};
    check_forms("Config/Tags/L.ini", forms, TEST_COUNT(forms));
}

static void luminas_list_is_edited_and_its_other_sections_survive(void **state) {
    (void)state;
    static const form forms[] = {
        {LUMINA("[]"), {.add = "A"}, LUMINA("[\"A\"]")},
        {LUMINA("[\n]"), {.add = "A"}, LUMINA("[\n  \"A\"\n]")},
        {LUMINA("[\"B\"]"), {.add = "A"}, LUMINA("[\"A\", \"B\"]")},
        {LUMINA("[ \"A\" ]"), {.add = "B"}, LUMINA("[ \"A\", \"B\" ]")},
        {LUMINA("[\"A\",\"C\"]"), {.add = "B"}, LUMINA("[\"A\",\"B\",\"C\"]")},
        {LUMINA("[\"A\",\"C.Y\"]"), {.add = "C.X"}, LUMINA("[\"A\",\"C.X\",\"C.Y\"]")},
        {LUMINA("[\"A\",\n\"C.Y\"]"), {.add = "C.X"}, LUMINA("[\"A\",\n\"C.X\", \"C.Y\"]")},
        {LUMINA("[\"A\",\n \"C\"]"), {.add = "D"}, LUMINA("[\"A\",\n \"C\", \"D\"]")},
        {LUMINA("[\"A\",\n \"C\"]"), {.add = "B"}, LUMINA("[\"A\", \"B\",\n \"C\"]")},
        {LUMINA("[\n\t\"B\"\n]"), {.add = "A"}, LUMINA("[\n\t\"A\",\n\t\"B\"\n]")},
        {LUMINA("[\n  // é, \"]\n  \"A\"\n]"),
         {.add = "B"},
         LUMINA("[\n  // é, \"]\n  \"A\",\n  \"B\"\n]")},
        {"{\"X\": {\"Tags\": [\"A\"]}, \"GameplayTagsSettings\": {\"Y\": \"]\", \"Tags\": "
         "[\"A\"]}}\n",
         {.rename = "A", .to = "B"},
         "{\"X\": {\"Tags\": [\"A\"]}, \"GameplayTagsSettings\": {\"Y\": \"]\", \"Tags\": "
         "[\"B\"]}}\n"},
        {LUMINA("[\"A\", \"B.X\", \"B.Y\", \"C\"]"),
         {.remove = "B", .subtree = true},
         LUMINA("[\"A\", \"C\"]")},
        {LUMINA("[\"A\", \"B.X\", \"B.Y\"]"), {.remove = "B", .subtree = true}, LUMINA("[\"A\"]")},
        {LUMINA("[\n \"A\",\n \"B.X\",\n \"B.Y\"\n]"),
         {.remove = "B", .subtree = true},
         LUMINA("[\n \"A\"\n]")}};
    check_forms("Config/GameplayTags.json", forms, TEST_COUNT(forms));
}

#define ROW(name, tag, comment)                                                                    \
    "{\"Name\": \"" name "\", \"Tag\": \"" tag "\", \"DevComment\": \"" comment "\"}"
#define TALL(name, tag)                                                                            \
    "\t{\n\t\t\"Name\": \"" name "\",\n\t\t\"Tag\": \"" tag "\",\n\t\t\"DevComment\": \"\"\n\t}"

static void json_tables_get_rows_like_their_own(void **state) {
    (void)state;
    static const form forms[] = {
        {"[]", {.add = "A"}, "[" ROW("A", "A", "") "]"},
        {"[\n" TALL("a", "A") "\n]", {.add = "B"}, "[\n" TALL("a", "A") ",\n" TALL("B", "B") "\n]"},
        {"[" ROW("b", "A", "") "]",
         {.add = "B", .to = "\"},\n\\'"},
         "[" ROW("b", "A", "") ", " ROW("B_2", "B", "\\\"},\\n\\\\'") "]"},
        {"[" ROW("7", "A", "") "]", {.add = "B"}, "[" ROW("7", "A", "") ", " ROW("8", "B", "") "]"},
        {"[{\"tag\":\"A\",\"X\":[1]}]",
         {.comment = "A", .to = "x"},
         "[{\"tag\":\"A\", \"DevComment\": \"x\",\"X\":[1]}]"},
        {"[" ROW("A", "A", "A") "]", {.rename = "A", .to = "B"}, "[" ROW("A", "B", "A") "]"}};
    check_forms("T.json", forms, TEST_COUNT(forms));
}

#define H "Name,Tag,DevComment\n"

static void csv_tables_get_rows_like_their_own_and_never_a_formula(void **state) {
    (void)state;
    static const form forms[] = {
        {H, {.add = "A"}, H "A,A,\n"},
        {H "b,A,é\n,,\n", {.add = "B"}, H "b,A,é\nB_2,B,\n,,\n"},
        {H "9,A,\n3,C,", {.add = "D"}, H "9,A,\n3,C,\n10,D,"},
        {"My tags\n\n---;DevComment;X;Tag\n1;;y;A\n",
         {.add = "B", .to = "a;b"},
         "My tags\n\n---;DevComment;X;Tag\n1;;y;A\n2;\"a;b\";;B\n"},
        {"sep=|\nName|Tag|DevComment\na|A|\n",
         {.add = "B", .to = "a|b"},
         "sep=|\nName|Tag|DevComment\na|A|\nB|B|\"a|b\"\n"},
        {"Tag\tDevComment\nB\t\n", {.add = "A", .to = "x"}, "Tag\tDevComment\nA\tx\nB\t\n"},
        {H "a,\"A\",\"one\ntwo\"\n", {.add = "B"}, H "a,\"A\",\"one\ntwo\"\nB,\"B\",\"\"\n"},
        {H, {.add = "A", .to = "\"x\"\r\nb,B,"}, H "A,A,\"\"\"x\"\"\vb,B,\"\n"},
        {H, {.add = "A", .to = "=1+1"}, H "A,A,'=1+1\n"},
        {H "a,A,x\n", {.comment = "A", .to = "@x"}, H "a,A,'@x\n"},
        {H "a,A,x\n", {.comment = "A", .to = "'-x"}, H "a,A,''-x\n"},
        {H "a,A,x\n", {.comment = "A", .to = " +x"}, H "a,A,\"' +x\"\n"},
        {H "a,A\n", {.comment = "A", .to = "x"}, H "a,A,x\n"},
        {H "a,A,\"one\ntwo\",more\n", {.comment = "A", .to = "x"}, H "a,A,\"x\",more\n"},
        {H "A, A ,A\nb,\"A.B\",\n", {.rename = "A", .to = "C"}, H "A, C ,A\nb,\"C.B\",\n"},
        {H "a,A,\"one\ntwo\"\n\nb,B,\n", {.remove = "A"}, H "\nb,B,\n"}};
    check_forms("T.csv", forms, TEST_COUNT(forms));
}

static void what_a_file_cannot_hold_is_refused(void **state) {
    (void)state;
    test_saving narrow = {TEST_WINDOWS_1252, "\n"};
    test_write("gametags.ini", "[project]\n" NARROW);
    test_save(MAIN, S NOTED("A", "é"), narrow);
    assert_edit(EDIT(.add = "火"), "error encoding");
    assert_edit(EDIT(.rename = "A", .to = "火"), "error encoding");
    assert_edit(EDIT(.comment = "A", .to = "火"), "error encoding");
    assert_edit(EDIT(.comment = "A", .to = "\x1B[0m"), "error invalid-comment");
    assert_edit(EDIT(.add = "B", .to = "\xFF"), "error invalid-comment");
    assert_saved(MAIN, S NOTED("A", "é"), narrow);

    test_write("gametags.ini", "[project]\ntables = T.csv\n" NARROW);
    test_write("T.csv", "Name,Tag\nt,T\n");
    test_write("Config/GameplayTags.json", LUMINA("[\"J\"]"));
    assert_edit(EDIT(.add = "=X", .file = "T.csv"), "error not-editable");
    assert_edit(EDIT(.rename = "T", .to = "@X"), "error not-editable");
    assert_edit(EDIT(.comment = "T", .to = "x"), "error not-editable");
    assert_edit(EDIT(.comment = "J", .to = "x"), "error not-editable");
    assert_edit(EDIT(.add = "J.K", .to = "x"), "error not-editable");
}

static void a_file_with_only_a_mark_keeps_it(void **state) {
    (void)state;
    test_saving marked = {TEST_UTF8_MARKED, "\n"};
    test_save(MAIN, "", marked);
    assert_edit(EDIT(.add = "A"), "");
    assert_saved(MAIN, S NOTED("A", ""), marked);
}

static void each_line_keeps_its_end_and_bytes_that_are_not_text_stay(void **state) {
    (void)state;
    test_write(MAIN, S "; \x81\xFF\r+GameplayTagList=(Tag=\"A\")\r\n" TAG("C"));
    assert_false(EDIT(.add = "B")->is_refused);
    assert_holds(MAIN, S "; \x81\xFF\r+GameplayTagList=(Tag=\"A\")\r\n"
                         "+GameplayTagList=(Tag=\"B\")\r\n" TAG("C"));
}

int test_forms(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(the_main_file_is_edited_in_its_own_form),
        TEST_IN_FOLDER(lists_are_edited_in_their_own_form),
        TEST_IN_FOLDER(luminas_list_is_edited_and_its_other_sections_survive),
        TEST_IN_FOLDER(json_tables_get_rows_like_their_own),
        TEST_IN_FOLDER(csv_tables_get_rows_like_their_own_and_never_a_formula),
        TEST_IN_FOLDER(what_a_file_cannot_hold_is_refused),
        TEST_IN_FOLDER(a_file_with_only_a_mark_keeps_it),
        TEST_IN_FOLDER(each_line_keeps_its_end_and_bytes_that_are_not_text_stay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
