/* What every save shares: the envelope, the table of names, and sections. docs/formats.md has the
 * layouts. Every field is a whole number of bytes. */
#ifndef GTI_SAVE_SAVE_H
#define GTI_SAVE_SAVE_H

#include "base/bits.h"
#include "world/fields.h"
#include "world/snapshot.h"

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
    GTI_SECTION_VERSION_1_EFFECTS = 2, /* the clock, attributes and effects, one after another */
    GTI_SECTION_GONE = 3,
    GTI_SECTION_CLOCK = 4,
    GTI_SECTION_ATTRIBUTES = 5,
    GTI_SECTION_EFFECTS = 6,
    GTI_SECTION_SPECS = 7,
    GTI_SECTION_TIES = 8,
    GTI_SECTION_ABILITIES = 9,
    GTI_LAST_SECTION = GTI_SECTION_ABILITIES
};

#define GTI_SAVE_MAGIC "GTSV"

enum {
    GTI_SAVE_VERSION = 2,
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

/* Fails unless it is true, and returns it. */
static inline bool gti_saver_check_memory(gti_saver *saver, bool has_memory) {
    if (!has_memory && saver->status == GT_OK) {
        saver->status = gti_fail_memory(saver->error);
    }
    return has_memory;
}

void gti_saver_float(gti_saver *saver, float value);

/* One of a list of entities in ascending order. `next` starts at 0. */
void gti_saver_entity(gti_saver *saver, gt_entity entity, gt_entity *next);

/* Times are counted from `now`. */
void gti_saver_fields(gti_saver *saver, const gt_world *world, gti_fields fields,
                      const void *record, gt_time now);

/* Sections go in ascending order of id. Ending one takes what beginning it returned. */
size_t gti_saver_begin_section(gti_saver *saver, uint32_t id);
void gti_saver_end_section(gti_saver *saver, size_t start);

/* Reading. Faults stick in `in`, and gti_loader_check reports them. */

typedef struct gti_saved_name {
    gti_span text;       /* in the save, and not terminated */
    size_t last_list;    /* that held it */
    uint32_t defined_id; /* of the definition that it was last read as, in `defined_kind` less 1 */
    uint8_t defined_kind;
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
    size_t payload_end;       /* in bits */
    size_t list;              /* how many were begun */
    uint32_t section;         /* the id of the last one that was opened */
    uint32_t unknown_section; /* the id of a later release's, or 0 */
    bool lacks_memory;
    unsigned version;
    gt_snapshot *staged;   /* what a world's save is read into */
    gti_clock_state clock; /* once its section is read */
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

static inline bool gti_loader_is_ok(const gti_loader *loader) {
    return !loader->in.fault;
}

/* Stops the reading unless it is true, and returns it. */
static inline bool gti_loader_check_memory(gti_loader *loader, bool has_memory) {
    loader->lacks_memory = loader->lacks_memory || (!has_memory && !loader->in.fault);
    gti_in_expect(&loader->in, has_memory, "out of memory");
    return has_memory;
}

float gti_loader_float(gti_loader *loader);

/* What gti_saver_entity wrote, which has to live in the save. */
gt_entity gti_loader_entity(gti_loader *loader, gt_entity *next);

/* These two are as a field of that kind has them. */
gti_reference gti_loader_reference(gti_loader *loader);
gt_time gti_loader_time(gti_loader *loader, gt_time now);

/* An entity's own time in the save. */
gt_time gti_loader_own_time(const gti_loader *loader, gt_entity entity);

/* Fills in a record that is all zero. */
void gti_loader_fields(gti_loader *loader, gti_fields fields, void *record, gt_time now);

/* Moves the staged snapshot's scratch to the end of a subsystem's image. */
void gti_loader_put_image(gti_loader *loader, gt_entity entity, gti_subsystem_id id);

/* A count of things that take at least a byte each, so it is safe to allocate for. */
size_t gti_loader_count(gti_loader *loader);

/* What gti_put_text wrote, in place. */
gti_span gti_loader_text(gti_loader *loader);

/* A name as it was saved, or NULL for none. */
gti_saved_name *gti_loader_name(gti_loader *loader);

/* The same, but none is a fault. */
static inline gti_saved_name *gti_loader_needed_name(gti_loader *loader) {
    gti_saved_name *name = gti_loader_name(loader);
    return gti_in_expect(&loader->in, name != NULL, "a name is missing") ? name : NULL;
}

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

/* Ends the open section, which must have been read whole, and opens the next. Its id is then in
 * `section`, or UINT32_MAX at the end or after a fault. */
void gti_loader_next_section(gti_loader *loader);

extern const gti_subsystem gti_clock_subsystem;

/* Whether the open section has more to read, and there is no fault. */
static inline bool gti_loader_has_more(const gti_loader *loader) {
    return !loader->in.fault && gti_in_left(&loader->in) > 0;
}

#endif
