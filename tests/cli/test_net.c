#include "command.h"

#include <stdlib.h>

#define INI "Config/DefaultGameplayTags.ini"

static void write_project(const char *settings) {
    test_text ini = {0};
    test_text_add(&ini,
                  SETTINGS_HEADER "+GameplayTagList=(Tag=\"D\")\n+GameplayTagList=(Tag=\"A.C\")\n"
                                  "+GameplayTagList=(Tag=\"A.B\")\n%s",
                  settings);
    test_write(INI, test_text_get(&ini));
    test_text_free(&ini);
}

/* Adds T.0 to T.199, so that an index has 8 bits. */
static void write_large_project(const char *settings) {
    test_text lines = {0};
    for (int i = 0; i < 200; i++) {
        test_text_add(&lines, "+GameplayTagList=(Tag=\"T.%d\")\n", i);
    }
    test_text_add(&lines, "%s", settings);
    write_project(test_text_get(&lines));
    test_text_free(&lines);
}

static test_result report_on(const char *counts) {
    test_write("sends.txt", counts);
    return GAMETAGS("net", "report", "sends.txt");
}

static long json_number(test_result result, const char *key) {
    assert_int_equal(result.status, 0);
    assert_contains(result.out, key);
    return strtol(strchr(strstr(result.out, key), ':') + 1, NULL, 10);
}

static void net_alone_or_misspelt_lists_its_commands(void **state) {
    (void)state;
    assert_refuses(GAMETAGS("net"), "  net report ");
    assert_refuses(GAMETAGS("net", "wrong"), "  net decode ");
    assert_refuses(GAMETAGS("net", "tabel"), "did you mean \"table\"?");
    assert_refuses(GAMETAGS("net", "encode"), "net encode needs --tags A,B");
    assert_refuses(GAMETAGS("net", "decode"), "net decode needs HEX");
    assert_contains(GAMETAGS("net", "--help").out, "  net encode ");
    static const char *const words[] = {"table", "encode", "decode", "report"};
    for (size_t i = 0; i < TEST_COUNT(words); i++) {
        const char *example = strstr(GAMETAGS("net", words[i], "--help").out, "Example:");
        assert_non_null(example);
        assert_contains(example, words[i]);
    }
}

static void the_table_follows_the_projects_settings(void **state) {
    (void)state;
    write_project("");
    test_result result = GAMETAGS("net", "table");
    assert_string_equal(result.out, "0\tA\n1\tA.B\n2\tA.C\n3\tD\n");
    assert_contains(result.err, "hash 0857ea75; tags 4; index bits 3;");
    assert_int_equal(result.status, 0);

    write_project("+CommonlyReplicatedTags=D\n+CommonlyReplicatedTags=A.C\n"
                  "NetIndexFirstBitSegment=1\nNumBitsForContainerSize=4\n");
    assert_prints(GAMETAGS("net", "table", "--format", "json"), 0,
                  "{\n  \"hash\": \"16143e1f\",\n  \"index_bits\": 3,\n"
                  "  \"first_segment_bits\": 1,\n  \"container_size_bits\": 4,\n"
                  "  \"tags\": [\n    \"D\",\n    \"A.C\",\n    \"A.B\",\n    \"A\"\n  ]\n}\n");

    write_project("NumBitsForContainerSize=17\n");
    result = GAMETAGS("net", "table");
    assert_contains(result.err, INI ":5:25: warning");
    assert_contains(result.err, "container size bits 6\n");
}

static void a_container_goes_to_hex_and_back(void **state) {
    (void)state;
    write_project("");
    assert_prints(GAMETAGS("net", "encode", "--tags", "A.C,D"), 0, "040d\n");
    assert_prints(GAMETAGS("net", "encode", "--tags", ""), 0, "01\n");
    assert_prints(GAMETAGS("net", "encode", "--tags", "A.C,D", "--format", "json"), 0,
                  "{\n  \"hex\": \"040d\",\n  \"bits\": 13\n}\n");
    assert_prints(GAMETAGS("net", "decode", "040d"), 0, "A.C\nD\n");
    assert_prints(GAMETAGS("net", "decode", " 04 0D\n"), 0, "A.C\nD\n");
    assert_prints(GAMETAGS("net", "decode", "01"), 0, "");
    assert_prints(GAMETAGS("net", "decode", "040d", "--format", "json"), 0,
                  "{\n  \"tags\": [\n    \"A.C\",\n    \"D\"\n  ]\n}\n");
}

static void bad_containers_are_refused_with_the_cause(void **state) {
    (void)state;
    write_project("");
    assert_refuses(GAMETAGS("net", "decode", "04xd"), "'x' is not a hex digit\n  04xd\n    ^");
    assert_refuses(GAMETAGS("net", "decode", "040"), "two hex digits");
    assert_refuses(GAMETAGS("net", "decode", "4 d"), "two hex digits");
    assert_refuses(GAMETAGS("net", "decode", ""), "no bytes");
    assert_refuses(GAMETAGS("net", "decode", "040d00"), "ends in byte 2 of 3");
    assert_refuses(GAMETAGS("net", "decode", "048d"), "ends after bit 13");
    assert_refuses(GAMETAGS("net", "decode", "04"), "container");
    assert_refuses(GAMETAGS("net", "decode", "8203"), "container");
    assert_refuses(GAMETAGS("net", "encode", "--tags", "D,A.X"), "\"A.X\"");
    write_project("NumBitsForContainerSize=1\n");
    assert_refuses(GAMETAGS("net", "encode", "--tags", "A.C,D"), "NumBitsForContainerSize");
}

static void pasted_advice_gives_the_advised_size(void **state) {
    (void)state;
    static const char *const tags[] = {"T.150", "D", "T.7"};
    static const long sends[] = {900, 90, 1};
    write_large_project("");
    test_text advice = {0};
    test_text_add(&advice, "%s", report_on("900\tT.150\n90\tD\n1\tT.7\n").out);
    test_result before = GAMETAGS("net", "report", "sends.txt", "--format", "json");
    assert_int_equal(json_number(before, "\"bits_now\""), 991 * 8);
    assert_int_equal(json_number(before, "\"bits_advised\""), 990 * 2 + 9);

    write_large_project(test_text_get(&advice));
    test_text_free(&advice);
    long bits = 0;
    for (size_t i = 0; i < TEST_COUNT(tags); i++) {
        test_result result = GAMETAGS("net", "encode", "--tags", tags[i], "--format", "json");
        assert_string_equal(result.err, "");
        bits += sends[i] * (json_number(result, "\"bits\"") - 7); /* less the container's size */
    }
    assert_int_equal(bits, 990 * 2 + 9);
}

static void counts_are_read_however_they_are_laid_out(void **state) {
    (void)state;
    static const char *const forms[] = {
        "  30   D\n\n7 a.b\n2 none", "Count,Tag\r\n30,D\r\n,\r\n7,\"A.B\"\r\n2, None\r\n",
        "\xEF\xBB\xBFtag;sends\rD;30\rA.B;7\rNone;2\r",
        "# a match\n; and\n// another\n10\tD # early\nD\t20\n7\tA.B\xC2\xA0\n2\tNone\t\n"};
    write_large_project("");
    test_text expected = {0};
    test_text_add(&expected, "%s", report_on("30\tD\n7\tA.B\n2\tNone\n").out);
    assert_contains(test_text_get(&expected), "; 39 sends");
    for (size_t i = 0; i < TEST_COUNT(forms); i++) {
        assert_prints(report_on(forms[i]), 0, test_text_get(&expected));
    }
    test_text_free(&expected);
    test_write_bytes("wide.txt",
                     "\xFF\xFE"
                     "7\0\t\0D\0",
                     8);
    assert_contains(GAMETAGS("net", "report", "wide.txt").out, "; 7 sends");
}

static void a_bad_line_gets_its_place_and_no_advice(void **state) {
    (void)state;
    write_project("");
    assert_refuses(report_on("1\tD\r\nA.B\t-4\r\n"), "sends.txt:2:5: error: \"-4\" is not a count");
    assert_refuses(report_on("1,200\tD\n"), "sends.txt:1:1: error: \"1,200\" is not a count");
    assert_refuses(report_on("many\tD\n1\tD\n"), "sends.txt:1:1: error: \"many\" is not a count");
    assert_refuses(report_on("1\tD\n#N/A\tA\n"), "2:1: error: \"#N/A\" is not a count");
    assert_refuses(report_on("1,200,D\n"), "sends.txt:1:7: error: expected a count and a tag");
    assert_refuses(report_on("1\tD\n  D\n"), "sends.txt:2:3: error: expected a count and a tag");
    assert_refuses(report_on("99999999999999999999999\tD\n"), "1:1: error: too many sends");
    assert_refuses(report_on("count\ttag\n"), "counts no sends");
    assert_refuses(GAMETAGS("net", "report", "absent.txt"), "cannot read absent.txt");
}

static void a_tag_outside_the_table_is_reported(void **state) {
    (void)state;
    write_project("+GameplayTagRedirects=(OldTagName=\"Old\",NewTagName=\"D\")\n");
    test_result result = report_on("5\tD\n9\tA.X\n1\tOld\n");
    assert_contains(result.err, "sends.txt:2:3: warning: this count is left out");
    assert_contains(result.err, "\"A.X\"");
    assert_contains(result.out, "; 6 sends");
    result = GAMETAGS("net", "report", "sends.txt", "--format", "json");
    assert_int_equal(json_number(result, "\"lines_left_out\""), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_FOLDER(net_alone_or_misspelt_lists_its_commands),
                                       TEST_IN_FOLDER(the_table_follows_the_projects_settings),
                                       TEST_IN_FOLDER(a_container_goes_to_hex_and_back),
                                       TEST_IN_FOLDER(bad_containers_are_refused_with_the_cause),
                                       TEST_IN_FOLDER(pasted_advice_gives_the_advised_size),
                                       TEST_IN_FOLDER(counts_are_read_however_they_are_laid_out),
                                       TEST_IN_FOLDER(a_bad_line_gets_its_place_and_no_advice),
                                       TEST_IN_FOLDER(a_tag_outside_the_table_is_reported)};
    return TEST_RUN(tests, NULL, NULL);
}
