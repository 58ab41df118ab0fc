#include "scanning.h"

static test_scanned scanned;

static void forget(void) {
    test_text_free(&scanned.references);
    test_text_free(&scanned.places);
    test_text_free(&scanned.native);
    test_text_free(&scanned.findings);
}

int test_project_enter(void **state) {
    int result = test_folder_enter(state);
    test_write("Config/DefaultGameplayTags.ini", SETTINGS_HEADER
               "+GameplayTagList=(Tag=\"A.B.C\")\n+GameplayTagList=(Tag=\"D.E\")\n"
               "+GameplayTagList=(Tag=\"D.Hit_1\")\n+GameplayTagList=(Tag=\"Solo\")\n"
               "+GameplayTagRedirects=(OldTagName=\"Old.Name\",NewTagName=\"D.E\")\n");
    return result;
}

int test_project_leave(void **state) {
    forget();
    return test_folder_leave(state);
}

void test_describe_references(const gt_scan *scan, test_text *references, test_text *places) {
    static const char *const kinds[] = {"",      "declares", "uses",   "filters",
                                        "maybe", "builds",   "mirrors"};
    for (size_t i = 0; i < gt_scan_reference_count(scan); i++) {
        const gt_reference *at = gt_scan_reference(scan, i);
        test_text_add(references, "%s%s %s", i > 0 ? ", " : "", kinds[at->kind], at->name);
        for (unsigned bit = 0; bit < 7; bit++) {
            test_text_add(references, "%.*s", (int)(at->flags >> bit & 1), &"?@#+_~="[bit]);
        }
        test_text_add(places, "%s%s:%u:%u", i > 0 ? " " : "", at->file, (unsigned)at->line,
                      (unsigned)at->column);
    }
    assert_null(gt_scan_reference(scan, gt_scan_reference_count(scan)));
}

static void describe_native(const gt_registry *registry, test_text *out) {
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(registry); tag.id++) {
        gt_declaration first;
        if (gt_tag_declarations(registry, tag, &first, 1) > 0 &&
            first.flags & GT_DECLARED_IN_CODE) {
            const char *comment = gt_tag_comment(registry, tag);
            test_text_add(out, "%s%s%s", out->length > 0 ? " " : "", gt_tag_name(registry, tag),
                          first.flags & GT_DECLARED_ALLOWS_CHILDREN ? "*" : "");
            if (*comment) {
                test_text_add(out, "(%s)", comment);
            }
        }
    }
}

const test_scanned *test_scan_with(const gt_project_desc *project_desc, const gt_scan_desc *desc) {
    forget();
    gt_error error = {0};
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_project *project = gt_project_load(registry, ".", project_desc, &error);
    gt_scan *scan = project ? gt_project_scan(registry, project, desc, &error) : NULL;
    assert_that(scan, "%s", error.message);
    test_describe_references(scan, &scanned.references, &scanned.places);
    describe_native(registry, &scanned.native);
    for (size_t i = 0; i < gt_scan_finding_count(scan); i++) {
        char line[2048];
        gt_finding_to_text(gt_scan_finding(scan, i), line, sizeof line);
        test_text_add(&scanned.findings, "%s\n", line);
    }
    scanned.unread_sources = gt_scan_unread_source_count(scan);
    scanned.unread_assets = gt_scan_unread_asset_count(scan);
    gt_scan_destroy(scan);
    gt_project_destroy(project);
    gt_registry_destroy(registry);
    return &scanned;
}

const test_scanned *test_scan(void) {
    return test_scan_with(NULL, NULL);
}

const test_scanned *test_scan_file(const char *path, const char *text) {
    test_write(path, text);
    test_scan();
    assert_int_equal(remove(path), 0);
    return &scanned;
}

static void write_u32(FILE *file, uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8) {
        fputc((int)(value >> shift & 255), file);
    }
}

void test_write_asset(const char *path, uint32_t offset, const char *const *names) {
    uint32_t count = 0;
    uint32_t size = offset;
    for (; names[count]; count++) {
        size += (uint32_t)strlen(names[count]) + 9;
    }
    const uint32_t header[] = {0x9E2A83C1, (uint32_t)-7, 0, 522, 0, 0, size, 0, 0, count, offset};
    test_write(path, "");
    FILE *file = fopen(path, "wb");
    assert_that(file, "cannot write %s", path);
    for (size_t i = 0; i < TEST_COUNT(header); i++) {
        write_u32(file, header[i]);
    }
    assert_int_equal(fseek(file, (long)offset, SEEK_SET), 0);
    for (; *names; names++) {
        write_u32(file, (uint32_t)strlen(*names) + 1);
        fwrite(*names, 1, strlen(*names) + 1, file);
        write_u32(file, 0);
    }
    assert_int_equal(fclose(file), 0);
}
