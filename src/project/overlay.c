#include "project/overlay.h"

#include "base/error.h"
#include "base/hash.h"

static const gti_overlay *overlay_of(const gti_fs *fs) {
    return (const gti_overlay *)fs;
}

/* What follows `path` in a file's path, or NULL if it does not lead there. */
static const char *rest_of(const gti_overlay_file *file, const char *path) {
    size_t length = strlen(path);
    length -= length > 0 && path[length - 1] == '/';
    bool leads = file->is_set && strncmp(file->path, path, length) == 0;
    return leads && (file->path[length] == '/' || file->path[length] == '\0') ? file->path + length
                                                                              : NULL;
}

static bool exists_below(const gti_overlay *overlay, const char *path) {
    gti_file_info info;
    return overlay->below->inspect(overlay->below, path, &info, NULL) == GT_OK;
}

static gt_status inspect(const gti_fs *fs, const char *path, gti_file_info *info, gt_error *error) {
    const gti_overlay *overlay = overlay_of(fs);
    gt_status status = overlay->below->inspect(overlay->below, path, info, error);
    for (size_t i = 0; status == GT_ERROR_FILE && i < overlay->files.count; i++) {
        const char *rest = rest_of(&overlay->files.items[i], path);
        if (rest) {
            *info = (gti_file_info){*rest ? GTI_FILE_FOLDER : GTI_FILE_REGULAR,
                                    gti_hash_text(gti_span_of(path)), 0};
            status = GT_OK;
        }
    }
    return status;
}

/* Visits what a folder has only here, on the way to this file, unless an earlier file led there. */
static bool visit_new(const gti_overlay *overlay, size_t position, const char *rest,
                      gti_fs_visit_fn *visit, void *visitor) {
    const char *path = overlay->files.items[position].path;
    char child[GTI_MAX_PATH];
    size_t start = (size_t)(rest + 1 - path);
    gti_text text = gti_text_over(child, sizeof child);
    gti_text_add_span(&text, (gti_span){path, start + strcspn(rest + 1, "/")});
    bool is_new = gti_text_finish(&text) < sizeof child && !exists_below(overlay, child);
    for (size_t i = 0; is_new && i < position; i++) {
        is_new = !rest_of(&overlay->files.items[i], child);
    }
    return !is_new || visit(child + start, false, visitor);
}

static gt_status list(const gti_fs *fs, const char *path, gti_fs_visit_fn *visit, void *visitor,
                      gt_error *error) {
    const gti_overlay *overlay = overlay_of(fs);
    bool has_any = false;
    for (size_t i = 0; i < overlay->files.count; i++) {
        const char *rest = rest_of(&overlay->files.items[i], path);
        has_any |= rest && *rest;
        if (rest && *rest && !visit_new(overlay, i, rest, visit, visitor)) {
            return GT_OK;
        }
    }
    return has_any && !exists_below(overlay, path)
               ? GT_OK
               : overlay->below->list(overlay->below, path, visit, visitor, error);
}

/* An effect file may reach a curve table by way of `.` or `..`. */
static const gti_overlay_file *find_by_detour(const gti_overlay *overlay, const char *path) {
    const gti_fs *below = overlay->below;
    for (size_t i = strstr(path, "./") ? overlay->files.count : 0; i-- > 0;) {
        const gti_overlay_file *file = &overlay->files.items[i];
        gti_file_info wanted;
        gti_file_info info;
        if (file->is_set && strcmp(gti_path_name(file->path), gti_path_name(path)) == 0 &&
            below->inspect(below, path, &wanted, NULL) == GT_OK &&
            below->inspect(below, file->path, &info, NULL) == GT_OK &&
            info.identity == wanted.identity) {
            return file;
        }
    }
    return NULL;
}

static const gti_overlay_file *find(const gti_overlay *overlay, const char *path) {
    uint64_t position = gti_intern_value(&overlay->by_path, gti_span_of(path));
    gti_file_info info;
    if (position == 0 && overlay->by_identity.count > 0 &&
        overlay->below->inspect(overlay->below, path, &info, NULL) == GT_OK) {
        position = gti_map_get(&overlay->by_identity, info.identity);
    }
    return position > 0 && overlay->files.items[position - 1].is_set
               ? &overlay->files.items[position - 1]
               : find_by_detour(overlay, path);
}

static gt_status read_part(const gti_fs *fs, const char *path, size_t offset, size_t length,
                           gti_text *out, uint64_t *size, gt_error *error) {
    const gti_overlay *overlay = overlay_of(fs);
    const gti_overlay_file *file = find(overlay, path);
    if (!file) {
        return overlay->below->read_part(overlay->below, path, offset, length, out, size, error);
    }
    if (size) {
        *size = file->bytes.length;
    }
    if (offset < file->bytes.length) {
        gti_text_add_span(out, (gti_span){file->bytes.data + offset,
                                          gti_min(length, file->bytes.length - offset)});
    }
    return out->failed ? gti_fail_memory(error) : GT_OK;
}

static gt_status read_whole(const gti_fs *fs, const char *path, size_t most, gti_text *out,
                            gt_error *error) {
    const gti_overlay *overlay = overlay_of(fs);
    const gti_overlay_file *file = find(overlay, path);
    if (!file) {
        return overlay->below->read(overlay->below, path, most, out, error);
    }
    if (file->bytes.length > most) {
        return GT_ERROR_LIMIT;
    }
    gti_text_add_span(out, gti_span_n(file->bytes.data, file->bytes.length));
    return out->failed ? gti_fail_memory(error) : GT_OK;
}

static bool resolve(const gti_fs *fs, const char *path, char out[GTI_MAX_PATH]) {
    return overlay_of(fs)->below->resolve(overlay_of(fs)->below, path, out);
}

void gti_overlay_start(gti_overlay *overlay, const gt_allocator *allocator, const gti_fs *below) {
    *overlay = (gti_overlay){{inspect, list, read_whole, read_part, resolve},
                             below,
                             allocator,
                             .by_path.match_case = true};
}

void gti_overlay_free(gti_overlay *overlay) {
    for (size_t i = 0; i < overlay->files.count; i++) {
        gti_text_free(&overlay->files.items[i].bytes);
    }
    GTI_ARRAY_FREE(overlay->allocator, &overlay->files);
    gti_intern_free(overlay->allocator, &overlay->by_path);
    gti_map_free(overlay->allocator, &overlay->by_identity);
}

bool gti_overlay_set(gti_overlay *overlay, const char *path, gti_span bytes, bool through_links) {
    const gt_allocator *allocator = overlay->allocator;
    gti_text copy = gti_text_growing(allocator);
    gti_text_add_span(&copy, bytes);
    gti_entry *entry = gti_intern_add(allocator, &overlay->by_path, gti_span_of(path));
    if (copy.failed || !entry || !GTI_RESERVE(allocator, &overlay->files, 1) ||
        (through_links && !gti_map_reserve(allocator, &overlay->by_identity, 1))) {
        gti_text_free(&copy);
        return false;
    }
    if (gti_load_u32(&entry->value) == 0) {
        overlay->files.items[overlay->files.count++] =
            (gti_overlay_file){entry->text, gti_text_growing(allocator), false};
        gti_store_u32(&entry->value, (uint32_t)overlay->files.count);
    }
    uint32_t position = gti_load_u32(&entry->value);
    gti_text_free(&overlay->files.items[position - 1].bytes);
    overlay->files.items[position - 1] = (gti_overlay_file){entry->text, copy, true};
    gti_file_info info;
    if (through_links && overlay->below->inspect(overlay->below, path, &info, NULL) == GT_OK) {
        gti_map_put(allocator, &overlay->by_identity, info.identity, position);
    }
    return true;
}

void gti_overlay_drop(gti_overlay *overlay, const char *path) {
    uint32_t position = gti_intern_value(&overlay->by_path, gti_span_of(path));
    if (position > 0) {
        gti_text_free(&overlay->files.items[position - 1].bytes);
        overlay->files.items[position - 1].is_set = false;
    }
}
