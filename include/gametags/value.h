/** @file
 * Values: the small tree of data that effects are defined from.
 *
 * It has the shape of the effect file, so one set of checks serves files and code, and a custom
 * component reads its settings the same way from both. Values are plain structs that belong to the
 * caller. The library copies what it needs.
 */
#ifndef GAMETAGS_VALUE_H
#define GAMETAGS_VALUE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a value is. */
typedef enum gt_value_kind {
    GT_VALUE_NULL = 0,   /**< Nothing. */
    GT_VALUE_BOOL = 1,   /**< `number` is 0 or 1. */
    GT_VALUE_NUMBER = 2, /**< See `number`. */
    GT_VALUE_TEXT = 3,   /**< See `text`. */
    GT_VALUE_LIST = 4,   /**< See `items`. */
    GT_VALUE_OBJECT = 5  /**< As a list, and each item has a key. */
} gt_value_kind;

/** One value. */
typedef struct gt_value {
    const char *key;              /**< Its name within an object, or NULL. */
    gt_value_kind kind;           /**< What it is. */
    double number;                /**< A number or a truth value. */
    const char *text;             /**< Text. */
    const struct gt_value *items; /**< The items of a list or an object, in order. */
    size_t count;                 /**< How many there are. */
    const char *file;             /**< Optional: where it was read, for errors. */
    uint32_t line;                /**< From 1, or 0. */
    uint32_t column;              /**< In characters, from 1, or 0. */
} gt_value;

#ifndef __cplusplus
/** These initialise a gt_value in C. The first argument is its key, or NULL outside an object. */
#define GT_NUMBER(name, value)                                                                     \
    { .key = (name), .kind = GT_VALUE_NUMBER, .number = (value) }
/** @copydoc GT_NUMBER */
#define GT_BOOL(name, value)                                                                       \
    { .key = (name), .kind = GT_VALUE_BOOL, .number = (value) ? 1 : 0 }
/** @copydoc GT_NUMBER */
#define GT_TEXT(name, value)                                                                       \
    { .key = (name), .kind = GT_VALUE_TEXT, .text = (value) }
/** @copydoc GT_NUMBER */
#define GT_LIST(name, ...)                                                                         \
    { .key = (name), .kind = GT_VALUE_LIST, GT_PRIVATE_ITEMS(__VA_ARGS__) }
/** @copydoc GT_NUMBER */
#define GT_OBJECT(name, ...)                                                                       \
    { .key = (name), .kind = GT_VALUE_OBJECT, GT_PRIVATE_ITEMS(__VA_ARGS__) }
/** @cond */
#define GT_PRIVATE_ITEMS(...)                                                                      \
    .items = (const gt_value[]){__VA_ARGS__},                                                      \
    .count = sizeof((const gt_value[]){__VA_ARGS__}) / sizeof(gt_value)
/** @endcond */
#endif

/** The item of an object that has this key, or NULL. `object` may be NULL. Any thread. */
GT_API const gt_value *gt_value_get(const gt_value *object, const char *key);

/** A time or a duration, in microseconds. */
typedef int64_t gt_time;

#define GT_TIME_NEVER INT64_MAX        /**< The duration of what does not end. */
#define GT_MAX_TIME (INT64_C(1) << 60) /**< The latest time, and the longest duration. */

/** Reads a time such as `1.5s`, `100ms` or `20us`, which must be whole microseconds. Any thread. */
GT_API gt_status gt_time_parse(gt_time *time, const char *text, gt_error *error);
/** @copydoc gt_time_parse */
GT_API gt_status gt_time_parse_n(gt_time *time, const char *text, size_t length, gt_error *error);

/** Writes a time exactly, as gt_time_parse() reads it, or `infinite`. Any thread. */
GT_API size_t gt_time_to_text(gt_time time, char *out, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
