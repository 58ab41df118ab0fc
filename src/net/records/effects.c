/* A running effect. What it captured goes only to an owner, and only where that could see it. */
#include "base/sort.h"
#include "library/facts.h"
#include "net/records/records.h"

typedef struct effect_lister {
    const gt_world *world;
    const gti_viewer *viewer;
    const gti_running *running;
    bool is_own_source;
    bool sees_source;
} effect_lister;

static bool sees_fact(const effect_lister *l, const gti_fact *fact, bool of_target) {
    bool is_own = of_target || l->is_own_source;
    if (!is_own && !l->sees_source) {
        return false;
    }
    if (gti_is_about_tags(fact)) {
        return fact->kind == GTI_FACT_COUNT ? gti_sees_tag(l->world, l->viewer, fact->id)
                                            : !l->viewer->tags;
    }
    return gti_sees(&(gti_viewer){.is_owner = is_own},
                    gti_attributes_of(l->world)->plan->rules[fact->id].seen_by);
}

/* A lasting modifier shows in the value that it modifies. A periodic one has yet to. */
static gti_seen_modifier modifier_seen(const effect_lister *l, size_t position) {
    const gti_effect_def *def = l->running->def;
    const gti_modifier *modifier = &def->modifiers[position];
    const gt_magnitude *magnitude = &modifier->magnitude;
    const gti_attribute_rule *rule = &gti_attributes_of(l->world)->plan->rules[modifier->attribute];
    bool is_seen = gti_sees(l->viewer, rule->seen_by) || rule->handler != 0;
    if (!def->is_lasting) {
        is_seen = is_seen && !magnitude->formula && magnitude->kind != GTI_FROM_HOST &&
                  (magnitude->kind != GTI_FROM_ATTRIBUTE ||
                   sees_fact(l, &(gti_fact){GTI_FACT_VALUE, .id = magnitude->id},
                             magnitude->from_target));
    }
    return is_seen ? (gti_seen_modifier){gti_slots_of(l->running)[position],
                                         gti_is_left_out(l->running, modifier)}
                   : (gti_seen_modifier){gti_unset_float(), 0};
}

enum {
    MOST_CAPTURES = 64 /* that are sent; a tick that needs another is not predicted */
};

static void list_inputs(gti_view *view, const effect_lister *l) {
    gti_capture captures[MOST_CAPTURES];
    gti_given all = gti_given_in(l->running->inputs);
    gti_given given = all;
    given.captures = captures;
    given.capture_count = 0;
    given.ability = l->viewer->is_owner && l->is_own_source ? given.ability : 0;
    given.is_from_spec = given.is_from_spec && l->viewer->is_owner;
    for (size_t i = 0;
         l->viewer->is_owner && i < all.capture_count && given.capture_count < MOST_CAPTURES; i++) {
        uint32_t key = all.captures[i].key;
        if (sees_fact(l, gti_fact_at(gti_library_of(l->world), key / 4),
                      key % 4 == GTI_OF_TARGET)) {
            captures[given.capture_count++] = all.captures[i];
        }
    }
    gti_given_append(&given, &view->bodies);
}

static void list_effect(gti_view *view, const gt_world *world, const gti_running *running,
                        const gti_viewer *viewer) {
    const gti_effect_def *def = running->def;
    gt_entity source = gti_source_of(world, running);
    bool is_owned = viewer->is_owner && !running->is_replica;
    effect_lister l = {world, viewer, running, source == running->target,
                       is_owned && source != GT_ENTITY_NONE &&
                           (!viewer->is_relevant || viewer->is_relevant(source, viewer->user))};
    gti_seen_effect seen = {.expires = running->state.expires,
                            .next_tick = is_owned ? running->state.next_tick : GT_TIME_NEVER,
                            .source = running->state.source,
                            .effect = def->named.id,
                            .stacks = running->state.stacks,
                            .inhibited_by = is_owned ? running->state.inhibited_by : 0,
                            .level = running->state.level,
                            .modifier_count = is_owned ? (uint16_t)def->modifier_count : 0,
                            .is_on = (uint8_t)running->state.is_on,
                            .is_owned = is_owned};
    for (size_t i = 0; i < 2; i++) {
        seen.times[i] =
            def->times[i] ? gti_slots_of(running)[def->time_slots[i]] : gti_unset_float();
    }
    size_t start = view->bodies.count;
    gti_bytes_add(&view->bodies, &seen, sizeof seen);
    for (size_t i = 0; i < seen.modifier_count; i++) {
        gti_seen_modifier modifier = modifier_seen(&l, i);
        gti_bytes_add(&view->bodies, &modifier, sizeof modifier);
    }
    size_t inputs_start = view->bodies.count;
    if (running->inputs) {
        list_inputs(view, &l);
    }
    if (!view->bodies.failed) {
        ((gti_seen_effect *)(void *)(view->bodies.items + start))->inputs_size =
            (uint32_t)(view->bodies.count - inputs_start);
    }
    gti_view_end_body(view, GTI_ITEM_EFFECT, running->state.id, start);
}

void gti_list_seen_effects(gti_view *view, const gt_world *world, gt_entity entity,
                           const gti_viewer *viewer) {
    GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
        if (gti_sees_effect(world, viewer, running->def->seen_by, gti_grants_of(running))) {
            list_effect(view, world, running, viewer);
        }
    }
}

bool gti_has_only_ticked(const gt_world *world, uint64_t id, const gti_seen_effect *old,
                         const gti_seen_effect *fresh, size_t size) {
    size_t rest = offsetof(gti_seen_effect, source);
    if (old->next_tick == fresh->next_tick || old->expires != fresh->expires ||
        memcmp((const char *)old + rest, (const char *)fresh + rest, size - rest) != 0) {
        return false;
    }
    const gti_running *running = gti_running_find(world, (gt_active_effect){id});
    gt_time period = gti_period_of(running);
    return period > 0 && !gti_own_clock_of(world, running->target) &&
           fresh->next_tick == gti_tick_after(old->next_tick, period, world->clock.state.now);
}

/* A capture goes by a checksum of what it read, as the two libraries number facts differently. */
static uint32_t capture_checksum(const gt_effect_library *library, uint32_t key) {
    return (uint32_t)gti_fact_digest(library, gti_fact_at(library, key / 4)) << 2 | key % 4;
}

static void put_tag_list(const gti_putter *p, gti_tag_ids tags) {
    gti_put_number(p->out, tags.count, GTI_TINY_GROUP);
    for (size_t i = 0; i < tags.count; i++) {
        gti_put_tag(p, tags.items[i]);
    }
}

static void put_inputs(const gti_putter *p, const gti_inputs *inputs) {
    gti_given given = gti_given_in(inputs);
    gti_put_number(p->out, given.value_count, GTI_TINY_GROUP);
    for (size_t i = 0; i < given.value_count; i++) {
        gti_put_tag(p, given.values[i].tag.id);
        gti_put_float(p->out, given.values[i].value);
    }
    gti_put_number(p->out, given.capture_count, GTI_TINY_GROUP);
    for (size_t i = 0; i < given.capture_count; i++) {
        gti_put_bits(p->out, capture_checksum(gti_library_of(p->world), given.captures[i].key), 32);
        gti_put_float(p->out, given.captures[i].value);
    }
    put_tag_list(p, given.labels[0]);
    put_tag_list(p, given.grants);
    gti_put_context(p->out, given.context);
    gti_put_name(p, GTI_NAME_OF_ABILITY, given.ability);
    gti_put_bits(p->out, given.is_from_spec, 1);
}

static void put_effect(const gti_putter *p, const gti_item *item, const void *body) {
    (void)item;
    const gti_seen_effect *effect = body;
    gti_put_name(p, GTI_NAME_OF_EFFECT, effect->effect);
    gti_put_entity(p, effect->source);
    gti_put_float(p->out, effect->level);
    gti_put_number(p->out, effect->stacks - 1, GTI_TINY_GROUP);
    gti_put_bits(p->out, effect->is_on, 1);
    gti_put_time(p, effect->expires);
    gti_put_optional_float(p->out, effect->times[0]);
    gti_put_optional_float(p->out, effect->times[1]);
    gti_put_bits(p->out, effect->is_owned, 1);
    if (effect->is_owned) {
        gti_put_time(p, effect->next_tick);
        gti_put_number(p->out, effect->inhibited_by, GTI_SMALL_GROUP);
        gti_put_number(p->out, effect->modifier_count, GTI_SMALL_GROUP);
    }
    for (size_t i = 0; i < effect->modifier_count; i++) {
        gti_put_optional_float(p->out, gti_modifiers_seen(effect)[i].magnitude);
        gti_put_bits(p->out, gti_modifiers_seen(effect)[i].is_left_out, 1);
    }
    gti_put_bits(p->out, effect->inputs_size > 0, 1);
    if (effect->inputs_size > 0) {
        put_inputs(p, gti_inputs_seen(effect));
    }
}

static gti_tag_ids get_tag_list(gti_getter *g, uint16_t *room) {
    size_t count = 0;
    for (uint32_t left = gti_get_count(&g->in, GTI_TINY_GROUP, GTI_MAX_EXTRA_TAGS); left > 0;
         left--) {
        room[count] = (uint16_t)gti_get_tag(g);
        count += room[count] != 0;
    }
    return (gti_tag_ids){room, count};
}

/* The key of what the client's own definition captures under that checksum, or 0. */
static uint32_t key_for_checksum(const gt_world *world, uint32_t effect, uint32_t checksum) {
    gti_ids keys = effect != 0 ? gti_keys_to_capture(world, effect, true) : (gti_ids){NULL, 0};
    for (size_t i = 0; i < keys.count; i++) {
        if (capture_checksum(gti_library_of(world), keys.items[i]) == checksum) {
            return keys.items[i];
        }
    }
    return 0;
}

static int compare_capture_keys(const void *a, const void *b, const void *context) {
    (void)context;
    return (((const gti_capture *)a)->key > ((const gti_capture *)b)->key) -
           (((const gti_capture *)a)->key < ((const gti_capture *)b)->key);
}

static void get_inputs(gti_getter *g, gti_view *view, uint32_t effect) {
    gt_caller_value values[GTI_MAX_CALLER_VALUES];
    gti_capture captures[MOST_CAPTURES];
    uint16_t tags[2][GTI_MAX_EXTRA_TAGS];
    gti_context_buffer room;
    gti_given given = {.values = values, .captures = captures};
    for (uint32_t left = gti_get_count(&g->in, GTI_TINY_GROUP, GTI_MAX_CALLER_VALUES); left > 0;
         left--) {
        values[given.value_count].tag.id = gti_get_tag(g);
        values[given.value_count].value = gti_get_float(&g->in);
        given.value_count += values[given.value_count].tag.id != 0;
    }
    for (uint32_t left = gti_get_count(&g->in, GTI_TINY_GROUP, MOST_CAPTURES); left > 0; left--) {
        gti_capture *capture = &captures[given.capture_count];
        capture->key = key_for_checksum(g->world, effect, (uint32_t)gti_get_bits(&g->in, 32));
        capture->value = gti_get_float(&g->in);
        given.capture_count += capture->key != 0;
    }
    gti_sort(captures, given.capture_count, sizeof *captures, compare_capture_keys, NULL);
    given.labels[0] = get_tag_list(g, tags[0]);
    given.grants = get_tag_list(g, tags[1]);
    given.context = gti_get_context(&g->in, &room);
    given.ability = (uint16_t)gti_get_name(g, GTI_NAME_OF_ABILITY);
    given.is_from_spec = gti_get_bits(&g->in, 1);
    gti_given_append(&given, &view->bodies);
}

static void get_effect(gti_getter *g, gti_view *view, uint64_t number) {
    gti_seen_effect seen = {.effect = gti_get_name(g, GTI_NAME_OF_EFFECT),
                            .next_tick = GT_TIME_NEVER};
    seen.source = gti_get_entity(g);
    seen.level = gti_get_float(&g->in);
    seen.stacks = gti_get_count(&g->in, GTI_TINY_GROUP, GT_MAX_STACKS - 1) + 1;
    seen.is_on = (uint8_t)gti_get_bits(&g->in, 1);
    seen.expires = gti_get_time(g);
    seen.times[0] = gti_get_optional_float(&g->in);
    seen.times[1] = gti_get_optional_float(&g->in);
    seen.is_owned = (uint8_t)gti_get_bits(&g->in, 1);
    if (seen.is_owned) {
        seen.next_tick = gti_get_time(g);
        seen.inhibited_by = gti_get_count(&g->in, GTI_SMALL_GROUP, UINT32_MAX);
        seen.modifier_count = (uint16_t)gti_get_count(&g->in, GTI_SMALL_GROUP, GTI_MAX_MODIFIERS);
    }
    size_t start = view->bodies.count;
    gti_bytes_add(&view->bodies, &seen, sizeof seen);
    for (size_t i = 0; i < seen.modifier_count; i++) {
        gti_seen_modifier modifier = {.magnitude = gti_get_optional_float(&g->in)};
        modifier.is_left_out = (uint32_t)gti_get_bits(&g->in, 1);
        gti_bytes_add(&view->bodies, &modifier, sizeof modifier);
    }
    size_t inputs_start = view->bodies.count;
    if (gti_get_bits(&g->in, 1)) {
        get_inputs(g, view, seen.effect);
    }
    if (seen.effect != 0 && !view->bodies.failed) {
        ((gti_seen_effect *)(void *)(view->bodies.items + start))->inputs_size =
            (uint32_t)(view->bodies.count - inputs_start);
        gti_view_end_body(view, GTI_ITEM_EFFECT, number, start);
    }
}

const gti_record_type gti_effect_record_type = {put_effect, get_effect, true};

bool gti_fill_from_seen(gt_world *world, gti_running *running, const gti_seen_effect *effect) {
    const gti_effect_def *def = running->def;
    const gti_inputs *inputs = gti_inputs_seen(effect);
    float *slots = gti_slots_of(running);
    if (!gti_inputs_equal(running->inputs, inputs)) {
        gti_inputs *copy = inputs ? gti_inputs_copy(world, inputs) : NULL;
        if (inputs && !copy) {
            return false;
        }
        gti_inputs_release(world, running->inputs);
        running->inputs = copy;
    }
    running->state.level = effect->level;
    for (size_t i = 0; i < 2; i++) {
        if (def->times[i]) {
            slots[def->time_slots[i]] = gti_is_set(effect->times[i]) ? effect->times[i] : 0;
        }
    }
    for (size_t i = 0; i < def->modifier_count; i++) {
        gti_seen_modifier modifier = effect->modifier_count == def->modifier_count
                                         ? gti_modifiers_seen(effect)[i]
                                         : (gti_seen_modifier){gti_unset_float(), 0};
        slots[i] = modifier.magnitude;
        if (def->modifiers[i].when_slot != 0) {
            slots[def->modifiers[i].when_slot] = (float)!modifier.is_left_out;
        }
    }
    return true;
}
