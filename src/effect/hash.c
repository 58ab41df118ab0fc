/* The state hash. Peers compare it, so it uses only names and whole-number arithmetic. What has no
 * order that every process shares is hashed piece by piece, and summed. */
#include "effect/image.h"

#include <gametags/snapshot.h>

static uint64_t fold_in(uint64_t hash, uint64_t value) {
    uint64_t bits = (hash ^ value) + 0x9E3779B97F4A7C15U + (hash << 6);
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static uint64_t fold_in_pair(uint64_t hash, uint32_t high, uint32_t low) {
    return fold_in(hash, (uint64_t)high << 32 | low);
}

static uint64_t fold_in_bytes(uint64_t hash, gti_span bytes, bool ignores_case) {
    for (size_t start = 0; start < bytes.length; start += 8) {
        uint64_t word = 0;
        for (size_t i = start; i < gti_min(start + 8, bytes.length); i++) {
            word = word << 8 | (ignores_case ? gti_fold(bytes.text[i]) : (uint8_t)bytes.text[i]);
        }
        hash = fold_in(hash, word);
    }
    return fold_in(hash, bytes.length);
}

static uint64_t fold_in_tag(uint64_t hash, const gt_world *world, uint16_t id) {
    return fold_in_bytes(hash, gti_node_at(world->registry, id)->name, true);
}

static uint64_t hash_holdings(const gt_world *world, const gti_record *record) {
    uint64_t sum = 0;
    for (size_t i = 0; i < gti_container_explicit(&record->tags); i++) {
        uint64_t share = record->holdings[i].granted * 2U + record->holdings[i].added;
        sum += share > 0
                   ? fold_in_tag(fold_in(0, share), world, gti_container_ids(&record->tags)[i])
                   : 0;
    }
    return sum;
}

static uint64_t hash_attributes(const gt_effect_library *library, const gti_actor *actor) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < gti_catalog_count(library, GTI_ATTRIBUTES); i++) {
        const gti_named *named = gti_def(library, GTI_ATTRIBUTES, i + 1);
        float untouched = library->attributes.defaults[i];
        sum += fold_in_pair(fold_in(0, named->hash),
                            gti_float_bits(actor ? actor->values.items[i].base : untouched),
                            gti_float_bits(actor ? actor->values.items[i].current : untouched));
    }
    return sum;
}

static uint64_t hash_components(const gti_instance *instance) {
    uint64_t sum = 0;
    for (size_t i = 0; i < instance->def->component_count; i++) {
        const gti_component *own = &instance->def->components[i];
        if (gti_component_has_share(instance, i)) {
            sum += fold_in_bytes(
                fold_in_pair(0, own->type->named.hash, instance->off >> i & 1),
                (gti_span){instance->state + own->state_offset, own->type->desc.state_size}, false);
        }
    }
    return sum;
}

static uint64_t fold_in_instance(uint64_t hash, const gti_instance *instance) {
    hash = fold_in(hash, instance->id);
    hash = fold_in_pair(hash, instance->def->named.hash, gti_float_bits(instance->level));
    hash = fold_in_pair(hash, instance->target, instance->source);
    hash = fold_in_pair(hash, instance->stacks, instance->is_on);
    hash = fold_in(fold_in(hash, (uint64_t)instance->expires), (uint64_t)instance->next_tick);
    for (size_t i = 0; i < instance->def->modifier_count; i++) {
        hash = fold_in(hash, gti_float_bits(instance->magnitudes[i]));
    }
    for (size_t i = 0; i < instance->value_count; i++) {
        hash = fold_in_tag(fold_in(hash, gti_float_bits(instance->values[i].value)),
                           instance->world, (uint16_t)instance->values[i].tag.id);
    }
    return fold_in(hash, hash_components(instance));
}

uint64_t gt_world_hash(const gt_world *world) {
    const gti_effects *effects = gti_effects_of(world);
    uint64_t hash = 0;
    for (gt_entity entity = 0;
         (entity = gti_sparse_next(&world->records, entity)) < GT_MAX_ENTITIES; entity++) {
        hash = fold_in(fold_in(hash, entity), hash_holdings(world, gti_record_of(world, entity)));
        if (effects) {
            hash = fold_in(hash, hash_attributes(effects->library, gti_actor_of(world, entity)));
        }
    }
    if (!effects) {
        return hash;
    }
    const gti_effect_state *state = &effects->state;
    hash = fold_in(fold_in(fold_in(hash, (uint64_t)state->now), state->last_id), state->random);
    for (const gti_instance *at = state->instances.first; at; at = at->links[GTI_IN_WORLD].next) {
        hash = fold_in_instance(hash, at);
    }
    return hash;
}
