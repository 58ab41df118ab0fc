/* Changing several files as one. docs/editing.md describes the journal's format and its steps. */
#ifndef GTI_PROJECT_EDIT_JOURNAL_H
#define GTI_PROJECT_EDIT_JOURNAL_H

#include "base/arena.h"
#include "base/array.h"
#include "io/system/fs.h"
#include "project/disk.h"

#include <gametags/edit.h>

typedef enum gti_step_kind {
    GTI_STEP_CHANGE,
    GTI_STEP_CREATE,
    GTI_STEP_FOLDER,
    GTI_STEP_KINDS
} gti_step_kind;

typedef struct gti_step {
    gti_step_kind kind;
    const char *name; /* its path from the journal's folder */
    uint32_t old_crc;
    uint32_t new_crc;
    const char *file;   /* for the file system, with links followed */
    const char *staged; /* its new content, until that takes its place */
    const char *backup; /* its old content; empty for a file that is created */
} gti_step;

typedef struct gti_journal {
    const gt_allocator *allocator;
    const char *folder;
    const char *path;
    gti_held_file held;
    GTI_ARRAY(gti_step) steps;
    size_t length;  /* of the list of steps in the file */
    bool is_staged; /* files may have been replaced */
    gti_text buffer;
    gti_arena text;
} gti_journal;

/* Waits for any edit under way, and settles one that was cut short. `path` is the project's. With
 * `create`, the journal is then held, and empty. Whatever it returns, end with gti_journal_close.
 */
gt_status gti_journal_open(gti_journal *journal, const gt_allocator *allocator, const char *path,
                           bool create, gt_recovery *outcome, gt_error *error);

/* Whether a step may have this name. A journal may have come with a download, so it gets no say
 * outside its folder. */
bool gti_journal_may_name(gti_span name);

/* Gives false when memory is exhausted. */
bool gti_journal_add(gti_journal *journal, gti_step_kind kind, gti_span name, uint32_t old_crc,
                     uint32_t new_crc);

/* The first comes before any other file is made, and the second before any is replaced. */
gt_status gti_journal_write_steps(gti_journal *journal, gt_error *error);
gt_status gti_journal_mark_staged(gti_journal *journal, gt_error *error);

/* Leaves the files wholly new or wholly old, and then tidies. It gives GT_ERROR_REFUSED if changes
 * to them allow neither. It allocates nothing, so that a want of memory cannot stop it halfway. */
gt_status gti_journal_settle(gti_journal *journal, gt_recovery *outcome, gt_error *error);

/* Removes the copies, and the folders that an edit which is undone had made. Forgets the steps. */
gt_status gti_journal_tidy(gti_journal *journal, gt_recovery outcome, gt_error *error);

/* Removes the journal, unless it has steps that are not settled. */
void gti_journal_close(gti_journal *journal);

#endif
