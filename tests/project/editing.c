#include "editing.h"

test_version test_version_open(const char *path, gt_allocator allocator) {
    gt_error error = {0};
    test_version version = {
        .registry = gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL)};
    version.project = gt_project_load(version.registry, path, NULL, &error);
    assert_that(version.project, "%s", error.message);
    version.scan = gt_project_scan(version.registry, version.project,
                                   &GT_DESC(gt_scan_desc, .threads = 1), &error);
    assert_that(version.scan, "%s", error.message);
    return version;
}

void test_version_close(test_version *version) {
    gt_scan_destroy(version->scan);
    gt_project_destroy(version->project);
    gt_registry_destroy(version->registry);
}

test_text test_bytes_of(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    test_text text = {test_zeroed((size_t)size + 1, 1), (size_t)size, (size_t)size + 1};
    if (file) {
        assert_int_equal(fseek(file, 0, SEEK_SET), 0);
        assert_int_equal(fread(text.bytes, 1, text.length, file), text.length);
        fclose(file);
    }
    return text;
}

bool test_same_bytes(const test_text *a, const test_text *b) {
    return a->length == b->length && memcmp(test_text_get(a), test_text_get(b), a->length) == 0;
}

static void add_unit(test_text *out, test_encoding encoding, int unit) {
    if (encoding == TEST_UTF16_LITTLE) {
        test_text_add(out, "%c%c", unit & 0xFF, unit >> 8);
    } else if (encoding == TEST_UTF16_BIG) {
        test_text_add(out, "%c%c", unit >> 8, unit & 0xFF);
    } else {
        test_text_add(out, "%c", unit);
    }
}

static test_text encoded(const char *text, test_saving saving) {
    test_text out = {0};
    if (saving.encoding == TEST_UTF8_MARKED) {
        test_text_add(&out, "\xEF\xBB\xBF");
    } else if (saving.encoding == TEST_UTF16_LITTLE || saving.encoding == TEST_UTF16_BIG) {
        add_unit(&out, saving.encoding, 0xFEFF);
    }
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '\n' && saving.line_end) {
            for (const char *end = saving.line_end; *end; end++) {
                add_unit(&out, saving.encoding, *end);
            }
        } else if (*c >= 0x80 && saving.encoding >= TEST_UTF16_LITTLE) {
            add_unit(&out, saving.encoding, (c[0] & 3) << 6 | (c[1] & 0x3F));
            c++;
        } else {
            add_unit(&out, saving.encoding, *c == '\v' ? '\n' : *c);
        }
    }
    return out;
}

void test_save(const char *path, const char *text, test_saving saving) {
    test_text bytes = encoded(text, saving);
    test_write_bytes(path, test_text_get(&bytes), bytes.length);
    test_text_free(&bytes);
}

static bool project_names_an_encoding(void) {
    test_text settings = test_bytes_of("gametags.ini");
    bool is_named = strstr(settings.bytes, "encoding");
    test_text_free(&settings);
    return is_named;
}

/* A file as a diff shows it: in UTF-8, and with LF after a lone CR. */
static test_text shown(const char *path) {
    test_text bytes = test_bytes_of(path);
    const unsigned char *c = (const unsigned char *)bytes.bytes;
    const unsigned char *end = c + bytes.length;
    size_t width = c[0] >= 0xFE ? 2 : 1;
    size_t low = c[0] == 0xFE;
    test_text out = {test_zeroed(3 * bytes.length + 1, 1), 0, 3 * bytes.length + 1};
    char *next = out.bytes;
    bool in_sequence = false;
    for (c += 2 * (width - 1); c < end; c += width) {
        unsigned unit = c[low] | (width == 2 ? (unsigned)c[1 - low] << 8 : 0);
        in_sequence =
            width == 1 && (unit >= 0xC0 ? (c[1] & 0xC0) == 0x80 : unit >= 0x80 && in_sequence);
        if (unit >= 0x80 && width == 1 && !in_sequence && !project_names_an_encoding()) {
            unit = 0xFFFD;
        }
        if (unit >= 0x800) {
            *next++ = (char)(0xE0 | unit >> 12);
        }
        if (unit >= 0x80 && !in_sequence) {
            *next++ = (char)(unit >= 0x800 ? 0x80 | (unit >> 6 & 0x3F) : 0xC0 | unit >> 6);
            unit = 0x80 | (unit & 0x3F);
        }
        *next++ = (char)unit;
        if (unit == '\r' && (c + width == end || c[width + low] != '\n')) {
            *next++ = '\n';
        }
    }
    out.length = (size_t)(next - out.bytes);
    test_text_free(&bytes);
    return out;
}

void test_check_saved(const char *path, const char *text, test_saving saving, int line) {
    test_text expected = encoded(text, saving);
    test_text actual = test_bytes_of(path);
    assert_that(test_same_bytes(&actual, &expected),
                "line %d: %s, in encoding %d, should be\n<%s>\nbut is\n<%s>", line, path,
                (int)saving.encoding, text, shown(path).bytes);
    test_text_free(&expected);
    test_text_free(&actual);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

static size_t number_after(const char **at, char sign) {
    *at = strchr(*at, sign) + 1;
    return strtoul(*at, NULL, 10);
}

/* Applies the first file's part of a diff, with no fuzz, and returns the rest of it. */
static const char *apply_patch(const char *diff, const char *old, test_text *out) {
    size_t lines[2] = {0, 0}; /* that have been passed, in the old text and the new */
    for (diff = next_line(next_line(diff)); *diff == '@';) {
        size_t ends[2];
        size_t starts[2];
        for (size_t side = 0; side < 2; side++) {
            starts[side] = number_after(&diff, "-+"[side]);
            size_t count = number_after(&diff, ',');
            starts[side] -= count > 0;
            ends[side] = starts[side] + count;
        }
        for (; lines[0] < starts[0]; lines[0]++, lines[1]++, old = next_line(old)) {
            test_text_add(out, "%.*s", (int)(next_line(old) - old), old);
        }
        assert_memory_equal(lines, starts, sizeof lines);
        for (diff = next_line(diff); lines[0] < ends[0] || lines[1] < ends[1];) {
            const char *line = diff;
            diff = next_line(diff);
            size_t length = (size_t)(diff - line) - 1 - (*diff == '\\');
            diff = *diff == '\\' ? next_line(diff) : diff;
            if (*line != '+') {
                assert_that(old + length == next_line(old) && strncmp(old, line + 1, length) == 0,
                            "the diff does not fit at: %s", line);
                old += length;
                lines[0]++;
            }
            if (*line != '-') {
                test_text_add(out, "%.*s", (int)length, line + 1);
                lines[1]++;
            }
        }
    }
    test_text_add(out, "%s", old);
    return diff;
}

static void apply_as_shown(const gt_edit *edit, const char *diff) {
    size_t count = gt_edit_file_count(edit);
    test_text *patched = test_zeroed(count + 1, sizeof *patched);
    for (size_t i = 0; i < count; i++) {
        test_text old = shown(gt_edit_file(edit, i));
        diff = apply_patch(diff, old.bytes, &patched[i]);
        test_text_free(&old);
    }
    assert_string_equal(diff, "");
    assert_int_equal(gt_edit_apply(edit, NULL),
                     gt_edit_is_refused(edit) ? GT_ERROR_REFUSED : GT_OK);
    for (size_t i = 0; i < count; i++) {
        test_text written = shown(gt_edit_file(edit, i));
        assert_string_equal(test_text_get(&patched[i]), written.bytes);
        test_text_free(&written);
        test_text_free(&patched[i]);
    }
    free(patched);
}

gt_edit *test_plan(const gt_project *project, const test_request *request, gt_error *error) {
    gt_edit_desc desc = GT_DESC(
        gt_edit_desc, .comment = request->to, .file = request->file, .merge = request->merge,
        .subtree = request->subtree, .force = request->force, .rules = request->rule,
        .rule_count = request->rule != NULL, .previous_comment = request->previous_comment,
        .duplicate = request->duplicate, .labels = request->labels);
    if (request->add) {
        return gt_edit_add(project, request->add, &desc, error);
    }
    if (request->comment) {
        return gt_edit_comment(project, request->comment, request->to, &desc, error);
    }
    return request->rename ? gt_edit_rename(project, request->rename, request->to, &desc, error)
                           : gt_edit_remove(project, request->remove, &desc, error);
}

static void describe(const gt_edit *edit, test_edited *out) {
    test_text_free(&out->findings);
    test_text_free(&out->messages);
    test_text_free(&out->files);
    test_text_free(&out->diff);
    out->is_refused = gt_edit_is_refused(edit);
    for (size_t i = 0; i < gt_edit_finding_count(edit); i++) {
        const gt_finding *finding = gt_edit_finding(edit, i);
        char line[1024];
        gt_finding_to_text(finding, line, sizeof line);
        test_text_add(&out->messages, "%s\n", line);
        test_text_add(&out->findings, "%s%s %s", i > 0 ? ", " : "",
                      gt_severity_text(finding->severity), finding->code);
    }
    for (size_t i = 0; i < gt_edit_file_count(edit); i++) {
        test_text_add(&out->files, "%s%s", i > 0 ? " " : "", gt_edit_file(edit, i));
    }
    size_t length = gt_edit_to_diff(edit, NULL, 0);
    out->diff = (test_text){test_zeroed(length + 1, 1), length, length + 1};
    assert_int_equal(gt_edit_to_diff(edit, out->diff.bytes, length + 1), length);
    assert_true(!out->is_refused || length + out->files.length == 0);
}

const test_edited *test_edit(const test_request *request) {
    static test_edited result;
    gt_error error = {0};
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_project *project = gt_project_load(registry, ".", NULL, &error);
    assert_that(project, "%s", error.message);
    gt_edit *edit = test_plan(project, request, &error);
    assert_that(edit, "%s", error.message);
    gt_project_destroy(project);
    describe(edit, &result);
    apply_as_shown(edit, result.diff.bytes);
    gt_edit_destroy(edit);
    gt_registry_destroy(registry);
    return &result;
}
