#include "folder.h"
#include "wide.h"

#include <wchar.h>

wchar_t *test_widen(const char *text, test_wide *out) {
    assert_true(MultiByteToWideChar(CP_UTF8, 0, text, -1, out->text, TEST_COUNT(out->text)));
    return out->text;
}

/* The form that may be longer than 260 characters. */
static wchar_t *long_path(const char *path, test_wide *out) {
    test_wide given;
    wcscpy(out->text, L"\\\\?\\");
    assert_true(
        GetFullPathNameW(test_widen(path, &given), TEST_COUNT(out->text) - 4, out->text + 4, NULL));
    return out->text;
}

/* Paths to the sources have no drive letter, so the folder is on the current drive. */
int test_folder_enter(void **state) {
    test_text path = {0};
    test_wide wide;
    test_make_folder("/tmp");
    for (unsigned i = 0; i < 1000; i++) {
        test_text_free(&path);
        test_text_add(&path, "/tmp/gametags-test-%u-%u", (unsigned)GetCurrentProcessId(), i);
        if (CreateDirectoryW(long_path(path.bytes, &wide), NULL)) {
            *state = path.bytes;
            return SetCurrentDirectoryW(wide.text + 4) ? 0 : -1;
        }
    }
    test_text_free(&path);
    return -1;
}

static bool remove_tree(test_wide *path) { /* NOLINT(misc-no-recursion) */
    size_t length = wcslen(path->text);
    WIN32_FIND_DATAW found;
    wcscpy(path->text + length, L"\\*");
    HANDLE search = FindFirstFileW(path->text, &found);
    for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &found)) {
        wcscpy(path->text + length + 1, found.cFileName);
        if (!(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) {
            SetFileAttributesW(path->text, FILE_ATTRIBUTE_NORMAL);
            DeleteFileW(path->text);
        } else if (wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0) {
            remove_tree(path);
        }
    }
    FindClose(search);
    path->text[length] = L'\0';
    return RemoveDirectoryW(path->text);
}

int test_folder_leave(void **state) {
    test_wide path;
    long_path(*state, &path);
    free(*state);
    return !SetCurrentDirectoryW(L"\\") || !remove_tree(&path);
}

void test_make_folder(const char *path) {
    test_wide wide;
    if (*path) {
        CreateDirectoryW(long_path(path, &wide), NULL);
    }
}

FILE *test_open(const char *path, const char *mode) {
    test_wide wide[2];
    return _wfopen(long_path(path, &wide[0]), test_widen(mode, &wide[1]));
}

void test_link(const char *path, const char *target) {
    print_message("Left out on Windows: it needs a symbolic link, %s to %s.\n", path, target);
    skip();
}

void test_hard_link(const char *path, const char *target) {
    test_wide wide[2];
    assert_true(CreateHardLinkW(long_path(path, &wide[0]), long_path(target, &wide[1]), NULL));
}

void test_pipe(const char *path) {
    print_message("Left out on Windows: it needs a FIFO, %s.\n", path);
    skip();
}
