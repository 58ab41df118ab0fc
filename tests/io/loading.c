#include "loading.h"

#include "support/allocator.h"

static const char *gap(const test_text *text) {
    return text->length > 0 ? " " : "";
}

void test_describe_tags(const gt_registry *registry, test_text *tags, test_text *places) {
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(registry); tag.id++) {
        gt_declaration sources[4];
        size_t count = gt_tag_declarations(registry, tag, sources, TEST_COUNT(sources));
        if (count > 0) {
            test_text_add(tags, "%s%s", gap(tags), gt_tag_name(registry, tag));
        }
        if (*gt_tag_comment(registry, tag)) {
            test_text_add(tags, "(%s)", gt_tag_comment(registry, tag));
        }
        for (size_t i = 0; i < count && i < TEST_COUNT(sources); i++) {
            test_text_add(places, "%s%s:%u:%u", gap(places), sources[i].file,
                          (unsigned)sources[i].line, (unsigned)sources[i].column);
        }
    }
}

static void describe_project(const gt_project *project, test_loaded *out) {
    for (size_t i = 0; i < gt_project_file_count(project); i++) {
        test_text_add(&out->files, "%s%s", gap(&out->files), gt_project_file(project, i));
    }
    size_t errors = 0;
    for (size_t i = 0; i < gt_project_finding_count(project); i++) {
        const gt_finding *finding = gt_project_finding(project, i);
        char line[2048];
        gt_finding_to_text(finding, line, sizeof line);
        test_text_add(&out->messages, "%s\n", line);
        test_text_add(&out->findings, "%s%u:%u:%s:%s", gap(&out->findings), (unsigned)finding->line,
                      (unsigned)finding->column, gt_severity_text(finding->severity),
                      finding->code);
        errors += finding->severity == GT_SEVERITY_ERROR;
    }
    assert_int_equal(gt_project_error_count(project), errors);
    assert_null(gt_project_file(project, gt_project_file_count(project)));
    assert_null(gt_project_finding(project, gt_project_finding_count(project)));
}

static const test_loaded *load(const char *path, const void *bytes, size_t size) {
    static test_loaded out;
    test_text *texts[] = {&out.tags, &out.places, &out.files, &out.findings, &out.messages};
    for (size_t i = 0; i < TEST_COUNT(texts); i++) {
        test_text_free(texts[i]);
    }
    out.error = (gt_error){0};
    test_heap heap = {0};
    gt_registry *registry = gt_registry_create(
        &GT_DESC(gt_registry_desc, .allocator = test_heap_allocator(&heap)), NULL);
    gt_project *project =
        path ? gt_project_load(registry, path, NULL, &out.error)
             : gt_project_load_memory(registry, "f", bytes, size, NULL, &out.error);
    assert_int_equal(project != NULL, out.error.status == GT_OK);
    if (project) {
        test_describe_tags(registry, &out.tags, &out.places);
        describe_project(project, &out);
    } else {
        assert_int_equal(gt_registry_count(registry), 0);
    }
    gt_project_destroy(project);
    gt_registry_destroy(registry);
    assert_int_equal(heap.blocks, 0);
    return &out;
}

const test_loaded *test_load_bytes(const void *bytes, size_t size) {
    /* A block of the exact size lets a sanitizer see a read past the end. */
    void *copy = test_zeroed(size > 0 ? size : 1, 1);
    memcpy(copy, bytes, size);
    const test_loaded *loaded = load(NULL, copy, size);
    free(copy);
    return loaded;
}

const test_loaded *test_load_text(const char *text) {
    return test_load_bytes(text, strlen(text));
}

const test_loaded *test_load_path(const char *path) {
    return load(path, NULL, 0);
}
