#include "cli/sarif.h"

#include "base/text.h"
#include "cli/json_output.h"

static json_t *uri_of(const char *path) {
    gt_allocator heap = {0};
    gti_allocator_complete(&heap, NULL);
    gti_text uri = gti_text_growing(&heap);
    for (; *path; path++) {
        unsigned char folded = gti_fold(*path);
        if ((folded >= 'a' && folded <= 'z') || gti_is_digit(*path) || strchr("/-._~", *path)) {
            gti_text_add_char(&uri, *path);
        } else {
            gti_text_printf(&uri, "%%%02X", (unsigned char)*path);
        }
    }
    json_t *string = uri.failed ? NULL : json_string(gti_text_span(&uri).text);
    gti_text_free(&uri);
    return string;
}

/* In a SARIF message braces mark a placeholder, and `[text](target)` is a link. */
static json_t *message_of(const char *words) {
    gt_allocator heap = {0};
    gti_allocator_complete(&heap, NULL);
    gti_text text = gti_text_growing(&heap);
    bool has_link = strstr(words, "](") != NULL;
    for (; *words; words++) {
        if (strchr("{}", *words)) {
            gti_text_add_char(&text, *words);
        } else if (has_link && strchr("[]\\", *words)) {
            gti_text_add_char(&text, '\\');
        }
        gti_text_add_char(&text, *words);
    }
    json_t *string = text.failed ? NULL : gti_json_from_bytes(gti_text_span(&text).text);
    gti_text_free(&text);
    return string;
}

json_t *gti_sarif_result(const gt_finding *finding) {
    json_t *region =
        finding->line == 0
            ? NULL
            : json_pack("{s:I, s:I}", "startLine", (json_int_t)finding->line, "startColumn",
                        (json_int_t)(finding->column > 0 ? finding->column : 1));
    return json_pack("{s:s, s:s, s:{s:o}, s:[{s:{s:{s:o}, s:o*}}], s:{s:o}}", "ruleId",
                     finding->code, "level", gt_severity_text(finding->severity), "message", "text",
                     message_of(finding->message), "locations", "physicalLocation",
                     "artifactLocation", "uri", uri_of(finding->file), "region", region,
                     "properties", "tag", gti_json_from_bytes(finding->tag));
}

json_t *gti_sarif_log(json_t *results) {
    json_t *rules = json_array();
    json_t *listed = json_object();
    for (size_t i = 0; i < json_array_size(results); i++) {
        const char *code = json_string_value(json_object_get(json_array_get(results, i), "ruleId"));
        if (!json_object_get(listed, code) && json_object_set_new(listed, code, json_true()) == 0) {
            rules = gti_json_append(rules, json_pack("{s:s}", "id", code));
        }
    }
    json_decref(listed);
    return json_pack("{s:s, s:s, s:[{s:{s:{s:s, s:s, s:o}}, s:s, s:o}]}", "$schema",
                     "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs",
                     "tool", "driver", "name", "gametags", "version", gt_version(), "rules", rules,
                     "columnKind", "unicodeCodePoints", "results", results);
}
