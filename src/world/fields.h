/* A record's fields, described once for its struct, the hash and saves.
 *
 *     #define FIELDS(X) X(thing, TIME, expires, 0, 0) X(thing, COUNT, stacks, 1, 65535)
 *     typedef struct thing { FIELDS(GTI_DECLARE_FIELD) } thing;
 *     static const gti_field fields[] = {FIELDS(GTI_DESCRIBE_FIELD)};
 *
 * The last two arguments bound a COUNT or an ID. Saves hold fields by position, and one that a save
 * lacks is zero, so a new one goes at the end. */
#ifndef GTI_WORLD_FIELDS_H
#define GTI_WORLD_FIELDS_H

#include "world/world.h"

typedef enum gti_field_kind {
    GTI_FIELD_ID,
    GTI_FIELD_COUNT,
    GTI_FIELD_FLOAT,
    GTI_FIELD_TIME, /* a moment that has yet to come, or GT_TIME_NEVER */
    GTI_FIELD_ENTITY
} gti_field_kind;

#define GTI_TYPE_OF_ID uint64_t
#define GTI_TYPE_OF_COUNT uint32_t
#define GTI_TYPE_OF_FLOAT float
#define GTI_TYPE_OF_TIME gt_time
#define GTI_TYPE_OF_ENTITY gti_reference

typedef struct gti_field {
    const char *name;
    gti_field_kind kind;
    size_t offset;
    uint64_t least;
    uint64_t most;
} gti_field;

typedef struct gti_fields {
    const gti_field *items;
    size_t count;
} gti_fields;

#define GTI_DECLARE_FIELD(record, kind, name, least, most) GTI_TYPE_OF_##kind name;
#define GTI_DESCRIBE_FIELD(record, kind, name, least, most)                                        \
    {#name, GTI_FIELD_##kind, offsetof(record, name), least, most},

/* A field as a whole number that is the same in every process. An entity is its index plus 1, or 0
 * for nobody. */
uint64_t gti_field_value(const gt_world *world, const gti_field *field, const void *record);

uint64_t gti_digest_fields(const gt_world *world, uint64_t digest, gti_fields fields,
                           const void *record);

/* Whether a record names an entity other than its owner. */
bool gti_fields_name_others(gti_fields fields, const void *record, gt_entity owner);

#endif
