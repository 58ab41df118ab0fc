#include "project/edit/journal.h"

#include "base/error.h"
#include "base/props.h"
#include "io/journal_file.h"
#include "project/finding.h"

static const char heading[] = "[gametags edit 1]\n";
static const char staged_mark[] = GTI_JOURNAL_STAGED;
static const char *const step_keys[GTI_STEP_KINDS] = {"Change", "Create", "Folder"};

static const char *keep_path(gti_journal *j, const char *folder, gti_span name,
                             const char *ending) {
    gti_path_set(&j->buffer, folder, name);
    gti_text_add(&j->buffer, ending);
    return j->buffer.failed ? NULL
                            : gti_arena_copy(j->allocator, &j->text, gti_text_span(&j->buffer));
}

bool gti_journal_add(gti_journal *j, gti_step_kind kind, gti_span name, uint32_t old_crc,
                     uint32_t new_crc) {
    const gti_fs *fs = gti_fs_native();
    char resolved[GTI_MAX_PATH];
    gti_step step = {kind, gti_arena_copy(j->allocator, &j->text, name), old_crc, new_crc,
                     .file = keep_path(j, j->folder, name, "")};
    if (step.file && kind == GTI_STEP_CHANGE && fs->resolve(fs, step.file, resolved)) {
        step.file = keep_path(j, resolved, gti_span_of(""), "");
    }
    step.staged = step.file ? keep_path(j, step.file, gti_span_of(""), ".gametags-new") : NULL;
    step.backup = step.file ? keep_path(j, step.file, gti_span_of(""), ".gametags-old") : NULL;
    return step.name && step.staged && step.backup && GTI_PUSH(j->allocator, &j->steps, step);
}

static gt_status about_journal(const gti_journal *j, gt_status status, gt_error *error) {
    if (status != GT_OK && status != GT_ERROR_MEMORY) {
        gti_error_prepend(error, "cannot use %s: ", gti_quote_text(j->path).text);
    }
    return status;
}

static gt_status fail_damaged(const gti_journal *j, gt_error *error) {
    return about_journal(
        j, gti_fail(error, GT_ERROR_DAMAGED, "it is damaged, or from a later release of gametags"),
        error);
}

static void add_line(gti_text *out, const gti_step *step) {
    gti_text_printf(out, "%s=(Path=", step_keys[step->kind]);
    gti_text_add_quoted(out, gti_span_of(step->name));
    gti_text_printf(out, ",Old=%lu,New=%lu)\n", (unsigned long)step->old_crc,
                    (unsigned long)step->new_crc);
}

gt_status gti_journal_write_steps(gti_journal *j, gt_error *error) {
    gti_text *out = &j->buffer;
    out->length = 0;
    gti_text_add(out, heading);
    for (size_t i = 0; i < j->steps.count; i++) {
        add_line(out, &j->steps.items[i]);
    }
    j->length = out->length;
    return out->failed
               ? gti_fail_memory(error)
               : about_journal(j, gti_disk_write_end(j->held, 0, gti_text_span(out), error), error);
}

gt_status gti_journal_mark_staged(gti_journal *j, gt_error *error) {
    /* A write that fails may still have reached the disk. */
    j->is_staged = true;
    return about_journal(j, gti_disk_write_end(j->held, j->length, gti_span_of(staged_mark), error),
                         error);
}

bool gti_journal_may_name(gti_span name) {
    gti_span part = {name.text, 0};
    for (size_t i = 0; i < name.length; i++) {
        char c = name.text[i];
        bool ends_part = c == '/' || c == '\\';
        if (c == '\0' || (i == 1 && c == ':') ||
            (ends_part && (i == 0 || gti_span_is(part, "..")))) {
            return false;
        }
        part =
            ends_part ? (gti_span){name.text + i + 1, 0} : (gti_span){part.text, part.length + 1};
    }
    return part.length > 0 && !gti_span_is(part, ".") && !gti_span_is(part, "..");
}

/* A line counts only in the very form in which it would be written. */
static gt_status read_step(gti_journal *j, gti_span line) {
    const char *equals = memchr(line.text, '=', line.length);
    if (!equals) {
        return GT_ERROR_DAMAGED;
    }
    int kind = 0;
    while (kind < GTI_STEP_KINDS &&
           !gti_span_is(gti_span_between(line.text, equals), step_keys[kind])) {
        kind++;
    }
    gti_props props = gti_props_open(gti_span_between(equals + 1, gti_span_end(line)));
    gti_prop fields[3];
    uint32_t crcs[2];
    if (kind == GTI_STEP_KINDS || !gti_props_next(&props, &fields[0]) ||
        !gti_props_next(&props, &fields[1]) || !gti_props_next(&props, &fields[2]) ||
        !gti_span_to_u32(fields[1].value, UINT32_MAX, &crcs[0]) ||
        !gti_span_to_u32(fields[2].value, UINT32_MAX, &crcs[1])) {
        return GT_ERROR_DAMAGED;
    }
    gti_text text = gti_text_growing(j->allocator);
    gti_text_add_unquoted(&text, fields[0].value);
    gt_status status = GT_ERROR_DAMAGED;
    if (!text.failed && gti_journal_may_name(gti_text_span(&text))) {
        status = GT_ERROR_MEMORY;
        if (gti_journal_add(j, (gti_step_kind)kind, gti_text_span(&text), crcs[0], crcs[1])) {
            text.length = 0;
            add_line(&text, &j->steps.items[j->steps.count - 1]);
            status = gti_span_equals(gti_text_span(&text), line) ? GT_OK : GT_ERROR_DAMAGED;
        }
    }
    status = text.failed ? GT_ERROR_MEMORY : status;
    gti_text_free(&text);
    return status;
}

/* A last line without its end was being written when the process died, and counts for nothing. */
static gt_status read_steps(gti_journal *j, gti_span text, gt_error *error) {
    size_t at = gti_min(text.length, strlen(heading));
    gt_status status = memcmp(text.text, heading, at) == 0 ? GT_OK : GT_ERROR_DAMAGED;
    while (status == GT_OK && at < text.length && !j->is_staged) {
        const char *end = memchr(text.text + at, '\n', text.length - at);
        if (!end) {
            break;
        }
        gti_span line = gti_span_between(text.text + at, end + 1);
        j->is_staged = gti_span_equals(line, gti_span_of(staged_mark));
        j->length = at;
        at += line.length;
        status = j->is_staged ? GT_OK : read_step(j, line);
    }
    if (status == GT_ERROR_MEMORY) {
        return gti_fail_memory(error);
    }
    return status != GT_OK || (j->is_staged && at < text.length) ? fail_damaged(j, error) : GT_OK;
}

/* What a step's files allow, as they are now. People revert files and delete copies, so it goes by
 * their content. A file is only ever touched if a copy lies beside it. */
typedef struct step_state {
    bool is_waiting;  /* its new content has yet to take its place */
    bool is_old;      /* it is waiting, or the file is as it was */
    bool is_replaced; /* the file has the new content, and the old is at hand */
    bool can_finish;
    bool can_undo;
} step_state;

static step_state state_of(const gti_step *step) {
    if (step->kind == GTI_STEP_FOLDER) {
        return (step_state){.can_finish = true, .can_undo = true};
    }
    bool has_old = step->kind == GTI_STEP_CREATE ? !gti_disk_exists(step->file)
                                                 : gti_disk_has_crc(step->file, step->old_crc);
    if (gti_disk_exists(step->staged)) {
        return (step_state){.is_waiting = true,
                            .is_old = true,
                            .can_undo = true,
                            .can_finish = has_old && gti_disk_has_crc(step->staged, step->new_crc)};
    }
    if (gti_disk_has_crc(step->file, step->new_crc)) {
        bool has_backup = gti_disk_has_crc(step->backup, step->old_crc);
        return (step_state){.is_replaced = has_backup, .can_finish = true, .can_undo = has_backup};
    }
    /* Otherwise someone changed it: after it was replaced if the backup is still there. */
    bool was_replaced = !has_old && gti_disk_exists(step->backup);
    return (step_state){.is_old = has_old, .can_finish = was_replaced, .can_undo = !was_replaced};
}

static gt_status fail_stuck(const gti_journal *j, const gti_step *step, gt_error *error) {
    return gti_fail(error, GT_ERROR_REFUSED,
                    "an edit is half done, and %s has changed since. Keep what you want of the "
                    ".gametags-old and .gametags-new files, then delete them and %s",
                    gti_quote_text(step->name).text, gti_quote_text(j->path).text);
}

static gt_status take_step(const gti_journal *j, const gti_step *step, bool forwards,
                           gt_error *error) {
    step_state state = state_of(step);
    if (!(forwards ? state.can_finish : state.can_undo)) {
        return fail_stuck(j, step, error);
    }
    gt_status status = GT_OK;
    if (forwards && state.is_waiting) {
        status = gti_disk_move(step->staged, step->file, error);
    } else if (!forwards && state.is_replaced) {
        status = step->kind == GTI_STEP_CREATE ? gti_disk_move(step->file, step->staged, error)
                                               : gti_disk_move(step->backup, step->file, error);
    }
    if (status != GT_OK) {
        gti_error_prepend(error, "an edit is half done, and %s cannot be written: ",
                          gti_quote_text(step->name).text);
    }
    return status;
}

/* While an edit is undone, some file is old all along. So if none is, the edit is complete. */
static gt_status end_half_done(gti_journal *j, gt_recovery *outcome, gt_error *error) {
    size_t barring = SIZE_MAX; /* a step that cannot be undone */
    bool is_complete = true;
    bool can_finish = true;
    for (size_t i = 0; i < j->steps.count; i++) {
        step_state state = state_of(&j->steps.items[i]);
        is_complete &= !state.is_old;
        can_finish &= state.can_finish;
        barring = state.can_undo ? barring : i;
    }
    bool bars_undoing = barring != SIZE_MAX;
    *outcome = is_complete || bars_undoing ? GT_RECOVERY_FINISHED : GT_RECOVERY_UNDONE;
    if (is_complete) {
        return GT_OK;
    }
    gt_status status =
        bars_undoing && !can_finish ? fail_stuck(j, &j->steps.items[barring], error) : GT_OK;
    for (size_t i = 0; i < j->steps.count && status == GT_OK; i++) {
        status = take_step(j, &j->steps.items[i], bars_undoing, error);
    }
    if (status == GT_OK && !bars_undoing) {
        status =
            about_journal(j, gti_disk_write_end(j->held, j->length, gti_span_of(""), error), error);
    }
    return status;
}

/* No file is replaced without the mark. If one was, its backup must not be tidied away. */
static bool has_lost_its_mark(const gti_journal *j) {
    for (size_t i = 0; i < j->steps.count; i++) {
        const gti_step *step = &j->steps.items[i];
        if (step->old_crc != step->new_crc && state_of(step).is_replaced) {
            return true;
        }
    }
    return false;
}

gt_status gti_journal_tidy(gti_journal *j, gt_recovery outcome, gt_error *error) {
    for (size_t i = j->steps.count; i > 0; i--) {
        const gti_step *step = &j->steps.items[i - 1];
        gt_status status = GT_OK;
        if (step->kind != GTI_STEP_FOLDER) {
            status = gti_disk_remove(step->staged, error);
            status = status == GT_OK ? gti_disk_remove(step->backup, error) : status;
        } else if (outcome == GT_RECOVERY_UNDONE) {
            gti_disk_remove_folder(step->file);
        }
        if (status != GT_OK) {
            gti_error_prepend(
                error, "cannot remove an edit's copies of %s: ", gti_quote_text(step->name).text);
            return status;
        }
    }
    j->steps.count = 0;
    j->is_staged = false;
    return GT_OK;
}

gt_status gti_journal_settle(gti_journal *j, gt_recovery *outcome, gt_error *error) {
    *outcome = j->steps.count > 0 ? GT_RECOVERY_UNDONE : GT_RECOVERY_NONE;
    gt_status status = GT_OK;
    if (j->is_staged && j->steps.count > 0) {
        status = end_half_done(j, outcome, error);
    } else if (has_lost_its_mark(j)) {
        status = fail_damaged(j, error);
    }
    return status == GT_OK ? gti_journal_tidy(j, *outcome, error) : status;
}

/* A single tag file keeps its journal beside it. */
static gti_span folder_of(const char *path) {
    const gti_fs *fs = gti_fs_native();
    gti_file_info info;
    gti_span folder = gti_span_of(path);
    if (fs->inspect(fs, path, &info, NULL) == GT_OK && info.kind != GTI_FILE_FOLDER) {
        folder.length = (size_t)(gti_path_name(path) - path);
    }
    return folder;
}

gt_status gti_journal_open(gti_journal *j, const gt_allocator *allocator, const char *path,
                           bool create, gt_recovery *outcome, gt_error *error) {
    *j = (gti_journal){allocator, .held = {-1}, .buffer = gti_text_growing(allocator)};
    *outcome = GT_RECOVERY_NONE;
    j->folder = gti_arena_copy(allocator, &j->text, folder_of(path));
    j->path = j->folder ? keep_path(j, j->folder, gti_span_of(GTI_JOURNAL_NAME), "") : NULL;
    if (!j->path) {
        return gti_fail_memory(error);
    }
    if (!create && !gti_disk_exists(j->path)) {
        return GT_OK;
    }
    gti_text content = gti_text_growing(allocator);
    gt_status status = about_journal(
        j, gti_disk_hold(j->path, create, GT_MAX_FILE_SIZE, &j->held, &content, error), error);
    status = status == GT_OK ? read_steps(j, gti_text_span(&content), error) : status;
    status = status == GT_OK ? gti_journal_settle(j, outcome, error) : status;
    gti_text_free(&content);
    if (status != GT_OK) {
        gti_disk_release(j->held, NULL);
        j->held.handle = -1;
    }
    return status;
}

void gti_journal_close(gti_journal *j) {
    gti_disk_release(j->held, j->steps.count == 0 ? j->path : NULL);
    GTI_ARRAY_FREE(j->allocator, &j->steps);
    gti_text_free(&j->buffer);
    gti_arena_free(j->allocator, &j->text);
}

gt_status gt_edit_recover(const gt_registry *registry, const char *path, gt_recovery *outcome,
                          gt_error *error) {
    gti_journal journal;
    gt_recovery done = GT_RECOVERY_NONE;
    gt_status status = gti_journal_open(&journal, gt_registry_allocator(registry), path ? path : "",
                                        false, &done, error);
    gti_journal_close(&journal);
    if (status == GT_OK && outcome) {
        *outcome = done;
    }
    return status;
}
