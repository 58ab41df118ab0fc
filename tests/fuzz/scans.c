/* What holds for a scan of any bytes at all. */
#include "fuzz.h"

#include "base/utf8.h"

#include <gametags/check.h>

typedef struct two_files {
    const char *path;
    gti_span bytes;
} two_files;

static const char *path_at(size_t index, void *user) {
    const two_files *files = user;
    return index == 0 ? "Config/Tags/T.ini" : index == 1 ? files->path : NULL;
}

static gt_status read_at(size_t index, const void **bytes, size_t *size, void *user) {
    const two_files *files = user;
    gti_span content = index == 0 ? gti_span_of("[/Script/GameplayTags.GameplayTagsList]\n"
                                                "GameplayTags=A.B\nGameplayTags=D.Hit_1\n")
                                  : files->bytes;
    *bytes = content.text;
    *size = content.length;
    return GT_OK;
}

bool fuzz_scan(const gt_allocator *allocator, const char *path, gti_span bytes) {
    two_files files = {path, bytes};
    gt_registry *registry =
        gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = *allocator), NULL);
    gt_error error = {0};
    gt_project *project = gt_project_load(
        registry, ".", &GT_DESC(gt_project_desc, .files = {path_at, read_at, &files, NULL}),
        &error);
    gt_scan *scan = gt_project_scan(registry, project, NULL, &error);
    assert_that(scan, "a scan failed: %s", error.message);
    uint32_t line = 0;
    for (size_t i = 0; i < gt_scan_reference_count(scan); i++) {
        const gt_reference *at = gt_scan_reference(scan, i);
        bool is_in_asset = (at->flags & GT_REFERENCE_IN_ASSET) != 0;
        assert_that(at->line >= line && (at->line == 0) == is_in_asset &&
                        at->line + (size_t)at->column <= bytes.length + 2,
                    "%u:%u is no place", (unsigned)at->line, (unsigned)at->column);
        assert_that(gti_utf8_valid_length(gti_span_of(at->name)) == strlen(at->name),
                    "%s is not UTF-8", at->name);
        assert_true(at->end_line > at->line ||
                    (at->end_line == at->line && at->end_column >= at->column));
        assert_true(!is_in_asset || (*at->name && gt_scan_unread_asset_count(scan) == 0));
        line = at->line;
    }
    bool is_clean = gt_scan_reference_count(scan) > 0 && gt_scan_finding_count(scan) == 0;
    gt_report *report = gt_check(
        registry, &GT_DESC(gt_check_desc, .scan = scan, .unused = true, .merge = true), &error);
    assert_that(report, "a check failed: %s", error.message);
    gt_report_destroy(report);
    gt_scan_destroy(scan);
    return fuzz_check_load(registry, project, &error, bytes.length + 64) && is_clean;
}
