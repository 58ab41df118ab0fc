/* A scan, and what its stages share: listing files, reading them, and collecting the results.
 *
 * A failure for want of memory sticks in `failed`, and calls made after it are harmless. */
#ifndef GTI_PROJECT_SCAN_STATE_H
#define GTI_PROJECT_SCAN_STATE_H

#include "io/record.h"
#include "io/system/fs.h"
#include "project/scan/code/code.h"

typedef enum gti_scan_kind {
    GTI_SCAN_CODE,
    GTI_SCAN_BUILT_HEADER, /* in a build folder, where only generated tags matter */
    GTI_SCAN_EFFECTS,
    GTI_SCAN_TEXT,
    GTI_SCAN_ASSET
} gti_scan_kind;

/* A mention that has been kept. */
typedef struct gti_found {
    gt_reference reference;
    const char *comment;
    uint32_t declaration_flags;
    uint32_t needed; /* this and the next are as in gti_mention */
    bool is_literal;
} gti_found;

/* All that it points to lives in the scan. */
typedef struct gti_scan_file {
    const char *path;
    gti_scan_kind kind;
    gti_language language;
    const char *failure; /* why it could not be read, or NULL */
    gti_found *found;
    size_t found_count;
    const gti_word *taught; /* by its latest reading, and not yet known */
    size_t taught_count;
    const uint32_t *hashes; /* of its words and strings; NULL until it is read */
    size_t hash_count;
} gti_scan_file;

/* One thread's scratch, and the memory of what it has found. */
typedef struct gti_scan_worker {
    struct gt_scan *scan;
    gti_arena kept;
    gti_text path;
    gti_text bytes;
    gti_text name;
    gti_token_list tokens;
    gti_cursor cursor;
    gti_scan_file *file;
    GTI_ARRAY(gti_found) found;
    GTI_ARRAY(gti_word) taught;
    GTI_ARRAY(uint32_t) hashes;
    bool failed;
} gti_scan_worker;

enum {
    GTI_MOST_WORKERS = 32
};

struct gt_scan {
    const gt_allocator *allocator;
    gt_registry *registry;
    const gt_project *project;
    const gti_fs *fs; /* this and the next are for the time of the scan */
    gt_scan_desc options;
    GTI_ARRAY(gti_scan_file) files; /* by path */
    gti_vocabulary vocabulary;
    gti_intern numbered; /* `A.Hit` for `A.Hit_1`, as assets list it; the value is a tag's id */
    GTI_ARRAY(uint32_t) next_numbered; /* by id: the next tag that is listed the same, or 0 */
    gti_scan_worker workers[GTI_MOST_WORKERS];
    size_t worker_count;
    GTI_ARRAY(gt_reference) references;
    gti_findings findings;
    size_t unread_sources;
    size_t unread_assets;
    size_t files_read; /* for progress */
    void *stage;       /* what the stage under way shares with its gti_scan_read_fn */
    gti_arena text;
    bool failed;
};

/* `tag` may be NULL. */
GTI_PRINTF(3, 4) void gti_scan_report(gt_scan *scan, gt_finding finding, const char *format, ...);

/* Whether it is a tag's name, or an old one. */
bool gti_scan_knows_name(const gt_scan *scan, gti_span name);

/* Visits the names that are redirected. */
void gti_scan_each_old_name(gt_scan *scan, void (*visit)(gti_span name, void *user), void *user);

/* Fills in `files`. */
void gti_scan_list_files(gt_scan *scan);

/* Appends the files of one kind, but not those that are known to be unreadable. */
typedef GTI_ARRAY(gti_scan_file *) gti_scan_selection;
void gti_scan_select(gt_scan *scan, gti_scan_kind kind, gti_scan_selection *files);

/* Calls `read` for each of these files, on all workers, and keeps what it finds. */
typedef void gti_scan_read_fn(gti_scan_worker *worker);
void gti_scan_read_files(gt_scan *scan, gti_scan_file *const *files, size_t count,
                         gti_scan_read_fn *read);

/* These are for a gti_scan_read_fn. The first gives the path for the file system. */
const char *gti_worker_path(gti_scan_worker *worker);
const char *gti_worker_keep(gti_scan_worker *worker, gti_span text);
void gti_worker_add(gti_scan_worker *worker, gti_span name, gti_found found);
void gti_worker_fail(gti_scan_worker *worker, gt_status status, const char *cause);

/* Reads and decodes the worker's file. Whatever it returns, end with gti_decoded_free. */
bool gti_worker_read_text(gti_scan_worker *worker, gti_decoded *decoded);

void gti_worker_free(gti_scan_worker *worker);

/* Reads code until it teaches no new words. */
void gti_scan_sources(gt_scan *scan);

/* From source_file.c. One reading of a file of code, and the hash by which its words are noted. */
gti_scan_read_fn gti_scan_read_source;
uint32_t gti_scan_hash(gti_span text);

/* Whether some source file has this identifier or string. It may say so wrongly, but rarely. */
bool gti_scan_code_has(const gt_scan *scan, gti_span text);

/* These come after the tags of code are declared. */
void gti_scan_text(gt_scan *scan);
void gti_scan_assets(gt_scan *scan);
void gti_scan_effects(gt_scan *scan);

#endif
