/* A temporary folder that is the current one while a test runs. */
#ifndef TEST_IO_FOLDER_H
#define TEST_IO_FOLDER_H

#include "support/test.h"
#include "support/text.h"

#define TEST_IN_FOLDER(test)                                                                       \
    cmocka_unit_test_setup_teardown(test, test_folder_enter, test_folder_leave)

#define SETTINGS_HEADER "[/Script/GameplayTags.GameplayTagsSettings]\n"
#define LIST_HEADER "[/Script/GameplayTags.GameplayTagsList]\n"

int test_folder_enter(void **state);

/* Deletes the folder, without following links. */
int test_folder_leave(void **state);

/* Paths are UTF-8 on every system. That a folder exists is no failure. */
FILE *test_open(const char *path, const char *mode);
void test_make_folder(const char *path);
void test_make_parents(const char *path);

/* These make the folders on the way. */
void test_write_bytes(const char *path, const void *bytes, size_t size);
void test_write(const char *path, const char *text);

/* On Windows these two end the test as skipped: Wine has no symbolic links, and Windows no FIFOs.
 */
void test_link(const char *path, const char *target);
void test_pipe(const char *path);

void test_hard_link(const char *path, const char *target);

/* Writes a file in the form of Config/Tags that declares one tag. */
void test_write_tag(const char *path, const char *tag);

/* Appends the text of a file. */
void test_read(const char *path, test_text *out);

#endif
