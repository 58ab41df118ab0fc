/** @file
 * Tags: dotted names such as `Status.Burning`, looked up once and then matched as integers.
 *
 * Every call is safe from any thread, and only gt_tag_request() locks or allocates. Text that is
 * returned belongs to the registry until it is destroyed. A handle that the registry never gave
 * out is treated as none.
 *
 * Looking a name up follows redirects, to the end of their chain. A name that was deleted, or whose
 * redirects form a cycle, stands for no tag.
 */
#ifndef GAMETAGS_TAG_H
#define GAMETAGS_TAG_H

#include "registry.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The tag with this name, whatever the case of A-Z. A new one is registered with its parents,
 * which locks and allocates.
 *
 * It fails for an invalid name, offering the repair; for an unknown tag once the registry is
 * sealed, suggesting the nearest; and past GT_MAX_TAGS, GT_MAX_DEPTH or GT_MAX_NAME_LENGTH.
 */
GT_API gt_tag gt_tag_request(gt_registry *registry, const char *name, gt_error *error);
/** @copydoc gt_tag_request */
GT_API gt_tag gt_tag_request_n(gt_registry *registry, const char *name, size_t length,
                               gt_error *error);

/** The tag with this name, or none. It never registers. */
GT_API gt_tag gt_tag_find(const gt_registry *registry, const char *name);
/** @copydoc gt_tag_find */
GT_API gt_tag gt_tag_find_n(const gt_registry *registry, const char *name, size_t length);

/** As gt_tag_find(), but none comes with an error that says why and suggests the nearest name. */
GT_API gt_tag gt_tag_require(const gt_registry *registry, const char *name, gt_error *error);
/** @copydoc gt_tag_require */
GT_API gt_tag gt_tag_require_n(const gt_registry *registry, const char *name, size_t length,
                               gt_error *error);

/** As gt_tag_find(), ignoring redirects: an old name that is still declared or implied is a tag. */
GT_API gt_tag gt_tag_find_unredirected(const gt_registry *registry, const char *name);
/** @copydoc gt_tag_find_unredirected */
GT_API gt_tag gt_tag_find_unredirected_n(const gt_registry *registry, const char *name,
                                         size_t length);

/** The name at the end of this name's redirects, which need not be registered. It is empty text if
 * the name was deleted or they form a cycle, and NULL if the name has no redirect. */
GT_API const char *gt_tag_redirect_target(const gt_registry *registry, const char *name);
/** @copydoc gt_tag_redirect_target */
GT_API const char *gt_tag_redirect_target_n(const gt_registry *registry, const char *name,
                                            size_t length);

/** The tag that this name is most likely a misspelling of, or none. It reads every name. */
GT_API gt_tag gt_tag_suggest(const gt_registry *registry, const char *name);
/** @copydoc gt_tag_suggest */
GT_API gt_tag gt_tag_suggest_n(const gt_registry *registry, const char *name, size_t length);

/** Whether text can be a tag. The error gives the cause, its column and the repair.
 * `invalid_characters` is as in gt_registry_desc. */
GT_API gt_status gt_tag_check_name(const char *name, const char *invalid_characters,
                                   gt_error *error);
/** @copydoc gt_tag_check_name */
GT_API gt_status gt_tag_check_name_n(const char *name, size_t length,
                                     const char *invalid_characters, gt_error *error);

/** Writes the nearest valid name: the ends trimmed, empty segments dropped, and each forbidden
 * character turned into `_`. The result is empty if nothing valid is left, or it is past a limit.
 */
GT_API size_t gt_tag_repair_name(const char *name, const char *invalid_characters, char *out,
                                 size_t capacity);
/** @copydoc gt_tag_repair_name */
GT_API size_t gt_tag_repair_name_n(const char *name, size_t length, const char *invalid_characters,
                                   char *out, size_t capacity);

/** Whether it is not none. */
GT_API bool gt_tag_is_valid(gt_tag tag);

/** The whole name as first registered, or "None". */
GT_API const char *gt_tag_name(const gt_registry *registry, gt_tag tag);

/** The last segment of the name: `Burning` for `Status.Burning`. */
GT_API const char *gt_tag_leaf_name(const gt_registry *registry, gt_tag tag);

/** The lexical order of the tags' names, as gt_name_compare() gives it. */
GT_API int gt_tag_compare(const gt_registry *registry, gt_tag a, gt_tag b);

/** Whether `tag` is `query` or lies below it: `A.1` matches `A`, but `A` does not match `A.1`.
 * None on either side is false. */
GT_API bool gt_tag_matches(const gt_registry *registry, gt_tag tag, gt_tag query);

/** @cond */
/* A match costs less than a call, so callers get its usual case inline; define GT_NO_INLINE to turn
 * that off. A registry starts with a byte for each id, its depth minus 1, and then a row of eight
 * ancestors for each id. */
#ifndef GT_NO_INLINE
#ifdef __cplusplus
#define GT_PRIVATE_AS(type, pointer) static_cast<type>(static_cast<const void *>(pointer))
#else
#define GT_PRIVATE_AS(type, pointer) ((type)(const void *)(pointer))
#endif
#ifdef __GNUC__
#define GT_PRIVATE_USUALLY(condition) __builtin_expect(condition, 1)
#else
#define GT_PRIVATE_USUALLY(condition) (condition)
#endif

static inline bool gt_private_tag_matches(const gt_registry *registry, gt_tag tag, gt_tag query) {
    if (GT_PRIVATE_USUALLY((tag.id | query.id) <= GT_MAX_TAGS)) {
        size_t level = GT_PRIVATE_AS(const uint8_t *, registry)[query.id];
        size_t row = tag.id;
        if (GT_PRIVATE_USUALLY(level < 8)) {
            return (GT_PRIVATE_AS(const uint16_t *, registry) + 32768)[row * 8 + level] ==
                   (query.id & 0xFFFF);
        }
    }
    return gt_tag_matches(registry, tag, query);
}

#define gt_tag_matches(...) gt_private_tag_matches(__VA_ARGS__)
#endif
/** @endcond */

/** Whether they are the same tag, and not none. */
GT_API bool gt_tag_matches_exact(gt_tag tag, gt_tag query);

/** The tag one level up, or none for a root. */
GT_API gt_tag gt_tag_parent(const gt_registry *registry, gt_tag tag);

/** Writes the tags above this one, from its parent up to the root. */
GT_API size_t gt_tag_ancestors(const gt_registry *registry, gt_tag tag, gt_tag *out,
                               size_t capacity);

/** Writes the tags one level below this one, in order of registration. */
GT_API size_t gt_tag_children(const gt_registry *registry, gt_tag tag, gt_tag *out,
                              size_t capacity);

/** Writes every tag below this one, each before its own children. */
GT_API size_t gt_tag_descendants(const gt_registry *registry, gt_tag tag, gt_tag *out,
                                 size_t capacity);

/** How many levels it has: 1 for a root, 0 for none. */
GT_API uint32_t gt_tag_depth(const gt_registry *registry, gt_tag tag);

/** How many levels two tags have in common: 2 for `A.B.C` and `A.B.X`. */
GT_API uint32_t gt_tag_shared_depth(const gt_registry *registry, gt_tag a, gt_tag b);

/** Whether some source declares it, as opposed to its being implied or only requested. */
GT_API bool gt_tag_is_explicit(const gt_registry *registry, gt_tag tag);

/** The first comment that a declaration gives it, or empty text. */
GT_API const char *gt_tag_comment(const gt_registry *registry, gt_tag tag);

/** The first owner that a declaration gives it, or empty text. */
GT_API const char *gt_tag_owner(const gt_registry *registry, gt_tag tag);

/** Writes every declaration of it, oldest first. Text that was not given is empty, not NULL. */
GT_API size_t gt_tag_declarations(const gt_registry *registry, gt_tag tag, gt_declaration *out,
                                  size_t capacity);

/** Decides what a name in parsed text stands for, by setting `*tag` or failing with `error`, which
 * is never NULL. Succeeding with none leaves the name out of a container, and makes it a tag that
 * nothing holds in a query. `name` is not terminated. */
typedef gt_status gt_resolve_fn(const char *name, size_t length, gt_tag *tag, void *user,
                                gt_error *error);

/** Why a stored or received name was left out. Later releases may add values. */
typedef enum gt_skip_reason {
    GT_SKIP_UNKNOWN_TAG = 1,       /**< No such tag is registered, or a redirect deleted it. */
    GT_SKIP_WRONG_ROOT = 2,        /**< It exists, but not under any root that was asked for. */
    GT_SKIP_UNKNOWN_ATTRIBUTE = 3, /**< No such attribute is defined. */
    GT_SKIP_UNKNOWN_EFFECT = 4,    /**< No such effect is defined. */
    GT_SKIP_CHANGED_EFFECT = 5,    /**< It is now instant, or needs a value that it lacks. */
    /** No such archetype is defined. Its entities keep their values. */
    GT_SKIP_UNKNOWN_ARCHETYPE = 6,
    GT_SKIP_UNKNOWN_ABILITY = 7 /**< No such ability is defined. */
} gt_skip_reason;

/** Hears of a name that was left out. `name` is valid during the call, which must not use the
 * object that is reading. */
typedef void gt_skip_fn(const char *name, gt_skip_reason reason, void *user);

/** Options for the `parse_with` calls. */
typedef struct gt_parse_desc {
    size_t size;            /**< Set by GT_DESC(). */
    gt_resolve_fn *resolve; /**< By default gt_tag_require(), so an unknown tag is an error. */
    void *user;             /**< Passed to `resolve`, during the call only. */
} gt_parse_desc;

/** A gt_resolve_fn that registers tags as it meets them. `registry` is the gt_registry. What it
 * registered stays if the parse then fails. */
GT_API gt_status gt_resolve_by_request(const char *name, size_t length, gt_tag *tag, void *registry,
                                       gt_error *error);

/** Reads one tag, as `A.B` or as Unreal's `(TagName="A.B")`. Empty text and `None` give none and
 * succeed. */
GT_API gt_status gt_tag_parse(const gt_registry *registry, gt_tag *tag, const char *text,
                              gt_error *error);
/** As gt_tag_parse(), from counted text and with options. `desc` may be NULL. */
GT_API gt_status gt_tag_parse_with(const gt_registry *registry, gt_tag *tag, const char *text,
                                   size_t length, const gt_parse_desc *desc, gt_error *error);

/** Writes Unreal's text for a tag: `(TagName="A.B")`. */
GT_API size_t gt_tag_to_unreal(const gt_registry *registry, gt_tag tag, char *out, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
