/* Loads into a new registry, checks for leaks, and keeps what came of it as text. */
#ifndef TEST_IO_LOADING_H
#define TEST_IO_LOADING_H

#include "folder.h"

#include <gametags/project.h>

/* Each list has a space between its items. */
typedef struct test_loaded {
    gt_error error;     /* GT_OK if the load succeeded */
    test_text tags;     /* the explicit ones, in order of registration: `A.B C(comment)` */
    test_text places;   /* of their declarations: `file:line:column` */
    test_text files;    /* those that were read */
    test_text findings; /* `line:column:severity:code` */
    test_text messages; /* the findings as they are printed */
} test_loaded;

/* The result is valid until the next of these calls. Bytes are loaded under the name "f". */
const test_loaded *test_load_bytes(const void *bytes, size_t size);
const test_loaded *test_load_text(const char *text);
const test_loaded *test_load_path(const char *path);

void test_describe_tags(const gt_registry *registry, test_text *tags, test_text *places);

#define assert_text(text, expected) assert_string_equal(test_text_get(&(text)), expected)
#define assert_message(loaded, words) assert_contains(test_text_get(&(loaded)->messages), words)

#define assert_loaded(loaded, expected_tags, expected_findings)                                    \
    do {                                                                                           \
        const test_loaded *outcome = (loaded);                                                     \
        assert_string_equal(outcome->error.message, "");                                           \
        assert_text(outcome->tags, expected_tags);                                                 \
        assert_text(outcome->findings, expected_findings);                                         \
    } while (0)

#endif
