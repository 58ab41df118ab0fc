/* Writing a save's section of effects. docs/formats.md has the layout. */
#include "effect/image.h"

#include "base/sort.h"
#include "net/save.h"

static void save_float(gti_saver *saver, float value) {
    gti_put_bits(&saver->out, gti_float_bits(value), 32);
}

static void save_time(gti_saver *saver, gt_time time, gt_time now) {
    gti_saver_number(saver, time == GT_TIME_NEVER ? 0 : (uint64_t)(time - now) + 1);
}

static int compare_name_hashes(const void *a, const void *b, const void *context) {
    (void)context;
    uint32_t left = (*(gti_named *const *)a)->hash;
    uint32_t right = (*(gti_named *const *)b)->hash;
    return (left > right) - (left < right);
}

static void save_actors(gti_saver *saver, const gti_sparse *actors, const gti_named_list *columns) {
    size_t count = 0;
    for (gt_entity at = 0; (at = gti_sparse_next(actors, at)) < GT_MAX_ENTITIES; at++) {
        count++;
    }
    gti_saver_number(saver, count);
    for (gt_entity next = 0; count > 0; count--) {
        const gti_actor *actor = gti_sparse_get(actors, gti_sparse_next(actors, next));
        gti_saver_number(saver, actor->entity - next);
        for (size_t i = 0; i < columns->count; i++) {
            const gti_attribute_value *value = &actor->values.items[columns->items[i]->id - 1];
            save_float(saver, value->base);
            save_float(saver, value->current);
        }
        next = actor->entity + 1;
    }
}

/* They are sorted, so that the bytes do not depend on the order of definition. */
static void save_attributes(gti_saver *saver, const gti_effects *effects) {
    const gt_allocator *allocator = &saver->registry->allocator;
    const gti_named_list *all = &effects->library->catalogs[GTI_ATTRIBUTES].items;
    gti_named_list columns = {0};
    if (!GTI_RESERVE(allocator, &columns, all->count)) {
        saver->status = saver->status != GT_OK ? saver->status : gti_fail_memory(saver->error);
        return;
    }
    for (; columns.count < all->count; columns.count++) {
        columns.items[columns.count] = all->items[columns.count];
    }
    gti_sort((void *)columns.items, columns.count, GTI_ITEM_SIZE(&columns), compare_name_hashes,
             NULL);
    gti_saver_number(saver, columns.count);
    for (size_t i = 0; i < columns.count; i++) {
        gti_saver_name(saver, gti_span_of(columns.items[i]->name));
    }
    save_actors(saver, &effects->state.actors, &columns);
    GTI_ARRAY_FREE(allocator, &columns);
}

static bool is_captured(const gti_instance *instance, size_t modifier) {
    const gt_magnitude *magnitude = &instance->def->modifiers[modifier].magnitude;
    return gti_keeps_capture(magnitude, magnitude->fingerprint);
}

static void save_captures(gti_saver *saver, const gti_instance *instance) {
    size_t count = 0;
    for (size_t i = 0; i < instance->def->modifier_count; i++) {
        count += is_captured(instance, i);
    }
    gti_saver_number(saver, count);
    for (size_t i = 0; i < instance->def->modifier_count; i++) {
        if (is_captured(instance, i)) {
            gti_put_bits(&saver->out, instance->def->modifiers[i].magnitude.fingerprint, 32);
            save_float(saver, instance->magnitudes[i]);
        }
    }
}

static void save_components(gti_saver *saver, const gti_instance *instance) {
    size_t count = 0;
    for (size_t i = 0; i < instance->def->component_count; i++) {
        count += gti_component_has_share(instance, i);
    }
    gti_saver_number(saver, count);
    for (size_t i = 0; i < instance->def->component_count; i++) {
        const gti_component *own = &instance->def->components[i];
        if (gti_component_has_share(instance, i)) {
            gti_saver_name(saver, gti_span_of(own->type->named.name));
            gti_saver_number(saver, instance->off >> i & 1);
            gti_put_text(&saver->out, (gti_span){instance->state + own->state_offset,
                                                 own->type->desc.state_size});
        }
    }
}

static void save_instance(gti_saver *saver, const gti_instance *instance, gt_time now) {
    gti_saver_name(saver, gti_span_of(instance->def->named.name));
    gti_saver_number(saver, instance->target);
    gti_saver_number(saver, instance->source == GT_ENTITY_NONE ? 0 : instance->source + 1);
    save_float(saver, instance->level);
    gti_saver_number(saver, instance->stacks * 2U + instance->is_on);
    save_time(saver, instance->expires, now);
    save_time(saver, instance->next_tick, now);
    gti_saver_number(saver, instance->value_count);
    for (size_t i = 0; i < instance->value_count; i++) {
        gti_saver_tag(saver, instance->values[i].tag);
        save_float(saver, instance->values[i].value);
    }
    save_captures(saver, instance);
    save_components(saver, instance);
}

void gti_effects_save(gti_saver *saver, const gt_world *world) {
    const gti_effect_state *state = &gti_effects_of(world)->state;
    gti_saver_number(saver, (uint64_t)state->now);
    gti_put_bits(&saver->out, state->random, 64);
    gti_saver_number(saver, state->last_id);
    save_attributes(saver, gti_effects_of(world));
    for (const gti_instance *at = state->instances.first; at; at = at->links[GTI_IN_WORLD].next) {
        gti_saver_number(saver, at->id);
        save_instance(saver, at, state->now);
    }
}
