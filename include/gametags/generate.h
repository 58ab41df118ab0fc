/** @file
 * Writing a registry's tags as source code, so that a misspelt tag fails to compile.
 *
 * This is part of the `gametags_project` library, and what `gametags gen` runs.
 */
#ifndef GAMETAGS_GENERATE_H
#define GAMETAGS_GENERATE_H

#include "project.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What to write. Later releases may add values. */
typedef enum gt_language {
    GT_LANGUAGE_C = 0,     /**< A header with `TAG_Bar_Alpha`. */
    GT_LANGUAGE_CPP = 1,   /**< A header with `tags::Bar::Alpha::get()`. */
    GT_LANGUAGE_CSHARP = 2 /**< A source file with `Tags.Bar.Alpha`. */
} gt_language;

/** Options for gt_generate_file(). */
typedef struct gt_generate_desc {
    size_t size;          /**< Set by GT_DESC(). */
    gt_language language; /**< What to write. */
    const char *prefix;   /**< In place of `TAG` in C, `tags` in C++ or `Tags` in C#. */
    const char *root;     /**< Only this tag and those below it. NULL means every tag. */
    bool check_only;      /**< Write nothing, and only say whether the file is stale. */
} gt_generate_desc;

/** Brings the file at `path` up to date with a registry's tags, redirects and types.
 *
 * `*was_stale` tells whether the file was missing or different. If it was not, it is not touched,
 * and otherwise it is replaced in one step. A file that holds something other than generated code
 * is GT_ERROR_REFUSED. Any thread, while no other changes the registry. It allocates from the
 * registry, and keeps nothing. `desc` and `was_stale` may be NULL.
 */
GT_PROJECT_API gt_status gt_generate_file(const gt_registry *registry, const char *path,
                                          const gt_generate_desc *desc, bool *was_stale,
                                          gt_error *error);

/** Whether the `size` bytes of a file start with the line that marks generated code. Any thread. */
GT_PROJECT_API bool gt_generate_is_marked(const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
