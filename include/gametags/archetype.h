/** @file
 * Archetypes: what an entity starts with.
 *
 * The rules for threads, memory and errors are those of effect.h.
 */
#ifndef GAMETAGS_ARCHETYPE_H
#define GAMETAGS_ARCHETYPE_H

#include "ability.h"
#include "effect.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GT_MAX_ARCHETYPES 65535U /**< The most archetypes in a library. */

/** An archetype's definition. Zero is none. */
typedef struct gt_archetype {
    uint32_t id; /**< From 1, in order of definition. */
} gt_archetype;

/** How many archetypes there are. */
GT_API size_t gt_effect_library_archetype_count(const gt_effect_library *library);

/** The archetype with this name, or none and an error that suggests the nearest. */
GT_API gt_archetype gt_archetype_require(const gt_effect_library *library, const char *name,
                                         gt_error *error);
/** @copydoc gt_archetype_require */
GT_API gt_archetype gt_archetype_require_n(const gt_effect_library *library, const char *name,
                                           size_t length, gt_error *error);

/** Its name, or "None". */
GT_API const char *gt_archetype_name(const gt_effect_library *library, gt_archetype archetype);

/** Whether it lists this ability, or extends an archetype that does. */
GT_API bool gt_archetype_has_ability(const gt_effect_library *library, gt_archetype archetype,
                                     gt_ability ability);

/** Brings an entity to life, sets its starting values, adds the tags, applies the effects and gives
 * the abilities, as one change. An entity that has an archetype already is GT_ERROR_REFUSED. */
GT_API gt_status gt_world_give_archetype(gt_world *world, gt_entity entity, gt_archetype archetype);

/** An entity's archetype, or none. */
GT_API gt_archetype gt_world_archetype(const gt_world *world, gt_entity entity);

#ifdef __cplusplus
}
#endif

#endif
