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
    }
}

void gti_load_report(gti_load *load, gt_severity severity, const char *code, gti_place place,
                     const char *tag, const char *format, ...) {
    size_t earlier = load->reported[severity]++;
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
                        MOST_FINDINGS, gt_severity_text(severity));
    }
    gti_text_finish(&text);
    gt_finding finding = {code, severity, tag, load->file, place.line, place.column, message};
    gti_load_check(load, gti_findings_add(load->allocator, &load->project->findings, finding));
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
    gti_load_check(load, GTI_PUSH(load->allocator, &load->tags, tag));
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
