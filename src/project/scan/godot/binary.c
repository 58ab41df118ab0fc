/* The names in a binary scene or resource. Its strings lie between zeros, and nothing says which
 * are tags. */
#include "project/scan/godot/godot.h"
#include "project/scan/names.h"
#include "project/scan/strings.h"

#include "base/utf8.h"
#include "project/tag_names.h"

static void offer(gti_scan_worker *worker, gti_span word) {
    gti_span name = gti_worker_look_up(worker, word);
    if (name.text && (gti_name_parent(word).length > 0 || gti_span_equals(name, word))) {
        gti_worker_add(
            worker, word, (gti_span){0},
            (gti_found){.reference = {GT_REFERENCE_POSSIBLY_USES,
                                      .flags = GT_REFERENCE_IN_ASSET | GT_REFERENCE_PLAIN_NAME}});
    }
}

/* It may be a name, a query or a built-in script. */
static void read_string(gti_scan_worker *worker, gti_span text) {
    const char *end = gti_span_end(text);
    offer(worker, text);
    for (const char *c = text.text; c < end; c += c < end) {
        const char *start = c;
        while (c < end && !gti_parts_names(*c)) {
            c++;
        }
        offer(worker, gti_span_between(start, c));
    }
}

void gti_read_binary_resource(gti_scan_worker *worker) {
    const gti_fs *fs = worker->scan->fs;
    bool is_compressed = gti_starts_with(gti_text_span(&worker->bytes), "RSCC");
    if (!is_compressed && !gti_starts_with(gti_text_span(&worker->bytes), "RSRC")) {
        return;
    }
    worker->bytes.length = 0;
    gt_status status = is_compressed ? GT_ERROR_LIMIT
                                     : fs->read(fs, gti_worker_path(worker), GT_MAX_FILE_SIZE,
                                                &worker->bytes, NULL);
    if (status != GT_OK) {
        worker->failed |= status == GT_ERROR_MEMORY;
        gti_godot_add_fact(worker, gti_span_of(""), "opaque");
        return;
    }
    gti_span bytes = gti_text_span(&worker->bytes);
    for (const char *c = bytes.text; c < gti_span_end(bytes); c++) {
        gti_span text = gti_span_of(c);
        if (text.length > 0 && gti_utf8_valid_length(text) == text.length) {
            read_string(worker, text);
        }
        c += gti_min(text.length, (size_t)(gti_span_end(bytes) - c) - 1);
    }
}

bool gti_is_opaque(const gti_scan_file *file) {
    return file->kind == GTI_SCAN_OTHER && file->reading.found_count == 1 &&
           file->reading.found[0].traits & GTI_MENTION_FACT;
}
