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

static void make_parents(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char parent[1024];
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, 0700);
    }
}

void test_write_bytes(const char *path, const void *bytes, size_t size) {
    make_parents(path);
    FILE *file = fopen(path, "wb");
    assert_that(file, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void test_write(const char *path, const char *text) {
    test_write_bytes(path, text, strlen(text));
}

void test_link(const char *path, const char *target) {
    make_parents(path);
    assert_int_equal(symlink(target, path), 0);
}

void test_write_tag(const char *path, const char *tag) {
    test_text text = {0};
    test_text_add(&text, LIST_HEADER "GameplayTagList=(Tag=\"%s\")\n", tag);
    test_write(path, test_text_get(&text));
    test_text_free(&text);
}

void test_read(const char *path, test_text *out) {
    FILE *file = fopen(path, "rb");
    assert_that(file, "cannot read %s", path);
    char chunk[4096];
    for (size_t length = sizeof chunk; length == sizeof chunk;) {
        length = fread(chunk, 1, sizeof chunk, file);
        assert_that(!memchr(chunk, '\0', length), "%s has a zero byte", path);
        test_text_add(out, "%.*s", (int)length, chunk);
    }
    fclose(file);
}
