/* Reading a save's section of effects into images, under today's definitions. */
#include "base/sort.h"
#include "effect/run/state/image.h"
#include "effect/run/state/saved_inputs.h"

/* Where one effect's record is among those that were read. */
typedef struct loaded_effect {
    uint64_t id;
    gt_entity target;
    size_t start;
    size_t size;
} loaded_effect;

typedef struct effect_reader {
    gti_loader *loader;
    const gt_world *world;
    gti_bytes records;
    GTI_ARRAY(loaded_effect) effects;
    gti_inputs_reader inputs;
} effect_reader;

/* In this and the next, `record` is NULL for an effect that is left out. */
static void read_slots(effect_reader *r, gti_effect_record *record) {
    for (size_t i = 0; record && i < record->def->slot_count; i++) {
        ((float *)(record + 1))[i] = gti_unset_float();
    }
    for (size_t left = gti_loader_count(r->loader); left > 0 && gti_loader_is_ok(r->loader);
         left--) {
        uint32_t fingerprint = (uint32_t)gti_get_bits(&r->loader->in, 32);
        float value = gti_loader_float(r->loader);
        if (record) {
            gti_put_kept(record->def, (float *)(record + 1), fingerprint, value);
        }
    }
}

static void read_components(effect_reader *r, gti_effect_record *record) {
    uint32_t seen = 0;
    for (size_t left = gti_loader_count(r->loader); left > 0 && gti_loader_is_ok(r->loader);
         left--) {
        uint32_t type = gti_saved_id(r->world, GTI_COMPONENTS, gti_loader_needed_name(r->loader));
        uint32_t keeps_off = (uint32_t)gti_loader_number(r->loader, 1);
        gti_span state = gti_loader_text(r->loader);
        for (size_t i = 0; record && i < record->def->component_count; i++) {
            const gti_component *own = &record->def->components[i];
            if (own->type->hosted.named.id == type) {
                gti_in_expect(&r->loader->in, (seen >> i & 1) == 0, "a component is listed twice");
                seen |= 1U << i;
                record->state.inhibited_by |= keeps_off << i;
                memcpy((char *)(record + 1) + own->state_offset, state.text,
                       gti_min(state.length, own->type->desc.state_size));
            }
        }
    }
}

/* Whether every object form that was not saved can be worked out. */
static bool can_go_on(const gti_effect_record *record, const gti_given *given) {
    bool can = true;
    for (size_t i = 0; can && i < record->def->modifier_count; i++) {
        const gt_magnitude *magnitude = &record->def->modifiers[i].magnitude;
        can = magnitude->kind != GTI_FROM_CALLER &&
              (magnitude->kind != GTI_FROM_ATTRIBUTE || magnitude->from_target ||
               record->state.source.birth != 0 || gti_is_set(((const float *)(record + 1))[i]) ||
               gti_is_set(gti_find_capture(given->captures, given->capture_count,
                                           gti_capture_key(magnitude->fact, GTI_OF_SOURCE))));
        for (size_t at = 0; magnitude->kind == GTI_FROM_CALLER && at < given->value_count; at++) {
            can = can || given->values[at].tag.id == magnitude->id;
        }
    }
    return can;
}

/* What follows an effect's fields, which both versions lay out alike. */
static void read_rest(effect_reader *r, gti_saved_name *name, gt_entity target,
                      gti_running_state state) {
    gti_in_expect(&r->loader->in, state.id <= r->loader->clock.last_id,
                  "an effect is newer than the last");
    gti_given given = gti_load_inputs(&r->inputs);
    const gti_effect_def *def = gti_def_or_null(gti_library_of(r->world), GTI_EFFECTS,
                                                gti_saved_id(r->world, GTI_EFFECTS, name));
    size_t inputs_size = gti_given_size(&given);
    loaded_effect loaded = {state.id, target, r->records.count,
                            def ? sizeof(gti_effect_record) + def->data_size + inputs_size : 0};
    gti_effect_record *record =
        def && def->duration != 0 ? gti_bytes_extend(&r->records, loaded.size) : NULL;
    if (record) {
        memset(record, 0, loaded.size);
        *record = (gti_effect_record){def, (uint32_t)inputs_size, 0, state};
    }
    if (record && inputs_size > 0) {
        gti_given_write(&given, inputs_size, (char *)(record + 1) + def->data_size);
    }
    read_slots(r, record);
    read_components(r, record);
    if (record && can_go_on(record, &given)) {
        gti_loader_check_memory(r->loader, GTI_PUSH(r->records.allocator, &r->effects, loaded));
    } else if (gti_loader_check_memory(r->loader, !r->records.failed) && name) {
        gti_loader_skip(name, def ? GT_SKIP_CHANGED_EFFECT : GT_SKIP_UNKNOWN_EFFECT);
    }
}

/* Version 1 lists all effects by id, each with its target. */
static void read_effects_of_version_1(effect_reader *r) {
    gti_loader *loader = r->loader;
    for (uint64_t last = 0; gti_loader_has_more(loader);) {
        gti_running_state state = {.id = gti_loader_number(loader, loader->clock.last_id)};
        gti_in_expect(&loader->in, state.id > last, "its effects are not in ascending order");
        last = state.id;
        gti_saved_name *name = gti_loader_needed_name(loader);
        gt_entity target = gti_loader_entity(loader, &(gt_entity){0});
        state.source = gti_loader_reference(loader);
        state.level = gti_loader_float(loader);
        uint32_t stacks = (uint32_t)gti_loader_number(loader, (uint64_t)GT_MAX_STACKS * 2 + 1);
        gti_in_expect(&loader->in, stacks >= 2, "an effect has no stacks");
        state.stacks = stacks / 2;
        state.is_on = stacks % 2;
        state.expires = gti_loader_time(loader, loader->clock.now);
        state.next_tick = gti_loader_time(loader, loader->clock.now);
        read_rest(r, name, target, state);
    }
}

static void read_effects_of_version_2(effect_reader *r) {
    gti_loader *loader = r->loader;
    for (gt_entity next = 0; gti_loader_has_more(loader);) {
        gt_entity target = gti_loader_entity(loader, &next);
        for (size_t left = gti_loader_count(loader); left > 0 && gti_loader_is_ok(loader); left--) {
            gti_saved_name *name = gti_loader_needed_name(loader);
            gti_running_state state = {0};
            gti_loader_fields(loader, gti_running_fields(), &state,
                              gti_loader_own_time(loader, target));
            read_rest(r, name, target, state);
        }
    }
}

static int compare_loaded_ids(const void *a, const void *b, const void *context) {
    (void)context;
    uint64_t x = ((const loaded_effect *)a)->id;
    uint64_t y = ((const loaded_effect *)b)->id;
    return (x > y) - (x < y);
}

static int compare_loaded_places(const void *a, const void *b, const void *context) {
    gt_entity x = ((const loaded_effect *)a)->target;
    gt_entity y = ((const loaded_effect *)b)->target;
    return x != y ? (x > y) - (x < y) : compare_loaded_ids(a, b, context);
}

static void stage_grants(gti_bytes *scratch, gti_tag_ids tags) {
    for (size_t i = 0; i < tags.count; i++) {
        gti_bytes_add(scratch, &(gti_held_tag){tags.items[i], {.count = 1}, 0},
                      sizeof(gti_held_tag));
    }
}

/* The tags that they grant are not saved, and go after their target's others. */
static void stage_target(effect_reader *r, const loaded_effect *first, const loaded_effect *end) {
    gti_bytes *scratch = &r->loader->staged->scratch;
    gti_in_expect(&r->loader->in, (size_t)(end - first) <= GT_MAX_EFFECTS,
                  "an entity has too many effects");
    for (const loaded_effect *at = first; at < end; at++) {
        gti_bytes_add(scratch, r->records.items + at->start, at->size);
    }
    gti_loader_put_image(r->loader, first->target, GTI_EFFECT_SUBSYSTEM);
    for (const loaded_effect *at = first; at < end; at++) {
        const gti_effect_record *record = (const void *)(r->records.items + at->start);
        if (record->state.is_on) {
            stage_grants(scratch, gti_explicit_ids(record->def->target_tags));
            stage_grants(scratch, gti_grants_in(gti_inputs_in_record(record)));
        }
    }
    gti_loader_put_image(r->loader, first->target, GTI_TAG_SUBSYSTEM);
}

void gti_effects_stage_load(gti_loader *loader, gt_world *world, gt_snapshot *staged) {
    (void)staged;
    effect_reader r = {
        .loader = loader, .world = world, .records.allocator = gti_world_allocator(world)};
    gti_inputs_reader_open(&r.inputs, loader, world);
    if (loader->version == 1) {
        read_effects_of_version_1(&r);
    } else {
        read_effects_of_version_2(&r);
    }
    loaded_effect *effects = r.effects.items;
    gti_sort(effects, r.effects.count, sizeof *effects, compare_loaded_ids, NULL);
    for (size_t i = 1; i < r.effects.count; i++) {
        gti_in_expect(&loader->in, effects[i - 1].id != effects[i].id,
                      "two effects have one handle");
    }
    gti_sort(effects, r.effects.count, sizeof *effects, compare_loaded_places, NULL);
    for (size_t first = 0, end = 0; first < r.effects.count && gti_loader_is_ok(loader);
         first = end) {
        while (end < r.effects.count && effects[end].target == effects[first].target) {
            end++;
        }
        stage_target(&r, effects + first, effects + end);
    }
    gti_inputs_reader_close(&r.inputs);
    gti_bytes_free(&r.records);
    GTI_ARRAY_FREE(gti_world_allocator(world), &r.effects);
}
