/* An input: a client's call on an ability of an entity that it owns. */
#ifndef GTI_NET_INPUT_H
#define GTI_NET_INPUT_H

#include "net/wire.h"

/* Its entities are the server's indices. */
typedef struct gti_input {
    uint32_t number; /* from 1 on each connection */
    uint32_t seen;   /* the newest delta that the client had then, which says whom it means */
    gt_time time;    /* on the connection's clock, when the client expects it to run */
    gti_input_kind kind;
    gt_entity entity;
    /* The number of its ability's name. One that only a prediction has granted has none yet, and is
     * spelt out. */
    uint32_t name;
    char spelling[256];
    uint32_t target_count;
    bool has_context;
    uint8_t context_size;
    gti_context_buffer context;
    gt_entity targets[GT_MAX_INPUT_TARGETS];
} gti_input;

static inline gt_payload gti_context_of_input(const gti_input *input) {
    return input->has_context
               ? (gt_payload){{input->context.type, input->context_size}, input->context.data}
               : (gt_payload){{NULL, 0}, NULL};
}

void gti_input_set_context(gti_input *input, gt_payload context);

/* The note's content. */
void gti_put_input(gti_out *out, const gti_input *input);
void gti_get_input(gti_in *in, gti_input *input);

/* Whether the data lets a client ask for an ability. */
static inline bool gti_may_be_asked_for(const gti_ability_def *def) {
    return def->net != GTI_NET_SERVER && def->trigger == GTI_NO_TRIGGER;
}

/* How long on the world's clock until an ability has a charge: 0 if it has, or GT_TIME_NEVER. */
gt_time gti_wait_for_charge(const gt_world *world, gt_entity entity, const gti_ability_def *def);

/* Carries out a release or a cancellation, inside the bracket. */
void gti_steer_by_input(gt_world *world, gti_input_kind kind, gt_entity entity, uint32_t ability);

#endif
