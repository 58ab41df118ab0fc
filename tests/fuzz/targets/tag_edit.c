/* An edit of any tag file is refused, or is borne out by the file that it leaves. */
#define _XOPEN_SOURCE 700

#include "fuzz.h"

#include "support/text.h"

#include <gametags/edit.h>

#include <unistd.h>

static const gti_span seeds[] = {
    FUZZ_SEED("[/Script/GameplayTags.GameplayTagsSettings]\r\n+GameplayTagList=(Tag=A.B)"),
    FUZZ_SEED("[/Script/GameplayTags.GameplayTagsList]\nGameplayTags=A ; \xE9\n"),
    FUZZ_SEED("{\"GameplayTagsSettings\":{\"Tags\":[\"A\",\n\"B\"\n]}}"),
    FUZZ_SEED("[{\"Name\":\"1\",\"Tag\":\"A\"}]"),
    FUZZ_SEED("Name,Tag,DevComment\n1,A,\"x\ny\"\n"),
    FUZZ_SEED("\xFF\xFET\0a\0g\0\n\0A\0")};

typedef enum verb {
    ADD,
    COMMENT,
    RESPELL,
    RENAME,
    REMOVE,
    VERB_COUNT
} verb;

static const char comment[] = "=\"a\",\n;b\\";

static gt_edit *plan(const gt_project *project, verb what, const char *name) {
    switch (what) {
    case ADD:
        return gt_edit_add(project, "A.New", NULL, NULL);
    case COMMENT:
        return gt_edit_comment(project, name, comment, NULL, NULL);
    case RESPELL:
        return gt_edit_rename(project, "A", "a", NULL, NULL);
    case RENAME:
        return gt_edit_rename(project, name, "Moved", &GT_DESC(gt_edit_desc, .merge = true), NULL);
    default:
        return gt_edit_remove(project, name, &GT_DESC(gt_edit_desc, .force = true), NULL);
    }
}

static void check_outcome(const gt_registry *after, verb what, const char *name) {
    gt_tag tag = gt_tag_find_unredirected(after, name);
    if (what == ADD) {
        assert_true(gt_tag_is_explicit(after, gt_tag_find(after, "A.New")));
    } else if (what == COMMENT) {
        assert_string_equal(gt_tag_comment(after, tag), comment);
    } else if (what == RESPELL) {
        assert_string_equal(gt_tag_name(after, gt_tag_find_unredirected(after, "A")), "a");
    } else if (what == RENAME) {
        assert_true(gt_tag_is_valid(gt_tag_find_unredirected(after, "Moved")));
    } else {
        assert_false(gt_tag_is_explicit(after, tag));
    }
}

/* Returns whether the edit was made. */
static bool edit_file(const gt_allocator *allocator, const char *path, verb what) {
    gt_registry_desc desc = GT_DESC(gt_registry_desc, .allocator = *allocator);
    gt_registry *before = gt_registry_create(&desc, NULL);
    gt_project *project = gt_project_load(before, path, NULL, NULL);
    const char *name = gt_tag_name(before, (gt_tag){(uint32_t)gt_registry_count(before)});
    gt_edit *edit = project ? plan(project, what, name) : NULL;
    assert_true(edit || !project);
    bool is_made = edit && !gt_edit_is_refused(edit);
    if (is_made) {
        assert_ok(gt_edit_apply(edit, NULL));
        gt_registry *after = gt_registry_create(&desc, NULL);
        gt_project *edited = gt_project_load(after, path, NULL, NULL);
        assert_that(edited && gt_project_error_count(edited) == 0, "the file no longer loads");
        check_outcome(after, what, name);
        gt_project_destroy(edited);
        gt_registry_destroy(after);
    }
    gt_edit_destroy(edit);
    gt_project_destroy(project);
    gt_registry_destroy(before);
    return is_made;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    const char *parent = getenv("TMPDIR");
    test_text folder = {0};
    test_text path = {0};
    test_text_add(&folder, "%s/gametags-fuzz-XXXXXX", parent && *parent ? parent : "/tmp");
    assert_non_null(mkdtemp(folder.bytes));
    test_text_add(&path, "%s/f", folder.bytes);
    bool is_made = false;
    for (verb what = ADD; what < VERB_COUNT; what++) {
        FILE *file = fopen(path.bytes, "wb");
        assert_that(file, "cannot write %s", path.bytes);
        assert_int_equal(fwrite(input.text, 1, input.length, file), input.length);
        assert_int_equal(fclose(file), 0);
        is_made |= edit_file(allocator, path.bytes, what);
    }
    assert_int_equal(unlink(path.bytes), 0);
    assert_int_equal(rmdir(folder.bytes), 0);
    test_text_free(&folder);
    test_text_free(&path);
    return is_made;
}

FUZZ_TARGET(tag_edit);
