/* Between a script's names and the library's handles. An unknown name is logged with a suggestion,
 * and gives none. */
#ifndef GAMETAGS_GODOT_NAMES_H
#define GAMETAGS_GODOT_NAMES_H

#include "game/game.h"

typedef enum name_kind {
    NAME_TAG,
    NAME_ATTRIBUTE,
    NAME_EFFECT,
    NAME_ABILITY,
    NAME_ARCHETYPE,
    NAME_CURVE,
    NAME_KINDS
} name_kind;

/* The handle's id, or 0. After this, the game is open. */
uint32_t id_of_name(name_kind kind, gd_string_name name);

/* The same for a String or a StringName. */
uint32_t id_of_value(name_kind kind, const gd_value *name);

/* A StringName, which is empty for 0. */
const gd_value *name_of_id(name_kind kind, uint32_t id);

/* An Array[StringName] of a container's tags. */
const gd_value *names_of_tags(const gt_container *tags);

/* Adds the tags in an array of names to a container. Empty names are left out. */
void tags_of_names(const gd_value *names, gt_container *tags);

/* The query in a String, or NULL. It lasts until the next call but one, or a reload. */
const gt_query *query_of(const gd_value *text);

/* Drops what was remembered, since a reload may have changed what a name means. */
void names_forget(void);

static inline gt_tag tag_of(gd_argument argument) {
    return (gt_tag){id_of_name(NAME_TAG, argument.name)};
}

static inline gt_attribute attribute_of(gd_argument argument) {
    return (gt_attribute){id_of_name(NAME_ATTRIBUTE, argument.name)};
}

static inline gt_effect effect_of(gd_argument argument) {
    return (gt_effect){id_of_name(NAME_EFFECT, argument.name)};
}

static inline gt_ability ability_of(gd_argument argument) {
    return (gt_ability){id_of_name(NAME_ABILITY, argument.name)};
}

#endif
