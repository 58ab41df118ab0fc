#include "project/edit/journal.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/props.h"
#include "io/ini.h"
#include "io/pattern.h"

#define JOURNAL_NAME ".gametags-edit"

static const char heading[] = "[gametags edit 1]\n";
static const char staged_mark[] = "Staged=True\n";
static const char *const step_keys[GTI_STEP_KINDS] = {"Change", "Create", "Folder"};

static const char *keep_path(gti_journal *j, const char *folder, gti_span name,
                             const char *ending) {
    j->buffer.length = 0;
    gti_text_add(&j->buffer, folder);
    gti_path_add(&j->buffer, name);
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
        gti_error_prepend(error, "cannot use %s: ", gti_quote(gti_span_of(j->path)).text);
    }
    return status;
}

gt_status gti_journal_write_steps(gti_journal *j, gt_error *error) {
    gti_text *out = &j->buffer;
    out->length = 0;
    gti_text_add(out, heading);
    for (size_t i = 0; i < j->steps.count; i++) {
        const gti_step *step = &j->steps.items[i];
        gti_text_printf(out, "%s=(Path=", step_keys[step->kind]);
        gti_text_add_quoted(out, gti_span_of(step->name));
        gti_text_printf(out, ",Old=%lu,New=%lu)\n", (unsigned long)step->old_crc,
                        (unsigned long)step->new_crc);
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

/* A journal may have come with a download, so it gets no say outside its folder. */
static bool stays_inside(gti_span name) {
    for (size_t i = 0; i + 1 < name.length; i++) {
        bool starts_name = i == 0 || name.text[i - 1] == '/' || name.text[i - 1] == '\\';
        if (starts_name && name.text[i] == '.' && name.text[i + 1] == '.' &&
            (i + 2 == name.length || strchr("/\\", name.text[i + 2]))) {
            return false;
        }
    }
    return name.length > 0 && name.text[0] != '/';
}

static gt_status read_step(gti_journal *j, const gti_ini_line *line) {
    int kind = 0;
    while (kind < GTI_STEP_KINDS && !gti_span_is(line->key, step_keys[kind])) {
        kind++;
    }
    gti_props props = gti_props_open(line->value);
    gti_prop fields[3];
    uint32_t crcs[2];
    if (kind == GTI_STEP_KINDS || !gti_props_next(&props, &fields[0]) ||
        !gti_props_next(&props, &fields[1]) || !gti_props_next(&props, &fields[2]) ||
        !gti_span_to_u32(fields[1].value, UINT32_MAX, &crcs[0]) ||
        !gti_span_to_u32(fields[2].value, UINT32_MAX, &crcs[1])) {
        return GT_ERROR_DAMAGED;
    }
    gti_text name = gti_text_growing(j->allocator);
    gti_text_add_unquoted(&name, fields[0].value);
    gt_status status = name.failed || stays_inside(gti_text_span(&name)) ? GT_OK : GT_ERROR_DAMAGED;
    if (status == GT_OK &&
        (name.failed ||
         !gti_journal_add(j, (gti_step_kind)kind, gti_text_span(&name), crcs[0], crcs[1]))) {
        status = GT_ERROR_MEMORY;
    }
    gti_text_free(&name);
    return status;
}

/* A last line without its end was being written when the process died, and counts for nothing. */
static gt_status read_steps(gti_journal *j, gti_span text, gt_error *error) {
    size_t start = gti_min(text.length, strlen(heading));
    gt_status status = memcmp(text.text, heading, start) == 0 ? GT_OK : GT_ERROR_DAMAGED;
    gti_span rest = {text.text + start, text.length - start};
    for (gti_ini_line line;
         status == GT_OK && gti_ini_next(&rest, &line) && gti_span_end(line.whole)[-1] == '\n';) {
        j->is_staged = gti_span_equals(line.whole, gti_span_of(staged_mark));
        j->length = (size_t)(line.whole.text - text.text);
        status = j->is_staged ? GT_OK : read_step(j, &line);
    }
    if (status == GT_ERROR_DAMAGED) {
        gti_error_set(error, status, "it is damaged, or from a later release of gametags");
    }
    return status == GT_ERROR_MEMORY ? gti_fail_memory(error) : about_journal(j, status, error);
}

static bool holds(gti_journal *j, const char *path, uint32_t crc) {
    const gti_fs *fs = gti_fs_native();
    j->buffer.length = 0;
    return fs->read(fs, path, GT_MAX_FILE_SIZE, &j->buffer, NULL) == GT_OK &&
           gti_crc32(0, j->buffer.data, j->buffer.length) == crc;
}

typedef enum step_state {
    STEP_WAITING,
    STEP_DONE,
    STEP_UNDONE
} step_state;

static step_state state_of(const gti_step *step) {
    if (gti_path_exists(step->staged)) {
        return STEP_WAITING;
    }
    return gti_path_exists(step->kind == GTI_STEP_CHANGE ? step->backup : step->file) ? STEP_DONE
                                                                                      : STEP_UNDONE;
}

typedef struct survey {
    size_t waiting;
    const gti_step *bars_undoing; /* it was replaced, and has changed since */
    bool can_finish;
} survey;

static survey survey_steps(gti_journal *j) {
    survey found = {.can_finish = true};
    for (const gti_step *step = j->steps.items; step < j->steps.items + j->steps.count; step++) {
        step_state state = state_of(step);
        if (step->kind == GTI_STEP_FOLDER) {
            continue;
        }
        if (state == STEP_WAITING) {
            found.waiting++;
            found.can_finish &= step->kind == GTI_STEP_CHANGE ? holds(j, step->file, step->old_crc)
                                                              : !gti_path_exists(step->file);
        } else if (state == STEP_UNDONE) {
            found.can_finish = false;
        } else if (!holds(j, step->file, step->new_crc)) {
            found.bars_undoing = step;
        }
    }
    return found;
}

static gt_status take_step(const gti_step *step, bool forwards, gt_error *error) {
    gt_status status = GT_OK;
    if (step->kind == GTI_STEP_FOLDER || state_of(step) != (forwards ? STEP_WAITING : STEP_DONE)) {
        return status;
    }
    if (!forwards && step->kind == GTI_STEP_CREATE) {
        status = gti_disk_remove(step->file, error);
    } else {
        status = gti_disk_move(forwards ? step->staged : step->backup, step->file, error);
    }
    if (status != GT_OK) {
        gti_error_prepend(error, "an edit is half done, and %s cannot be written: ",
                          gti_quote(gti_span_of(step->name)).text);
    }
    return status;
}

/* While an edit is undone, a staged file stays until the mark is gone. So with the mark and no
 * staged file, the edit is complete. */
static gt_status end_half_done(gti_journal *j, gt_recovery *outcome, gt_error *error) {
    survey found = survey_steps(j);
    bool forwards = found.waiting == 0 || found.bars_undoing;
    if (j->buffer.failed) {
        return gti_fail_memory(error);
    }
    if (found.waiting > 0 && found.bars_undoing && !found.can_finish) {
        return gti_fail(
            error, GT_ERROR_REFUSED,
            "an edit was cut short, and its files have changed since, such as %s. Beside "
            "each, a .gametags-old or .gametags-new file holds another version. Keep what "
            "you want, and delete those and %s",
            gti_quote(gti_span_of(found.bars_undoing->name)).text,
            gti_quote(gti_span_of(j->path)).text);
    }
    gt_status status = GT_OK;
    for (size_t i = 0; i < j->steps.count && status == GT_OK; i++) {
        status = take_step(&j->steps.items[i], forwards, error);
    }
    if (status == GT_OK && !forwards) {
        status =
            about_journal(j, gti_disk_write_end(j->held, j->length, gti_span_of(""), error), error);
    }
    *outcome = forwards ? GT_RECOVERY_FINISHED : GT_RECOVERY_UNDONE;
    return status;
}

gt_status gti_journal_settle(gti_journal *j, gt_recovery *outcome, gt_error *error) {
    *outcome = j->steps.count > 0 ? GT_RECOVERY_UNDONE : GT_RECOVERY_NONE;
    gt_status status =
        j->is_staged && j->steps.count > 0 ? end_half_done(j, outcome, error) : GT_OK;
    for (size_t i = j->steps.count; i > 0 && status == GT_OK; i--) {
        const gti_step *step = &j->steps.items[i - 1];
        gti_file_info info;
        if (step->kind != GTI_STEP_FOLDER) {
            status = gti_disk_remove(step->staged, error);
            status = status == GT_OK ? gti_disk_remove(step->backup, error) : status;
        } else if (*outcome == GT_RECOVERY_UNDONE &&
                   gti_fs_native()->inspect(gti_fs_native(), step->file, &info, NULL) == GT_OK &&
                   info.kind == GTI_FILE_FOLDER) {
            gti_disk_remove(step->file, NULL); /* it stays if it has gained a file */
        }
        if (status != GT_OK) {
            gti_error_prepend(error, "cannot remove an edit's copies of %s: ",
                              gti_quote(gti_span_of(step->name)).text);
        }
    }
    if (status == GT_OK) {
        j->steps.count = 0;
        j->is_staged = false;
    }
    return status;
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
    j->path = j->folder ? keep_path(j, j->folder, gti_span_of(JOURNAL_NAME), "") : NULL;
    if (!j->path) {
        return gti_fail_memory(error);
    }
    if (!create && !gti_path_exists(j->path)) {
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
