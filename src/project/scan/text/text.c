/* Reading a text file that is not source code, by its kind. */
#include "project/scan/text/text.h"

#include "format/json.h"
#include "project/scan/godot/godot.h"

enum {
    SNIFF_LENGTH = 4096
};

/* A saved report, such as a baseline, names the very tags that nothing uses. */
static bool is_report(gti_span text) {
    const char *end = gti_span_end(text);
    const char *c = gti_json_skip_blank(text.text, end);
    if (c == end || *c != '{') {
        return false;
    }
    gti_span rest = gti_span_between(gti_json_skip_blank(c + 1, end), end);
    rest.length = gti_min(rest.length, SNIFF_LENGTH);
    if (gti_starts_with(rest, "\"findings\"") || gti_starts_with(rest, "\"cannot_tell\"")) {
        return gti_span_find(rest, "\"tag\"") != NULL;
    }
    return gti_starts_with(rest, "\"$schema\"") && gti_span_find(rest, "sarif-2.1.0");
}

/* Each field of a line may be a name, and a line that is no sentence may be a command or data. */
static void read_notes(gti_scan_worker *worker, gti_span text) {
    while (text.length > 0) {
        gti_span line = gti_span_trim(gti_take_line(&text));
        const char *end = gti_span_end(line);
        if (gti_is_one_of(line.text, end, "#;") || gti_starts_with(line, "//")) {
            continue;
        }
        gti_read_string(worker, line);
        for (const char *c = line.text; c < end; c += c < end) {
            const char *start = c;
            while (c < end && !gti_is_one_of(c, end, ",;=|\t")) {
                c++;
            }
            gti_offer_name(worker, gti_span_trim(gti_span_between(start, c)));
        }
    }
}

/* A game's interface may be a web page. Only its attributes and its scripts can hold a tag. */
static void read_page(gti_scan_worker *worker, gti_span text, const gti_text_syntax *script) {
    static const gti_text_syntax attributes = {.is_script = true};
    const char *end = gti_span_end(text);
    for (const char *c = gti_span_past(text, "<"); c < end;
         c = gti_span_past(gti_span_between(c, end), "<")) {
        gti_span rest = gti_span_between(c, end);
        bool is_comment = gti_starts_with(rest, "!--");
        c = gti_span_past(rest, is_comment ? "-->" : ">");
        if (!is_comment) {
            gti_read_words(worker, gti_span_between(rest.text, c), &attributes);
        }
        if (gti_starts_with_folded(rest, "script")) {
            rest = gti_span_between(c, end);
            c = gti_span_past(rest, "</script");
            gti_read_words(worker, gti_span_between(rest.text, c), script);
        }
    }
}

/* As version control tells them: by a zero among the first characters. */
static bool is_binary(gti_scan_worker *worker) {
    const gt_scan *scan = worker->scan;
    gti_decoded start = {0};
    worker->bytes.length = 0;
    gt_status status = scan->fs->read_part(scan->fs, gti_worker_path(worker), 0, SNIFF_LENGTH,
                                           &worker->bytes, NULL, NULL);
    gti_span bytes = gti_text_span(&worker->bytes);
    bool has_zero = status == GT_OK && memchr(bytes.text, '\0', bytes.length);
    worker->failed |=
        status == GT_ERROR_MEMORY ||
        (has_zero && !gti_decode(scan->allocator, bytes, scan->project->encoding, &start));
    has_zero = has_zero && !worker->failed && memchr(start.text.text, '\0', start.text.length);
    gti_decoded_free(&start);
    return has_zero;
}

void gti_scan_read_text(gti_scan_worker *worker) {
    const gti_scan_file *file = worker->file;
    if (file->kind == GTI_SCAN_OTHER && is_binary(worker)) {
        gti_read_binary_resource(worker);
        return;
    }
    gti_decoded decoded;
    if (gti_worker_read_text(worker, &decoded) && !is_report(decoded.text)) {
        if (file->kind == GTI_SCAN_INI) {
            gti_read_settings(worker, decoded.text);
        } else if (file->kind == GTI_SCAN_TABLE) {
            gti_read_table(worker, decoded.text);
        } else if (file->kind == GTI_SCAN_SCENARIO) {
            gti_read_scenario(worker, decoded.text);
        } else if (file->kind == GTI_SCAN_GDSCRIPT) {
            gti_read_gdscript(worker, decoded.text);
        } else if (file->kind == GTI_SCAN_SCENE) {
            gti_read_scene(worker, decoded.text);
        } else if (file->kind == GTI_SCAN_NOTES) {
            read_notes(worker, decoded.text);
        } else if (file->kind == GTI_SCAN_PAGE) {
            read_page(worker, decoded.text, &file->type->syntax);
        } else {
            gti_read_words(worker, decoded.text, &file->type->syntax);
        }
    }
    gti_decoded_free(&decoded);
}
