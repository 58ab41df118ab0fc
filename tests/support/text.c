#include "support/text.h"

#include "support/test.h"

void test_text_add(test_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    assert_that(length >= 0, "cannot format <%s>", format);

    size_t needed = text->length + (size_t)length + 1;
    if (needed > text->capacity) {
        char *bytes = test_zeroed(needed, 2);
        memcpy(bytes, test_text_get(text), text->length + 1);
        free(text->bytes);
        text->bytes = bytes;
        text->capacity = needed * 2;
    }
    va_start(arguments, format);
    (void)vsnprintf(text->bytes + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

void test_text_repeat(test_text *text, const char *piece, size_t times) {
    for (size_t i = 0; i < times; i++) {
        test_text_add(text, "%s", piece);
    }
}

const char *test_text_get(const test_text *text) {
    return text->bytes ? text->bytes : "";
}

void test_text_free(test_text *text) {
    free(text->bytes);
    *text = (test_text){0};
}
