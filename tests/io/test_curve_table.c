/* Curve tables in the forms that Unreal, spreadsheets and people give them. */
#include "effect_files.h"

#include <locale.h>

/* Each holds a row `Row` that is 5 at level 1, 7.5 at 2.5 and -1250 at 10. */
static const char *const forms[] = {
    "---,1,2.5,10\nRow,5,7.5,-1250",
    "\xEF\xBB\xBFName,1,2.5,10\r\nRow,5,7.5,-1250\r\n",
    ",10,1,2.5\rRow,-1.25E+3,+5,7.500\r",
    "---;1;2,5;10\nRow;5;7,5;-1250\n",
    ";1;2,500;10\nRow;5;7,500;-1250\n",
    "---\t1\t2,5\t10\nRow\t5\t7,500\t-1250\n",
    "sep=|\n---|1|2.5|10\nRow|5|7.5|-1250\n",
    "\"---\",\"1\",\"2,5\",\"10\"\n\"Row\",\" 5\",\"7,5\",\"-1250\"\n",
    "[Damage]\nBalance, 2024\n\n;;;\nLevel;1;2.5;10\n;;;\nSpells;;;\nRow;5;7.5;-1250\n\n",
    "Season,3\n---,1,2.5,10\n// a note\n Row , 5 , 7.5 , -1250 ,,\n",
    ",,,,\n,---,1,2.5,10\n,Row,5,7.5,-1250\n",
    "---,Notes,1,2,2.5,10,20\nRow,\"up 5%, caf\xE9\",5,,7.5,-1250\n",
    "[{\"Name\": \"Row\", \"1\": 5, \"2.5\": 7.5, \"10\": -1250}]",
    "// note\n[{\"10\": -1.25e3, \"2,5\": \"7.5\", \"1\": 5,\n\"name\": \"Row\"}]",
    "[{\"Name\":\"Row\",\"Notes\":\"x\",\"1\":5,\"2\":null,\"2.5\":7.5,\"4\":\"\",\"10\":-1250}]"};

static void check_form(const void *bytes, size_t size) {
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    test_write_bytes("t", bytes, size);
    assert_that(test_stage_load_table(&stage, "t") == GT_OK, "%s", stage.error.message);
    assert_same_float(test_stage_curve(&stage, "Row", 1), 5);
    assert_same_float(test_stage_curve(&stage, "Row", 1.75F), 6.25F);
    assert_same_float(test_stage_curve(&stage, "Row", 2.5F), 7.5F);
    assert_same_float(test_stage_curve(&stage, "Row", 30), -1250);
    test_stage_close(&stage);
}

static void every_ordinary_form_gives_the_same_curve(void **state) {
    (void)state;
    for (size_t i = 0; i < TEST_COUNT(forms); i++) {
        check_form(forms[i], strlen(forms[i]));
    }
}

static void utf16_loads_in_either_order(void **state) {
    (void)state;
    for (size_t high = 0; high < 2; high++) {
        unsigned char bytes[128] = {0};
        bytes[high] = 0xFE;
        bytes[1 - high] = 0xFF;
        size_t length = strlen(forms[0]);
        for (size_t i = 0; i < length; i++) {
            bytes[2 * i + 3 - high] = (unsigned char)forms[0][i];
        }
        check_form(bytes, 2 * length + 2);
    }
}

static void a_locale_with_decimal_commas_changes_nothing(void **state) {
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8") && !setlocale(LC_NUMERIC, "fr_FR.UTF-8")) {
        skip();
    }
    every_ordinary_form_gives_the_same_curve(state);
    assert_non_null(setlocale(LC_NUMERIC, "C"));
}

static void a_fault_has_its_place_and_cause(void **state) {
    (void)state;
    static const struct {
        const char *text;
        const char *message;
    } faults[] = {
        {"", "t: not a curve table"},
        {"Tag,DevComment\nA.B,x", "t: not a curve table"},
        {"---,a,b\nRow,1,2", "t:1:5: the header has no levels"},
        {"---,1,1O\nRow,1,2", "t:1:7: the level \"1O\" is not a number"},
        {"---,1,2\r\nR\xC3\xA9, 1, two", "t:2:8: the value \"two\" is not a number"},
        {"---,1\nRow,nan", "t:2:5: the value \"nan\" is not a number"},
        {"---,1\nRow,#REF!", "t:2:5: the value \"#REF!\" is not a number"},
        {"---,1\nRow,1e39", "t:2:5: this number does not fit"},
        {"---,1\nRow,\"1,250\"", "t:2:5: the value \"1,250\" is ambiguous"},
        {"---;1;2\nRow;0,5;1.250", "t:2:9: the value \"1.250\" is ambiguous"},
        {"---;1;2\nRow;0.5;1,250", "t:2:9: the value \"1,250\" is ambiguous"},
        {"---;1\nRow;1.250,5", "t:2:5: the value \"1.250,5\" is not a number"},
        {"---,1,2\nRow,1,5,2", "t:2:9: \"2\" has no level above it"},
        {"---,1\nRow,\"5", "t:2:5: this quote is never closed"},
        {"---,1,#REF!\nRow,5,6", "t:1:7: the level \"#REF!\" is not a number"},
        {"---,1,\xEF\xBC\x95\nRow,5,6", "t:1:7: the level"},
        {",1,2\n,5,6", "t:2:2: this row has no name"},
        {"[{\"m\\\xC2\xA7", "near '\"m\\\\xC2'"},
        {"---,1\n,5", "t:2:1: this row has no name"},
        {"---,1\nA,5\n---,2\nB,6", "t:3:1: this is a second header"},
        {"---,1\nRow,5\nrow,6", "t:3:1: the curve \"row\" is defined already, at t:2:1"},
        {"---,1,1\nRow,5,6", "t:2:1: curve \"Row\": it has two keys at level 1"},
        {"{\"Name\": \"Row\"}", "t:1:1: not a curve table"},
        {"[{\"1\": 5}]", "t:1:2: a row must be an object with text for its \"Name\""},
        {"[{\"Name\": \"Row\",\n \"1\": true}]", "t:2:2: the value at level \"1\" is not a number"},
        {"[{\"Name\": \"Row\", \"1x\": 5}]", "t:1:18: the level \"1x\" is not a number"},
        {"[{\"Name\": \"Row\", \"1\": \"1,250\"}]", "t:1:18: the value \"1,250\" is ambiguous"},
        {"[{\"Name\": \"Row\", \"1\": 5, \"1\": 6}]", "t:1:28: this is not valid JSON"},
        {"[{\"Name\": \"Row\"}]", "t:1:3: curve \"Row\": it has no keys"}};
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    for (size_t i = 0; i < TEST_COUNT(faults); i++) {
        test_write("t", faults[i].text);
        assert_int_not_equal(test_stage_load_table(&stage, "t"), GT_OK);
        assert_contains(stage.error.message, faults[i].message);
    }
    test_stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_FOLDER(every_ordinary_form_gives_the_same_curve),
                                       TEST_IN_FOLDER(utf16_loads_in_either_order),
                                       TEST_IN_FOLDER(a_locale_with_decimal_commas_changes_nothing),
                                       TEST_IN_FOLDER(a_fault_has_its_place_and_cause)};
    return TEST_RUN(tests, NULL, NULL);
}
