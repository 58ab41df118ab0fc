#include "folder.h"

void test_make_parents(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char parent[1024];
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        test_make_folder(parent);
    }
}

void test_write_bytes(const char *path, const void *bytes, size_t size) {
    test_make_parents(path);
    FILE *file = test_open(path, "wb");
    assert_that(file, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void test_write(const char *path, const char *text) {
    test_write_bytes(path, text, strlen(text));
}

void test_write_tag(const char *path, const char *tag) {
    test_text text = {0};
    test_text_add(&text, LIST_HEADER "GameplayTagList=(Tag=\"%s\")\n", tag);
    test_write(path, test_text_get(&text));
    test_text_free(&text);
}

void test_read(const char *path, test_text *out) {
    FILE *file = test_open(path, "rb");
    assert_that(file, "cannot read %s", path);
    char chunk[4096];
    for (size_t length = sizeof chunk; length == sizeof chunk;) {
        length = fread(chunk, 1, sizeof chunk, file);
        assert_that(!memchr(chunk, '\0', length), "%s has a zero byte", path);
        test_text_add(out, "%.*s", (int)length, chunk);
    }
    fclose(file);
}
