/* What every save shares: the envelope, the table of names, and sections. docs/formats.md has the
 * layouts. Every field is a whole number of bytes. */
#ifndef GTI_NET_SAVE_H
#define GTI_NET_SAVE_H

#include "base/bits.h"
#include "tag/registry.h"
#include "world/plan.h"

#include <gametags/save.h>

/* These numbers are stored, so they never change. */

typedef enum gti_save_kind {
    GTI_SAVE_TAG = 1,
    GTI_SAVE_CONTAINER = 2,
    GTI_SAVE_QUERY = 3,
    GTI_SAVE_WORLD = 4
} gti_save_kind;

enum {
    GTI_SECTION_ENTITIES = 1,
    GTI_SECTION_EFFECTS = 2
};

#define GTI_SAVE_MAGIC "GTSV"

enum {
    GTI_SAVE_VERSION = 1,
    GTI_SAVE_HEADER_SIZE = 16,
    GTI_SAVE_CHECKSUM_SIZE = 4
};

/* Writing. The first failure sticks. */

typedef struct gti_saver {
    gti_out out;
    const gt_registry *registry;
    gti_intern places;         /* each name's value is its place in the table, from 1 */
    GTI_ARRAY(gti_span) names; /* the table, in order of first use */
    gt_status status;
    gt_error *error;
} gti_saver;

/* Writes a save's content. It is called to measure and again to write, and does the same twice. */
typedef void gti_save_fn(gti_saver *saver, const void *subject);

/* Writes a whole save, and returns what the public calls do. */
size_t gti_save(const gt_registry *registry, gti_save_kind kind, gti_save_fn *put_content,
                const void *subject, void *out, size_t capacity, gt_error *error);

static inline void gti_saver_number(gti_saver *saver, uint64_t value) {
    gti_put_number(&saver->out, value, 7);
}

/* Refers to any name that gti_get_tag_name accepts, or with empty text to none. */
void gti_saver_name(gti_saver *saver, gti_span name);

/* Refers to a tag, or to none. */
void gti_saver_tag(gti_saver *saver, gt_tag tag);

/* Sections go in ascending order of id. Ending one takes what beginning it returned. */
size_t gti_saver_begin_section(gti_saver *saver, uint32_t id);
void gti_saver_end_section(gti_saver *saver, size_t start);

/* Reading. Faults stick in `in`, and gti_loader_check reports them. */

typedef struct gti_saved_name {
    gti_span text;    /* in the save, and not terminated */
    size_t last_list; /* that held it */
    uint16_t id;
    uint8_t skips;    /* the bits `1 << reason`, since a tag and an effect can share a name */
    bool is_resolved; /* false unless it was read as a tag */
} gti_saved_name;

typedef struct gti_loader {
    gti_in in; /* ends with the open section, or else with the payload */
    const gt_registry *registry;
    gt_load_desc desc;
    gti_save_kind kind;
    GTI_ARRAY(gti_saved_name) names;
    size_t payload_end; /* in bits */
    size_t list;        /* how many were begun */
    uint32_t section;   /* the id of the last one that was opened */
    bool is_from_later; /* that id is unknown */
} gti_loader;

/* Checks the envelope and reads the names. Whatever it returns, end with gti_loader_close. */
gt_status gti_loader_open(gti_loader *loader, const gt_registry *registry, gti_save_kind kind,
                          const void *save, size_t size, const gt_load_desc *desc, gt_error *error);

/* Fails unless the whole payload was read without fault. Change nothing before this succeeds. */
gt_status gti_loader_check(gti_loader *loader, gt_error *error);

/* Frees the loader and returns `status`. If that is GT_OK, it first reports the skipped names. */
gt_status gti_loader_close(gti_loader *loader, gt_status status);

static inline uint64_t gti_loader_number(gti_loader *loader, uint64_t most) {
    return gti_get_number(&loader->in, 7, most);
}

/* A count of things that take at least a byte each, so it is safe to allocate for. */
size_t gti_loader_count(gti_loader *loader);

/* What gti_put_text wrote, in place. */
gti_span gti_loader_text(gti_loader *loader);

/* A name as it was saved, or NULL for none. */
gti_saved_name *gti_loader_name(gti_loader *loader);

/* Has a name reported, once the load has succeeded. */
static inline void gti_loader_skip(gti_saved_name *name, gt_skip_reason reason) {
    name->skips |= (uint8_t)(1U << reason);
}

/* A tag's id, or 0 for none and for one that is left out. */
uint16_t gti_loader_tag(gti_loader *loader);

static inline void gti_loader_begin_list(gti_loader *loader) {
    loader->list++;
}

/* As gti_loader_tag, but none is a fault, and so is a name that came since the list began. Distinct
 * names can still give one tag. */
uint16_t gti_loader_listed_tag(gti_loader *loader);

/* Ends the open section, which must have been read whole, and opens the next. Returns its id, or 0
 * at the end or after a fault. The ids from 1 to `last_known` are the ones that exist. */
uint32_t gti_loader_next_section(gti_loader *loader, uint32_t last_known);

/* Whether the open section has more to read, and there is no fault. */
static inline bool gti_loader_has_more(const gti_loader *loader) {
    return !loader->in.fault && gti_in_left(&loader->in) > 0;
}

#endif
