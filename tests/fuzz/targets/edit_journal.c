#define _XOPEN_SOURCE 700

#include "../io/folder.h"
#include "fuzz.h"

#include <gametags/edit.h>

#include <fcntl.h>
#include <unistd.h>

/* 3904355907 is the CRC-32 of "a", and 1908338681 that of "b". */
static const gti_span seeds[] = {
    FUZZ_SEED("[gametags edit 1]\nFolder=(Path=\"F\",Old=0,New=0)\n"
              "Create=(Path=\"F/\\\"\",Old=0,New=1)\n"
              "Change=(Path=\"A\",Old=3904355907,New=1908338681)\nStaged=True\n")};

/* The project lies inside a temporary folder, and the file beside it must outlast any journal. */
static bool run(const gt_allocator *allocator, gti_span input) {
    int home = open(".", O_RDONLY | O_CLOEXEC);
    void *folder = NULL;
    assert_that(home >= 0 && test_folder_enter(&folder) == 0, "no temporary folder");
    test_write("P.gametags-new", "");
    test_write("P/A", "b");
    test_write("P/A.gametags-old", "a");
    test_write_bytes("P/.gametags-edit", input.text, input.length);

    gt_registry *registry = fuzz_registry(allocator);
    gt_error error;
    bool is_read = gt_edit_recover(registry, "P", NULL, &error) == GT_OK;
    if (!is_read) {
        fuzz_check_error(&error);
    }
    assert_int_equal(access("P/.gametags-edit", F_OK) != 0, is_read);
    assert_int_equal(access("P/A", F_OK), 0);
    assert_int_equal(access("P.gametags-new", F_OK), 0);
    gt_registry_destroy(registry);
    assert_that(test_folder_leave(&folder) == 0 && fchdir(home) == 0, "cannot leave the folder");
    close(home);
    return is_read;
}

FUZZ_TARGET(edit_journal);
