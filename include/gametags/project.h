/** @file
 * Loading a project's tag files into a registry, and the findings that come of it.
 *
 * This is the `gametags_io` library. It reads Unreal's tag ini files and tag tables, Lumina's
 * `GameplayTags.json`, and `gametags.ini`. A loaded project never changes, so any thread may read
 * it. All that it returns belongs to it until it is destroyed.
 */
#ifndef GAMETAGS_PROJECT_H
#define GAMETAGS_PROJECT_H

#include "net.h"

/** @cond */
#ifdef GT_BUILDING_IO
#define GT_IO_API GT_EXPORT
#else
#define GT_IO_API GT_IMPORT
#endif

/* For the gametags_project library, whose headers all include this one. */
#ifdef GT_BUILDING_PROJECT
#define GT_PROJECT_API GT_EXPORT
#else
#define GT_PROJECT_API GT_IMPORT
#endif
/** @endcond */

#ifdef __cplusplus
extern "C" {
#endif

#define GT_MAX_FILE_SIZE 67108864 /**< The most bytes in a tag, effect or curve file: 64 MiB. */

/** The record of a load: the files that were read, and what was wrong with them. */
typedef struct gt_project gt_project;

/** How much a finding matters. */
typedef enum gt_severity {
    GT_SEVERITY_WARNING = 1, /**< Worth mending. */
    GT_SEVERITY_ERROR = 2    /**< From a load: something that may declare tags was not read. */
} gt_severity;

/** One thing that is wrong with a project. Its text is never NULL. The library hands findings out
 * by pointer, so later releases may add fields at the end. */
typedef struct gt_finding {
    const char *code;     /**< Its kind, such as "syntax" or "invalid-name". */
    gt_severity severity; /**< How much it matters. */
    const char *tag;      /**< The tag concerned, or empty text. */
    const char *file;     /**< Spelt as by gt_project_file(). */
    uint32_t line;        /**< From 1, or 0 if it concerns the whole file. */
    uint32_t column;      /**< In characters, from 1, or 0. */
    const char *message;  /**< For people: the cause and any remedy, on one line. */
    uint32_t end_line;    /**< Where the text concerned ends, or 0 as `line` is. */
    uint32_t end_column;  /**< Just past its last character. */
    /** What was probably meant, or empty text. It can take the place of the text concerned, unless
     * that is an asset or a variable. */
    const char *suggestion;
    /** Findings with one code and this same text have one cause. Empty text stands alone. */
    const char *cause;
    /** How many findings it stands for: 1, unless those of one cause were merged. */
    size_t count;
    /** If `count` is above 1, the others that it stands for. Otherwise places that help to explain
     * it, such as the first of two declarations. These have no related places of their own. */
    const struct gt_finding *related;
    size_t related_count; /**< How many there are. */
} gt_finding;

/** A kind of finding that a load, a scan or a check can give. */
typedef struct gt_finding_kind {
    const char *code;        /**< As in gt_finding. */
    gt_severity severity;    /**< In a check, by default. */
    const char *summary;     /**< A few words. */
    const char *description; /**< What it means, and why it matters. */
    const char *remedy;      /**< What to do. */
} gt_finding_kind;

/** The host's own files, such as a packed archive, as a numbered list. All zero means the disk.
 *
 * The callbacks run during the load, on its thread. What one returns need only last until the next
 * callback, or the end of the load. */
typedef struct gt_files {
    /** The path of a file, such as `Game/Config/Tags/A.ini`, or NULL past the last. It is asked for
     * 0, 1, 2 and so on. The order is free, and folders are not listed. */
    const char *(*path)(size_t index, void *user);
    /** Sets `*bytes` and `*size` to that file's content. Only files in use are asked for.
     * GT_ERROR_MEMORY ends the load, and any other failure means that the file cannot be read. */
    gt_status (*read)(size_t index, const void **bytes, size_t *size, void *user);
    void *user;             /**< Passed to the callbacks. */
    gt_release_fn *release; /**< Optional. Called when the project is destroyed. */
} gt_files;

/** Options for gt_project_load() and gt_project_load_memory(). */
typedef struct gt_project_desc {
    size_t size; /**< Set by GT_DESC(). */
    /** The group to declare the tags under, as in gt_declare_desc. The default is the same for
     * every path that leads to the same folder or file, and for bytes it is their name. */
    const char *group;
    gt_files files; /**< Where gt_project_load() finds its path; a dot is the top of the list. */
} gt_project_desc;

/** Declares the tags, redirects and categories of a project folder, or of a single tag file.
 *
 * Loading a group again replaces what it declared, even in a sealed registry. Handles, containers,
 * queries and worlds keep their meaning: a tag that was dropped stays valid, but is not explicit.
 *
 * A line or a file of the project that cannot be read becomes a finding, and the rest loads: see
 * gt_project_error_count(). The call itself fails, and declares nothing, if `path` cannot be read
 * or holds no tag file, `.uproject` or `.uplugin`, if a file is larger than GT_MAX_FILE_SIZE, past
 * GT_MAX_TAGS, and when memory is exhausted.
 *
 * Any thread. The caller destroys the result, before the registry. It allocates from the registry,
 * except that jansson uses its own allocator while a JSON file is read. `desc` may be NULL.
 */
GT_IO_API gt_project *gt_project_load(gt_registry *registry, const char *path,
                                      const gt_project_desc *desc, gt_error *error);

/** As gt_project_load(), from the `size` bytes of one tag file, in UTF-8 or with a byte-order
 * mark. `name` stands for the file in declarations and findings. */
GT_IO_API gt_project *gt_project_load_memory(gt_registry *registry, const char *name,
                                             const void *bytes, size_t size,
                                             const gt_project_desc *desc, gt_error *error);

/** Frees a project. Its tags stay declared in the registry. */
GT_IO_API void gt_project_destroy(gt_project *project);

/** Writes the absolute path of the project that `folder` is in, looking from there upwards. The
 * result is empty if there is none. Any thread. */
GT_IO_API size_t gt_project_locate(const char *folder, char *out, size_t capacity);

/** The folder that was loaded, as it was given, or empty text for a single file. */
GT_IO_API const char *gt_project_root(const gt_project *project);

/** How many files were read: the tag files, and `gametags.ini`. */
GT_IO_API size_t gt_project_file_count(const gt_project *project);

/** A file that was read, in the order of loading, or NULL past the end. The path is relative to
 * gt_project_root(), with `/` between folders. A single file is spelt as it was given. */
GT_IO_API const char *gt_project_file(const gt_project *project, size_t index);

/** How many findings there are. */
GT_IO_API size_t gt_project_finding_count(const gt_project *project);

/** A finding, in order of file, line and column, or NULL past the end. */
GT_IO_API const gt_finding *gt_project_finding(const gt_project *project, size_t index);

/** How many of the findings are errors. If there are any, tags may be missing. */
GT_IO_API size_t gt_project_error_count(const gt_project *project);

/** Who to ask before changing a tag, or empty text: the owners of its restricted file, or else the
 * `owner` in the nearest section of `gametags.ini`. */
GT_IO_API const char *gt_project_owner(const gt_project *project, gt_tag tag);

/** The setting `FastReplication`; by default false. */
GT_IO_API bool gt_project_fast_replication(const gt_project *project);

/** The setting `NumBitsForContainerSize`, from 1 to 16; by default 6. */
GT_IO_API uint32_t gt_project_container_size_bits(const gt_project *project);

/** The setting `NetIndexFirstBitSegment`, from 0 to 32; by default 16. */
GT_IO_API uint32_t gt_project_first_segment_bits(const gt_project *project);

/** Writes the names in `CommonlyReplicatedTags`, in order and as spelt. They need not be tags. */
GT_IO_API size_t gt_project_common_tags(const gt_project *project, const char **out,
                                        size_t capacity);

/** Makes the net table of the project's registry, as it is now, with the three settings above. The
 * caller destroys it, before the registry; it may outlive the project. Any thread. It allocates
 * from the registry. */
GT_IO_API gt_net_table *gt_project_net_table(const gt_project *project, gt_error *error);

/** Writes `file:line:column: severity: message [code]`, leaving out a line or column of 0. Control
 * characters are escaped, so it is safe to print. Any thread. */
GT_IO_API size_t gt_finding_to_text(const gt_finding *finding, char *out, size_t capacity);

/** A kind of finding, in order of code, or NULL past the last. Static data; any thread. */
GT_IO_API const gt_finding_kind *gt_finding_kind_at(size_t index);

/** "warning" or "error". Static text; any thread. */
GT_IO_API const char *gt_severity_text(gt_severity severity);

#ifdef __cplusplus
}
#endif

#endif
