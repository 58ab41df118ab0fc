/* Carrying a plan out. */
#include "base/bits.h"
#include "project/edit/journal.h"
#include "project/edit/plan.h"

static gti_span result_of(const gti_document *document) {
    return gti_span_n(document->result.data, document->result.length);
}

static gt_status check_unchanged(const gt_edit *e, const gti_document *document, gt_error *error) {
    const gti_fs *fs = gti_fs_native();
    gti_text full = gti_text_growing(e->allocator);
    gti_text now = gti_text_growing(e->allocator);
    const char *path = gti_edit_full_path(e, document->path, &full);
    bool is_same = document->is_new
                       ? !gti_disk_exists(path)
                       : fs->read(fs, path, GT_MAX_FILE_SIZE, &now, NULL) == GT_OK &&
                             gti_span_equals(gti_text_span(&now), document->decoded.bytes);
    gt_status status = GT_OK;
    if (full.failed || now.failed) {
        status = gti_fail_memory(error);
    } else if (!is_same) {
        status = gti_fail(error, GT_ERROR_REFUSED, "%s has changed since the edit was planned",
                          gti_quote_text(document->path).text);
    }
    gti_text_free(&full);
    gti_text_free(&now);
    return status;
}

static gt_status check_writable(const gti_step *step, const gti_document *document,
                                gt_error *error) {
    if (gti_disk_has_other_links(step->file)) {
        return gti_fail(error, GT_ERROR_REFUSED, "%s " GTI_HAS_HARD_LINKS,
                        gti_quote_text(document->path).text);
    }
    return document->is_new || gti_disk_is_writable(step->file)
               ? GT_OK
               : gti_fail(error, GT_ERROR_REFUSED, "%s is read-only",
                          gti_quote_text(document->path).text);
}

static bool add_steps(const gt_edit *e, gti_journal *journal, const gti_document *document) {
    const char *name = e->is_single ? gti_path_name(document->path) : document->path;
    for (const char *slash = strchr(name, '/'); slash && document->is_new;
         slash = strchr(slash + 1, '/')) {
        if (!gti_journal_add(journal, GTI_STEP_FOLDER, gti_span_between(name, slash), 0, 0)) {
            return false;
        }
        journal->steps.count -=
            gti_disk_exists(journal->steps.items[journal->steps.count - 1].file);
    }
    gti_span old = document->decoded.bytes;
    return gti_journal_add(journal, document->is_new ? GTI_STEP_CREATE : GTI_STEP_CHANGE,
                           gti_span_of(name), gti_crc32(0, old.text, old.length),
                           gti_crc32(0, document->result.data, document->result.length));
}

/* All that can stop an edit before anything is written. */
static gt_status prepare(const gt_edit *e, gti_journal *journal, gt_error *error) {
    gt_status status = GT_OK;
    for (size_t i = 0; i < e->documents.count && status == GT_OK; i++) {
        status = check_unchanged(e, e->documents.items[i], error);
    }
    for (size_t i = 0; i < e->changed.count && status == GT_OK; i++) {
        const gti_document *document = e->changed.items[i];
        if (!add_steps(e, journal, document)) {
            return gti_fail_memory(error);
        }
        const gti_step *step = &journal->steps.items[journal->steps.count - 1];
        if (!gti_journal_may_name(gti_span_of(step->name))) {
            status = gti_fail(error, GT_ERROR_REFUSED, "%s is outside the project's folder",
                              gti_quote_text(document->path).text);
        } else if (gti_disk_exists(step->staged) || gti_disk_exists(step->backup)) {
            status =
                gti_fail(error, GT_ERROR_REFUSED,
                         "an earlier edit left a .gametags-old or .gametags-new file beside %s; "
                         "delete it if you have no use for it",
                         gti_quote_text(document->path).text);
        } else {
            status = check_writable(step, document, error);
        }
    }
    return status;
}

static gt_status stage(const gti_step *step, const gti_document *document, gt_error *error) {
    if (step->kind == GTI_STEP_FOLDER) {
        return gti_disk_make_folder(step->file, error);
    }
    const char *like = document->is_new ? NULL : step->file;
    gt_status status = gti_disk_create(step->staged, result_of(document), like, error);
    if (status == GT_OK) {
        status = gti_disk_create(step->backup, document->decoded.bytes, like, error);
        if (status == GT_ERROR_REFUSED) {
            gti_disk_remove(step->staged, NULL);
        }
    }
    return status;
}

static gt_status put_in_place(const gt_edit *e, const gti_step *step, const gti_document *document,
                              gt_error *error) {
    gt_status status = check_unchanged(e, document, error);
    status = status == GT_OK ? check_writable(step, document, error) : status;
    return status == GT_OK ? gti_disk_move(step->staged, step->file, error) : status;
}

/* Goes through the steps to stage them or, once that is done, to put them in place. */
static gt_status take_steps(const gt_edit *e, gti_journal *journal, gt_error *error) {
    gt_status status = GT_OK;
    for (size_t i = 0, file = 0; i < journal->steps.count && status == GT_OK; i++) {
        const gti_step *step = &journal->steps.items[i];
        const gti_document *document = e->changed.items[file];
        file += step->kind != GTI_STEP_FOLDER;
        if (!journal->is_staged) {
            status = stage(step, document, error);
        } else if (step->kind != GTI_STEP_FOLDER) {
            status = put_in_place(e, step, document, error);
        }
        /* Those copies belong to an edit of another project that shares the file. */
        bool is_taken = status == GT_ERROR_REFUSED && !journal->is_staged;
        journal->steps.count = is_taken ? i : journal->steps.count;
        if (status == GT_ERROR_FILE || is_taken) {
            gti_error_prepend(error, "cannot write %s: ", gti_quote_text(step->name).text);
        }
    }
    return status;
}

static gt_status change_files(const gt_edit *e, gti_journal *journal, gt_error *error) {
    gt_status status = gti_journal_write_steps(journal, error);
    status = status == GT_OK ? take_steps(e, journal, error) : status;
    status = status == GT_OK ? gti_journal_mark_staged(journal, error) : status;
    status = status == GT_OK ? take_steps(e, journal, error) : status;
    if (status == GT_OK) {
        gti_journal_tidy(journal, GT_RECOVERY_FINISHED, NULL); /* or else the next run does */
        return GT_OK;
    }
    gt_error why;
    gt_recovery outcome = GT_RECOVERY_NONE;
    gt_status settled = gti_journal_settle(journal, &outcome, &why);
    if (settled == GT_OK && outcome == GT_RECOVERY_FINISHED) {
        return GT_OK;
    }
    if (settled == GT_ERROR_REFUSED) {
        *error = why;
        return settled;
    }
    if (settled != GT_OK) {
        gti_error_append(error, "; the next run of gametags will %s the edit",
                         outcome == GT_RECOVERY_FINISHED ? "finish" : "undo");
    } else if (status != GT_ERROR_MEMORY) {
        gti_error_append(error, "; no file was changed");
    }
    return status;
}

gt_status gt_edit_apply(const gt_edit *edit, gt_error *error) {
    for (size_t i = 0; i < edit->findings.list.count; i++) {
        const gt_finding *finding = &edit->findings.list.items[i];
        if (finding->severity == GT_SEVERITY_ERROR) {
            return gti_fail(error, GT_ERROR_REFUSED, "%s", finding->message);
        }
    }
    if (edit->changed.count == 0) {
        return GT_OK;
    }
    gt_error why;
    gti_journal journal;
    gt_recovery earlier = GT_RECOVERY_NONE;
    gt_status status =
        gti_journal_open(&journal, edit->allocator, edit->path, true, &earlier, &why);
    status = status == GT_OK ? prepare(edit, &journal, &why) : status;
    if (status == GT_OK) {
        status = change_files(edit, &journal, &why);
    } else {
        journal.steps.count = 0;
    }
    gti_journal_close(&journal);
    if (status != GT_OK && error) {
        *error = why;
    }
    return status;
}
