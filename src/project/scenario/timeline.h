/* Writing down what happens in a scenario's world. */
#ifndef GTI_PROJECT_SCENARIO_TIMELINE_H
#define GTI_PROJECT_SCENARIO_TIMELINE_H

#include "base/map.h"
#include "project/scenario/scenario.h"

#include <gametags/message.h>

/* The events and cues for one entity, on one channel or below. */
typedef struct gti_tally {
    uint64_t count;
    double amount;
} gti_tally;

typedef struct gti_timeline {
    gt_scenario *scenario;
    gt_world *world;
    const char *client;             /* whose world it is, or empty text */
    uint64_t first_instance;        /* a client's are numbered from after this; 0 for the server */
    const gt_world *clock;          /* the server's world, whose time all entries have */
    const gti_statement *statement; /* the one that is running */
    gt_error failure;               /* the first; after it nothing more is written */
    gti_text text;                  /* of the next entry */
    bool is_deaf;                   /* events are left out, and the caller tells instead */
    gt_entity spawning;             /* whose changes of value are left out, or GT_ENTITY_NONE */

    gti_map stacks;     /* by active effect */
    gti_map announced;  /* active effects whose coming GT_EFFECT_APPLIED has its entry already */
    gti_map instances;  /* a client's numbers, by the world's */
    int64_t *inherited; /* by tag: how much of its coming event is due to its descendants */
    size_t tag_slots;

    GTI_ARRAY(gti_tally) tallies;
    gti_map tally_places; /* by entity and channel, plus 1 */
    gti_map starts;       /* how many so far, by entity and ability */
} gti_timeline;

/* Makes a world to listen to. Whether or not that fails, end with gti_timeline_close. */
void gti_timeline_open(gti_timeline *timeline, gt_scenario *scenario);
void gti_timeline_close(gti_timeline *timeline);

static inline bool gti_timeline_is_ok(const gti_timeline *timeline) {
    return timeline->failure.status == GT_OK;
}

/* Follows each call that writes to the world, with its result. */
void gti_timeline_settle(gti_timeline *timeline, gt_status status);

/* Fails the run unless `succeeded`, which it returns. */
bool gti_timeline_check_memory(gti_timeline *timeline, bool succeeded);

/* Adds an entry with the time, the line and `text`, which it empties. `subject` is not copied. The
 * result, which is NULL after a failure, lasts until the next entry. */
gt_timeline_entry *gti_timeline_add(gti_timeline *timeline, gt_entity entity,
                                    gt_timeline_entry entry);

/* Moves `text` into the timeline's own memory. */
const char *gti_timeline_take_text(gti_timeline *timeline);

/* Appends to `text`, unless the run skips it. Formatting is a third of the time of a run. */
GTI_PRINTF(2, 3) void gti_timeline_printf(gti_timeline *timeline, const char *format, ...);

/* Appends a number to `text`, without the digits that are only a float's rounding. */
void gti_timeline_add_number(gti_timeline *timeline, double number);

void gti_timeline_add_time(gti_timeline *timeline, gt_time time);

/* Starts another part of `text`, and returns that. */
gti_text *gti_timeline_clause(gti_timeline *timeline);

/* Appends the world's words. It knows entities by number, and the designer by name. */
void gti_timeline_add_with_names(gti_timeline *timeline, const char *text);

/* The same, after a colon if `text` has something already. */
void gti_timeline_add_reason(gti_timeline *timeline, const char *reason);

/* From hear_abilities.c. */

gt_ability_fn gti_timeline_hear_ability;
uint64_t gti_timeline_starts(const gti_timeline *timeline, gt_entity entity, gt_ability ability);
void gti_timeline_tell_continued(gti_timeline *timeline, gt_entity owner, const gt_run_info *info);

/* Empty text for none. */
const char *gti_timeline_ability_name(const gti_timeline *timeline, gt_ability ability);

/* Appends their words, as an `expect` lists them. */
void gti_timeline_add_refusals(gti_timeline *timeline, uint32_t refusals);

/* The rest are from hear.c. */

void gti_timeline_listen(gti_timeline *timeline);
gti_tally gti_timeline_tally(const gti_timeline *timeline, gt_entity entity, gt_tag channel);

/* Entries for changes that were made while it was deaf. */
void gti_timeline_tell_attribute(gti_timeline *timeline, const gt_effect_event *event);
void gti_timeline_tell_tag(gti_timeline *timeline, const gt_tag_event *event, bool is_gain);
void gti_timeline_tell_resumed(gti_timeline *timeline, const gt_effect_info *info);

#endif
