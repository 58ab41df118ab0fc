/** @file
 * The registry: the tree of every known tag, and the declarations that stand behind them.
 *
 * Every call is safe from any thread. Readers never lock, tags are never removed, and a handle
 * keeps its meaning for the life of the registry. Everything made from a registry uses its
 * allocator and must not outlive it.
 */
#ifndef GAMETAGS_REGISTRY_H
#define GAMETAGS_REGISTRY_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GT_MAX_TAGS 65535 /**< The most tags in a registry, implied parents included. */
#define GT_MAX_DEPTH 64   /**< The most levels in a tag, and the deepest nesting in a query. */

/** The tree of tags. */
typedef struct gt_registry gt_registry;

/** A tag in one registry. Zero is none. */
typedef struct gt_tag {
    /** From 1 to gt_registry_count() in order of registration, so it can index an array. It
     * differs between runs: store and send names instead. */
    uint32_t id;
} gt_tag;

#ifdef __cplusplus
#define GT_TAG_NONE (gt_tag{0})
#else
#define GT_TAG_NONE ((gt_tag){0}) /**< No tag. It matches nothing, and never means "any". */
#endif

/** Options for gt_registry_create(). */
typedef struct gt_registry_desc {
    size_t size;            /**< Set by GT_DESC(). */
    gt_allocator allocator; /**< For the registry and everything made from it. */
    /** Characters that a tag may not hold. NULL means both quotes and the comma. */
    const char *invalid_characters;
} gt_registry_desc;

/** One place that declares a tag. Only `name` is required. */
typedef struct gt_declaration {
    const char *name;    /**< The tag, as it is spelt there. */
    const char *comment; /**< What it is for. */
    const char *file;    /**< The file that declares it. */
    const char *owner;   /**< Who to ask before changing it. */
    uint32_t line;       /**< From 1, or 0 if the file has no lines. */
    uint32_t column;     /**< In characters, from 1, or 0. */
    uint32_t flags;      /**< gt_declaration_flags, or-ed together. */
} gt_declaration;

/** What a declaration says about its tag. */
typedef enum gt_declaration_flags {
    GT_DECLARED_RESTRICTED = 1,      /**< Only its owners should change it. */
    GT_DECLARED_ALLOWS_CHILDREN = 2, /**< Ordinary content may add tags below it. */
    GT_DECLARED_IN_CODE = 4          /**< It is a native tag. */
} gt_declaration_flags;

/** Sends one whole name to another, so that stored text survives a rename. The old name's children
 * need redirects of their own. */
typedef struct gt_redirect {
    const char *old_name; /**< What stored text says. */
    const char *new_name; /**< What it means now. NULL, empty text or `None` means deleted. */
    const char *file;     /**< Optional: the file that declares it. */
    uint32_t line;        /**< From 1, or 0. */
    uint32_t column;      /**< In characters, from 1, or 0. */
} gt_redirect;

/** One root of a named filter, as in Unreal's category remapping. A name may have many. */
typedef struct gt_category {
    const char *name; /**< What a filter says. */
    const char *root; /**< A tag that it then lets through, with all below it. */
} gt_category;

/** What gt_registry_declare() takes. */
typedef struct gt_declare_desc {
    size_t size; /**< Set by GT_DESC(). */
    /** Names this set of declarations. Declaring a group again replaces what it declared before,
     * which is how a reload works. With NULL, the declarations are added for good. */
    const char *group;
    const gt_declaration *declarations; /**< In order; a tag may appear more than once. */
    size_t declaration_count;           /**< How many there are. */
    /** If not NULL, becomes the registry's set of invalid characters, starting with this call. */
    const char *invalid_characters;
    const gt_redirect *redirects;  /**< Of several for one old name, the first counts. */
    size_t redirect_count;         /**< How many there are. */
    const gt_category *categories; /**< For gt_container_parse_filter(). */
    size_t category_count;         /**< How many there are. */
} gt_declare_desc;

/** Makes an empty, open registry, which the caller destroys. Allocates. `desc` may be NULL. */
GT_API gt_registry *gt_registry_create(const gt_registry_desc *desc, gt_error *error);

/** Frees a registry. No other thread may be using it, and all that was made from it must be gone.
 */
GT_API void gt_registry_destroy(gt_registry *registry);

/** Registers tags with their parents, and makes them explicit: all of them or, on failure, none.
 *
 * It copies all text, allocates, and works on a sealed registry too. A tag that a group stops
 * declaring stays registered, so handles, containers and queries keep their meaning.
 */
GT_API gt_status gt_registry_declare(gt_registry *registry, const gt_declare_desc *desc,
                                     gt_error *error);

/** From now on, gt_tag_request() of an unknown tag is an error that suggests the nearest name. */
GT_API void gt_registry_seal(gt_registry *registry);

/** Whether gt_registry_seal() was called. */
GT_API bool gt_registry_is_sealed(const gt_registry *registry);

/** How many tags there are, implied parents included. */
GT_API size_t gt_registry_count(const gt_registry *registry);

/** Writes the tags that have no parent, in order of registration. */
GT_API size_t gt_registry_roots(const gt_registry *registry, gt_tag *out, size_t capacity);

/** Writes every redirect that is declared, group by group. The registry owns their text, which is
 * never NULL, until it is destroyed. */
GT_API size_t gt_registry_redirects(const gt_registry *registry, gt_redirect *out, size_t capacity);

/** As gt_registry_redirects(), for the roots of named filters. */
GT_API size_t gt_registry_categories(const gt_registry *registry, gt_category *out,
                                     size_t capacity);

/** The characters that a tag may not hold. The registry owns the text until it is destroyed. */
GT_API const char *gt_registry_invalid_characters(const gt_registry *registry);

/** The allocator in use, with both callbacks set. The registry owns it. */
GT_API const gt_allocator *gt_registry_allocator(const gt_registry *registry);

#ifdef __cplusplus
}
#endif

#endif
