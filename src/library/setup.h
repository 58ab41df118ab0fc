/* A definition in progress. */
#ifndef GTI_LIBRARY_SETUP_H
#define GTI_LIBRARY_SETUP_H

#include "library/library.h"

struct gt_setup {
    gt_effect_library *library;
    gt_parse_desc parsing;
    gti_storage *storage;
    gt_error failure; /* the first one, or GT_OK */
    const char *kind; /* of what is being defined, for messages, or NULL */
    const char *name;
    void *builder; /* of whichever layer is defining it */
};

static inline bool gti_setup_ok(const gt_setup *setup) {
    return setup->failure.status == GT_OK;
}

/* Fails at a value, which may be NULL, unless something has failed already. */
GTI_PRINTF(4, 5)
void gti_setup_fail(gt_setup *setup, const gt_value *value, gt_status status, const char *format,
                    ...);

/* Whether the value is there, is of this kind, and nothing has failed. Another kind is a failure.
 */
bool gti_setup_expect(gt_setup *setup, const gt_value *value, gt_value_kind kind);

/* An item that the object has to have. */
const gt_value *gti_setup_need(gt_setup *setup, const gt_value *object, const char *key);

/* Reads a name, and returns its id or 0. */
uint32_t gti_setup_name(gt_setup *setup, const gt_value *value, gti_catalog_kind kind);

/* Reads a list of them. */
const uint32_t *gti_setup_names(gt_setup *setup, const gt_value *value, gti_catalog_kind kind,
                                size_t *count);

/* Reads any name, and returns a number from 1 that is the same for the same name, or 0. */
uint32_t gti_setup_group(gt_setup *setup, const gt_value *value);

/* A member's key as a value, for an object whose keys are names. */
static inline gt_value gti_key_as_text(const gt_value *member) {
    gt_value name = {member->key,          GT_VALUE_TEXT,        .text = member->key,
                     .file = member->file, .line = member->line, .column = member->column};
    return name;
}

/* For a failure that is found once all is defined. It names the definition in the message, and
 * returns its value in a section of the call, or NULL if an earlier call defined it. */
const gt_value *gti_setup_blame(gt_setup *setup, gti_catalog_kind kind, const gti_named *def,
                                const gt_value *section);

/* Copies that last as long as the definition, or NULL. */
void *gti_setup_keep(gt_setup *setup, const void *bytes, size_t size);
const char *gti_setup_keep_text(gt_setup *setup, gti_span text);

typedef struct gti_value_list {
    const gt_value *items;
    size_t count;
} gti_value_list;

/* A list's items, or a value of the kind that they would have as a list of one. */
gti_value_list gti_setup_items(gt_setup *setup, const gt_value *value, gt_value_kind item_kind);

/* The library's own copy of a container, or NULL. The one given is freed. */
const gt_container *gti_setup_keep_tags(gt_setup *setup, gt_container *tags);

/* Fails unless it is true, and returns it. */
bool gti_setup_check_memory(gt_setup *setup, bool has_memory);

#endif
