/* What the targets for the wire share. An input's first byte picks the form of tags, and the rest
 * is messages, each from a whole byte, so that a later one meets the state that earlier ones left.
 */
#ifndef TEST_FUZZ_WIRE_H
#define TEST_FUZZ_WIRE_H

#include "fuzz.h"

enum {
    FUZZ_HERO = 3,
    FUZZ_FRAME = 16000
};

typedef struct fuzz_wire {
    gt_registry *registry;
    gt_net_table *table;
    gt_net_link *link;          /* It holds at most 4 tokens. */
    gt_net_link *mirror;        /* Of the same mode, and never given the input. */
    gt_world *world;            /* Entity 1 has a local grant of D. */
    gt_effect_library *library; /* Speed and Mana, the effects Haste and Drain, and a Mage. */
    gt_ability dash;
    gt_net_sender *sender;
    gt_net_receiver *receiver;
    uint64_t event_count;
    uint32_t message_count; /* With the one that is being read. */
    uint32_t start_count;   /* Of abilities. */
    bool is_server;         /* The entities up to the hero have effects of their own. */
} fuzz_wire;

/* Reads one message. */
typedef gt_status fuzz_wire_fn(fuzz_wire *wire, gt_bit_reader *reader, gt_error *error);

/* Returns whether every message was read. After a failure it goes on from the next byte. */
bool fuzz_wire_run(const gt_allocator *allocator, gti_span input, fuzz_wire_fn *take);

/* Differs once the world's entities, their counts, their effects or the receiver's acknowledgement
 * do. */
uint64_t fuzz_wire_digest(fuzz_wire *wire);

/* A name from a peer is one line of UTF-8, and not empty. */
void fuzz_wire_check_name(const char *name);

#endif
