#include "project/scan/effects/loads.h"

#include "base/props.h"
#include "format/printable.h"
#include "io/effects/effect_file.h"
#include "io/pattern.h"

static gt_finding invalid_at(const char *file, gti_range range) {
    return gti_finding(GTI_CODE_INVALID_EFFECT, GT_SEVERITY_ERROR, NULL, file, range);
}

static bool matches_any_file(const gt_scan *scan, const char *pattern) {
    for (size_t i = 0; i < scan->files.count; i++) {
        const gti_scan_file *file = &scan->files.items[i];
        if (file->kind == GTI_SCAN_EFFECTS && gti_glob_covers(pattern, file->path)) {
            return true;
        }
    }
    return false;
}

void gti_scan_report_missing_effects(gt_scan *scan) {
    const gti_config *config = &scan->project->config;
    for (size_t i = 0; i < config->values.count; i++) {
        const gti_config_value *value = &config->values.items[i];
        if (value->key == GTI_KEY_EFFECTS && !matches_any_file(scan, value->text)) {
            gti_scan_report(
                scan, invalid_at(value->file, gti_range_of(value->place, gti_span_of(value->text))),
                "no .json file in the project matches \"%s\"; correct the path, or remove it",
                value->text);
        }
    }
    for (size_t i = 0; i < scan->files.count; i++) {
        const gti_scan_file *file = &scan->files.items[i];
        if (file->kind == GTI_SCAN_EFFECTS && file->reading.failure) {
            gti_scan_report(scan, invalid_at(file->path, GTI_WHOLE_FILE), "cannot be read: %s",
                            file->reading.failure);
        }
    }
}

/* An error's message starts with its place. Returns the rest if that place is in this file. */
static const char *cause_in(const char *path, const gt_error *error) {
    char buffer[sizeof error->message];
    gti_text place = gti_text_over(buffer, sizeof buffer);
    gti_text_add_printable(&place, gti_span_of(path));
    if (error->line > 0) {
        gti_text_printf(&place, ":%u:%u", (unsigned)error->line, (unsigned)error->column);
    }
    gti_text_add(&place, ": ");
    gti_span start = gti_text_span(&place);
    return strncmp(error->message, start.text, start.length) == 0 ? error->message + start.length
                                                                  : NULL;
}

/* An error has only a start, where a key, a value or a sign stands. */
static gti_range range_of(gti_scan_worker *worker, const gt_error *error) {
    gti_place start = {error->line, error->column};
    gti_span token = gti_span_of("");
    gti_decoded decoded;
    worker->failure = NULL;
    if (gti_worker_read_text(worker, &decoded)) {
        const char *at = gti_cursor_seek(&worker->cursor, start);
        gti_span rest = gti_span_between(at, gti_line_end(at, gti_span_end(decoded.text)));
        token = (gti_span){at, gti_starts_with(rest, "\"") ? gti_quoted_length(rest) : 0};
        token = token.length > 0 ? token : gti_first_word(rest);
    }
    gti_range range = gti_range_of(start, token);
    gti_decoded_free(&decoded);
    return range;
}

/* The place of a fault in a curve table stays in the message, since that is another file. */
static void report_invalid(gti_scan_worker *worker, const gt_error *error) {
    const char *cause = cause_in(gti_worker_path(worker), error);
    gti_scan_report(
        worker->scan,
        invalid_at(worker->file->path, cause ? range_of(worker, error) : GTI_WHOLE_FILE), "%s",
        cause ? cause : error->message);
}

typedef struct retry {
    gti_scan_worker *worker;
    gt_effect_library *library;
    const gt_effect_file_desc *desc;
    gt_error whole; /* from loading them together; its status is GT_OK once it is reported */
} retry;

/* Through the scan's file system, which for a plan holds the files as they would be. */
static bool fails_alone(const retry *r, gt_error *error) {
    gti_scan_worker *worker = r->worker;
    bool fails = gt_private_effects_load(r->library, worker->scan->project, gti_worker_path(worker),
                                         r->desc, error) != GT_OK;
    worker->scan->failed |= worker->failed || (fails && error->status == GT_ERROR_MEMORY);
    return fails;
}

/* A name that a file alone lacks may be in another that failed, so only the whole load can tell
 * that it is unknown. */
static void report_last_failure(retry *r, const gt_error *error) {
    bool is_whole = r->whole.status != GT_OK && strcmp(error->message, r->whole.message) == 0;
    if (is_whole || error->status != GT_ERROR_UNKNOWN_NAME) {
        report_invalid(r->worker, error);
    }
    r->whole.status = is_whole ? GT_OK : r->whole.status;
}

/* A file may need another's names, so those that fail are tried again while any succeeds. */
static void load_one_by_one(retry *r, gti_scan_file **files, size_t count) {
    for (bool is_last = false; count > 0 && !r->worker->scan->failed;) {
        size_t failures = 0;
        for (size_t i = 0; i < count; i++) {
            gt_error error;
            r->worker->file = files[i];
            if (fails_alone(r, &error)) {
                if (is_last) {
                    report_last_failure(r, &error);
                }
                files[i] = files[failures];
                files[failures++] = r->worker->file;
            }
        }
        bool was_last = is_last;
        is_last = failures == count;
        count = was_last ? 0 : failures;
    }
}

/* They are loaded as a game loads them, which stops at the first error. If there is one they also
 * go one by one, to find more. */
void gti_scan_load_effects(gt_scan *scan, gt_effect_library *library,
                           const gt_effect_file_desc *desc, gti_scan_file **files, size_t count) {
    retry r = {&scan->workers[0], library, .desc = desc};
    gt_status status = gt_effect_library_load_project(library, scan->project, desc, &r.whole);
    scan->failed |= status == GT_ERROR_MEMORY;
    if (status != GT_OK) {
        load_one_by_one(&r, files, count);
    }
    for (size_t i = 0; i < count && r.whole.status != GT_OK && !scan->failed; i++) {
        r.worker->file = files[i];
        /* What is missing has been reported. A fault in no effect file is in a curve table. */
        if (cause_in(gti_worker_path(r.worker), &r.whole) ||
            (i + 1 == count && status != GT_ERROR_FILE)) {
            report_invalid(r.worker, &r.whole);
            r.whole.status = GT_OK;
        }
        scan->failed |= r.worker->failed;
    }
}
