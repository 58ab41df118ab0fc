/** @file
 * Containers: sets of explicit tags, in insertion order, which also hold their implied parents.
 *
 * A container is a value for your own components. `{0}` is empty, `=` and memcpy move it, and
 * gt_container_copy() copies it. It allocates only to grow past GT_CONTAINER_INLINE_TAGS, so always
 * end with gt_container_free(). Use one registry for its whole life. Like any value, it can have
 * one writer or many readers at a time. Two container arguments may be the same container.
 */
#ifndef GAMETAGS_CONTAINER_H
#define GAMETAGS_CONTAINER_H

#include "tag.h"

#ifdef __cplusplus
extern "C" {
#endif

/** How many tags, implied parents included, a container holds without allocating. */
#define GT_CONTAINER_INLINE_TAGS 60

/** A set of tags. It takes 128 bytes. */
typedef struct gt_container {
#ifdef __cplusplus
    alignas(8) uint16_t opaque[64];
#else
    _Alignas(8) uint16_t opaque[64]; /**< Private. */
#endif
} gt_container;

/** Adds an explicit tag. A duplicate does nothing, and none is an error. May allocate. */
GT_API gt_status gt_container_add(const gt_registry *registry, gt_container *container, gt_tag tag);

/** Adds a tag as the most specific of its line: its explicit ancestors are dropped, and it is
 * GT_ERROR_REFUSED if one of its descendants is present. May allocate. */
GT_API gt_status gt_container_add_leaf(const gt_registry *registry, gt_container *container,
                                       gt_tag tag);

/** Removes exactly this tag, and the parents that only it implied. Returns whether it was explicit.
 */
GT_API bool gt_container_remove(const gt_registry *registry, gt_container *container, gt_tag tag);

/** Removes every tag, and keeps the memory for reuse. */
GT_API void gt_container_clear(gt_container *container);

/** Removes every tag and gives the memory back. The container is then empty, and can be used. */
GT_API void gt_container_free(const gt_registry *registry, gt_container *container);

/** Makes `container` hold what `other` holds, in the same order. May allocate. */
GT_API gt_status gt_container_copy(const gt_registry *registry, gt_container *container,
                                   const gt_container *other);

/** Adds every explicit tag of `other`. May allocate. */
GT_API gt_status gt_container_union(const gt_registry *registry, gt_container *container,
                                    const gt_container *other);

/** Removes every explicit tag of `other`, exactly. */
GT_API void gt_container_difference(const gt_registry *registry, gt_container *container,
                                    const gt_container *other);

/** Keeps only the explicit tags that match any of `wanted`: `A` keeps `A.1`. */
GT_API void gt_container_filter(const gt_registry *registry, gt_container *container,
                                const gt_container *wanted);

/** Keeps only the explicit tags that are also explicit in `wanted`. */
GT_API void gt_container_filter_exact(const gt_registry *registry, gt_container *container,
                                      const gt_container *wanted);

/** How many explicit tags it has. */
GT_API size_t gt_container_count(const gt_container *container);

/** Whether it has no tags. */
GT_API bool gt_container_is_empty(const gt_container *container);

/** The explicit tag at this position in insertion order, or none past the end. */
GT_API gt_tag gt_container_at(const gt_container *container, size_t position);

/** Writes the explicit tags, in insertion order. */
GT_API size_t gt_container_tags(const gt_container *container, gt_tag *out, size_t capacity);

/** Writes the explicit tags in insertion order, then the implied ones in no particular order. */
GT_API size_t gt_container_tags_with_parents(const gt_container *container, gt_tag *out,
                                             size_t capacity);

/** Whether both have the same explicit tags, in any order. */
GT_API bool gt_container_equals(const gt_container *a, const gt_container *b);

/** Whether it holds this tag or one below it: {`A.1`} has `A`. None is false. */
GT_API bool gt_container_has(const gt_container *container, gt_tag tag);

/** Whether this very tag is explicit in it. */
GT_API bool gt_container_has_exact(const gt_container *container, gt_tag tag);

/** Whether it has any explicit tag of `wanted`. False if `wanted` is empty. */
GT_API bool gt_container_has_any(const gt_container *container, const gt_container *wanted);

/** Whether it has every explicit tag of `wanted`. True if `wanted` is empty. */
GT_API bool gt_container_has_all(const gt_container *container, const gt_container *wanted);

/** As gt_container_has_any(), leaving implied parents out. */
GT_API bool gt_container_has_any_exact(const gt_container *container, const gt_container *wanted);

/** As gt_container_has_all(), leaving implied parents out. */
GT_API bool gt_container_has_all_exact(const gt_container *container, const gt_container *wanted);

/** Whether a source gets through a filter, as for AI perception: the filter is empty, or the source
 * has any of its tags. `Team` senses `Team.Red`. */
GT_API bool gt_container_passes(const gt_container *container, const gt_container *filter);

/** Whether `tag` matches any explicit tag of `wanted`: `A.1` matches {`A`, `B`}. */
GT_API bool gt_tag_matches_any(const gt_registry *registry, gt_tag tag, const gt_container *wanted);

/** Whether `tag` is one of the explicit tags of `wanted`. */
GT_API bool gt_tag_matches_any_exact(gt_tag tag, const gt_container *wanted);

/** Replaces the contents with the tags in `A.B, C`, or in Unreal's
 * `(GameplayTags=((TagName="A.B"),(TagName="C")))`. In the first form a name may be in double
 * quotes. An unknown tag is an error, which gives its column. May allocate. */
GT_API gt_status gt_container_parse(const gt_registry *registry, gt_container *container,
                                    const char *text, gt_error *error);
/** As gt_container_parse(), from counted text and with options. `desc` may be NULL. */
GT_API gt_status gt_container_parse_with(const gt_registry *registry, gt_container *container,
                                         const char *text, size_t length, const gt_parse_desc *desc,
                                         gt_error *error);

/** Replaces the contents with the roots of a filter such as `Weapon.Rifle, Ammo`, ready for
 * gt_tag_matches_any(). A name that is a gt_category stands for its roots, and so does
 * `TypedTag{Name}` for those of a type. May allocate. */
GT_API gt_status gt_container_parse_filter(const gt_registry *registry, gt_container *container,
                                           const char *text, gt_error *error);
/** As gt_container_parse_filter(), from counted text and with options. `desc` may be NULL. */
GT_API gt_status gt_container_parse_filter_with(const gt_registry *registry,
                                                gt_container *container, const char *text,
                                                size_t length, const gt_parse_desc *desc,
                                                gt_error *error);

/** Writes the explicit tags as `A.B, C`. */
GT_API size_t gt_container_to_text(const gt_registry *registry, const gt_container *container,
                                   char *out, size_t capacity);

/** Writes Unreal's text: `(GameplayTags=((TagName="A.B"),(TagName="C")))`. */
GT_API size_t gt_container_to_unreal(const gt_registry *registry, const gt_container *container,
                                     char *out, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
