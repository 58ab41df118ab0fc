/** @file
 * Attributes: numbers that every entity has, such as health.
 *
 * An entity stores only those that differ from its starting values. The rules for threads, memory
 * and errors are those of world.h.
 */
#ifndef GAMETAGS_ATTRIBUTE_H
#define GAMETAGS_ATTRIBUTE_H

#include "effect_library.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GT_MAX_ATTRIBUTES 4096U /**< The most attributes in a library. */

/** An attribute's current value. Any entity can be asked, and has its starting values at first. */
GT_API float gt_world_attribute(const gt_world *world, gt_entity entity, gt_attribute attribute);

/** An attribute's base value, before the modifiers of active effects. */
GT_API float gt_world_attribute_base(const gt_world *world, gt_entity entity,
                                     gt_attribute attribute);

/** Sets a base value, within its limits, and brings the entity to life. */
GT_API gt_status gt_world_set_attribute_base(gt_world *world, gt_entity entity,
                                             gt_attribute attribute, float value);

#ifdef __cplusplus
}
#endif

#endif
