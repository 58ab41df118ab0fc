/* Reading files on all cores. What a file gives is kept with that file, so the result does not
 * depend on which thread read it, or when. */
#include "project/scan/state.h"
#include "project/threads.h"

enum {
    FILES_AT_A_TIME = 16
};

const char *gti_worker_path(gti_scan_worker *worker) {
    const char *full =
        gti_path_set(&worker->path, worker->scan->project->root, gti_span_of(worker->file->path));
    worker->failed |= worker->path.failed;
    return full;
}

const char *gti_worker_keep(gti_scan_worker *worker, gti_span text) {
    const char *copy =
        text.length > 0 ? gti_arena_copy(worker->scan->allocator, &worker->kept, text) : "";
    worker->failed |= !copy;
    return copy ? copy : "";
}

void gti_worker_add(gti_scan_worker *worker, gti_span name, gti_found found) {
    found.reference.name = gti_worker_keep(worker, name);
    found.reference.file = worker->file->path;
    worker->failed |= !GTI_PUSH(worker->scan->allocator, &worker->found, found);
}

void gti_worker_fail(gti_scan_worker *worker, gt_status status, const char *cause) {
    worker->failed |= status == GT_ERROR_MEMORY;
    worker->file->failure = status == GT_ERROR_LIMIT ? "it is larger than the limit of 64 MiB"
                                                     : gti_worker_keep(worker, gti_span_of(cause));
}

/* Whether every byte is from 1 to 127, so that there is nothing to decode. */
static bool is_plain_ascii(gti_span bytes) {
    uint64_t marks = 0;
    size_t at = 0;
    for (uint64_t word = 0; at + 8 <= bytes.length; at += 8) {
        memcpy(&word, bytes.text + at, 8);
        marks |= word | (word - 0x0101010101010101U);
    }
    for (; at < bytes.length; at++) {
        marks |= (unsigned char)bytes.text[at] | ((unsigned char)bytes.text[at] - 1U);
    }
    return (marks & 0x8080808080808080U) == 0;
}

bool gti_worker_read_text(gti_scan_worker *worker, gti_decoded *decoded) {
    const gt_scan *scan = worker->scan;
    gt_error error;
    error.message[0] = '\0';
    worker->bytes.length = 0;
    gt_status status =
        scan->fs->read(scan->fs, gti_worker_path(worker), GT_MAX_FILE_SIZE, &worker->bytes, &error);
    if (status != GT_OK) {
        gti_worker_fail(worker, status, error.message);
        worker->bytes.length = 0;
    }
    gti_span bytes = gti_text_span(&worker->bytes);
    *decoded =
        (gti_decoded){.bytes = bytes, .text = bytes, .storage = gti_text_growing(scan->allocator)};
    worker->failed |= !is_plain_ascii(bytes) && !gti_decode(scan->allocator, bytes, decoded);
    return status == GT_OK && !worker->failed;
}

static void *keep_items(gti_scan_worker *worker, const void *items, size_t size) {
    void *copy = gti_arena_alloc(worker->scan->allocator, &worker->kept, gti_max(size, 1));
    worker->failed |= !copy;
    return copy && size > 0 ? memcpy(copy, items, size) : copy;
}

static void read_file(gti_scan_worker *worker, gti_scan_file *file, gti_scan_read_fn *read) {
    worker->file = file;
    worker->found.count = worker->taught.count = worker->hashes.count = 0;
    read(worker);
    file->found = keep_items(worker, worker->found.items, worker->found.count * sizeof(gti_found));
    file->found_count = file->found ? worker->found.count : 0;
    file->taught =
        keep_items(worker, worker->taught.items, worker->taught.count * sizeof(gti_word));
    file->taught_count = file->taught ? worker->taught.count : 0;
    if (!file->hashes) {
        file->hashes =
            keep_items(worker, worker->hashes.items, worker->hashes.count * sizeof(uint32_t));
        file->hash_count = file->hashes ? worker->hashes.count : 0;
    }
}

typedef struct job {
    gti_scan_file *const *files;
    size_t count;
    gti_scan_read_fn *read;
    gti_shared_u32 taken;
} job;

typedef struct shift {
    job *job;
    gti_scan_worker *worker;
    gti_thread thread;
} shift;

static void work(void *argument) {
    const shift *s = argument;
    const gt_scan *scan = s->worker->scan;
    while (!s->worker->failed) {
        size_t first = gti_add_u32(&s->job->taken, FILES_AT_A_TIME) - FILES_AT_A_TIME;
        if (first >= s->job->count) {
            break;
        }
        /* Reading a file again is no progress. */
        if (s->worker == scan->workers && scan->options.progress && !s->job->files[first]->hashes) {
            scan->options.progress(gti_min(scan->files_read + first, scan->files.count),
                                   scan->files.count, scan->options.user);
        }
        for (size_t i = first; i < gti_min(first + FILES_AT_A_TIME, s->job->count); i++) {
            read_file(s->worker, s->job->files[i], s->job->read);
        }
    }
}

static size_t threads_for(const gt_scan *scan, size_t file_count) {
    size_t wanted = scan->options.threads > 0 ? scan->options.threads : gti_core_count();
    return scan->project->host.path
               ? 1
               : gti_min(gti_min(wanted, GTI_MOST_WORKERS), file_count / FILES_AT_A_TIME + 1);
}

void gti_scan_read_files(gt_scan *scan, gti_scan_file *const *files, size_t count,
                         gti_scan_read_fn *read) {
    job shared = {files, scan->failed ? 0 : count, read, {0}};
    shift shifts[GTI_MOST_WORKERS] = {{&shared, .worker = scan->workers}};
    size_t wanted = threads_for(scan, count);
    for (; scan->worker_count < wanted; scan->worker_count++) {
        gti_text empty = gti_text_growing(scan->allocator);
        scan->workers[scan->worker_count] =
            (gti_scan_worker){scan, .path = empty, .bytes = empty, .name = empty};
    }
    /* A thread that cannot start only leaves more for the others. */
    size_t started = 1;
    for (; started < wanted; started++) {
        shifts[started] = (shift){&shared, .worker = &scan->workers[started]};
        if (!gti_thread_start(&shifts[started].thread, work, &shifts[started])) {
            break;
        }
    }
    work(&shifts[0]);
    for (size_t i = 0; i < started; i++) {
        if (i > 0) {
            gti_thread_join(&shifts[i].thread);
        }
        scan->failed |= scan->workers[i].failed;
    }
}

void gti_worker_free(gti_scan_worker *worker) {
    const gt_allocator *allocator = worker->scan->allocator;
    gti_arena_free(allocator, &worker->kept);
    gti_text_free(&worker->path);
    gti_text_free(&worker->bytes);
    gti_text_free(&worker->name);
    GTI_ARRAY_FREE(allocator, &worker->tokens);
    GTI_ARRAY_FREE(allocator, &worker->found);
    GTI_ARRAY_FREE(allocator, &worker->taught);
    GTI_ARRAY_FREE(allocator, &worker->hashes);
}
