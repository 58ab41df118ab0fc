/* The file system, as the loaders see it. Nothing else in this library touches files.
 *
 * Paths are UTF-8, with `/` between folders. An error's message is the cause alone, without the
 * path. Its status is GT_ERROR_FILE unless a call says otherwise, or memory is exhausted. */
#ifndef GTI_IO_SYSTEM_FS_H
#define GTI_IO_SYSTEM_FS_H

#include "base/text.h"
#include "format/spans.h"

#define GTI_MAX_PATH 4096

/* What a user may put between folders. */
#ifdef _WIN32
#define GTI_SEPARATORS "/\\"
#else
#define GTI_SEPARATORS "/"
#endif

typedef enum gti_file_kind {
    GTI_FILE_REGULAR,
    GTI_FILE_FOLDER,
    GTI_FILE_SPECIAL /* a pipe or a device, which may block whoever opens it */
} gti_file_kind;

typedef struct gti_file_info {
    gti_file_kind kind;
    uint64_t identity; /* the same for every path that leads to this file */
    uint64_t stamp;    /* changes when the file does; 0 for the host's files */
} gti_file_info;

/* Returns whether to go on. `is_regular` is set where the listing itself tells that it is a regular
 * file, which spares inspecting it. */
typedef bool gti_fs_visit_fn(const char *name, bool is_regular, void *visitor);

typedef struct gti_fs gti_fs;

struct gti_fs {
    /* Follows symbolic links. */
    gt_status (*inspect)(const gti_fs *fs, const char *path, gti_file_info *info, gt_error *error);
    /* Visits the names in a folder, in any order, without `.` and `..`. */
    gt_status (*list)(const gti_fs *fs, const char *path, gti_fs_visit_fn *visit, void *visitor,
                      gt_error *error);
    /* Appends a file's bytes, or gives GT_ERROR_LIMIT, with no message, if there are over `most`.
     */
    gt_status (*read)(const gti_fs *fs, const char *path, size_t most, gti_text *out,
                      gt_error *error);
    /* Appends `length` bytes from `offset` on, or fewer at the end of the file. Sets `size`, unless
     * it is NULL, to that of the whole file. */
    gt_status (*read_part)(const gti_fs *fs, const char *path, size_t offset, size_t length,
                           gti_text *out, uint64_t *size, gt_error *error);
    /* Writes the absolute path, with no link, `.` or `..` in it. */
    bool (*resolve)(const gti_fs *fs, const char *path, char out[GTI_MAX_PATH]);
};

/* The operating system's. */
const gti_fs *gti_fs_native(void);

/* Appends a name to a path, which may be empty. */
static inline void gti_path_add(gti_text *path, gti_span name) {
    gti_span so_far = gti_text_span(path);
    if (so_far.length > 0 && name.length > 0 && so_far.text[so_far.length - 1] != '/') {
        gti_text_add_char(path, '/');
    }
    gti_text_add_span(path, name);
}

/* Makes `buffer` the path of `name` in a folder, which may be empty, and returns it. */
static inline const char *gti_path_set(gti_text *buffer, const char *folder, gti_span name) {
    buffer->length = 0;
    gti_text_add(buffer, folder);
    gti_path_add(buffer, name);
    return gti_text_span(buffer).text;
}

/* What follows the last folder in a path. */
static inline const char *gti_path_name(const char *path) {
    for (const char *slash = strpbrk(path, GTI_SEPARATORS); slash;
         slash = strpbrk(path, GTI_SEPARATORS)) {
        path = slash + 1;
    }
    return path;
}

/* `extension` includes its dot, and case is ignored. */
static inline bool gti_path_has_extension(gti_span path, const char *extension) {
    return gti_ends_with_folded(path, extension);
}

#endif
