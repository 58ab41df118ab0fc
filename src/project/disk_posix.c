#define _DARWIN_C_SOURCE
#define _DEFAULT_SOURCE
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64

#include "base/bits.h"
#include "io/system/errno_text.h"
#include "io/system/fs.h"
#include "project/disk.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__linux__)
#include <linux/limits.h>
#include <stdlib.h>
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <copyfile.h>
#endif

bool gti_disk_exists(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool gti_disk_has_crc(const char *path, uint32_t crc) {
    struct stat facts;
    bool is_regular = stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
    int file = is_regular ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (file < 0) {
        return false;
    }
    char chunk[4096];
    uint32_t found = 0;
    ssize_t length = 0;
    do {
        length = read(file, chunk, sizeof chunk);
        found = length > 0 ? gti_crc32(found, chunk, (size_t)length) : found;
    } while (length > 0 || (length < 0 && errno == EINTR));
    close(file);
    return length == 0 && found == crc;
}

bool gti_disk_is_writable(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && (facts.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0 &&
           access(path, W_OK) == 0;
}

bool gti_disk_has_other_links(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_nlink > 1;
}

/* On macOS fsync leaves the bytes in the drive's cache. Some file systems can do no more. */
static bool flush(int file) {
#ifdef F_FULLFSYNC
    if (fcntl(file, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(file) == 0 || errno == EINVAL;
}

static bool write_all(int file, size_t offset, gti_span bytes) {
    for (size_t done = 0; done < bytes.length;) {
        ssize_t length =
            pwrite(file, bytes.text + done, bytes.length - done, (off_t)(offset + done));
        if (length < 0 && errno != EINTR) {
            return false;
        }
        done += length > 0 ? (size_t)length : 0;
    }
    return flush(file);
}

/* A new name survives a power cut only once its folder is written. Not every system can do that. */
static void sync_folder_of(const char *path) {
    char folder[GTI_MAX_PATH];
    const char *slash = strrchr(path, '/');
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        flush(file);
        close(file);
    }
}

#if defined(__linux__)
/* With an access control list, the group's bits of the mode are only its mask. Without the list
 * they would become the group's own rights, so the list must come along. Other attributes do if
 * they may. */
static bool copy_attributes(int file, const char *like) {
    static const char access_list[] = "system.posix_acl_access";
    fremovexattr(file, access_list); /* one that the folder handed down */
    ssize_t length = listxattr(like, NULL, 0);
    if (length <= 0) {
        return length == 0 || errno == ENOTSUP;
    }
    char *names = malloc(XATTR_LIST_MAX + XATTR_SIZE_MAX);
    length = names ? listxattr(like, names, XATTR_LIST_MAX) : -1;
    bool is_kept = length >= 0;
    for (const char *name = names; is_kept && name < names + length; name += strlen(name) + 1) {
        char *value = names + XATTR_LIST_MAX;
        ssize_t size = getxattr(like, name, value, XATTR_SIZE_MAX);
        is_kept = (size >= 0 && fsetxattr(file, name, value, (size_t)size, 0) == 0) ||
                  strncmp(name, "system.", strlen("system.")) != 0;
    }
    free(names);
    return is_kept;
}
#elif defined(__APPLE__)
static bool copy_attributes(int file, const char *like) {
    int model = open(like, O_RDONLY | O_CLOEXEC);
    bool is_kept =
        model >= 0 &&
        (fcopyfile(model, file, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0 || errno == ENOTSUP);
    if (model >= 0) {
        close(model);
    }
    return is_kept;
}
#else
static bool copy_attributes(int file, const char *like) {
    (void)file;
    (void)like;
    return true;
}
#endif

/* Only root may give a file away, though anyone may keep its group. */
static bool copy_permissions(int file, const char *like, const struct stat *model) {
    bool is_owned = fchown(file, model->st_uid, model->st_gid) == 0 ||
                    fchown(file, (uid_t)-1, model->st_gid) == 0;
    struct stat facts;
    mode_t mode = model->st_mode & (is_owned ? 07777 : 0777);
    return copy_attributes(file, like) &&
           ((fstat(file, &facts) == 0 && (facts.st_mode & 07777) == mode) ||
            fchmod(file, mode) == 0);
}

gt_status gti_disk_create(const char *path, gti_span bytes, const char *like, gt_error *error) {
    struct stat model;
    bool has_model = like && stat(like, &model) == 0;
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_model ? 0600 : 0666);
    if (file < 0 && errno == EEXIST) {
        return gti_fail(error, GT_ERROR_REFUSED, "another file is in the way");
    }
    if (file < 0) {
        return gti_fail_errno(error);
    }
    bool is_written =
        (!has_model || copy_permissions(file, like, &model)) && write_all(file, 0, bytes);
    gt_status status = is_written ? GT_OK : gti_fail_errno(error);
    if (close(file) != 0 && status == GT_OK) {
        status = gti_fail_errno(error);
    }
    if (status != GT_OK) {
        unlink(path);
    }
    sync_folder_of(path);
    return status;
}

gt_status gti_disk_move(const char *from, const char *to, gt_error *error) {
    if (rename(from, to) != 0) {
        return gti_fail_errno(error);
    }
    sync_folder_of(to);
    return GT_OK;
}

gt_status gti_disk_remove(const char *path, gt_error *error) {
    if (unlink(path) != 0) {
        bool is_gone = errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG;
        return is_gone ? GT_OK : gti_fail_errno(error);
    }
    sync_folder_of(path);
    return GT_OK;
}

gt_status gti_disk_make_folder(const char *path, gt_error *error) {
    if (mkdir(path, 0777) != 0 && errno != EEXIST) {
        return gti_fail_errno(error);
    }
    sync_folder_of(path);
    return GT_OK;
}

void gti_disk_remove_folder(const char *path) {
    if (rmdir(path) == 0) {
        sync_folder_of(path);
    }
}

/* Whoever held it before may have removed it, and then the name is tried again. */
static int open_locked(const char *path, bool create) {
    for (;;) {
        int file = open(path, O_RDWR | O_NOFOLLOW | O_CLOEXEC | (create ? O_CREAT : 0), 0666);
        struct stat facts;
        while (file >= 0 && flock(file, LOCK_EX) != 0 && errno == EINTR) {
        }
        if (file < 0 || fstat(file, &facts) != 0 || facts.st_nlink > 0) {
            return file;
        }
        close(file);
    }
}

gt_status gti_disk_hold(const char *path, bool create, size_t most, gti_held_file *file,
                        gti_text *content, gt_error *error) {
    struct stat facts;
    if (lstat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        file->handle = -1;
        return gti_fail(error, GT_ERROR_FILE, "it is %s",
                        S_ISLNK(facts.st_mode) ? "a symbolic link" : "not a regular file");
    }
    int handle = open_locked(path, create);
    file->handle = handle;
    if (handle < 0) {
        return !create && (errno == ENOENT || errno == ENOTDIR) ? GT_OK : gti_fail_errno(error);
    }
    sync_folder_of(path);
    char chunk[4096];
    for (ssize_t length = 1; length != 0 && content->length < most;) {
        length = pread(handle, chunk, sizeof chunk, (off_t)content->length);
        if (length < 0 && errno != EINTR) {
            return gti_fail_errno(error);
        }
        if (length > 0) {
            gti_text_add_span(content, (gti_span){chunk, (size_t)length});
        }
        if (content->failed) {
            return gti_fail_memory(error);
        }
    }
    return GT_OK;
}

gt_status gti_disk_write_end(gti_held_file file, size_t offset, gti_span bytes, gt_error *error) {
    bool is_written = ftruncate((int)file.handle, (off_t)offset) == 0 &&
                      write_all((int)file.handle, offset, bytes);
    return is_written ? GT_OK : gti_fail_errno(error);
}

void gti_disk_release(gti_held_file file, const char *path) {
    if (file.handle >= 0) {
        if (path) {
            unlink(path);
        }
        flock((int)file.handle, LOCK_UN); /* a forked child may have it open too */
        close((int)file.handle);
    }
}
