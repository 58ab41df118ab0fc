/* Growing text, for building inputs and for describing state. {0} is empty. */
#ifndef TEST_SUPPORT_TEXT_H
#define TEST_SUPPORT_TEXT_H

#include <stddef.h>

typedef struct test_text {
    char *bytes;
    size_t length;
    size_t capacity;
} test_text;

/* Appends, as printf does. */
#if defined(__MINGW32__) && !defined(__clang__)
__attribute__((format(gnu_printf, 2, 3)))
#elif defined(__GNUC__)
__attribute__((format(printf, 2, 3)))
#endif
void test_text_add(test_text *text, const char *format, ...);

void test_text_repeat(test_text *text, const char *piece, size_t times);

/* Terminated, never NULL, and valid until the text next changes. */
const char *test_text_get(const test_text *text);

/* Leaves it empty and ready for use. */
void test_text_free(test_text *text);

#endif
