/* Writing files. As in io/system/fs.h, paths are UTF-8 and a message is the cause alone. */
#ifndef GTI_PROJECT_DISK_H
#define GTI_PROJECT_DISK_H

#include "base/text.h"

/* Whether anything has this name, be it a link that leads nowhere. */
bool gti_disk_exists(const char *path);

/* Whether it is a regular file whose bytes have this CRC-32. It allocates nothing. */
bool gti_disk_has_crc(const char *path, uint32_t crc);

/* False for a file that is marked read-only, even if this user could write it anyway. */
bool gti_disk_is_writable(const char *path);

/* Whether the file that a path leads to has more than one hard link. */
bool gti_disk_has_other_links(const char *path);

/* Makes a file that does not exist yet, with the permissions, the access control list and, if it
 * may, the owner of `like`, which may be NULL. It returns once the bytes are on the disk. A failure
 * makes no file, and is GT_ERROR_REFUSED if the name is taken. */
gt_status gti_disk_create(const char *path, gti_span bytes, const char *like, gt_error *error);

/* Puts a file in the place of another in its folder, in one step. */
gt_status gti_disk_move(const char *from, const char *to, gt_error *error);

/* That the file does not exist is no failure. */
gt_status gti_disk_remove(const char *path, gt_error *error);

/* That it exists is no failure. */
gt_status gti_disk_make_folder(const char *path, gt_error *error);

/* Only if it is an empty folder, and no link. */
void gti_disk_remove_folder(const char *path);

/* An open file that no other process or thread can hold, until it is let go or the process dies. */
typedef struct gti_held_file {
    intptr_t handle; /* -1 for none */
} gti_held_file;

/* Waits its turn, and appends the file's first `most` bytes. Without `create`, a missing file gives
 * none, and no failure. Anything but a regular file is a failure, and so is a link to one. */
gt_status gti_disk_hold(const char *path, bool create, size_t most, gti_held_file *file,
                        gti_text *content, gt_error *error);

/* Makes the file end with `bytes` at `offset`, and returns once that is on the disk. */
gt_status gti_disk_write_end(gti_held_file file, size_t offset, gti_span bytes, gt_error *error);

/* With a path, the file is removed before anyone else can hold it. */
void gti_disk_release(gti_held_file file, const char *path);

#endif
