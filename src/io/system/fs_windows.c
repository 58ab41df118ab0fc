#include "base/hash.h"
#include "io/system/windows_calls.h"

#include <wchar.h>

enum {
    SHORT_PATH = 240
};

const wchar_t *gti_widen_path(const char *path, gti_wide_path *wide) {
    static const wchar_t prefix[] = L"\\\\?\\UNC";
    wchar_t given[GTI_MAX_PATH];
    wchar_t *full = wide->text + 8;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, GTI_MAX_PATH)) {
        return NULL;
    }
    DWORD length = GetFullPathNameW(given, GTI_MAX_PATH, full, NULL);
    if (length == 0 || length >= GTI_MAX_PATH) {
        SetLastError(length == 0 ? ERROR_PATH_NOT_FOUND : ERROR_FILENAME_EXCED_RANGE);
        return NULL;
    }
    if (length < SHORT_PATH || full[2] == L'?' || full[2] == L'.') {
        return full;
    }
    return full[0] == L'\\' ? wmemcpy(full - 6, prefix, 7) : wmemcpy(full - 4, prefix, 4);
}

static bool narrow(const wchar_t *text, char *out, int capacity) {
    return WideCharToMultiByte(CP_UTF8, 0, text, -1, out, capacity, NULL, NULL) > 0;
}

/* The commonest causes have the words that they have on other systems. */
gt_status gti_fail_windows(gt_error *error) {
    DWORD cause = GetLastError();
    if (cause == ERROR_NOT_ENOUGH_MEMORY || cause == ERROR_OUTOFMEMORY) {
        return gti_fail_memory(error);
    }
    if (cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND) {
        return gti_fail(error, GT_ERROR_FILE, "No such file or directory");
    }
    wchar_t wide[256];
    char words[3 * GTI_COUNT_OF(wide)];
    DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    if (!FormatMessageW(flags, NULL, cause, 0, wide, GTI_COUNT_OF(wide), NULL) ||
        !narrow(wide, words, sizeof words)) {
        return gti_fail(error, GT_ERROR_FILE, "system error %lu", (unsigned long)cause);
    }
    gti_span text = gti_span_trim(gti_span_of(words));
    text.length -= text.length > 0 && text.text[text.length - 1] == '.';
    return gti_fail(error, GT_ERROR_FILE, "%.*s", (int)text.length, text.text);
}

HANDLE gti_windows_open(const char *path, DWORD access) {
    gti_wide_path buffer;
    const wchar_t *wide = gti_widen_path(path, &buffer);
    return wide ? CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
                : INVALID_HANDLE_VALUE;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

/* On ReFS only the whole 128 bits of an id are unique. Older file systems have just the index. */
static uint64_t identity_of(HANDLE file, const BY_HANDLE_FILE_INFORMATION *facts) {
    FILE_ID_INFO id;
    uint64_t halves[2] = {joined(facts->nFileIndexHigh, facts->nFileIndexLow), 0};
    if (GetFileInformationByHandleEx(file, FileIdInfo, &id, sizeof id)) {
        memcpy(halves, &id.FileId, sizeof halves);
    }
    return gti_hash_u64(gti_hash_u64(facts->dwVolumeSerialNumber) + halves[1]) + halves[0];
}

static gt_status windows_inspect(const gti_fs *fs, const char *path, gti_file_info *info,
                                 gt_error *error) {
    (void)fs;
    HANDLE file = gti_windows_open(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) {
        return gti_fail_windows(error);
    }
    BY_HANDLE_FILE_INFORMATION facts = {0};
    bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK;
    gt_status status =
        !is_on_disk || GetFileInformationByHandle(file, &facts) ? GT_OK : gti_fail_windows(error);
    info->identity = identity_of(file, &facts);
    CloseHandle(file);
    info->kind =
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? GTI_FILE_FOLDER : GTI_FILE_REGULAR;
    info->kind = is_on_disk ? info->kind : GTI_FILE_SPECIAL;

    info->stamp = gti_hash_u64(joined(facts.ftLastWriteTime.dwHighDateTime,
                                      facts.ftLastWriteTime.dwLowDateTime)) +
                  joined(facts.nFileSizeHigh, facts.nFileSizeLow);
    return status;
}

static gt_status windows_list(const gti_fs *fs, const char *path, gti_fs_visit_fn *visit,
                              void *visitor, gt_error *error) {
    (void)fs;
    char pattern[GTI_MAX_PATH + 8]; /* cut short, it is still too long to widen */
    gti_text text = gti_text_over(pattern, sizeof pattern);
    gti_wide_path buffer;
    const wchar_t *wide = gti_widen_path(gti_path_set(&text, path, gti_span_of("*")), &buffer);
    WIN32_FIND_DATAW found;
    HANDLE search = wide ? FindFirstFileExW(wide, FindExInfoBasic, &found, FindExSearchNameMatch,
                                            NULL, FIND_FIRST_EX_LARGE_FETCH)
                         : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND ? GT_OK : gti_fail_windows(error);
    }
    gt_status status = GT_OK;
    for (bool more = true; more;) {
        char name[3 * MAX_PATH];
        DWORD odd = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT | FILE_ATTRIBUTE_DEVICE;
        if (narrow(found.cFileName, name, sizeof name) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0) {
            more = visit(name, !(found.dwFileAttributes & odd), visitor);
        }
        if (more && !FindNextFileW(search, &found)) {
            status = GetLastError() == ERROR_NO_MORE_FILES ? GT_OK : gti_fail_windows(error);
            more = false;
        }
    }
    FindClose(search);
    return status;
}

gt_status gti_windows_read(HANDLE file, size_t length, gti_text *out, gt_error *error) {
    char chunk[16384];
    for (DWORD got = 1; length > 0 && got > 0 && !out->failed; length -= got) {
        if (!ReadFile(file, chunk, (DWORD)gti_min(length, sizeof chunk), &got, NULL)) {
            return GetLastError() == ERROR_BROKEN_PIPE ? GT_OK : gti_fail_windows(error);
        }
        gti_text_add_span(out, (gti_span){chunk, got});
    }
    return out->failed ? gti_fail_memory(error) : GT_OK;
}

/* The size is checked twice because a pipe has none, and a file may grow while it is read. */
static gt_status windows_read(const gti_fs *fs, const char *path, size_t most, gti_text *out,
                              gt_error *error) {
    (void)fs;
    HANDLE file = gti_windows_open(path, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE) {
        return gti_fail_windows(error);
    }
    LARGE_INTEGER size;
    size_t before = out->length;
    gt_status status = GT_ERROR_LIMIT;
    if (!GetFileSizeEx(file, &size) || (uint64_t)size.QuadPart <= most) {
        status = gti_windows_read(file, most + (most < SIZE_MAX), out, error);
    }
    CloseHandle(file);
    return status == GT_OK && out->length - before > most ? GT_ERROR_LIMIT : status;
}

static gt_status windows_read_part(const gti_fs *fs, const char *path, size_t offset, size_t length,
                                   gti_text *out, uint64_t *size, gt_error *error) {
    (void)fs;
    HANDLE file = gti_windows_open(path, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE) {
        return gti_fail_windows(error);
    }
    LARGE_INTEGER whole = {0};
    gt_status status = GetFileSizeEx(file, &whole) &&
                               SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = (LONGLONG)offset},
                                                NULL, FILE_BEGIN)
                           ? gti_windows_read(file, length, out, error)
                           : gti_fail_windows(error);
    if (size) {
        *size = (uint64_t)whole.QuadPart;
    }
    CloseHandle(file);
    return status;
}

/* Some virtual drives cannot name a file's final path. They have no links either. */
static bool windows_resolve(const gti_fs *fs, const char *path, char out[GTI_MAX_PATH]) {
    (void)fs;
    HANDLE file = gti_windows_open(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    gti_wide_path buffer;
    DWORD length = GetFinalPathNameByHandleW(file, buffer.text, GTI_MAX_PATH, VOLUME_NAME_DOS);
    CloseHandle(file);
    const wchar_t *wide =
        length > 0 && length < GTI_MAX_PATH ? buffer.text : gti_widen_path(path, &buffer);
    bool is_share = wide && wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    if (wide && wcsncmp(wide, L"\\\\?\\", 4) == 0) {
        wide += is_share ? 6 : 4;
    }
    if (!wide || !narrow(wide, out, GTI_MAX_PATH)) {
        return false;
    }
    if (is_share) {
        out[0] = '/';
    }
    for (char *c = strchr(out, '\\'); c; c = strchr(c, '\\')) {
        *c = '/';
    }
    return true;
}

const gti_fs *gti_fs_native(void) {
    static const gti_fs fs = {windows_inspect, windows_list, windows_read, windows_read_part,
                              windows_resolve};
    return &fs;
}
