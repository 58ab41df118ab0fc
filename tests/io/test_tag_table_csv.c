#include "tag_table.h"

static void every_ordinary_form_gives_the_same_tags(void **state) {
    (void)state;
    static const char *const forms[] = {
        "Name,Tag,DevComment\n0,A.B,\"x, y\"\n1,C,\n",
        "---,Tag,DevComment\r\n0,\"A.B\",\"x, y\"\r\n1,\"C\",\"\"",
        "RowName;Tag;DevComment\r0;A.B;x, y\r1;C\r",
        ";Tag;DevComment\n;A.B;x, y\n;C;",
        "\tTag\tDevComment\n\tA.B\tx, y\n\t\"C\"\t",
        "\xEF\xBB\xBFsep=;\r\nTag;DevComment\r\nA.B;x, y\r\nC;\r\n",
        "\"SEP=|\",,\nTag|DevComment\nA.B|x, y\nC",
        "Our tags, by team; draft\nTag\n\"Saved\ntoday\";;\nTag;DevComment\nA.B;x, y\nC",
        "[Draft]\nTag;DevComment\nA.B;x, y\nC",
        "\n,,\nName,Tag,DevComment\n\n0,A.B,\"x, y\"\n,,\n \n\"\", ,\n1,C\n,,,,\n",
        "Owner,DevComment,Done,Tag,\nme,\"x, y\",1,A.B,note\n,,,C,,,",
        " tag , DEVCOMMENT \n A.B , \"x, y\" \n\tC\t,",
        "; it's \"odd\nTag,DevComment\n// A.X,\"\nA.B,\"x, y\"\n ; A.Y\nC",
        "Tag,Tag,DevComment\nRow,A.B,\"x, y\"\nOther,C",
        "Tag,DevComment\nA.B,\"x, y\"\nTag,DevComment\nC\nC"};
    for (size_t i = 0; i < TEST_COUNT(forms); i++) {
        assert_loaded(test_load_text(forms[i]), "A.B(x, y) C", "");
    }
}

static void a_tag_column_is_enough(void **state) {
    (void)state;
    assert_loaded(test_load_text("Tag\nA\nB"), "A B", "");
    assert_loaded(test_load_text("Name;Tag\n1,5;A\n2;Tag"), "A Tag", "");
    assert_loaded(test_load_text("Name,Tag,DevComment\n"), "", "");
}

static void any_encoding_is_read(void **state) {
    (void)state;
    static const char utf16[] = "\xFF\xFEN\0\t\0T\0a\0g\0\r\0\n\0x\0\t\0\xE9\0";
    assert_loaded(test_load_bytes(utf16, sizeof utf16 - 1), "\xC3\xA9", "");
    assert_loaded(test_load_text("Tag\n\xC3\xA9"), "\xC3\xA9", "");
    assert_loaded(test_load_text("Tag\n\xE9\nA"), "A", "2:1:error:encoding");
}

static void quoted_cells_span_lines_and_places_stay_true(void **state) {
    (void)state;
    const test_loaded *loaded =
        test_load_text("DevComment,Tag\r\n\"a \"\"b\"\"\r\n\r\n// \xC3\xA9\",A\r\n5\" gun, \"B\"");
    assert_loaded(loaded, "A(a \"b\"\n\n// \xC3\xA9) B(5\" gun)", "");
    assert_text(loaded->places, "f:4:7 f:5:10");
}

static void a_stray_quote_costs_one_row(void **state) {
    (void)state;
    const test_loaded *loaded =
        test_load_text("Tag,DevComment\nA,\"open\nB,\"b\"\nC,\"c\" d\nD\n\"E\nF");
    assert_loaded(loaded, "B(b) D F", "2:3:error:syntax 4:7:error:syntax 6:1:error:syntax");
    assert_message(loaded, "never closed");
    assert_message(loaded, "text follows the closing quote");
}

static void nothing_is_dropped_in_silence(void **state) {
    (void)state;
    assert_loaded(test_load_text("Name,Tag\nA.B,\nC,None\nD\nE,E."), "E",
                  "2:5:warning:unusual-form 3:3:warning:unusual-form 4:1:warning:unusual-form "
                  "5:3:warning:invalid-name");
    assert_loaded(test_load_text("Tag,DevComment\nA,x, y"), "A(x)", "2:6:warning:unusual-form");
    assert_loaded(test_load_text("N,Tag,Tag\n0,A,B"), "A", "1:7:warning:unusual-form");
    static const char nul[] = "Tag,DevComment\nA,x\0y\nB";
    assert_loaded(test_load_bytes(nul, sizeof nul - 1), "B", "2:4:error:syntax");
}

static void other_files_are_not_taken_for_tables(void **state) {
    (void)state;
    assert_error(&test_load_text("---,1,5\nRow,5,7\n")->error, GT_ERROR_SYNTAX, "not a tag file");
    assert_error(&test_load_text("sep=;\nName;Tga\n")->error, GT_ERROR_SYNTAX, "a Tag column");
    assert_loaded(test_load_text(";Tag;DevComment\n" LIST_HEADER "GameplayTags=A"), "A", "");
}

static void each_failed_allocation_gives_an_error_and_no_change(void **state) {
    (void)state;
    test_text text = {0};
    test_text_add(&text, "Tag,DevComment\n,x\n");
    for (int i = 0; i < 40; i++) {
        test_text_add(&text, "\"A.B%d\",\"\"\"%0*d\"\n", i, i * 20, 0);
    }
    test_sweep_table(text.bytes, text.length);
    test_text_free(&text);
}

int test_csv_tables(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ordinary_form_gives_the_same_tags),
        cmocka_unit_test(a_tag_column_is_enough),
        cmocka_unit_test(any_encoding_is_read),
        cmocka_unit_test(quoted_cells_span_lines_and_places_stay_true),
        cmocka_unit_test(a_stray_quote_costs_one_row),
        cmocka_unit_test(nothing_is_dropped_in_silence),
        cmocka_unit_test(other_files_are_not_taken_for_tables),
        cmocka_unit_test(each_failed_allocation_gives_an_error_and_no_change)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
