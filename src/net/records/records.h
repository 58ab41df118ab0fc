/* The kinds of record. Each is listed from a world as an item, put on the wire, and got back.
 *
 * On a server an item has its world's ids, references and own times. One that was got back has the
 * client's ids for definitions, with 0 for what that lacks; the sender's numbers for effects and
 * runs; the server's indices, each with a birth of 1; and times on its books' clock. */
#ifndef GTI_NET_RECORDS_RECORDS_H
#define GTI_NET_RECORDS_RECORDS_H

#include "effect/run/ties.h"
#include "net/view.h"

/* What the two ends do for a record. */

typedef struct gti_putter {
    gti_out *out;
    const gt_world *world;
    gt_net_sender *sender;
    const struct gti_known *known;
    gt_time now; /* the entity's own */
} gti_putter;

/* `id` may be 0. */
void gti_put_name(const gti_putter *p, gti_name_kind kind, uint32_t id);
void gti_put_tag(const gti_putter *p, uint32_t id);

bool gti_is_known_entity(const gti_putter *p, gti_reference entity);

/* One that the client does not know goes as nobody. */
void gti_put_entity(const gti_putter *p, gti_reference entity);
void gti_put_time(const gti_putter *p, gt_time time);

/* The number of one of the entity's effects or runs, or 0. With `or_earlier`, that of the newest
 * that is no newer, which keeps the order of timers. */
void gti_put_number_of(const gti_putter *p, uint64_t id, bool or_earlier);

/* The number of the input, if it was this client's, or 0. */
void gti_put_origin(const gti_putter *p, uint64_t origin);

typedef struct gti_getter {
    gti_in in;
    const gt_world *world;
    gt_net_link *link;
    struct gti_connection *connection;
    gt_time now; /* on the books' clock, when it was sent */
    gt_entity entity;
    uint32_t sequence;  /* of its delta */
    bool awaits_entity; /* it names one that may be on its way */
} gti_getter;

uint32_t gti_get_name(gti_getter *g, gti_name_kind kind);
uint32_t gti_get_tag(gti_getter *g);
gti_reference gti_get_entity(gti_getter *g);
gt_time gti_get_time(gti_getter *g);

/* A kind with a length. `get` adds no item for what the client has no definition of. */
typedef struct gti_record_type {
    void (*put)(const gti_putter *p, const gti_item *item, const void *body);
    void (*get)(gti_getter *g, gti_view *view, uint64_t number);
    bool has_times;
} gti_record_type;

/* For any kind but a tag or a value. */
const gti_record_type *gti_record_type_of(unsigned kind);

/* Tags. */

void gti_list_tags(gti_view *view, const gt_world *world, gt_entity entity,
                   const gti_viewer *viewer);
void gti_put_count(const gti_putter *p, const gti_item *item);

/* Attributes that differ from their start, and the archetype that has those starts. */

static inline uint64_t gti_pack_value(float base, float current) {
    return (uint64_t)gti_float_bits(base) << 32 | gti_float_bits(current);
}

static inline gti_value gti_unpack_value(const gti_item *item) {
    return (gti_value){(uint16_t)item->id, 0, gti_float_of((uint32_t)(item->small >> 32)),
                       gti_float_of((uint32_t)item->small)};
}

void gti_list_values(gti_view *view, const gt_world *world, gt_entity entity,
                     const gti_viewer *viewer);

/* What follows its name. Getting returns false if it went back to its start. */
void gti_put_value_numbers(gti_out *out, const gti_item *item);
bool gti_get_value(gti_in *in, uint64_t *packed);

extern const gti_record_type gti_archetype_record;

/* An entity's own clock. Its body changes whenever its times have to be sent again. */

typedef struct gti_seen_pace {
    uint64_t shift;
    uint64_t pace;
} gti_seen_pace;

void gti_list_pace(gti_view *view, const gt_world *world, gt_entity entity);
extern const gti_record_type gti_pace_record;

/* Effects. Only an owner gets what it takes to play them forward. */

typedef struct gti_seen_modifier {
    float magnitude; /* or unset */
    uint32_t is_left_out;
} gti_seen_modifier;

/* Its modifiers follow, and then its inputs. */
typedef struct gti_seen_effect {
    gt_time expires;
    gt_time next_tick;
    gti_reference source;
    uint32_t effect;
    uint32_t stacks;
    uint32_t inhibited_by;
    float level;
    float times[2]; /* its duration and its period if they are computed, or unset */
    uint32_t inputs_size;
    uint16_t modifier_count;
    uint8_t is_on;
    uint8_t is_owned;
} gti_seen_effect;

static inline const gti_seen_modifier *gti_modifiers_seen(const gti_seen_effect *effect) {
    return (const void *)(effect + 1);
}

static inline const gti_inputs *gti_inputs_seen(const gti_seen_effect *effect) {
    return effect->inputs_size > 0
               ? (const void *)(gti_modifiers_seen(effect) + effect->modifier_count)
               : NULL;
}

void gti_list_seen_effects(gti_view *view, const gt_world *world, gt_entity entity,
                           const gti_viewer *viewer);
extern const gti_record_type gti_effect_record_type;

/* A tick is no news of its effect. A client takes those up to an entity's last record as done, and
 * works out the next. That is exact only on the world's clock, so it holds for no entity with a
 * pace.
 */
static inline gt_time gti_tick_after(gt_time tick, gt_time period, gt_time now) {
    return tick > now ? tick : tick + ((now - tick) / period + 1) * period;
}

/* Whether two bodies of a running effect differ only in that way. */
bool gti_has_only_ticked(const gt_world *world, uint64_t id, const gti_seen_effect *old,
                         const gti_seen_effect *fresh, size_t size);

/* Gives an effect with that definition its level, inputs, magnitudes and computed times. Returns
 * false when memory is exhausted. */
bool gti_fill_from_seen(gt_world *world, gti_running *running, const gti_seen_effect *effect);

/* What an entity's effects and runs applied to it with `until_end`, as a list of gti_tie_item. */
void gti_list_ties(gti_view *view, const gt_world *world, gt_entity entity,
                   const gti_viewer *viewer);
extern const gti_record_type gti_ties_record;

/* Abilities. */

typedef struct gti_seen_grant {
    uint32_t ability;
    uint32_t stands; /* it does not rest on an effect that the client sees */
    float standing_level;
    float level;
} gti_seen_grant;

static inline gti_grant gti_grant_from_seen(gti_seen_grant seen) {
    return (gti_grant){(uint16_t)seen.ability, .is_from_host = seen.stands != 0,
                       .host_level = seen.standing_level, .level = seen.level};
}

void gti_list_grants(gti_view *view, const gt_world *world, const gti_owner *owner,
                     const gti_viewer *viewer);
extern const gti_record_type gti_grants_record;

/* A list of gti_charge. */
void gti_list_charges(gti_view *view, const gti_owner *owner);
extern const gti_record_type gti_charges_record;

/* Its targets follow, and then its inputs. */
typedef struct gti_seen_run {
    gti_run_state state;
    uint64_t origin;
    uint32_t ability;
    uint32_t target_count;
    uint32_t inputs_size;
    uint32_t depth;
    uint32_t rounds[GTI_DEEPEST_REPEAT];
} gti_seen_run;

static inline const gti_reference *gti_targets_seen(const gti_seen_run *run) {
    return (const void *)(run + 1);
}

static inline gt_payload gti_context_seen(const gti_seen_run *run) {
    return gti_context_in(
        run->inputs_size > 0 ? (const void *)(gti_targets_seen(run) + run->target_count) : NULL);
}

void gti_list_seen_runs(gti_view *view, const gti_owner *owner);
extern const gti_record_type gti_run_record_type;

/* Gives an owner a run like it, with room for its targets and no timer; or returns NULL. If the
 * client has other steps for it, it waits in none. */
gti_run *gti_add_seen_run(gt_world *world, gti_owner *owner, const gti_seen_run *seen);

/* Happenings: a cue that is executed, and the end of a run. Their inputs, a context, follow. */

typedef struct gti_seen_happening {
    uint64_t id; /* of the effect or the run, or 0 */
    uint64_t origin;
    gt_time age; /* when it was sent */
    gti_reference other;
    uint32_t effect;
    uint32_t ability;
    uint32_t channel;
    uint32_t count; /* of stacks, or of commits */
    float level;
    float amount;
    uint32_t is_cancelled;
    uint32_t inputs_size;
} gti_seen_happening;

static inline gt_payload gti_context_of_happening(const gti_seen_happening *happening) {
    return gti_context_in(happening->inputs_size > 0 ? (const void *)(happening + 1) : NULL);
}

/* These two are without their inputs. */
gti_seen_happening gti_happening_of_cue(const gt_world *world, gt_tag channel, const gt_cue *cue);
gti_seen_happening gti_happening_of_end(const gt_world *world, const gti_run *run,
                                        bool is_cancelled);

void gti_list_happening(gti_view *view, gti_item_kind kind, uint64_t number,
                        gti_seen_happening happening, gt_payload context);
extern const gti_record_type gti_cue_record;
extern const gti_record_type gti_ending_record;

#endif
