#include "support/test.h"

bool test_simd_path_is_missing(void) {
    const char *wanted = getenv("GAMETAGS_SIMD");
    if (!wanted || !*wanted || strcmp(wanted, gt_simd_path()) == 0) {
        return false;
    }
    print_message("Skipped: this CPU has no %s path.\n", wanted);
    return true;
}

void test_check_contains(const char *text, const char *words, const char *file, int line) {
    if (!text || !strstr(text, words)) {
        print_error("expected <%s> in <%s>\n", words, text ? text : "NULL");
        _fail(file, line);
    }
}

void test_check_error(const gt_error *error, gt_status status, const char *words, const char *file,
                      int line) {
    if (error->status != status) {
        print_error("expected <%s>, got <%s>: %s\n", gt_status_text(status),
                    gt_status_text(error->status), error->message);
        _fail(file, line);
    }
    if (!error->message[0] || strchr(error->message, '\n')) {
        print_error("the message is not one line: <%s>\n", error->message);
        _fail(file, line);
    }
    test_check_contains(error->message, words, file, line);
}

void test_check_place(const gt_error *error, uint32_t error_line, uint32_t column, const char *file,
                      int line) {
    if (error->line != error_line || error->column != column) {
        print_error("expected the place %u:%u, got %u:%u: %s\n", (unsigned)error_line,
                    (unsigned)column, (unsigned)error->line, (unsigned)error->column,
                    error->message);
        _fail(file, line);
    }
    if (column != 0) {
        char digits[16];
        (void)snprintf(digits, sizeof digits, "%u", (unsigned)column);
        test_check_contains(error->message, digits, file, line);
    }
}

void *test_zeroed(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    assert_that(block, "the test itself ran out of memory");
    return block;
}
