#include "project/edit/overlay.h"

#include "base/hash.h"

/* What follows `path` in the path of the created file, or NULL if it does not lead there. */
static const char *rest_of_created(const gti_overlay *overlay, const char *path) {
    size_t length = strlen(path);
    length -= length > 0 && path[length - 1] == '/';
    const char *rest = overlay->created_path + length;
    bool leads = overlay->created && strncmp(overlay->created_path, path, length) == 0;
    return leads && (*rest == '/' || *rest == '\0') ? rest : NULL;
}

static gt_status inspect(const gti_fs *fs, const char *path, gti_file_info *info, gt_error *error) {
    const gti_fs *disk = gti_fs_native();
    const char *rest = rest_of_created((const gti_overlay *)fs, path);
    gt_status status = disk->inspect(disk, path, info, rest ? NULL : error);
    if (status != GT_OK && rest) {
        *info = (gti_file_info){*rest ? GTI_FILE_FOLDER : GTI_FILE_REGULAR,
                                gti_hash_text(gti_span_of(path)), 0};
    }
    return rest ? GT_OK : status;
}

static gt_status list(const gti_fs *fs, const char *path, gti_fs_visit_fn *visit, void *visitor,
                      gt_error *error) {
    const gti_overlay *overlay = (const gti_overlay *)fs;
    const gti_fs *disk = gti_fs_native();
    const char *rest = rest_of_created(overlay, path);
    gti_file_info info;
    if (rest && *rest) {
        char child[GTI_MAX_PATH];
        size_t start = (size_t)(rest + 1 - overlay->created_path);
        size_t end = start + strcspn(rest + 1, "/");
        memcpy(child, overlay->created_path, end);
        child[end] = '\0';
        if (disk->inspect(disk, child, &info, NULL) != GT_OK) {
            visit(child + start, false, visitor);
        }
        if (disk->inspect(disk, path, &info, NULL) != GT_OK) {
            return GT_OK;
        }
    }
    return disk->list(disk, path, visit, visitor, error);
}

static gt_status read_whole(const gti_fs *fs, const char *path, size_t most, gti_text *out,
                            gt_error *error) {
    const gti_overlay *overlay = (const gti_overlay *)fs;
    const gti_fs *disk = gti_fs_native();
    const char *rest = rest_of_created(overlay, path);
    const gti_document *document = rest && !*rest ? overlay->created : NULL;
    gti_file_info info;
    if (!document && disk->inspect(disk, path, &info, NULL) == GT_OK) {
        document = gti_map_get_pointer(&overlay->edit->by_identity, info.identity);
    }
    if (!document || document->splices.count == 0) {
        return disk->read(disk, path, most, out, error);
    }
    if (document->result.length > most) {
        return GT_ERROR_LIMIT;
    }
    gti_text_add_span(out, gti_span_n(document->result.data, document->result.length));
    return out->failed ? gti_fail_memory(error) : GT_OK;
}

void gti_overlay_start(gti_overlay *overlay, const gt_edit *edit) {
    /* Only assets are read in part, and they are never written. */
    *overlay = (gti_overlay){*gti_fs_native(), .edit = edit};
    overlay->fs.inspect = inspect;
    overlay->fs.list = list;
    overlay->fs.read = read_whole;
    for (size_t i = 0; i < edit->changed.count; i++) {
        if (edit->changed.items[i]->is_new) {
            gti_text path = gti_text_over(overlay->created_path, sizeof overlay->created_path);
            overlay->created = edit->changed.items[i];
            gti_edit_full_path(edit, overlay->created->path, &path);
        }
    }
}
