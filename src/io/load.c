#include "io/load.h"

#include "base/error.h"
#include "format/printable.h"

/* Of each severity, in one file. Without a bound, a file of noise would cost gigabytes. */
enum {
    MOST_FINDINGS = 1000
};

bool gti_load_check(gti_load *load, bool succeeded) {
    if (!succeeded && load->status == GT_OK) {
        load->status = gti_fail_memory(load->error);
    }
    return succeeded && load->status == GT_OK;
}

void gti_load_fail(gti_load *load, gt_status status, gti_place place, const char *format, ...) {
    gt_error *error = load->error;
    if (load->status != GT_OK) {
        return;
    }
    load->status = status;
    if (!error) {
        return;
    }
    *error = (gt_error){.status = status, .line = place.line, .column = place.column};
    gti_text text = gti_text_over(error->message, sizeof error->message);
    gti_text_add_printable(&text, gti_span_of(load->file));
    if (place.line > 0) {
        gti_text_printf(&text, ":%u:%u", (unsigned)place.line, (unsigned)place.column);
    }
    gti_text_add(&text, ": ");
    va_list arguments;
    va_start(arguments, format);
    gti_text_vprintf(&text, format, arguments);
    va_end(arguments);
    gti_text_finish(&text);
}

const char *gti_load_copy(gti_load *load, gti_arena *arena, gti_span text) {
    const char *copy = gti_arena_copy(load->allocator, arena, text);
    return gti_load_check(load, copy != NULL) ? copy : "";
}

void gti_load_enter(gti_load *load, const char *file) {
    if (file != load->file) {
        load->file = file;
        memset(load->reported, 0, sizeof load->reported);
        load->is_damaged = load->is_conflicted = false;
        load->facts = (gti_project_file){0};
    }
}

void gti_load_report(gti_load *load, gt_finding finding, const char *format, ...) {
    bool is_explained = load->is_conflicted && (gti_finding_is(&finding, GTI_CODE_SYNTAX) ||
                                                gti_finding_is(&finding, GTI_CODE_UNUSUAL_FORM));
    size_t earlier = is_explained ? SIZE_MAX : load->reported[finding.severity]++;
    if (earlier > MOST_FINDINGS) {
        return;
    }
    char message[sizeof(gt_error)];
    gti_text text = gti_text_over(message, sizeof message);
    va_list arguments;
    va_start(arguments, format);
    gti_text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (earlier == MOST_FINDINGS) {
        gti_text_printf(&text, "; this file has over %d %ss, and the rest are not listed",
                        MOST_FINDINGS, gt_severity_text(finding.severity));
    }
    finding.message = gti_text_span(&text).text;
    finding.file = load->file;
    gti_load_check(load, gti_findings_add(load->allocator, &load->project->findings, finding));
}

void gti_load_report_misspelt(gti_load *load, const char *what, gti_span spelt, gti_range range,
                              const char *meant) {
    gt_finding finding = gti_load_warning(GTI_CODE_UNUSUAL_FORM, range);
    finding.suggestion = meant;
    gti_load_report(load, finding, "the %s %s is ignored; did you mean %s?", what,
                    gti_quote(spelt).text, meant);
}

bool gti_load_decode(gti_load *load, gti_span bytes, gti_decoded *decoded) {
    bool is_decoded = gti_decode(load->allocator, bytes, load->project->encoding, decoded);
    load->is_damaged = decoded->is_damaged;
    return gti_load_check(load, is_decoded);
}

bool gti_load_accept_name(gti_load *load, gti_span name, gti_place place) {
    if (gti_load_is_text(load, name)) {
        return true;
    }
    gt_finding finding = gti_load_error(GTI_CODE_ENCODING, gti_range_of(place, name));
    finding.cause = load->file;
    gti_load_report(load, finding, "the name " GTI_NOT_TEXT, gti_quote(name).text);
    return false;
}

bool gti_load_json(gti_load *load, gti_span text, gti_json *root) {
    gti_json_fault fault;
    gt_status status =
        gti_json_read(load->allocator, &load->scratch, text, GTI_JSON_STRICT, root, &fault);
    if (status == GT_ERROR_SYNTAX) {
        gti_cursor cursor = gti_cursor_over(text);
        gti_load_report(load, gti_load_error(GTI_CODE_SYNTAX, gti_cursor_word(&cursor, fault.at)),
                        "this is not valid JSON, so none of the file is read: %s", fault.cause);
    }
    return gti_load_check(load, status != GT_ERROR_MEMORY) && status == GT_OK;
}

size_t gti_likely_tag_count(gti_span text) {
    size_t count = 1;
    const char *end = gti_span_end(text);
    for (const char *c = text.text; c < end && count < GT_MAX_TAGS; c++, count++) {
        c = memchr(c, '\n', (size_t)(end - c));
        if (!c) {
            break;
        }
    }
    return count;
}

void gti_load_add_tag(gti_load *load, const char *name, const char *comment, gti_place place) {
    gt_declaration tag = {.name = name,
                          .comment = comment,
                          .file = load->file,
                          .line = place.line,
                          .column = place.column};
    if (!load->is_damaged || gti_load_accept_name(load, gti_span_of(name), place)) {
        gti_load_check(load, GTI_PUSH(load->allocator, &load->tags, tag));
    }
}

void gti_load_add_pair(gti_load *load, gti_raw_pairs *pairs, const char *name, const char *value,
                       gti_place place) {
    gti_raw_pair pair = {name, value, load->file, place};
    gti_load_check(load, GTI_PUSH(load->allocator, pairs, pair));
}

void gti_load_free(gti_load *load) {
    gti_raw_pairs *lists[] = {&load->redirects, &load->categories, &load->tables,
                              &load->restricted_files};
    for (size_t i = 0; i < GTI_COUNT_OF(lists); i++) {
        GTI_ARRAY_FREE(load->allocator, lists[i]);
    }
    GTI_ARRAY_FREE(load->allocator, &load->tags);
    gti_arena_free(load->allocator, &load->scratch);
}
