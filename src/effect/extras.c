/* Attributes and effects as the extras of a delta. docs/formats.md has the layout. */
#include "effect/mirror.h"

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
static uint64_t digest_of(const gti_instance *instance) {
    uint64_t digest =
        stir(0, (uint64_t)instance->def->named.hash << 32 | gti_float_bits(instance->level));
    digest = stir(digest, (uint64_t)instance->stacks << 1 | instance->is_on);
    if (instance->expires != GT_TIME_NEVER) {
        digest = stir(digest, gti_effects_of(instance->world)->clock_jumps);
    }
    return stir(digest, (uint64_t)instance->expires) | 1;
}

static bool list_extras(const gt_world *world, gt_entity entity, gti_extra_fn *see, void *user) {
    const gti_actor *actor = gti_actor_of(world, entity);
    const gti_mirror *mirror = gti_mirror_of(world, entity);
    size_t count = actor ? actor->values.count : mirror ? mirror->values.count : 0;
    bool ok = true;
    for (gt_attribute at = {1}; ok && at.id <= count; at.id++) {
        /* Only a pair that is not finite could make this digest 0. */
        uint64_t both = (uint64_t)gti_float_bits(gt_world_attribute_base(world, entity, at)) << 32 |
                        gti_float_bits(gt_world_attribute(world, entity, at));
        ok = !(actor || gti_mirror_value(mirror, at.id)) || see(user, key_of(at.id, false), ~both);
    }
    for (const gti_instance *at = gti_shown_first(world, entity); ok && at;
         at = gti_shown_next(at)) {
        ok = see(user, key_of(at->id, true), digest_of(at));
    }
    return ok;
}

static void put_attribute(gti_out *out, const gt_world *world, gt_entity entity,
                          gt_attribute attribute) {
    const gti_named *named = gti_def(gti_effects_of(world)->library, GTI_ATTRIBUTES, attribute.id);
    uint32_t base = gti_float_bits(gt_world_attribute_base(world, entity, attribute));
    uint32_t current = gti_float_bits(gt_world_attribute(world, entity, attribute));
    gti_put_number(out, base == current ? KIND_ATTRIBUTE : KIND_MODIFIED_ATTRIBUTE, BYTE_GROUP);
    gti_put_bits(out, named->hash, 32);
    gti_put_bits(out, base, 32);
    if (base != current) {
        gti_put_bits(out, current, 32);
    }
}

static void put_effect(gti_out *out, const gti_instance *instance) {
    gt_time left = gti_time_until(instance->world, instance->expires);
    uint64_t kind = instance->is_on ? KIND_EFFECT_ON : KIND_EFFECT_OFF;
    gti_put_number(out, (uint64_t)instance->stacks << KIND_BITS | kind, BYTE_GROUP);
    gti_put_bits(out, instance->def->named.hash, 32);
    gti_put_bits(out, gti_float_bits(instance->level), 32);
    gti_put_number(out, instance->id, BYTE_GROUP);
    gti_put_number(
        out,
        left == GT_TIME_NEVER ? 0 : (uint64_t)(left < MOST_TIME_LEFT ? left : MOST_TIME_LEFT) + 1,
        BYTE_GROUP);
}

static void write_extra(const gt_world *world, gt_entity entity, uint64_t key, gti_extra *extra) {
    gti_out out = {gt_bit_writer_over(extra->bytes, sizeof extra->bytes), false};
    const gti_instance *instance =
        key & 1 ? gti_shown_find(world, (gt_active_effect){key >> 1}) : NULL;
    if (instance) {
        put_effect(&out, instance);
    } else if (!(key & 1)) {
        put_attribute(&out, world, entity, (gt_attribute){(uint32_t)(key >> 1)});
    }
    extra->size = (uint8_t)(out.bits.position / 8);
}

static gti_tidings decode(const gti_extra *extra, const char **fault) {
    gti_in in = {gt_bit_reader_over(extra->bytes, extra->size), NULL, 0};
    uint64_t head = gti_get_number(&in, BYTE_GROUP, GT_MAX_STACKS << KIND_BITS | KIND_EFFECT_ON);
    uint64_t kind = head % (1U << KIND_BITS);
    gti_tidings said = {.is_effect = kind >= KIND_EFFECT_OFF,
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

gti_tidings gti_tidings_of(const gti_extra *extra) {
    const char *fault;
    return decode(extra, &fault);
}

/* Catalogs only grow and their hashes are distinct, so the count tells what is missing. */
static bool index_by_hash(gt_world *world, gti_map *ids, gti_catalog_kind kind) {
    const gt_effect_library *library = gti_effects_of(world)->library;
    for (size_t id = ids->count + 1; id <= gti_catalog_count(library, kind); id++) {
        const gti_named *named = gti_def(library, kind, (uint32_t)id);
        if (!gti_map_put(&world->pooled, ids, named->hash, id)) {
            return false;
        }
    }
    return true;
}

static bool read_extra(gt_world *world, gti_extra *extra, gti_in *in) {
    const char *fault;
    gti_tidings said = decode(extra, &fault);
    gti_mirrors *mirrors = &gti_effects_of(world)->mirrors;
    gti_map *ids = said.is_effect ? &mirrors->effect_ids : &mirrors->attribute_ids;
    if (gti_in_expect(in, !fault, fault) &&
        !index_by_hash(world, ids, said.is_effect ? GTI_EFFECTS : GTI_ATTRIBUTES)) {
        return false;
    }
    extra->arrival = gt_world_time(world);
    extra->meaning = (uint32_t)gti_map_get(ids, said.hash);
    extra->size = extra->meaning != 0 ? extra->size : 0;
    return true;
}

const gti_extras_module gti_effect_extras = {.list = list_extras,
                                             .write = write_extra,
                                             .read = read_extra,
                                             .stage = gti_mirrors_stage,
                                             .reserve = gti_mirrors_reserve,
                                             .settle = gti_mirrors_settle};
