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

/** A value for one attribute. */
typedef struct gt_attribute_value {
    gt_attribute attribute; /**< Which. */
    float value;            /**< It must be finite. */
} gt_attribute_value;

/** Sets several base values as one change. Limits go first, whatever the order here. */
GT_API gt_status gt_world_set_attribute_bases(gt_world *world, gt_entity entity,
                                              const gt_attribute_value *values, size_t count);

/** The least and the most that an attribute can be now, or -FLT_MAX and FLT_MAX. */
GT_API float gt_world_attribute_min(const gt_world *world, gt_entity entity,
                                    gt_attribute attribute);
/** @copydoc gt_world_attribute_min */
GT_API float gt_world_attribute_max(const gt_world *world, gt_entity entity,
                                    gt_attribute attribute);

/** The attribute that is another's minimum or, with `is_max`, its maximum. Or none. */
GT_API gt_attribute gt_attribute_limit(const gt_effect_library *library, gt_attribute attribute,
                                       bool is_max);

/** The effect that handles an attribute, or none. Such an attribute reads as 0 and cannot be set.
 */
GT_API gt_effect gt_attribute_handler(const gt_effect_library *library, gt_attribute attribute);

#ifdef __cplusplus
}
#endif

#endif
