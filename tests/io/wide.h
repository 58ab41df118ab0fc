/* Text for the calls to Windows that the tests make themselves. */
#ifndef TEST_IO_WIDE_H
#define TEST_IO_WIDE_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct test_wide {
    wchar_t text[4096];
} test_wide;

wchar_t *test_widen(const char *text, test_wide *out);

#endif
