/* POSIX's errno as an error. Include it after asking for POSIX's functions. */
#ifndef GTI_IO_SYSTEM_ERRNO_TEXT_H
#define GTI_IO_SYSTEM_ERRNO_TEXT_H

#include "base/error.h"

#include <errno.h>

static inline gt_status gti_fail_errno(gt_error *error) {
    int cause = errno;
    char words[128];
    if (cause == ENOMEM) {
        return gti_fail_memory(error);
    }
    if (strerror_r(cause, words, sizeof words) != 0) {
        return gti_fail(error, GT_ERROR_FILE, "system error %d", cause);
    }
    return gti_fail(error, GT_ERROR_FILE, "%s", words);
}

#endif
