#include "cli/baseline.h"

#include "cli/json_output.h"
#include "cli/output.h"
#include "format/decode.h"
#include "io/system/fs.h"

#include <stdlib.h>

/* For free(), or NULL. A tag's letter case does not count. */
static char *key_of(const char *code, const char *tag, const char *file) {
    char *folded = malloc(strlen(tag) + 1);
    for (size_t i = 0; folded && (i == 0 || tag[i - 1]); i++) {
        folded[i] = (char)gti_fold(tag[i]);
    }
    json_t *parts = folded ? json_pack("[o,o,o]", gti_json_from_bytes(code),
                                       gti_json_from_bytes(folded), gti_json_from_bytes(file))
                           : NULL;
    char *key = json_dumps(parts, JSON_COMPACT);
    json_decref(parts);
    free(folded);
    return key;
}

static json_t *set_of(json_t *document, const char *path) {
    json_t *findings = json_object_get(document, "findings");
    json_t *set = json_object();
    bool is_sound = json_is_array(findings);
    for (size_t i = 0; is_sound && set && i < json_array_size(findings); i++) {
        const char *code = NULL;
        const char *tag = NULL;
        const char *file = NULL;
        is_sound = json_unpack(json_array_get(findings, i), "{s:s, s:s, s:s}", "code", &code, "tag",
                               &tag, "file", &file) == 0;
        char *key = is_sound ? key_of(code, tag, file) : NULL;
        if (is_sound && json_object_set_new(set, key, json_true()) != 0) {
            json_decref(set);
            set = NULL;
        }
        free(key);
    }
    if (!is_sound) {
        gti_print_error(
            "%s: not a baseline: it needs \"findings\", each with a code, a tag and a file", path);
        json_decref(set);
        return NULL;
    }
    if (!set) {
        gti_exit_out_of_memory();
    }
    return set;
}

json_t *gti_baseline_read(const gt_allocator *allocator, const char *path) {
    gti_text bytes = gti_text_growing(allocator);
    gti_decoded decoded = {0};
    gt_error error = {.message = "it is larger than the limit of 64 MiB"};
    json_t *set = NULL;
    if (gti_fs_native()->read(gti_fs_native(), path, GT_MAX_FILE_SIZE, &bytes, &error) != GT_OK) {
        gti_print_error("%s: cannot be read: %s", path, error.message);
    } else if (!gti_decode(allocator, gti_text_span(&bytes), &decoded)) {
        gti_exit_out_of_memory();
    } else if (decoded.text.length == 0) {
        gti_print_error("%s: not a baseline: it is empty; make it with check --format json, and "
                        "without --baseline",
                        path);
    } else {
        json_error_t fault;
        json_t *document = json_loadb(decoded.text.text, decoded.text.length, 0, &fault);
        if (!document) {
            gti_print_error("%s:%d:%d: not a baseline: %s", path, fault.line, fault.column,
                            fault.text);
        }
        set = document ? set_of(document, path) : NULL;
        json_decref(document);
    }
    gti_decoded_free(&decoded);
    gti_text_free(&bytes);
    return set;
}

bool gti_baseline_has(const json_t *baseline, const gt_finding *finding) {
    char *key = baseline ? key_of(finding->code, finding->tag, finding->file) : NULL;
    bool has = key && json_object_get(baseline, key);
    free(key);
    return has;
}
