/* What senders and receivers agree on. docs/formats.md has the layouts.
 *
 * A delta carries absolute values, for everything that the client has not acknowledged since it
 * last changed. The receiver ignores a delta that is older than one it has applied. So whichever
 * deltas arrive, the newest value of everything arrives with them or is already there. */
#ifndef GTI_NET_WIRE_H
#define GTI_NET_WIRE_H

#include "ability/run/life.h"
#include "net/link.h"

#include <gametags/replication.h>

/* The sizes of the groups that numbers are written in. */
enum {
    GTI_TINY_GROUP = 1,
    GTI_SMALL_GROUP = 3,
    GTI_ENTITY_GROUP = 5,
    GTI_NAME_GROUP = 5,
    GTI_BYTE_GROUP = 7
};

enum {
    GTI_CELL_BITS = 64, /* a parcel goes in whole cells */
    GTI_MOST_CELLS = 1 << 24,
    GTI_CUE_LIFE = 500000, /* this and the next are in microseconds */
    GTI_LONGEST_HOLD = 250000
};

/* A connection's clock stays below this, so that sums of its times cannot overflow. */
#define GTI_LAST_NET_TIME (GT_MAX_TIME / 4)

/* What a delta says of an entity, in 2 bits. */
typedef enum gti_news {
    GTI_NEWS_CHANGED,
    GTI_NEWS_WHOLE,
    GTI_NEWS_GONE,
    GTI_NEWS_PIECE /* of a parcel, which holds one of the others */
} gti_news;

/* How each of an entity's records starts, in 2 bits. The two usual kinds need no length. */
typedef enum gti_record_head {
    GTI_HEAD_END,
    GTI_HEAD_TAG,
    GTI_HEAD_VALUE,
    GTI_HEAD_OTHER
} gti_record_head;

/* What follows the kind and the number of any other, in 2 bits. */
typedef enum gti_presence {
    GTI_PRESENT,
    GTI_PRESENT_BEFORE, /* an effect that began before the client looked */
    GTI_REMOVED_EARLY,
    GTI_EXPIRED
} gti_presence;

/* What follows a delta's entities, and an acknowledgement's head. Each has a length. */
typedef enum gti_note_kind {
    GTI_NOTE_END,
    GTI_NOTE_NAME,
    GTI_NOTE_TIME,
    GTI_NOTE_CONFIRMED,
    GTI_NOTE_RESULT,
    GTI_NOTE_LEAD,
    GTI_NOTE_SWEEP,
    GTI_NOTE_INPUT /* this and the time go from the client */
} gti_note_kind;

/* What a name is of. */
typedef enum gti_name_kind {
    GTI_NAME_OF_TAG,
    GTI_NAME_OF_ATTRIBUTE,
    GTI_NAME_OF_EFFECT,
    GTI_NAME_OF_ABILITY,
    GTI_NAME_OF_ARCHETYPE
} gti_name_kind;

/* For any but a tag's. */
static inline gti_catalog_kind gti_catalog_for(gti_name_kind kind) {
    static const gti_catalog_kind kinds[] = {GTI_ATTRIBUTES, GTI_EFFECTS, GTI_ABILITIES,
                                             GTI_ARCHETYPES};
    return kinds[kind - 1];
}

/* The newest delta that arrived, and a bit for each of the 64 before it, newest first. */
typedef struct gti_ack {
    uint32_t newest;
    uint64_t earlier;
} gti_ack;

static inline uint64_t gti_zigzag(int64_t value) {
    return value >= 0 ? (uint64_t)value * 2 : (uint64_t)-value * 2 - 1;
}

/* `most` bounds it both ways. */
static inline int64_t gti_get_signed(gti_in *in, unsigned group, int64_t most) {
    uint64_t value = gti_get_number(in, group, (uint64_t)most * 2);
    return value % 2 ? -(int64_t)(value / 2) - 1 : (int64_t)(value / 2);
}

static inline uint32_t gti_get_count(gti_in *in, unsigned group, uint32_t most) {
    return (uint32_t)gti_get_number(in, group, most);
}

static inline size_t gti_number_bits(uint64_t value, unsigned group) {
    return (gti_highest_bit(value | 1) / group + (size_t)1) * (group + 1);
}

/* A stream that only counts. */
static inline gti_out gti_out_counting(void) {
    return (gti_out){{NULL, SIZE_MAX / 2, 0}, false};
}

/* A finite float. A small whole number takes fewer bits. */
void gti_put_float(gti_out *out, float value);
float gti_get_float(gti_in *in);

/* The same, or gti_unset_float. */
void gti_put_optional_float(gti_out *out, float value);
float gti_get_optional_float(gti_in *in);

typedef struct gti_context_buffer {
    _Alignas(8) char data[GT_MAX_CONTEXT_SIZE + 1];
    char type[GT_MAX_CONTEXT_SIZE];
} gti_context_buffer;

void gti_put_context(gti_out *out, gt_payload context);
gt_payload gti_get_context(gti_in *in, gti_context_buffer *room);

/* Reads a length, and returns a stream over that many bits, which `in` passes. */
gti_in gti_get_sized(gti_in *in);

/* Hands on the fault of such a stream, which has to have been read whole. */
void gti_end_sized(gti_in *in, gti_in *sized);

/* Writes a note that has up to three numbers. */
void gti_put_note(gti_out *out, gti_note_kind kind, const uint64_t *numbers, size_t count);

/* Fails unless both are there, and of one registry. */
gt_status gti_check_link(const gt_world *world, const gt_net_link *link, gt_error *error);

/* Closes the bracket, and copies a failure to `error`, which may be NULL. */
gt_status gti_leave_telling(gt_world *world, gt_status status, gt_error *error);

#endif
