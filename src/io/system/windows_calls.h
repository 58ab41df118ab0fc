/* What the calls to Windows share: its paths, which are UTF-16, and its errors. */
#ifndef GTI_IO_SYSTEM_WINDOWS_CALLS_H
#define GTI_IO_SYSTEM_WINDOWS_CALLS_H

#include "base/error.h"
#include "io/system/fs.h"

/* FileIdInfo came with Windows 8. */
#if !defined(_WIN32_WINNT) || _WIN32_WINNT < 0x0602
#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0602 /* NOLINT(bugprone-reserved-identifier): it is ours to set */
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct gti_wide_path {
    wchar_t text[GTI_MAX_PATH + 8];
} gti_wide_path;

/* The absolute form, with the prefix that lifts the limit of 260 characters where that is near. On
 * failure it is NULL, and the thread's last error is set. */
const wchar_t *gti_widen_path(const char *path, gti_wide_path *wide);

/* Opens an existing file or folder, and lets others go on using it. */
HANDLE gti_windows_open(const char *path, DWORD access);

/* Appends up to `length` bytes from the file's current place. */
gt_status gti_windows_read(HANDLE file, size_t length, gti_text *out, gt_error *error);

/* The thread's last error. */
gt_status gti_fail_windows(gt_error *error);

#endif
