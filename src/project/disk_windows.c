#include "base/bits.h"
#include "io/system/windows_calls.h"
#include "project/disk.h"

#include <aclapi.h>

/* A virus scanner or an indexer often holds a file for a moment after it is written. */
enum {
    MOST_TRIES = 20,
    PAUSE = 25
};

static DWORD attributes_of(const char *path) {
    gti_wide_path buffer;
    const wchar_t *wide = gti_widen_path(path, &buffer);
    return wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
}

static bool lacks_file(void) {
    DWORD cause = GetLastError();
    return cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ||
           cause == ERROR_INVALID_NAME;
}

static bool is_worth_retrying(int *tries) {
    DWORD cause = GetLastError();
    bool is_passing = cause == ERROR_SHARING_VIOLATION || cause == ERROR_ACCESS_DENIED;
    if (is_passing && ++*tries < MOST_TRIES) {
        Sleep(PAUSE);
        return true;
    }
    return false;
}

bool gti_disk_exists(const char *path) {
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

bool gti_disk_has_crc(const char *path, uint32_t crc) {
    HANDLE file = gti_windows_open(path, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    char chunk[16384];
    uint32_t sum = 0;
    bool is_read = GetFileType(file) == FILE_TYPE_DISK;
    for (DWORD got = 1; is_read && got > 0;) {
        is_read = ReadFile(file, chunk, sizeof chunk, &got, NULL);
        sum = gti_crc32(sum, chunk, got);
    }
    CloseHandle(file);
    return is_read && sum == crc;
}

/* A file that another program has open may be free by the time that it is replaced. */
bool gti_disk_is_writable(const char *path) {
    if (attributes_of(path) & FILE_ATTRIBUTE_READONLY) {
        return false;
    }
    HANDLE file = gti_windows_open(path, GENERIC_WRITE);
    return file != INVALID_HANDLE_VALUE ? CloseHandle(file)
                                        : GetLastError() == ERROR_SHARING_VIOLATION;
}

bool gti_disk_has_other_links(const char *path) {
    HANDLE file = gti_windows_open(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION facts = {0};
    GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    return facts.nNumberOfLinks > 1;
}

static bool write_all(HANDLE file, gti_span bytes) {
    for (DWORD done = 0; bytes.length > 0;
         bytes = (gti_span){bytes.text + done, bytes.length - done}) {
        if (!WriteFile(file, bytes.text, (DWORD)gti_min(bytes.length, 1 << 24), &done, NULL)) {
            return false;
        }
    }
    return FlushFileBuffers(file);
}

/* Its access list, for LocalFree, or NULL where the file system has none. */
static PSECURITY_DESCRIPTOR permissions_of(const char *path) {
    PSECURITY_DESCRIPTOR permissions = NULL;
    HANDLE file = path ? gti_windows_open(path, READ_CONTROL) : INVALID_HANDLE_VALUE;
    if (file != INVALID_HANDLE_VALUE) {
        GetSecurityInfo(file, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, NULL, NULL,
                        &permissions);
        CloseHandle(file);
    }
    return permissions;
}

gt_status gti_disk_create(const char *path, gti_span bytes, const char *like, gt_error *error) {
    gti_wide_path buffer;
    const wchar_t *wide = gti_widen_path(path, &buffer);
    if (!wide) {
        return gti_fail_windows(error);
    }
    if (gti_disk_exists(path)) {
        return gti_fail(error, GT_ERROR_REFUSED, "another file is in the way");
    }
    DWORD model = like ? attributes_of(like) : INVALID_FILE_ATTRIBUTES;
    DWORD kept = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
    SECURITY_ATTRIBUTES security = {sizeof security, permissions_of(like), FALSE};
    HANDLE file = CreateFileW(
        wide, GENERIC_WRITE, 0, &security, CREATE_NEW,
        FILE_ATTRIBUTE_ARCHIVE | (model == INVALID_FILE_ATTRIBUTES ? 0 : model & kept), NULL);
    gt_status status =
        file != INVALID_HANDLE_VALUE && write_all(file, bytes) ? GT_OK : gti_fail_windows(error);
    LocalFree(security.lpSecurityDescriptor);
    if (file != INVALID_HANDLE_VALUE) {
        CloseHandle(file);
        if (status != GT_OK) {
            DeleteFileW(wide);
        }
    }
    return status;
}

gt_status gti_disk_move(const char *from, const char *to, gt_error *error) {
    gti_wide_path buffers[2];
    const wchar_t *source = gti_widen_path(from, &buffers[0]);
    const wchar_t *target = source ? gti_widen_path(to, &buffers[1]) : NULL;
    for (int tries = 0;
         !target ||
         !MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);) {
        if (!is_worth_retrying(&tries)) {
            return gti_fail_windows(error);
        }
    }
    return GT_OK;
}

gt_status gti_disk_remove(const char *path, gt_error *error) {
    gti_wide_path buffer;
    const wchar_t *wide = gti_widen_path(path, &buffer);
    for (int tries = 0; wide && !DeleteFileW(wide) && !lacks_file();) {
        if (!is_worth_retrying(&tries)) {
            return gti_fail_windows(error);
        }
    }
    return GT_OK;
}

gt_status gti_disk_make_folder(const char *path, gt_error *error) {
    gti_wide_path buffer;
    const wchar_t *wide = gti_widen_path(path, &buffer);
    bool is_there =
        wide && (CreateDirectoryW(wide, NULL) || GetLastError() == ERROR_ALREADY_EXISTS);
    return is_there ? GT_OK : gti_fail_windows(error);
}

void gti_disk_remove_folder(const char *path) {
    gti_wide_path buffer;
    if (!(attributes_of(path) & FILE_ATTRIBUTE_REPARSE_POINT)) {
        RemoveDirectoryW(gti_widen_path(path, &buffer));
    }
}

static HANDLE handle_of(gti_held_file file) {
    return (HANDLE)file.handle; /* NOLINT(performance-no-int-to-ptr) */
}

/* Sharing nothing is the lock. A file that is about to go denies access for a moment. */
static HANDLE open_alone(const wchar_t *path, bool create) {
    for (int tries = 0;;) {
        HANDLE file =
            CreateFileW(path, GENERIC_READ | GENERIC_WRITE | DELETE, 0, NULL,
                        create ? OPEN_ALWAYS : OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT, NULL);
        tries = GetLastError() == ERROR_SHARING_VIOLATION ? 0 : tries;
        if (file != INVALID_HANDLE_VALUE || !is_worth_retrying(&tries)) {
            return file;
        }
    }
}

gt_status gti_disk_hold(const char *path, bool create, size_t most, gti_held_file *file,
                        gti_text *content, gt_error *error) {
    DWORD attributes = attributes_of(path);
    file->handle = -1;
    if (attributes != INVALID_FILE_ATTRIBUTES &&
        attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)) {
        return gti_fail(error, GT_ERROR_FILE, "it is %s",
                        attributes & FILE_ATTRIBUTE_REPARSE_POINT ? "a symbolic link"
                                                                  : "not a regular file");
    }
    gti_wide_path buffer;
    const wchar_t *wide = gti_widen_path(path, &buffer);
    HANDLE handle = wide ? open_alone(wide, create) : INVALID_HANDLE_VALUE;
    if (handle == INVALID_HANDLE_VALUE) {
        return !create && lacks_file() ? GT_OK : gti_fail_windows(error);
    }
    file->handle = (intptr_t)handle;
    return gti_windows_read(handle, most, content, error);
}

gt_status gti_disk_write_end(gti_held_file file, size_t offset, gti_span bytes, gt_error *error) {
    HANDLE handle = handle_of(file);
    bool is_written =
        SetFilePointerEx(handle, (LARGE_INTEGER){.QuadPart = (LONGLONG)offset}, NULL, FILE_BEGIN) &&
        SetEndOfFile(handle) && write_all(handle, bytes);
    return is_written ? GT_OK : gti_fail_windows(error);
}

void gti_disk_release(gti_held_file file, const char *path) {
    if (file.handle != -1) {
        FILE_DISPOSITION_INFO disposition = {path != NULL};
        SetFileInformationByHandle(handle_of(file), FileDispositionInfo, &disposition,
                                   sizeof disposition);
        CloseHandle(handle_of(file));
    }
}
