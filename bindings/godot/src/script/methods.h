/* The methods that scripts call, a table for each subject. */
#ifndef GAMETAGS_GODOT_METHODS_H
#define GAMETAGS_GODOT_METHODS_H

#include "game/differences.h"
#include "game/names.h"
#include "game/nodes.h"

/* Of GameplayEntity. */
extern const gd_method tag_methods[];
extern const gd_method attribute_methods[];
extern const gd_method effect_methods[];
extern const gd_method ability_methods[];

/* Of GameTags. */
extern const gd_method definition_methods[];

extern const gd_class singleton_class;

/* Lets go of every Callable. GameTags outlives GDScript, and a lambda freed after that crashes. */
void singleton_drop_scripts(void);

/* What apply_effect() returns for an instant effect, which has no handle. */
#define INSTANT (-1)

/* The room for an explanation. A longer one is cut. */
#define EXPLANATION_SIZE 65536

static inline gt_entity entity_to_read(const gd_frame *in) {
    return ((const entity_node *)in->self)->entity;
}

/* As entity_to_change(), unless a name was unknown, which gave this id of 0. */
static inline gt_entity entity_to_change_if(const gd_frame *in, uint32_t id) {
    return id != 0 ? entity_to_change(in->self) : GT_ENTITY_NONE;
}

/* Reads a count from 0 to GT_MAX_COUNT, or logs why it is none. */
static inline bool is_count(int64_t count) {
    if (count < 0 || count > GT_MAX_COUNT) {
        gd_error("%lld is no count: give one from 0 to %u.", (long long)count, GT_MAX_COUNT);
    }
    return count >= 0 && count <= GT_MAX_COUNT;
}

#endif
