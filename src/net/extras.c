#include "net/extras.h"

#include "attribute/served.h"
#include "base/sort.h"
#include "effect/run/events.h"
#include "effect/run/replica.h"

/* Extending a stack can take it past GT_MAX_TIME. */
#define MOST_TIME_LEFT (4 * GT_MAX_TIME)

enum {
    BYTE_GROUP = 7,
    KIND_ATTRIBUTE = 0,
    KIND_MODIFIED_ATTRIBUTE = 1,
    KIND_EFFECT_OFF = 2,
    KIND_EFFECT_ON = 3,
    KIND_BITS = 2
};

/* An extra, decoded. */
typedef struct replicated_record {
    bool is_effect;
    uint32_t hash; /* of the name */
    float base;    /* these two are an attribute's, and the rest an effect's */
    float current;
    uint64_t id;
    gt_time time_left;
    float level;
    uint32_t stacks;
    bool is_on;
} replicated_record;

static float get_finite(gti_in *in) {
    float value = gti_float_of((uint32_t)gti_get_bits(in, 32));
    gti_in_expect(in, gti_is_finite(value), "an attribute or a level is not finite");
    return value;
}

/* A key is twice an id, plus 1 for an effect. */
static uint64_t key_of(uint64_t id, bool is_effect) {
    return id << 1 | is_effect;
}

static uint64_t stir(uint64_t digest, uint64_t value) {
    digest = (digest ^ value) * 0x9E3779B97F4A7C15U;
    return digest ^ digest >> 32;
}

/* Ids are used again after a restore, so it covers what the effect is as well. */
static uint64_t digest_of(const gt_world *world, const gti_running *running) {
    uint64_t digest =
        stir(0, (uint64_t)running->def->named.hash << 32 | gti_float_bits(running->state.level));
    digest = stir(digest, (uint64_t)running->state.stacks << 1 | running->state.is_on);
    if (running->state.expires != GT_TIME_NEVER) {
        digest = stir(digest, world->clock.jumps);
    }
    return stir(digest, (uint64_t)running->state.expires) | 1;
}

bool gti_extras_list(const gt_world *world, gt_entity entity, gti_extra_fn *see, void *user) {
    const gti_values *values = gti_values_of(world, entity);
    bool ok = true;
    for (size_t i = 0; ok && values && i < values->count; i++) {
        const gti_value *value = &values->items[i];
        /* Only a pair that is not finite could make this digest 0. */
        uint64_t both =
            (uint64_t)gti_float_bits(value->base) << 32 | gti_float_bits(value->current);
        ok = value->id >= GTI_SERVED_KEY || see(user, key_of(value->id, false), ~both);
    }
    GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
        ok = ok && see(user, key_of(running->state.id, true), digest_of(world, running));
    }
    return ok;
}

static void put_attribute(gti_out *out, const gt_world *world, gt_entity entity,
                          gt_attribute attribute) {
    const gti_named *named = gti_def(gti_library_of(world), GTI_ATTRIBUTES, attribute.id);
    uint32_t base = gti_float_bits(gt_world_attribute_base(world, entity, attribute));
    uint32_t current = gti_float_bits(gt_world_attribute(world, entity, attribute));
    gti_put_number(out, base == current ? KIND_ATTRIBUTE : KIND_MODIFIED_ATTRIBUTE, BYTE_GROUP);
    gti_put_bits(out, named->hash, 32);
    gti_put_bits(out, base, 32);
    if (base != current) {
        gti_put_bits(out, current, 32);
    }
}

static void put_effect(gti_out *out, const gt_world *world, const gti_running *running) {
    gt_time left = gti_time_until(world->clock.state.now, running->state.expires);
    uint64_t kind = running->state.is_on ? KIND_EFFECT_ON : KIND_EFFECT_OFF;
    gti_put_number(out, (uint64_t)running->state.stacks << KIND_BITS | kind, BYTE_GROUP);
    gti_put_bits(out, running->def->named.hash, 32);
    gti_put_bits(out, gti_float_bits(running->state.level), 32);
    gti_put_number(out, running->state.id, BYTE_GROUP);
    gti_put_number(
        out,
        left == GT_TIME_NEVER ? 0 : (uint64_t)(left < MOST_TIME_LEFT ? left : MOST_TIME_LEFT) + 1,
        BYTE_GROUP);
}

void gti_extra_write(const gt_world *world, gt_entity entity, uint64_t key, gti_extra *extra) {
    gti_out out = {gt_bit_writer_over(extra->bytes, sizeof extra->bytes), false};
    const gti_running *running =
        key & 1 ? gti_running_find(world, (gt_active_effect){key >> 1}) : NULL;
    if (running) {
        put_effect(&out, world, running);
    } else if (!(key & 1)) {
        put_attribute(&out, world, entity, (gt_attribute){(uint32_t)(key >> 1)});
    }
    extra->size = (uint8_t)(out.bits.position / 8);
}

static replicated_record decode(const gti_extra *extra, const char **fault) {
    gti_in in = {gt_bit_reader_over(extra->bytes, extra->size), NULL, 0};
    uint64_t head = gti_get_number(&in, BYTE_GROUP, GT_MAX_STACKS << KIND_BITS | KIND_EFFECT_ON);
    uint64_t kind = head % (1U << KIND_BITS);
    replicated_record said = {.is_effect = kind >= KIND_EFFECT_OFF,
                              .stacks = (uint32_t)(head >> KIND_BITS),
                              .is_on = kind == KIND_EFFECT_ON};
    gti_in_expect(&in, said.is_effect == (said.stacks > 0),
                  "an effect has no stacks, or an attribute has some");
    said.hash = (uint32_t)gti_get_bits(&in, 32);
    if (said.is_effect) {
        said.level = get_finite(&in);
        said.id = gti_get_number(&in, BYTE_GROUP, INT64_MAX);
        gt_time left = (gt_time)gti_get_number(&in, BYTE_GROUP, MOST_TIME_LEFT + 1);
        said.time_left = left > 0 ? left - 1 : GT_TIME_NEVER;
    } else {
        said.base = get_finite(&in);
        said.current = kind == KIND_MODIFIED_ATTRIBUTE ? get_finite(&in) : said.base;
    }
    gti_in_expect(&in, gti_in_left(&in) == 0, "an attribute or an effect has bytes to spare");
    *fault = in.fault;
    return said;
}

static replicated_record record_in(const gti_extra *extra) {
    const char *fault;
    return decode(extra, &fault);
}

void gti_extra_read(const gt_world *world, gti_extra *extra, gti_in *in) {
    const char *fault;
    replicated_record said = decode(extra, &fault);
    gti_in_expect(in, !fault, fault);
    const gti_catalog *catalog =
        &gti_library_of(world)->catalogs[said.is_effect ? GTI_EFFECTS : GTI_ATTRIBUTES];
    extra->id = (uint32_t)gti_map_get(&catalog->by_hash, said.hash);
    extra->size = extra->id != 0 ? extra->size : 0;
    extra->is_new = true;
}

/* One in the list that is about the same thing. A server that went back in time may have given an
 * id to another effect. */
static const gti_extra *find_same(const gti_extra_list *list, const gti_extra *extra) {
    replicated_record said = record_in(extra);
    for (size_t i = 0; list && i < list->count; i++) {
        replicated_record other =
            list->items[i].id == extra->id ? record_in(&list->items[i]) : (replicated_record){0};
        if (list->items[i].id == extra->id && other.is_effect == said.is_effect &&
            other.id == said.id) {
            return &list->items[i];
        }
    }
    return NULL;
}

bool gti_extras_stage(gt_world *world, gt_entity entity, gti_extra_list *extras,
                      const gti_extra_list *old, size_t *staged_count) {
    for (gti_extra *extra = extras->items; extra && extra < extras->items + extras->count;
         extra++) {
        extra->is_new = extra->is_new || !old;
        if (!extra->is_new) {
            continue;
        }
        ++*staged_count;
        const gti_extra *earlier = find_same(old, extra);
        extra->replica = earlier ? earlier->replica : (gt_active_effect){0};
        if (!record_in(extra).is_effect) {
            if (!gti_value_reserve_served(world, entity, extra->id)) {
                return false;
            }
        } else if (!earlier && (extra->staged = gti_replica_make(
                                    world, gti_def(gti_library_of(world), GTI_EFFECTS, extra->id),
                                    entity, *staged_count)) == NULL) {
            return false;
        }
    }
    *staged_count += old ? old->count : 0;
    return gti_cues_reserve(world, 3 * *staged_count);
}

static void commit_extra(gt_world *world, gt_entity entity, gti_extra *extra) {
    replicated_record said = record_in(extra);
    gt_time expires = gti_time_after(world->clock.state.now, said.time_left);
    gti_running *replica = extra->staged ? extra->staged : gti_running_find(world, extra->replica);
    if (!said.is_effect) {
        gti_value_serve(world, entity, extra->id, said.base, said.current);
    } else if (extra->staged) {
        replica->state = (gti_running_state){.expires = expires,
                                             .next_tick = GT_TIME_NEVER,
                                             .level = said.level,
                                             .stacks = said.stacks,
                                             .is_on = said.is_on};
        gti_replica_add(world, replica);
        extra->replica.id = replica->state.id;
    } else if (replica) {
        replica->state.level = said.level;
        gti_replica_update(world, replica, said.stacks, said.is_on, expires);
    }
    extra->staged = NULL;
    extra->is_new = false;
}

static int compare_extras(const void *a, const void *b, const void *context) {
    (void)context;
    replicated_record x = record_in(a);
    replicated_record y = record_in(b);
    uint64_t keys[2] = {x.is_effect ? x.id : (uint64_t)INT64_MAX + ((const gti_extra *)a)->id,
                        y.is_effect ? y.id : (uint64_t)INT64_MAX + ((const gti_extra *)b)->id};
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

void gti_extras_commit(gt_world *world, gt_entity entity, gti_extra_list *extras,
                       const gti_extra_list *old) {
    for (size_t i = 0; old && i < old->count; i++) {
        const gti_extra *was = &old->items[i];
        gti_running *replica = gti_running_find(world, was->replica);
        if (find_same(extras, was)) {
            continue;
        }
        if (replica) {
            gti_replica_remove(world, replica);
        } else if (!record_in(was).is_effect) {
            gti_value_unserve(world, entity, was->id);
        }
    }
    gti_sort(extras->items, extras->count, sizeof *extras->items, compare_extras, NULL);
    for (size_t i = 0; i < extras->count; i++) {
        if (extras->items[i].is_new) {
            commit_extra(world, entity, &extras->items[i]);
        }
    }
    gti_attributes_settle(world);
}

void gti_extras_cancel(gt_world *world, gti_extra_list *extras) {
    for (size_t i = 0; i < extras->count; i++) {
        if (extras->items[i].staged) {
            gti_running_free(world, extras->items[i].staged);
        }
    }
}
