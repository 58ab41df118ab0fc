/* What holds for a load of any bytes at all. */
#include "fuzz.h"

#include "base/utf8.h"

static bool is_utf8(const char *text) {
    return gti_utf8_valid_length(gti_span_of(text)) == strlen(text);
}

static void check_place(const char *file, uint32_t line, uint32_t column, size_t size) {
    assert_that(*file && (line > 0) == (column > 0) && line + (size_t)column <= size + 2,
                "%s:%u:%u is no place", file, (unsigned)line, (unsigned)column);
}

static void check_tags(const gt_registry *registry, size_t size) {
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(registry); tag.id++) {
        const char *name = gt_tag_name(registry, tag);
        assert_that(gt_tag_find_unredirected(registry, name).id == tag.id, "%s is lost", name);
        assert_that(is_utf8(name) && is_utf8(gt_tag_comment(registry, tag)), "%s is not UTF-8",
                    name);
        gt_declaration first;
        if (gt_tag_declarations(registry, tag, &first, 1) > 0) {
            assert_ok(gt_tag_check_name(name, gt_registry_invalid_characters(registry), NULL));
            check_place(first.file, first.line, first.column, size);
        }
    }
}

static void check_findings(const gt_project *project, size_t size) {
    size_t errors = 0;
    for (size_t i = 0; i < gt_project_finding_count(project); i++) {
        const gt_finding *finding = gt_project_finding(project, i);
        char line[4096];
        gt_finding_to_text(finding, line, sizeof line);
        assert_that(*finding->message && is_utf8(line) && !strpbrk(line, "\r\n\x1B"),
                    "a finding is not fit to print: %s", line);
        check_place(finding->file, finding->line, finding->column, size);
        errors += finding->severity == GT_SEVERITY_ERROR;
    }
    assert_int_equal(gt_project_error_count(project), errors);
}

bool fuzz_check_load(gt_registry *registry, gt_project *project, const gt_error *error,
                     size_t size) {
    bool is_clean =
        project && gt_project_finding_count(project) == 0 && gt_registry_count(registry) > 0;
    if (project) {
        check_tags(registry, size);
        check_findings(project, size);
    } else {
        fuzz_check_error(error);
        assert_int_equal(gt_registry_count(registry), 0);
    }
    gt_project_destroy(project);
    gt_registry_destroy(registry);
    return is_clean;
}

bool fuzz_load(const gt_allocator *allocator, gti_span bytes) {
    gt_registry *registry =
        gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = *allocator), NULL);
    gt_error error = {0};
    gt_project *project =
        gt_project_load_memory(registry, "f", bytes.text, bytes.length, NULL, &error);
    return fuzz_check_load(registry, project, &error, bytes.length);
}
