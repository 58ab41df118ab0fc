/* The names of a curve table's rows. The loader says which they are, and then they are looked for
 * in the text, in order. */
#include "cli/lsp/effects/scope.h"

#include <gametags/effect_file.h>

static const char *table_path(size_t index, void *user) {
    (void)user;
    return index == 0 ? "table" : NULL;
}

static gt_status table_bytes(size_t index, const void **bytes, size_t *size, void *user) {
    (void)index;
    const gti_span *text = user;
    *bytes = text->text;
    *size = text->length;
    return GT_OK;
}

/* Where a name next fills a cell or a string, or NULL. */
static const char *find_cell(gti_span text, const char *from, const char *name) {
    static const char edges[] = "\",; \t\r\n";
    const char *end = gti_span_end(text);
    const char *at = gti_span_find(gti_span_between(from, end), name);
    while (at && !((at == text.text || gti_is_one_of(at - 1, end, edges)) &&
                   gti_is_one_of(at + strlen(name), end, edges))) {
        at = gti_span_find(gti_span_between(at + 1, end), name);
    }
    return at;
}

void gti_lsp_outline_curves(gti_outline *outline, gti_span text) {
    static const char file[] = "{\"curves\": [\"table\"]}";
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_effect_library *library = registry ? gt_effect_library_create(registry, NULL) : NULL;
    gt_effect_file_desc desc =
        GT_DESC(gt_effect_file_desc, .files = {table_path, table_bytes, &text, NULL});
    outline->failed |=
        !library || gt_effect_library_load_memory(library, "file", file, strlen(file), &desc,
                                                  NULL) == GT_ERROR_MEMORY;
    const char *from = text.text;
    for (gt_curve curve = {1}; library && curve.id <= gt_effect_library_curve_count(library);
         curve.id++) {
        const char *name = gt_curve_name(library, curve);
        const char *at = find_cell(text, from, name);
        if (at) {
            gti_outline_add(outline,
                            (gti_term){GTI_TERM_CURVE, true, .source = {at, strlen(name)}});
            from = at + strlen(name);
        }
    }
    gt_effect_library_destroy(library);
    gt_registry_destroy(registry);
}
