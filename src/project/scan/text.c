/* The tags in settings, data and scripts. Their meaning is not known, so each is a possible use. */
#include "format/spans.h"
#include "project/scan/state.h"

static bool is_word_byte(char c) {
    return (unsigned char)c >= 0x80 || gti_is_digit(c) ||
           (gti_fold(c) >= 'a' && gti_fold(c) <= 'z') || c == '_' || c == '-' || c == '.';
}

static void offer(gti_scan_worker *worker, gti_span name) {
    if (gti_scan_knows_name(worker->scan, name)) {
        gti_place place = gti_cursor_place(&worker->cursor, name.text);
        gti_worker_add(worker, name,
                       (gti_found){.reference = {GT_REFERENCE_POSSIBLY_USES, .line = place.line,
                                                 .column = place.column}});
    }
}

/* A saved report, such as a baseline, names the very tags that nothing uses. */
static bool is_report(gti_span text) {
    gti_span rest = gti_span_trim(text);
    return gti_starts_with(rest, "{") &&
           gti_starts_with(gti_span_trim((gti_span){rest.text + 1, rest.length - 1}),
                           "\"findings\"");
}

/* A name counts if it has a dot, or is all that stands between two quotes. */
static void read_names(gti_scan_worker *worker, gti_span text) {
    const char *end = gti_span_end(text);
    const char *quote = NULL;
    worker->cursor = gti_cursor_over(text);
    for (const char *c = text.text; c < end; c += c < end) {
        const char *start = c;
        while (c < end && is_word_byte(*c)) {
            c++;
        }
        bool at_quote = c < end && (*c == '"' || *c == '\'');
        if (at_quote && quote && *quote == *c && quote + 1 < start) {
            offer(worker, gti_span_between(quote + 1, c));
        }
        if (c > start && ((at_quote && quote && quote + 1 == start) ||
                          memchr(start, '.', (size_t)(c - start)))) {
            offer(worker, gti_span_between(start, c));
        }
        quote = at_quote ? c : quote;
    }
}

static void read_file(gti_scan_worker *worker) {
    gti_decoded decoded;
    if (gti_worker_read_text(worker, &decoded) && !is_report(decoded.text)) {
        read_names(worker, decoded.text);
    }
    gti_decoded_free(&decoded);
}

void gti_scan_text(gt_scan *scan) {
    gti_scan_selection files = {0};
    gti_scan_select(scan, GTI_SCAN_TEXT, &files);
    if (files.count > 0) {
        gti_scan_read_files(scan, files.items, files.count, read_file);
        scan->files_read += files.count;
    }
    GTI_ARRAY_FREE(scan->allocator, &files);
}
