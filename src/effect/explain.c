/* Answers for a debugger. */
#include "effect/mirror.h"

static void add_instance_name(gti_text *text, const gti_instance *instance) {
    gti_text_add(text, instance->def->named.name);
    if (instance->is_replica) {
        gti_text_add(text, " (the server's)");
    } else {
        gti_text_printf(text, " #%llu", (unsigned long long)instance->id);
    }
    if (instance->stacks > 1) {
        gti_text_printf(text, " x%u", (unsigned)instance->stacks);
    }
    if (instance->source != instance->target && instance->source != GT_ENTITY_NONE) {
        gti_text_printf(text, " from entity %u", (unsigned)instance->source);
    }
}

void gti_text_add_why_off(gti_text *text, const gti_instance *instance) {
    const char *separator = "";
    for (size_t i = 0; i < instance->def->component_count; i++) {
        if (instance->off >> i & 1) {
            gti_call call;
            const gt_component_desc *hooks = gti_call_open(&call, instance, i);
            if (hooks->explain_off) {
                hooks->explain_off(&call.hook);
            }
            gti_text_printf(text, "%s%s: %s", separator, hooks->name,
                            call.reason[0] ? call.reason : "it says off");
            separator = "; ";
        }
    }
    if (instance->off == 0) {
        gti_text_add(text,
                     instance->is_replica ? "the server's word" : "its tags could not be granted");
    }
}

size_t gt_world_explain_effect(const gt_world *world, gt_active_effect active, char *out,
                               size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    const gti_instance *instance = gti_shown_find(world, active);
    if (!instance) {
        gti_text_add(&text, "there is no such active effect\n");
        return gti_text_finish(&text);
    }
    add_instance_name(&text, instance);
    gti_text_add(&text, instance->is_on ? " is on" : " is off, because of ");
    if (!instance->is_on) {
        gti_text_add_why_off(&text, instance);
    }
    gti_text_add_char(&text, '\n');
    return gti_text_finish(&text);
}

static void add_holding(gti_text *text, const gt_world *world, gt_entity entity, gt_tag tag) {
    const gti_holding *holding = gti_record_holding(gti_record_of(world, entity), tag);
    const gti_actor *actor = gti_actor_of(world, entity);
    const char *name = gt_tag_name(world->registry, tag);
    int rest = holding->count - holding->added - holding->granted;
    if (holding->added) {
        gti_text_printf(text, "  1 %s, added\n", name);
    }
    if (holding->granted > 0) {
        gti_text_printf(text, "  %u %s, granted by the host\n", holding->granted, name);
    }
    for (const gti_instance *at = actor ? actor->effects.first : NULL; at;
         at = at->links[GTI_ON_TARGET].next) {
        if (at->granted && gt_container_has_exact(at->granted, tag)) {
            gti_text_printf(text, "  1 %s, granted by ", name);
            add_instance_name(text, at);
            gti_text_add_char(text, '\n');
            rest--;
        }
    }
    if (rest > 0) {
        gti_text_printf(text, "  %d %s, from the server\n", rest, name);
    }
}

size_t gt_world_explain_tag(const gt_world *world, gt_entity entity, gt_tag tag, char *out,
                            size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    const gt_container *tags = gt_world_tags(world, entity);
    gti_text_printf(&text, "%s counts %u\n", gt_tag_name(world->registry, tag),
                    (unsigned)gt_world_count(world, entity, tag));
    for (size_t i = 0; i < gt_container_count(tags); i++) {
        if (gt_tag_matches(world->registry, gt_container_at(tags, i), tag)) {
            add_holding(&text, world, entity, gt_container_at(tags, i));
        }
    }
    return gti_text_finish(&text);
}

static void add_modifiers(gti_text *text, const gti_actor *actor, uint32_t attribute) {
    static const char *const ops[] = {"add",       "multiply", "divide", "multiply_compound",
                                      "add_final", "override"};
    for (const gti_instance *at = actor->effects.first; at; at = at->links[GTI_ON_TARGET].next) {
        for (size_t i = 0; i < at->def->modifier_count; i++) {
            if (at->def->modifiers[i].attribute == attribute) {
                gti_text_printf(text, "  %s %g by ", ops[at->def->modifiers[i].op],
                                (double)gti_stacked_magnitude(at, i));
                add_instance_name(text, at);
                gti_text_add(text, !at->is_on                  ? ", which is off\n"
                                   : gti_instance_modifies(at) ? "\n"
                                                               : ", to the base at each tick\n");
            }
        }
    }
}

static void add_working(gti_text *text, const gt_world *world, const gti_actor *actor,
                        gt_attribute attribute) {
    const gti_attribute_value *value = &actor->values.items[attribute.id - 1];
    gti_sums sums = gti_attribute_sums(actor, attribute.id);
    add_modifiers(text, actor, attribute.id);
    if (sums.overrider) {
        gti_text_printf(text, "  overridden to %g by ", (double)sums.unclamped);
        add_instance_name(text, sums.overrider);
        gti_text_add(text, ", the earliest\n");
    } else if (sums.unclamped != value->base) {
        gti_text_printf(text, "  (%g + %g) x %g / %g x %g + %g = %g\n", (double)value->base,
                        (double)sums.add, (double)sums.multiply, (double)sums.divide,
                        (double)sums.compound, (double)sums.add_final, (double)sums.unclamped);
    }
    if (!gti_is_finite(sums.unclamped)) {
        gti_text_add(text, "  that is not a finite number, so it keeps its last value\n");
    } else if (value->current != sums.unclamped) {
        const gt_effect_library *library = gti_effects_of(world)->library;
        const gti_attribute_def *def = gti_def(library, GTI_ATTRIBUTES, attribute.id);
        bool is_max = value->current < sums.unclamped;
        uint32_t other = def->bounds[is_max].attribute;
        gti_text_printf(text, "  clamped to its %s%s%s\n", is_max ? "max" : "min",
                        other ? ", " : "",
                        other ? gt_attribute_name(library, (gt_attribute){other}) : "");
    }
}

size_t gt_world_explain_attribute(const gt_world *world, gt_entity entity, gt_attribute attribute,
                                  char *out, size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    const gt_effect_library *library = gt_world_effect_library(world);
    if (!library || !gti_def_or_null(library, GTI_ATTRIBUTES, attribute.id)) {
        gti_text_add(&text, "there is no such attribute\n");
        return gti_text_finish(&text);
    }
    gti_text_printf(&text, "%s is %g\n  base %g\n", gt_attribute_name(library, attribute),
                    (double)gt_world_attribute(world, entity, attribute),
                    (double)gt_world_attribute_base(world, entity, attribute));
    const gti_actor *actor = gti_actor_of(world, entity);
    if (gti_mirror_value(gti_mirror_of(world, entity), attribute.id)) {
        gti_text_add(&text, "  as the server says\n");
    } else if (actor) {
        add_working(&text, world, actor, attribute);
    }
    return gti_text_finish(&text);
}
