/* Takes the place of the C library's calls that write, for static and shared builds alike. */
#define _DEFAULT_SOURCE

#include "crash.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

static fault current;
static size_t points;

void fault_start(fault next) {
    current = next;
    points = 0;
}

bool fault_stop(void) {
    current.kind = FAULT_NONE;
    return points >= current.at;
}

static bool fails(const char *call) {
    if (current.kind == FAULT_NONE || (current.only && strcmp(current.only, call) != 0) ||
        ++points < current.at) {
        return false;
    }
    fault_kind kind = current.kind;
    current.kind = kind == FAULT_FULL ? kind : FAULT_NONE;
    if (kind == FAULT_KILL) {
        raise(SIGKILL);
    } else if (kind == FAULT_CALL) {
        current.meddle();
        return false;
    }
    errno = ENOSPC;
    return true;
}

#ifdef __GLIBC__
#define LARGE "64"
#else
#define LARGE ""
#endif

#define STANDS_FOR(name) __asm__(name) __attribute__((visibility("default")))

int fault_open(const char *path, int flags, ...) STANDS_FOR("open" LARGE);
ssize_t fault_pwrite(int file, const char *bytes, size_t size, int64_t at)
    STANDS_FOR("pwrite" LARGE);
int fault_ftruncate(int file, int64_t size) STANDS_FOR("ftruncate" LARGE);
int fault_fsync(int file) STANDS_FOR("fsync");
int fault_fchmod(int file, mode_t mode) STANDS_FOR("fchmod");
int fault_rename(const char *from, const char *to) STANDS_FOR("rename");
int fault_unlink(const char *path) STANDS_FOR("unlink");
int fault_mkdir(const char *path, mode_t mode) STANDS_FOR("mkdir");
int fault_rmdir(const char *path) STANDS_FOR("rmdir");

int fault_open(const char *path, int flags, ...) {
    if (!(flags & O_CREAT)) {
        return openat(AT_FDCWD, path, flags);
    }
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    return fails("open") ? -1 : openat(AT_FDCWD, path, flags, mode);
}

/* It writes short, so that the next call is a point in the middle of the bytes. */
ssize_t fault_pwrite(int file, const char *bytes, size_t size, int64_t at) {
    static const char *rest;
    size_t part = bytes == rest ? size : (size + 1) / 2;
    rest = part < size ? bytes + part : NULL;
    if (fails("pwrite") || lseek(file, (off_t)at, SEEK_SET) < 0) {
        rest = NULL;
        return -1;
    }
    return write(file, bytes, part);
}

int fault_ftruncate(int file, int64_t size) {
    return fails("ftruncate") ? -1 : (int)syscall(SYS_ftruncate, file, (long)size);
}

/* A killed process loses nothing that it wrote, so there is no need to wait for the disk. */
int fault_fsync(int file) {
    (void)file;
    return current.kind != FAULT_KILL && fails("fsync") ? -1 : 0;
}

int fault_fchmod(int file, mode_t mode) {
    return fails("fchmod") ? -1 : (int)syscall(SYS_fchmod, file, mode);
}

int fault_rename(const char *from, const char *to) {
    return fails("rename") ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int fault_unlink(const char *path) {
    return fails("unlink") ? -1 : unlinkat(AT_FDCWD, path, 0);
}

int fault_mkdir(const char *path, mode_t mode) {
    return fails("mkdir") ? -1 : (int)syscall(SYS_mkdirat, AT_FDCWD, path, mode);
}

int fault_rmdir(const char *path) {
    return fails("rmdir") ? -1 : unlinkat(AT_FDCWD, path, AT_REMOVEDIR);
}
