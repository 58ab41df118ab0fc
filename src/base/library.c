/* What the library says about itself. */
#include "base/cpu.h"

#include <gametags/base.h>

#define DIGITS_OF(number) #number
#define VERSION_TEXT(major, minor, patch) DIGITS_OF(major) "." DIGITS_OF(minor) "." DIGITS_OF(patch)

const char *gt_version(void) {
    return VERSION_TEXT(GT_VERSION_MAJOR, GT_VERSION_MINOR, GT_VERSION_PATCH);
}

const char *gt_status_text(gt_status status) {
    switch (status) {
    case GT_OK:
        return "no error";
    case GT_ERROR_ARGUMENT:
        return "invalid argument";
    case GT_ERROR_MEMORY:
        return "out of memory";
    case GT_ERROR_LIMIT:
        return "past a limit";
    case GT_ERROR_INVALID_NAME:
        return "invalid name";
    case GT_ERROR_UNKNOWN_TAG:
        return "unknown tag";
    case GT_ERROR_SYNTAX:
        return "syntax error";
    case GT_ERROR_REFUSED:
        return "refused";
    case GT_ERROR_FILE:
        return "file error";
    case GT_ERROR_LOOP:
        return "endless loop";
    case GT_ERROR_DAMAGED:
        return "damaged data";
    case GT_ERROR_NO_ROOM:
        return "no room in the buffer";
    case GT_ERROR_UNKNOWN_NAME:
        return "unknown name";
    case GT_ERROR_NOT_FINITE:
        return "not a finite number";
    case GT_ERROR_AFTER_CHANGE:
        return "a failure after the change";
    }
    return "unknown status";
}

const char *gt_simd_path(void) {
    return gti_simd_name(gti_simd_in_use());
}
