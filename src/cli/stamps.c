#include "cli/stamps.h"

static void note_stamp(const char *file, uint64_t value, void *user) {
    gti_stamps *stamps = user;
    gti_stamp stamp = {gti_arena_copy(stamps->allocator, &stamps->paths, gti_span_of(file)), value};
    stamps->failed |= !stamp.file || !GTI_PUSH(stamps->allocator, &stamps->list, stamp);
}

/* The same files come in the same order. */
static gti_changes compare(const gti_stamps *before, const gti_stamps *after) {
    gti_changes changes = {.needs_everything = before->list.count != after->list.count};
    for (size_t i = 0; i < after->list.count && !changes.needs_everything; i++) {
        gti_stamp was = before->list.items[i];
        gti_stamp now = after->list.items[i];
        changes.needs_everything = strcmp(was.file, now.file) != 0 ||
                                   (was.value != now.value && changes.count == GTI_MOST_CHANGES);
        if (was.value != now.value && !changes.needs_everything) {
            changes.files[changes.count++] = now.file;
        }
    }
    return changes;
}

gti_changes gti_stamps_update(gti_stamps *stamps, const gt_project *project) {
    gti_stamps next = {.allocator = stamps->allocator};
    if (gt_project_stamps(project, note_stamp, &next, NULL) != GT_OK || next.failed) {
        gti_stamps_free(&next);
        return (gti_changes){0};
    }
    gti_changes changes = compare(stamps, &next);
    gti_stamps_free(stamps);
    *stamps = next;
    return changes;
}

void gti_stamps_free(gti_stamps *stamps) {
    GTI_ARRAY_FREE(stamps->allocator, &stamps->list);
    gti_arena_free(stamps->allocator, &stamps->paths);
}
