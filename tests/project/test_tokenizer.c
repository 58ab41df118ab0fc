/* What is code, what is text and what is neither, in each language. */
#include "scanning.h"

#include <ctype.h>

#define USE(name) "RequestGameplayTag(\"" name "\");"

static void comments_say_nothing(void **state) {
    (void)state;
    assert_code("// " USE("X") "\n/* " USE("X") "\n*/" USE("Y"), "uses Y");
    assert_code("// goes on \\\r\n" USE("X") "\n" USE("Y"), "uses Y");
    for (int width = 0; width < 20; width++) {
        char code[128];
        snprintf(code, sizeof code, "//%*s\\\n" USE("X") "\n//%*s\r" USE("Y"), width, "", width,
                 "");
        assert_code(code, "uses Y");
    }
    assert_file("a.cs", "// C:\\\n" USE("Y"), "uses Y");
    assert_code("/*/ " USE("X") " */ RequestGameplayTag /* a */ ( // b\n \"Y\" /* , false */)",
                "uses Y");
    assert_code(USE("Y") "/* never closed " USE("X"), "uses Y");
}

static void quotes_hide_comments_and_calls(void **state) {
    (void)state;
    assert_code("f(\"http://x /*\");" USE("Y"), "uses Y");
    assert_code("f(\"RequestGameplayTag(\\\"X\\\")\", \"\\\\\");" USE("Y"), "uses Y");
    assert_code("f('\"', '\\'', 1'000, L'\"');" USE("Y"), "uses Y");
    assert_code("#error don't\nf(\"never closed\n" USE("Y"), "uses Y");
}

static void raw_strings_end_only_at_their_mark(void **state) {
    (void)state;
    assert_code("f(R\"x(\n)\" " USE("X") " )x\");" USE("Y"), "uses Y");
    assert_code("RequestGameplayTag(TEXT(R\"(X.Y)\")); RequestGameplayTag(u8R\"-(Z)-\");",
                "uses X.Y, uses Z");
}

static void neighbouring_literals_are_one(void **state) {
    (void)state;
    assert_code("RequestGameplayTag(\"X.\" /* c */\n L\"Y\")", "uses X.Y");
    assert_code("RequestGameplayTag(FName(TEXT(\"X.\") TEXT(\"Y\")))", "uses X.Y");
}

static void escapes_are_read(void **state) {
    (void)state;
    assert_code(USE("Caf\\u00e9\\x2eX") USE("Y.\\\nZ") USE("Z\\056\\101"),
                "uses Caf\xC3\xA9.X, uses Y.Z, uses Z.A");
}

static void code_that_is_switched_off_says_nothing(void **state) {
    (void)state;
    assert_code("#if 0\n" USE("X") "\n#ifdef Q\n#else\n" USE("X") "\n#endif\nit's\n#else\n" USE(
                    "Y") "\n#endif\n" USE("Z"),
                "uses Y, uses Z");
    assert_code("  #  if 0 // why\r\n" USE("X") "\r\n#elif Q\r\n" USE("Y") "\r\n#endif", "uses Y");
    assert_code("#if (0)\n" USE("X") "\n#endif", "");
    assert_code("#if 0 || Q\n" USE("Y") "\n#elif 0\n" USE("X") "\n#endif", "uses Y");
    assert_code("#if (0) || Q\n" USE("Y") "\n#endif", "uses Y");
    assert_file("a.cs", "#if false\n" USE("X") "\n#endif\n#region it's\n" USE("Y"), "uses Y");
    assert_code("#include \"A.B\"\n#define GET \\\n " USE("Y"), "uses Y");
}

static void csharp_has_its_own_strings(void **state) {
    (void)state;
    assert_file("a.cs",
                "f(@\"C:\\\", @\"a\"\"\n"
                "//\"); RequestGameplayTag(@\"Y\");",
                "uses Y");
    assert_file("a.cs", "f(\"\"\"\n" USE("X") "\n\"\"\");" USE("Y"), "uses Y");
    assert_file("a.cs", "RequestGameplayTag($\"A.{f(\"x\")}\"); RequestGameplayTag($\"Y\");",
                "builds A., uses Y");
    assert_file("a.cs", "RequestGameplayTag(new FName(\"Y\"), errorIfNotFound: false);", "uses Y?");
}

static void angelscript_has_its_own_strings(void **state) {
    (void)state;
    assert_file("a.as",
                "RequestGameplayTag(n\"X\"); RequestGameplayTag('Y'); "
                "RequestGameplayTag(f\"A.{Kind}\"); f(\"\"\"\n" USE("Z") "\"\"\");",
                "uses X, uses Y, builds A.");
}

static void a_word_ends_at_the_first_byte_that_no_word_has(void **state) {
    (void)state;
    for (int byte = 1; byte < 128; byte++) {
        char code[64];
        snprintf(code, sizeof code, "; TAG_Solo%c         ", byte);
        bool says_nothing = isalnum(byte) || strchr("_=", byte);
        assert_code(code, says_nothing ? "" : "uses Solo@");
    }
    assert_code("; TAG_Solo\xC3\xA9         ", "");
}

static void places_count_lines_and_characters(void **state) {
    (void)state;
    assert_text(test_scan_file("a.cpp",
                               "\r\n\r/* \xC3\xA9 */\t" USE("X") "\nRequestGameplayTag(\n"
                                                                 "  TEXT(\n\"Y\"));\nTAG_Solo")
                    ->places,
                "a.cpp:3:29 a.cpp:6:2 a.cpp:7:1");
}

static void lines_are_counted_across_long_stretches(void **state) {
    (void)state;
    test_text code = {0};
    test_text_repeat(&code, "a\r\nb\rc\n", 100);
    test_text_repeat(&code, "\n", 300);
    test_text_repeat(&code, " ", 99);
    test_text_add(&code, "TAG_Solo");
    assert_text(test_scan_file("a.cpp", test_text_get(&code))->places, "a.cpp:601:100");
    test_text_free(&code);
}

static void sources_come_in_any_encoding(void **state) {
    (void)state;
    static const char text[] = "// \xE9\n" USE("Caf\xE9");
    for (size_t form = 0; form < 4; form++) {
        size_t low = form % 2;
        size_t mark = form / 2 * 2;
        unsigned char wide[2 * sizeof text] = {0};
        wide[low] = 0xFF;
        wide[1 - low] = mark > 0 ? 0xFE : 0;
        for (size_t i = 0; text[i]; i++) {
            wide[mark + 2 * i + low] = (unsigned char)text[i];
        }
        test_write("gametags.ini", mark > 0   ? ""
                                   : low == 0 ? "[project]\nencoding = UTF-16LE\n"
                                              : "[project]\nencoding = UTF-16BE\n");
        test_write_bytes("a.cpp", wide, mark + 2 * strlen(text));
        assert_references("uses Caf\xC3\xA9");
        assert_text(test_scan()->places, "a.cpp:2:21");
    }
    test_write("gametags.ini", "[project]\nencoding = Windows-1252\n");
    assert_code(text, "uses Caf\xC3\xA9");
    test_write("gametags.ini", "");
    assert_code("// \xE9\n" USE("Caf\xC3\xA9"), "uses Caf\xC3\xA9");
    assert_code("\xEF\xBB\xBF#if 0\n" USE("X") "\n#endif\n" USE("Y"), "uses Y");
}

int test_tokenizer(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(comments_say_nothing),
        TEST_IN_PROJECT(quotes_hide_comments_and_calls),
        TEST_IN_PROJECT(raw_strings_end_only_at_their_mark),
        TEST_IN_PROJECT(neighbouring_literals_are_one),
        TEST_IN_PROJECT(escapes_are_read),
        TEST_IN_PROJECT(code_that_is_switched_off_says_nothing),
        TEST_IN_PROJECT(csharp_has_its_own_strings),
        TEST_IN_PROJECT(angelscript_has_its_own_strings),
        TEST_IN_PROJECT(a_word_ends_at_the_first_byte_that_no_word_has),
        TEST_IN_PROJECT(places_count_lines_and_characters),
        TEST_IN_PROJECT(lines_are_counted_across_long_stretches),
        TEST_IN_PROJECT(sources_come_in_any_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
