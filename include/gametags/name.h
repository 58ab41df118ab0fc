/** @file
 * Names: interned text that ignores the case of A-Z and compares as one integer.
 *
 * A name is a base text and a number, so `Bone_1` to `Bone_9000` cost one pool entry. Every call
 * is safe from any thread, and only adding a new base text takes a lock or allocates.
 */
#ifndef GAMETAGS_NAME_H
#define GAMETAGS_NAME_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GT_MAX_NAME_LENGTH 1023       /**< The most bytes in a name or a tag, as printed. */
#define GT_MAX_NAME_NUMBER 2147483647 /**< The largest stored number. */

/** Holds the text of names. */
typedef struct gt_name_pool gt_name_pool;

/** A name in one pool. All zero is the none name. Only a fixed name's index may be stored or sent.
 */
typedef struct gt_name {
    uint32_t index;    /**< The base text, whatever its case. */
    uint32_t number;   /**< The suffix plus 1, or 0 for no suffix. */
    uint32_t spelling; /**< How it was typed, in a case-preserving pool. Never compared. */
} gt_name;

/** Options for gt_name_pool_create(). */
typedef struct gt_name_pool_desc {
    size_t size;            /**< Set by GT_DESC(). */
    gt_allocator allocator; /**< Where the pool's memory comes from. */
    bool preserve_case;     /**< Print each name as it was typed, not as it was first added. */
    /** Names that get the indices 1, 2, 3... in every run. They must be distinct, not none, and
     * have no number suffix. */
    const char *const *fixed_names;
    size_t fixed_name_count; /**< How many there are. */
} gt_name_pool_desc;

/** The character sets that gt_name_check() knows. */
typedef enum gt_name_rules {
    GT_NAME_RULES_GENERAL = 0,         /**< No quotes, space, comma, tab or line break. */
    GT_NAME_RULES_OBJECT_NAME = 1,     /**< As an object path, and no slash, dot or colon. */
    GT_NAME_RULES_OBJECT_PATH = 2,     /**< As general, and no brackets or operator signs. */
    GT_NAME_RULES_LONG_PACKAGE = 3,    /**< As general, and nothing that a file name forbids. */
    GT_NAME_RULES_SAVED_DIR_SUFFIX = 4 /**< Only A-Z, a-z, 0-9 and the underscore. */
} gt_name_rules;

/** Makes a pool, which the caller destroys. Allocates. `desc` may be NULL. */
GT_API gt_name_pool *gt_name_pool_create(const gt_name_pool_desc *desc, gt_error *error);

/** Frees a pool and the text of its names. No other thread may be using it. */
GT_API void gt_name_pool_destroy(gt_name_pool *pool);

/** How many distinct base texts the pool holds, none excluded. */
GT_API size_t gt_name_pool_count(const gt_name_pool *pool);

/** The name for this text, added if it is new. Allocates only then.
 *
 * A suffix such as `_12` becomes the number, unless it has a leading zero or is too large. Empty
 * text, a bare suffix and `None` give the none name and are no error; to tell that from a failure,
 * set `error->status` to GT_OK first. Text that is too long, holds a NUL or is not UTF-8 fails.
 */
GT_API gt_name gt_name_request(gt_name_pool *pool, const char *text, gt_error *error);
/** @copydoc gt_name_request */
GT_API gt_name gt_name_request_n(gt_name_pool *pool, const char *text, size_t length,
                                 gt_error *error);

/** The name for this text, or none if its base was never added. A case-preserving pool gives the
 * first spelling when this one was never added. */
GT_API gt_name gt_name_find(const gt_name_pool *pool, const char *text);
/** @copydoc gt_name_find */
GT_API gt_name gt_name_find_n(const gt_name_pool *pool, const char *text, size_t length);

/** As gt_name_request(), from a base and a stored number: `Foo` and 1 print as `Foo_0`. With a
 * number of 0 the base is read as whole text, so equal text always gives equal names. */
GT_API gt_name gt_name_request_numbered(gt_name_pool *pool, const char *base, uint32_t number,
                                        gt_error *error);
/** @copydoc gt_name_request_numbered */
GT_API gt_name gt_name_request_numbered_n(gt_name_pool *pool, const char *base, size_t length,
                                          uint32_t number, gt_error *error);

/** As gt_name_find(), from a base and a stored number. */
GT_API gt_name gt_name_find_numbered(const gt_name_pool *pool, const char *base, uint32_t number);
/** @copydoc gt_name_find_numbered */
GT_API gt_name gt_name_find_numbered_n(const gt_name_pool *pool, const char *base, size_t length,
                                       uint32_t number);

/** The name at `position` in the desc's `fixed_names`, or none past their end. */
GT_API gt_name gt_name_fixed(const gt_name_pool *pool, size_t position);

/** Whether it is not the none name. */
GT_API bool gt_name_is_valid(gt_name name);

/** Whether two names of one pool are the same, whatever their case. */
GT_API bool gt_name_equals(gt_name a, gt_name b);

/** Lexical order, as a negative, zero or positive number: by lower-cased base bytes, then by
 * number. It is the same in every run. */
GT_API int gt_name_compare(const gt_name_pool *pool, gt_name a, gt_name b);

/** The text without its suffix, or "None". The pool owns it until it is destroyed. */
GT_API const char *gt_name_base(const gt_name_pool *pool, gt_name name);

/** Writes the whole text. GT_MAX_NAME_LENGTH + 1 bytes are always enough. */
GT_API size_t gt_name_to_text(const gt_name_pool *pool, gt_name name, char *out, size_t capacity);

/** Checks text against a character set. The error names the first offender and gives its column.
 * Making a name never applies these rules. */
GT_API gt_status gt_name_check(const char *text, gt_name_rules rules, gt_error *error);
/** @copydoc gt_name_check */
GT_API gt_status gt_name_check_n(const char *text, size_t length, gt_name_rules rules,
                                 gt_error *error);

#ifdef __cplusplus
}
#endif

#endif
