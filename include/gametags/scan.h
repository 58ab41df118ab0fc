/** @file
 * Scanning a project's source code and assets for the tags that they declare and use.
 *
 * This is part of the `gametags_project` library. A scan never changes, so any thread may read it,
 * and all that it returns belongs to it until it is destroyed.
 */
#ifndef GAMETAGS_SCAN_H
#define GAMETAGS_SCAN_H

#include "project.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a project's code and assets say about tags. */
typedef struct gt_scan gt_scan;

/** How a place refers to a tag. Later releases may add kinds. */
typedef enum gt_reference_kind {
    GT_REFERENCE_DECLARES = 1,      /**< Code declares it. */
    GT_REFERENCE_USES = 2,          /**< Code, data or an asset uses it. */
    GT_REFERENCE_FILTERS = 3,       /**< A picker's filter names it, or a category or a type. */
    GT_REFERENCE_POSSIBLY_USES = 4, /**< Text that may or may not be meant as this tag. */
    GT_REFERENCE_BUILDS = 5,        /**< A name built at run time starts with this text. */
    GT_REFERENCE_MIRRORS = 6 /**< It is in the definition of a script's constant for the tag. */
} gt_reference_kind;

/** More about a reference. */
typedef enum gt_reference_flags {
    GT_REFERENCE_OPTIONAL = 1,     /**< The code is ready for the tag not to exist. */
    GT_REFERENCE_BY_VARIABLE = 2,  /**< An identifier stands for the name. */
    GT_REFERENCE_IN_ASSET = 4,     /**< It is in an asset's list of names. */
    GT_REFERENCE_MAY_DECLARE = 8,  /**< A possible use, in a call or a file that may declare it. */
    GT_REFERENCE_BY_CONSTANT = 16, /**< It is spelt `A_B`, as in `GameplayTags::A_B`. */
    GT_REFERENCE_INFERRED = 32,    /**< It is taken for a tag by its form or its neighbours. */
    GT_REFERENCE_PLAIN_NAME = 64,  /**< An asset holds the text, but not as a tag. */
    GT_REFERENCE_REGISTERS = 128,  /**< The use makes the tag if it is missing, as Lumina's do. */
    GT_REFERENCE_FILE_LOCAL = 256  /**< A declaration that each file may repeat for itself. */
} gt_reference_flags;

/** One place that refers to a tag. Later releases may add fields at the end. */
typedef struct gt_reference {
    gt_reference_kind kind; /**< How. */
    uint32_t flags;         /**< gt_reference_flags, or-ed together. */
    const char *name;       /**< As it is spelt there, before any redirect. */
    const char *file;       /**< Spelt as by gt_project_file(). */
    uint32_t line;          /**< From 1, or 0 in an asset. */
    uint32_t column;        /**< In characters, from 1, or 0. */
    uint32_t end_line;      /**< Where the text that stands for the tag ends. */
    uint32_t end_column;    /**< Just past its last character. */
} gt_reference;

/** Options for gt_project_scan(). */
typedef struct gt_scan_desc {
    size_t size;            /**< Set by GT_DESC(). */
    bool declarations_only; /**< Only declare what code declares. No asset is read. */
    /** Leave out the trees of GT_ROOT_TAG() and GT_LITERAL_ROOT(), which have identifiers already,
     * as is needed before generating code. */
    bool without_literals;
    uint32_t threads; /**< How many read files. By default, one for each core. */
    /** Optional. Called on the calling thread as files are read. */
    void (*progress)(size_t done, size_t total, void *user);
    void *user; /**< Passed to `progress`, during the call only. */
} gt_scan_desc;

/** Reads the source code, the assets and every other text file but prose under a project's
 * folder, and declares the tags that the code declares in the registry that the project was loaded
 * into. It allocates from that registry, on several threads. A host's files are read on the calling
 * thread alone.
 *
 * A file that cannot be read is a finding. The result is the same for any number of threads. The
 * caller destroys it before the project. `desc` may be NULL. Scanning again replaces what code
 * declared. A scan that runs out of memory may have declared the tags all the same.
 */
GT_PROJECT_API gt_scan *gt_project_scan(gt_registry *registry, const gt_project *project,
                                        const gt_scan_desc *desc, gt_error *error);

/** Frees a scan. The tags that it declared stay. */
GT_PROJECT_API void gt_scan_destroy(gt_scan *scan);

/** How many files it found to read, besides those that hold only tags. */
GT_PROJECT_API size_t gt_scan_file_count(const gt_scan *scan);

/** One of those, in order and spelt as by gt_project_file(), or NULL past the end. */
GT_PROJECT_API const char *gt_scan_file(const gt_scan *scan, size_t index);

/** Sets a number that changes when a file that a load or a scan would read is changed, added or
 * removed, so that a tool knows when to load again. It goes by sizes and times, and reads no file.
 * The project must be on the disk. Any thread. It allocates from the project's registry. */
GT_PROJECT_API gt_status gt_project_fingerprint(const gt_project *project, uint64_t *fingerprint,
                                                gt_error *error);

/** Hears of a file, spelt as by gt_project_file(), with a number that changes when it does. The
 * text lasts for the call. */
typedef void gt_stamp_fn(const char *file, uint64_t stamp, void *user);

/** As gt_project_fingerprint(), but a file at a time, so that a tool knows which to pass to
 * gt_workspace_reload(). The same files come in the same order, and one may come twice. `fn` runs
 * on this thread. */
GT_PROJECT_API gt_status gt_project_stamps(const gt_project *project, gt_stamp_fn *fn, void *user,
                                           gt_error *error);

/** How many references there are. */
GT_PROJECT_API size_t gt_scan_reference_count(const gt_scan *scan);

/** A reference, in order of file, line and column, or NULL past the end. */
GT_PROJECT_API const gt_reference *gt_scan_reference(const gt_scan *scan, size_t index);

/** How many findings there are: unreadable files, names that needed repair, and wrong effects. */
GT_PROJECT_API size_t gt_scan_finding_count(const gt_scan *scan);

/** A finding, in order of file, line and column, or NULL past the end. */
GT_PROJECT_API const gt_finding *gt_scan_finding(const gt_scan *scan, size_t index);

/** How many source files and folders could not be read, and so may declare or use any tag. */
GT_PROJECT_API size_t gt_scan_unread_source_count(const gt_scan *scan);

/** How many assets, scripts and data files could not be read, and so may use any tag. */
GT_PROJECT_API size_t gt_scan_unread_asset_count(const gt_scan *scan);

#ifdef __cplusplus
}
#endif

#endif
