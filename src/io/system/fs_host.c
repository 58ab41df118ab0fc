#include "io/system/fs_host.h"

#include "base/error.h"

#include <stdlib.h>

/* Writes a path as gti_host_file has it, leaving room for one more character. */
static bool normalise(const char *path, char out[GTI_MAX_PATH]) {
    size_t length = 0;
    size_t depth = 0; /* the names that a `..` can take back */
    while (*path) {
        gti_span name = {path, strcspn(path, "/\\")};
        path += name.length + (path[name.length] != '\0');
        bool goes_up = gti_span_is(name, "..");
        if (goes_up && depth > 0) {
            depth--;
            while (length > 0 && out[--length] != '/') {
            }
        } else if (name.length > 0 && !gti_span_is(name, ".")) {
            if (length + name.length + 3 > GTI_MAX_PATH) {
                return false;
            }
            out[length++] = '/';
            memcpy(out + length, name.text, name.length);
            length += name.length;
            depth += !goes_up;
        }
    }
    out[length] = '\0';
    return true;
}

static const gti_host_fs *host_of(const gti_fs *fs) {
    return (const gti_host_fs *)fs;
}

/* The position of the first file whose path is not before this text. */
static size_t lower_bound(const gti_host_fs *host, const char *text) {
    size_t low = 0;
    for (size_t high = host->sorted.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(host->sorted.items[middle].path, text) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const gti_host_file *find_file(const gti_host_fs *host, const char *path) {
    char wanted[GTI_MAX_PATH];
    size_t at = normalise(path, wanted) ? lower_bound(host, wanted) : host->sorted.count;
    bool found = at < host->sorted.count && strcmp(host->sorted.items[at].path, wanted) == 0;
    return found ? &host->sorted.items[at] : NULL;
}

/* The files below a folder lie together, and their paths share its first `skip` bytes. */
typedef struct range {
    size_t first;
    size_t end;
    size_t skip;
} range;

static range find_folder(const gti_host_fs *host, const char *path) {
    char prefix[GTI_MAX_PATH];
    if (!normalise(path, prefix)) {
        return (range){0, 0, 0};
    }
    size_t length = strlen(prefix);
    memcpy(prefix + length, "/", 2);
    size_t first = lower_bound(host, prefix);
    prefix[length] = '/' + 1;
    return (range){first, lower_bound(host, prefix), length + 1};
}

static gt_status fail_missing(gt_error *error) {
    return gti_fail(error, GT_ERROR_FILE, "it is not among the host's files");
}

static gt_status host_inspect(const gti_fs *fs, const char *path, gti_file_info *info,
                              gt_error *error) {
    range below = find_folder(host_of(fs), path);
    const gti_host_file *file = find_file(host_of(fs), path);
    if (below.first < below.end) {
        *info =
            (gti_file_info){GTI_FILE_FOLDER, (uint64_t)below.first * GTI_MAX_PATH + below.skip, 0};
    } else if (file) {
        *info = (gti_file_info){GTI_FILE_REGULAR, (uint64_t)file->index * GTI_MAX_PATH, 0};
    } else {
        return fail_missing(error);
    }
    return GT_OK;
}

static gt_status host_list(const gti_fs *fs, const char *path, gti_fs_visit_fn *visit,
                           void *visitor, gt_error *error) {
    const gti_host_fs *host = host_of(fs);
    range below = find_folder(host, path);
    char last[GTI_MAX_PATH] = "";
    for (size_t i = below.first; i < below.end; i++) {
        const char *rest = host->sorted.items[i].path + below.skip;
        gti_span name = {rest, strcspn(rest, "/")};
        if (!gti_span_equals(name, gti_span_of(last)) && !gti_span_is(name, "..")) {
            memcpy(last, name.text, name.length);
            last[name.length] = '\0';
            if (!visit(last, false, visitor)) {
                break;
            }
        }
    }
    return below.first < below.end ? GT_OK : fail_missing(error);
}

static gt_status ask_host(const gti_fs *fs, const char *path, gti_span *content, gt_error *error) {
    const gti_host_fs *host = host_of(fs);
    const gti_host_file *file = find_file(host, path);
    if (!file) {
        return fail_missing(error);
    }
    const void *bytes = NULL;
    size_t size = 0;
    gt_status status = host->files.read(file->index, &bytes, &size, host->files.user);
    if (status == GT_ERROR_MEMORY) {
        return gti_fail_memory(error);
    }
    if (status != GT_OK || (!bytes && size > 0)) {
        return gti_fail(error, GT_ERROR_FILE, "the host's read callback failed");
    }
    *content = gti_span_n(bytes, size);
    return GT_OK;
}

static gt_status host_read(const gti_fs *fs, const char *path, size_t most, gti_text *out,
                           gt_error *error) {
    gti_span content = {0};
    gt_status status = ask_host(fs, path, &content, error);
    if (status != GT_OK || content.length > most) {
        return status != GT_OK ? status : GT_ERROR_LIMIT;
    }
    gti_text_add_span(out, content);
    return out->failed ? gti_fail_memory(error) : GT_OK;
}

static gt_status host_read_part(const gti_fs *fs, const char *path, size_t offset, size_t length,
                                gti_text *out, uint64_t *size, gt_error *error) {
    gti_span content = {0};
    gt_status status = ask_host(fs, path, &content, error);
    if (size) {
        *size = content.length;
    }
    if (status == GT_OK && offset < content.length) {
        gti_text_add_span(
            out, (gti_span){content.text + offset, gti_min(length, content.length - offset)});
    }
    return out->failed ? gti_fail_memory(error) : status;
}

/* The prefix keeps these paths apart from those on the disk. */
static bool host_resolve(const gti_fs *fs, const char *path, char out[GTI_MAX_PATH]) {
    (void)fs;
    char plain[GTI_MAX_PATH];
    if (!normalise(path, plain)) {
        return false;
    }
    gti_text text = gti_text_over(out, GTI_MAX_PATH);
    gti_text_printf(&text, "host:%s", plain);
    return gti_text_finish(&text) < GTI_MAX_PATH;
}

/* Of two files with one path, the first in the host's list is the one that is found. */
static int compare_files(const void *left, const void *right) {
    const gti_host_file *a = left;
    const gti_host_file *b = right;
    int order = strcmp(a->path, b->path);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

bool gti_host_fs_open(gti_host_fs *host, const gt_allocator *allocator, const gt_files *files) {
    *host = (gti_host_fs){.fs = {host_inspect, host_list, host_read, host_read_part, host_resolve},
                          .allocator = allocator,
                          .files = *files};
    char plain[GTI_MAX_PATH];
    const char *path = NULL;
    for (size_t index = 0; (path = files->path(index, files->user)) != NULL; index++) {
        if (normalise(path, plain)) {
            gti_host_file file = {gti_arena_copy(allocator, &host->text, gti_span_of(plain)),
                                  index};
            if (!file.path || !GTI_PUSH(allocator, &host->sorted, file)) {
                return false;
            }
        }
    }
    if (host->sorted.count > 1) {
        qsort(host->sorted.items, host->sorted.count, sizeof(gti_host_file), compare_files);
    }
    return true;
}

void gti_host_fs_close(gti_host_fs *host) {
    GTI_ARRAY_FREE(host->allocator, &host->sorted);
    gti_arena_free(host->allocator, &host->text);
}
