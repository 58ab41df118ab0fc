#define _DARWIN_C_SOURCE
#define _DEFAULT_SOURCE
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64

#include "io/system/fs.h"

#include "base/hash.h"
#include "io/system/errno_text.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= GTI_MAX_PATH, "realpath writes up to PATH_MAX bytes");

static gt_status posix_inspect(const gti_fs *fs, const char *path, gti_file_info *info,
                               gt_error *error) {
    (void)fs;
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return gti_fail_errno(error);
    }
    info->kind = S_ISDIR(facts.st_mode) ? GTI_FILE_FOLDER : GTI_FILE_SPECIAL;
    if (S_ISREG(facts.st_mode)) {
        info->kind = GTI_FILE_REGULAR;
    }
    info->identity = gti_hash_u64((uint64_t)facts.st_dev) + (uint64_t)facts.st_ino;
#ifdef __APPLE__
    struct timespec changed = facts.st_ctimespec;
#else
    struct timespec changed = facts.st_ctim;
#endif
    info->stamp = gti_hash_u64((uint64_t)changed.tv_sec * 1000000000U + (uint64_t)changed.tv_nsec) +
                  (uint64_t)facts.st_size;
    return GT_OK;
}

static gt_status posix_list(const gti_fs *fs, const char *path, gti_fs_visit_fn *visit,
                            void *visitor, gt_error *error) {
    (void)fs;
    DIR *folder = opendir(path);
    if (!folder) {
        return gti_fail_errno(error);
    }
    gt_status status = GT_OK;
    for (bool more = true; more;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            status = errno != 0 ? gti_fail_errno(error) : GT_OK;
            more = false;
        } else if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            more = visit(entry->d_name, entry->d_type == DT_REG, visitor);
        }
    }
    closedir(folder);
    return status;
}

/* The size is checked twice because a pipe has none, and a file may grow while it is read. */
static gt_status read_to_end(int file, size_t most, gti_text *out, gt_error *error) {
    struct stat facts;
    uint64_t size =
        fstat(file, &facts) == 0 && S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
    if (size > most) {
        return GT_ERROR_LIMIT;
    }
    char chunk[16384];
    for (size_t total = 0; !out->failed;) {
        ssize_t length = read(file, chunk, sizeof chunk);
        if (length == 0) {
            return GT_OK;
        }
        if (length < 0 && errno != EINTR) {
            return gti_fail_errno(error);
        }
        if (length > 0) {
            total += (size_t)length;
            if (total > most) {
                return GT_ERROR_LIMIT;
            }
            gti_text_add_span(out, (gti_span){chunk, (size_t)length});
            /* A short read that ends at the file's size spares asking again. */
            if (total == size && (size_t)length < sizeof chunk && !out->failed) {
                return GT_OK;
            }
        }
    }
    return gti_fail_memory(error);
}

static gt_status posix_read(const gti_fs *fs, const char *path, size_t most, gti_text *out,
                            gt_error *error) {
    (void)fs;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return gti_fail_errno(error);
    }
    gt_status status = read_to_end(file, most, out, error);
    close(file);
    return status;
}

static gt_status posix_read_part(const gti_fs *fs, const char *path, size_t offset, size_t length,
                                 gti_text *out, uint64_t *size, gt_error *error) {
    (void)fs;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return gti_fail_errno(error);
    }
    char chunk[16384];
    struct stat facts;
    gt_status status = !size || fstat(file, &facts) == 0 ? GT_OK : gti_fail_errno(error);
    if (size && status == GT_OK) {
        *size = (uint64_t)facts.st_size;
    }
    for (bool has_more = true; has_more && length > 0 && status == GT_OK;) {
        size_t wanted = gti_min(length, sizeof chunk);
        ssize_t got = pread(file, chunk, wanted, (off_t)offset);
        /* A short read is nearly always the end, which a caller with no size will make sure of. */
        has_more = got < 0 || (size ? got > 0 : (size_t)got == wanted);
        if (got > 0) {
            gti_text_add_span(out, (gti_span){chunk, (size_t)got});
            offset += (size_t)got;
            length -= (size_t)got;
        } else if (got < 0 && errno != EINTR) {
            status = gti_fail_errno(error);
        }
    }
    close(file);
    return out->failed ? gti_fail_memory(error) : status;
}

static bool posix_resolve(const gti_fs *fs, const char *path, char out[GTI_MAX_PATH]) {
    (void)fs;
    return realpath(path, out) != NULL;
}

const gti_fs *gti_fs_native(void) {
    static const gti_fs fs = {posix_inspect, posix_list, posix_read, posix_read_part,
                              posix_resolve};
    return &fs;
}
