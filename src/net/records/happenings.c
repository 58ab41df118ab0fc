/* What leaves no trace in the state: a cue that is executed, and for an owner the end of a run. */
#include "net/records/records.h"

gti_seen_happening gti_happening_of_cue(const gt_world *world, gt_tag channel, const gt_cue *cue) {
    return (gti_seen_happening){.id = cue->active.id,
                                .origin = gti_abilities_of(world)->origin,
                                .other = gti_reference_to(world, cue->source),
                                .effect = cue->effect.id,
                                .ability = cue->ability.id,
                                .channel = channel.id,
                                .count = cue->stacks,
                                .level = cue->level,
                                .amount = cue->amount};
}

gti_seen_happening gti_happening_of_end(const gt_world *world, const gti_run *run,
                                        bool is_cancelled) {
    return (gti_seen_happening){.id = run->state.id,
                                .origin = run->origin,
                                .other = gti_first_target(world, run),
                                .ability = run->def->named.id,
                                .count = run->state.commits,
                                .level = run->state.level,
                                .is_cancelled = is_cancelled};
}

void gti_list_happening(gti_view *view, gti_item_kind kind, uint64_t number,
                        gti_seen_happening happening, gt_payload context) {
    gti_given given = {.context = context};
    size_t start = view->bodies.count;
    happening.inputs_size = (uint32_t)gti_given_size(&given);
    gti_bytes_add(&view->bodies, &happening, sizeof happening);
    gti_given_append(&given, &view->bodies);
    gti_view_end_body(view, kind, number, start);
}

static void put_happening(const gti_putter *p, const gti_item *item, const void *body) {
    const gti_seen_happening *happening = body;
    gti_put_number_of(p, happening->id, false);
    gti_put_origin(p, happening->origin);
    gti_put_entity(p, happening->other);
    gti_put_name(p, GTI_NAME_OF_ABILITY, happening->ability);
    gti_put_float(p->out, happening->level);
    gti_put_number(p->out, happening->count, GTI_TINY_GROUP);
    gti_put_context(p->out, gti_context_of_happening(happening));
    if (item->kind == GTI_ITEM_ENDING) {
        gti_put_bits(p->out, happening->is_cancelled, 1);
        return;
    }
    gti_put_tag(p, happening->channel);
    gti_put_name(p, GTI_NAME_OF_EFFECT, happening->effect);
    gti_put_float(p->out, happening->amount);
    gti_put_number(p->out, (uint64_t)happening->age / 1000, GTI_SMALL_GROUP);
}

static void get_happening(gti_getter *g, gti_view *view, uint64_t number, gti_item_kind kind) {
    gti_context_buffer room;
    gti_seen_happening happening = {.id = gti_get_count(&g->in, GTI_SMALL_GROUP, UINT32_MAX)};
    happening.origin = gti_get_count(&g->in, GTI_BYTE_GROUP, UINT32_MAX);
    happening.other = gti_get_entity(g);
    happening.ability = gti_get_name(g, GTI_NAME_OF_ABILITY);
    happening.level = gti_get_float(&g->in);
    happening.count = gti_get_count(&g->in, GTI_TINY_GROUP, UINT32_MAX);
    gt_payload context = gti_get_context(&g->in, &room);
    if (kind == GTI_ITEM_ENDING) {
        happening.is_cancelled = (uint32_t)gti_get_bits(&g->in, 1);
    } else {
        happening.channel = gti_get_tag(g);
        happening.effect = gti_get_name(g, GTI_NAME_OF_EFFECT);
        happening.amount = gti_get_float(&g->in);
        happening.age = (gt_time)gti_get_count(&g->in, GTI_SMALL_GROUP, GTI_CUE_LIFE / 1000) * 1000;
    }
    if ((kind == GTI_ITEM_ENDING ? happening.ability : happening.channel) != 0) {
        gti_list_happening(view, kind, number, happening, context);
    }
}

static void get_cue(gti_getter *g, gti_view *view, uint64_t number) {
    get_happening(g, view, number, GTI_ITEM_CUE);
}

static void get_ending(gti_getter *g, gti_view *view, uint64_t number) {
    get_happening(g, view, number, GTI_ITEM_ENDING);
}

const gti_record_type gti_cue_record = {put_happening, get_cue, true};
const gti_record_type gti_ending_record = {put_happening, get_ending, false};
