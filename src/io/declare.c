#include "io/declare.h"

#include <gametags/name.h>
#include <gametags/tag.h>

/* A finding has a place in the file, beside which a column within the name would mislead. */
static const char *without_column(const gt_error *fault) {
    const char *colon = fault->column > 0 ? strstr(fault->message, ": ") : NULL;
    return colon ? colon + 2 : fault->message;
}

/* The name to declare, or NULL if the entry is skipped. */
static const char *repaired_name(gti_load *load, const gti_raw_tag *tag, const char *invalid) {
    gt_error fault;
    gt_status status = gt_tag_check_name_n(tag->name.text, tag->name.length, invalid, &fault);
    if (status == GT_OK) {
        return tag->name.text;
    }
    char name[GT_MAX_NAME_LENGTH + 1];
    size_t length =
        gt_tag_repair_name_n(tag->name.text, tag->name.length, invalid, name, sizeof name);
    bool repaired = length > 0 && gt_tag_check_name(name, invalid, NULL) == GT_OK;
    gti_load_enter(load, tag->file);
    gti_load_report(load,
                    !repaired && status == GT_ERROR_LIMIT ? GT_SEVERITY_ERROR : GT_SEVERITY_WARNING,
                    GTI_CODE_INVALID_NAME, tag->place, repaired ? name : tag->name.text, "%s (%s)",
                    without_column(&fault), repaired ? "loaded as that" : "skipped");
    return repaired ? gti_load_copy(load, &load->scratch, gti_span_of(name)) : NULL;
}

void gti_load_declare(gti_load *load, gt_registry *registry, const char *group) {
    const char *invalid = load->invalid_characters ? load->invalid_characters
                                                   : gt_registry_invalid_characters(registry);
    GTI_ARRAY(gt_declaration) declarations = {0};
    for (size_t i = 0; i < load->tags.count && load->status == GT_OK; i++) {
        const gti_raw_tag *tag = &load->tags.items[i];
        gt_declaration declaration = {.name = repaired_name(load, tag, invalid),
                                      .comment = tag->comment,
                                      .file = tag->file,
                                      .line = tag->place.line,
                                      .column = tag->place.column};
        if (declaration.name) {
            gti_load_check(load, GTI_PUSH(load->allocator, &declarations, declaration));
        }
    }
    if (load->status == GT_OK) {
        gt_declare_desc desc =
            GT_DESC(gt_declare_desc, .group = group, .declarations = declarations.items,
                    .declaration_count = declarations.count,
                    .invalid_characters = load->invalid_characters);
        load->status = gt_registry_declare(registry, &desc, load->error);
    }
    GTI_ARRAY_FREE(load->allocator, &declarations);
}
