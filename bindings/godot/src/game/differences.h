/* Signals for a change that came with no events of its own: a node taking another entity, or a
 * load. Whatever a script keeps up to date from signals stays right through them. */
#ifndef GAMETAGS_GODOT_DIFFERENCES_H
#define GAMETAGS_GODOT_DIFFERENCES_H

#include "game/slots.h"

/* What a node showed at one time. It points to temporaries. */
typedef struct node_view {
    size_t attribute_count;
    float *attributes;
    const gd_value *effects; /* Array of [name, handle, stacks] */
    const gd_value *abilities;
    const gd_value *runs;
    const gd_value *cues;
} node_view;

node_view view_of(const entity_node *node);

/* The caller holds the node. No events may have been delivered since `after` was taken. */
void signal_differences(entity_node *node, const node_view *before, node_view after);

/* Signals that the node holds this very tag, or does not, unless that was the last it said. */
void signal_tag(entity_node *node, gt_tag tag, bool is_held);

/* Signals a cue on the node, and on GameTags. */
void signal_cue(const entity_node *node, const char *signal, const gd_value *name,
                const gd_value *info);

/* The Dictionary that goes with a cue. With NULL, that of one that began or ended unseen. */
const gd_value *cue_info(const gt_cue *cue);

/* Each is a new Array[StringName]. */
const gd_value *cues_of(gt_entity entity);
const gd_value *abilities_of(gt_entity entity);

/* Temporaries with all of an entity's effects or runs. */
const gt_effect_info *effects_of(gt_entity entity, size_t *count);
const gt_run_info *runs_of(gt_entity entity, size_t *count);

#endif
