/* Reading a save's section of effects into an image, and fitting that to today's definitions. */
#include "effect/image.h"

#include "net/save.h"

/* Far from wrapping round, however long the world then runs. */
#define LAST_LOADED_ID (UINT64_C(1) << 62)

/* The latest that gti_time_after gives. */
#define LAST_LOADED_TIME (3 * GT_MAX_TIME)

/* A magnitude that has yet to be worked out. It is not a number, so no save can give it. */
#define UNKNOWN_MAGNITUDE_BITS 0x7FC00000U

typedef struct effect_reader {
    gti_loader *loader;
    gti_in *in;
    const gt_allocator *allocator;
    const gt_effect_library *library;
    gti_image image;
    GTI_ARRAY(uint32_t) columns; /* the id of each saved attribute, or 0 */
    uint64_t last_id;            /* of the instances so far */
    bool lacks_memory;
} effect_reader;

static bool reads_on(const effect_reader *r) {
    return !r->in->fault && !r->lacks_memory;
}

static float read_float(effect_reader *r) {
    float value = gti_float_of((uint32_t)gti_get_bits(r->in, 32));
    return gti_in_expect(r->in, gti_is_finite(value), "a value is not a finite number") ? value : 0;
}

static gt_time read_saved_time(effect_reader *r) {
    uint64_t saved = gti_loader_number(r->loader, (uint64_t)(LAST_LOADED_TIME - r->image.now) + 1);
    return saved == 0 ? GT_TIME_NEVER : r->image.now + (gt_time)(saved - 1);
}

/* NULL after a fault. */
static gti_saved_name *read_name(effect_reader *r) {
    gti_saved_name *name = gti_loader_name(r->loader);
    return gti_in_expect(r->in, name != NULL, "a name is missing") ? name : NULL;
}

static uint32_t defined_id(const effect_reader *r, gti_catalog_kind kind,
                           const gti_saved_name *name) {
    return name ? gti_intern_value(&r->library->catalogs[kind].names, name->text) : 0;
}

static void read_columns(effect_reader *r) {
    for (size_t left = gti_loader_count(r->loader); left > 0 && reads_on(r); left--) {
        gti_saved_name *name = read_name(r);
        uint32_t id = defined_id(r, GTI_ATTRIBUTES, name);
        if (name && id == 0) {
            gti_loader_skip(name, GT_SKIP_UNKNOWN_ATTRIBUTE);
        }
        for (size_t i = 0; id != 0 && i < r->columns.count; i++) {
            gti_in_expect(r->in, r->columns.items[i] != id, "an attribute is listed twice");
        }
        r->lacks_memory = !GTI_PUSH(r->allocator, &r->columns, id);
    }
}

static void read_actor(effect_reader *r, gt_entity entity) {
    gti_image *image = &r->image;
    size_t first = image->attributes.count;
    r->lacks_memory = !GTI_PUSH(r->allocator, &image->actors, entity) ||
                      !GTI_RESERVE(r->allocator, &image->attributes, image->attribute_count);
    for (size_t i = 0; !r->lacks_memory && i < image->attribute_count; i++) {
        float untouched = r->library->attributes.defaults[i];
        image->attributes.items[image->attributes.count++] =
            (gti_image_value){untouched, untouched};
    }
    for (size_t i = 0; i < r->columns.count && reads_on(r); i++) {
        float base = read_float(r);
        float current = read_float(r);
        if (r->columns.items[i] != 0) {
            image->attributes.items[first + r->columns.items[i] - 1] =
                (gti_image_value){base, current};
        }
    }
}

static void read_actors(effect_reader *r, const gti_plan *wanted) {
    size_t living = 0;
    gt_entity next = 0;
    for (size_t left = gti_loader_count(r->loader); left > 0 && reads_on(r); left--) {
        gt_entity entity = next + (gt_entity)gti_loader_number(r->loader, GT_MAX_ENTITIES);
        while (living < wanted->edits.count && wanted->edits.items[living].entity < entity) {
            living++;
        }
        bool lives = living < wanted->edits.count && wanted->edits.items[living].entity == entity;
        if (gti_in_expect(r->in, lives, "an entity has attributes, but does not live")) {
            read_actor(r, entity);
        }
        next = entity + 1;
    }
}

static bool is_listed_actor(const gti_image *image, gt_entity entity) {
    size_t low = 0;
    for (size_t high = image->actors.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (image->actors.items[middle] < entity) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < image->actors.count && image->actors.items[low] == entity;
}

static gti_image_instance read_fixed_fields(effect_reader *r) {
    gti_image_instance instance = {0};
    instance.target = (gt_entity)gti_loader_number(r->loader, GT_MAX_ENTITIES);
    gti_in_expect(r->in, is_listed_actor(&r->image, instance.target),
                  "an effect's target is unknown");
    gt_entity source = (gt_entity)gti_loader_number(r->loader, GT_MAX_ENTITIES);
    gti_in_expect(r->in, source == 0 || is_listed_actor(&r->image, source - 1),
                  "an effect's source is unknown");
    instance.source = source == 0 ? GT_ENTITY_NONE : source - 1;
    instance.level = read_float(r);
    uint32_t stacks = (uint32_t)gti_loader_number(r->loader, (uint64_t)GT_MAX_STACKS * 2 + 1);
    gti_in_expect(r->in, stacks >= 2, "an effect has no stacks");
    instance.stacks = stacks / 2;
    instance.is_on = stacks % 2 == 1;
    instance.expires = read_saved_time(r);
    instance.next_tick = read_saved_time(r);
    return instance;
}

/* These tags are keys that no entity holds, so the load's roots do not concern them. Returns how
 * many it kept. */
static uint8_t read_caller_values(effect_reader *r) {
    uint8_t count = 0;
    for (uint64_t left = gti_loader_number(r->loader, GTI_MAX_CALLER_VALUES);
         left > 0 && reads_on(r); left--) {
        gti_saved_name *name = read_name(r);
        gt_caller_value value = {.value = read_float(r)};
        if (!name) {
            break;
        }
        value.tag = gt_tag_find_n(r->loader->registry, name->text.text, name->text.length);
        if (value.tag.id == 0) {
            gti_loader_skip(name, GT_SKIP_UNKNOWN_TAG);
        } else if (GTI_PUSH(r->allocator, &r->image.values, value)) {
            count++;
        } else {
            r->lacks_memory = true;
        }
    }
    return count;
}

/* Whether the instance, whose values are the image's last, can run under this definition. */
static bool can_go_on(const gti_image *image, const gti_effect_def *def, size_t value_count) {
    bool can = def->duration != 0;
    for (size_t i = 0; can && i < def->modifier_count; i++) {
        const gt_magnitude *magnitude = &def->modifiers[i].magnitude;
        can = magnitude->kind != GTI_FROM_CALLER;
        for (size_t at = image->values.count - value_count; at < image->values.count; at++) {
            can = can || image->values.items[at].tag.id == magnitude->id;
        }
    }
    return can;
}

/* In this and the next, `def` is NULL for an effect that is left out. */
static void read_captures(effect_reader *r, const gti_effect_def *def) {
    size_t first = r->image.magnitudes.count;
    size_t count = def ? def->modifier_count : 0;
    for (size_t i = 0; i < count && reads_on(r); i++) {
        r->lacks_memory =
            !GTI_PUSH(r->allocator, &r->image.magnitudes, gti_float_of(UNKNOWN_MAGNITUDE_BITS));
    }
    for (size_t left = gti_loader_count(r->loader); left > 0 && reads_on(r); left--) {
        uint32_t fingerprint = (uint32_t)gti_get_bits(r->in, 32);
        float value = read_float(r);
        for (size_t i = 0; i < count; i++) {
            float *magnitude = &r->image.magnitudes.items[first + i];
            if (!gti_is_finite(*magnitude) &&
                gti_keeps_capture(&def->modifiers[i].magnitude, fingerprint)) {
                *magnitude = value;
                break;
            }
        }
    }
}

/* Returns the bits of those that say off. */
static uint32_t read_components(effect_reader *r, const gti_effect_def *def) {
    size_t first = r->image.states.count;
    if (def && def->state_size > 0 && reads_on(r)) {
        r->lacks_memory = !GTI_RESERVE(r->allocator, &r->image.states, def->state_size);
        if (!r->lacks_memory) {
            memset(r->image.states.items + first, 0, def->state_size);
            r->image.states.count += def->state_size;
        }
    }
    uint32_t off = 0;
    uint32_t seen = 0;
    for (size_t left = gti_loader_count(r->loader); left > 0 && reads_on(r); left--) {
        uint32_t type = defined_id(r, GTI_COMPONENTS, read_name(r));
        uint32_t says_off = (uint32_t)gti_loader_number(r->loader, 1);
        gti_span state = gti_loader_text(r->loader);
        for (size_t i = 0; def && i < def->component_count; i++) {
            const gti_component *own = &def->components[i];
            if (own->type->named.id != type) {
                continue;
            }
            gti_in_expect(r->in, (seen >> i & 1) == 0, "a component is listed twice");
            seen |= 1U << i;
            off |= says_off << i;
            size_t size = gti_min(state.length, own->type->desc.state_size);
            if (size > 0) {
                memcpy(r->image.states.items + first + own->state_offset, state.text, size);
            }
        }
    }
    return off;
}

static void read_instance(effect_reader *r) {
    uint64_t id = gti_loader_number(r->loader, r->image.last_id);
    gti_in_expect(r->in, id > r->last_id, "its effects are not in ascending order");
    r->last_id = id;
    gti_saved_name *name = read_name(r);
    gti_image_instance instance = read_fixed_fields(r);
    instance.id = id;
    instance.value_count = read_caller_values(r);
    instance.def = gti_def_or_null(r->library, GTI_EFFECTS, defined_id(r, GTI_EFFECTS, name));
    if (name && (!instance.def || !can_go_on(&r->image, instance.def, instance.value_count))) {
        gti_loader_skip(name, instance.def ? GT_SKIP_CHANGED_EFFECT : GT_SKIP_UNKNOWN_EFFECT);
        r->image.values.count -= instance.value_count;
        instance.def = NULL;
    }
    read_captures(r, instance.def);
    instance.off = read_components(r, instance.def);
    if (instance.def && reads_on(r)) {
        r->lacks_memory = !GTI_PUSH(r->allocator, &r->image.instances, instance);
    }
}

static void read_effects(effect_reader *r, const gti_plan *wanted) {
    r->image.now = (gt_time)gti_loader_number(r->loader, GT_MAX_TIME);
    r->image.random = gti_get_bits(r->in, 64);
    r->image.last_id = gti_loader_number(r->loader, LAST_LOADED_ID);
    r->image.attribute_count = gti_catalog_count(r->library, GTI_ATTRIBUTES);
    read_columns(r);
    read_actors(r, wanted);
    while (reads_on(r) && gti_loader_has_more(r->loader)) {
        read_instance(r);
    }
    gti_loader_next_section(r->loader, GTI_SECTION_EFFECTS);
}

static void fit_loaded(gti_instance *instance) {
    gt_world *world = instance->world;
    gti_effect_state *state = &gti_effects_of(world)->state;
    gti_instance_fit_times(instance, state->now);
    gti_schedule(state, instance);
    for (size_t i = 0; i < instance->def->modifier_count; i++) {
        if (!gti_is_finite(instance->magnitudes[i]) &&
            gti_magnitude_of(instance, &instance->def->modifiers[i].magnitude,
                             &instance->magnitudes[i], &world->error) != GT_OK) {
            gti_world_defer_error(world);
        }
    }
}

static void remove_if_unfit(gti_instance *instance) {
    for (size_t i = 0; i < instance->def->modifier_count; i++) {
        if (!gti_is_finite(instance->magnitudes[i])) {
            gti_instance_remove(instance, false, "a magnitude could not be worked out");
        }
    }
}

static void recheck_loaded(gti_instance *instance) {
    gti_run_hooks(instance, NULL, GTI_HOOK_WATCHED);
    gti_instance_update(instance);
}

/* Under the definitions that the save was made with, this ends in the state that was saved. What
 * hooks add meanwhile is not visited. */
static void take_up_definitions(gt_world *world, const gti_image *image) {
    gti_visit_instances(world, image->last_id, fit_loaded);
    gti_visit_instances(world, image->last_id, remove_if_unfit);
    for (size_t i = 0; i < image->actors.count; i++) {
        gti_actor *actor = gti_actor_of(world, image->actors.items[i]);
        for (uint32_t id = 1; actor && id <= actor->values.count; id++) {
            gti_attribute_touch(world, actor, id);
        }
    }
    gti_attributes_settle(world);
    gti_visit_instances(world, image->last_id, recheck_loaded);
}

gt_status gti_effects_load(gti_loader *loader, gt_world *world, const gti_plan *wanted) {
    effect_reader r = {.loader = loader,
                       .in = &loader->in,
                       .allocator = &world->registry->allocator,
                       .library = gti_effects_of(world)->library,
                       .image = gti_image_bare(world)};
    if (loader->section == GTI_SECTION_EFFECTS) {
        read_effects(&r, wanted);
    }
    gt_status status =
        r.lacks_memory ? gti_fail_memory(&world->error) : gti_loader_check(loader, &world->error);
    if (status == GT_OK) {
        gti_plan plan = {0};
        bool was_replaying = world->is_replaying;
        world->is_replaying = false;
        status = gti_image_restore(world, &r.image, wanted, &plan);
        world->is_replaying = was_replaying && status != GT_OK;
        gti_plan_free(world, &plan);
    }
    if (status == GT_OK) {
        take_up_definitions(world, &r.image);
    }
    gti_image_free(r.allocator, &r.image);
    GTI_ARRAY_FREE(r.allocator, &r.columns);
    return status;
}
