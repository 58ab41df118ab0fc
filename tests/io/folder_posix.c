#define _XOPEN_SOURCE 700

#include "folder.h"

#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

int test_folder_enter(void **state) {
    const char *parent = getenv("TMPDIR");
    test_text path = {0};
    test_text_add(&path, "%s/gametags-test-XXXXXX", parent && *parent ? parent : "/tmp");
    *state = mkdtemp(path.bytes) ? realpath(path.bytes, NULL) : NULL;
    test_text_free(&path);
    return *state ? chdir(*state) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts;
    (void)kind;
    (void)walk;
    return remove(path);
}

int test_folder_leave(void **state) {
    int failed = chdir("/") || nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

void test_make_folder(const char *path) {
    mkdir(path, 0700);
}

FILE *test_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

void test_link(const char *path, const char *target) {
    test_make_parents(path);
    assert_int_equal(symlink(target, path), 0);
}

void test_hard_link(const char *path, const char *target) {
    assert_int_equal(link(target, path), 0);
}

void test_pipe(const char *path) {
    assert_int_equal(mkfifo(path, 0600), 0);
}
