/* Reading files on all cores. What a file gives is kept with that file, so the result does not
 * depend on which thread read it, or when. */
#include "format/asset.h"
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

void gti_worker_add(gti_scan_worker *worker, gti_span name, gti_span source, gti_found found) {
    gti_range range = source.text ? gti_cursor_range(&worker->cursor, source) : GTI_WHOLE_FILE;
    if (source.text && found.reference.kind <= GT_REFERENCE_FILTERS && found.needed == 0 &&
        gti_find_replacement(name)) {
        found.traits |= GTI_MENTION_NOT_TEXT;
    }
    found.reference =
        (gt_reference){found.reference.kind, found.reference.flags, gti_worker_keep(worker, name),
                       worker->file->path,   range.start.line,      range.start.column,
                       range.end.line,       range.end.column};
    worker->failed |= !GTI_PUSH(worker->scan->allocator, &worker->found, found);
}

void gti_worker_fail(gti_scan_worker *worker, gt_status status, const char *cause) {
    worker->failed |= status == GT_ERROR_MEMORY;
    worker->failure =
        status == GT_ERROR_LIMIT
            ? "it is larger than the limit of 64 MiB; list it under `ignore` in gametags.ini"
            : gti_worker_keep(worker, gti_span_of(cause));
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
    worker->failed |= !gti_decode(scan->allocator, gti_text_span(&worker->bytes),
                                  scan->project->encoding, decoded);
    worker->failure = decoded->fault ? decoded->fault : worker->failure;
    /* Git LFS is mostly for binary files, and that is what one of an unknown kind will be. */
    if (worker->file->kind != GTI_SCAN_OTHER && gti_is_lfs_pointer(decoded->text)) {
        worker->failure = gti_asset_status_text(GTI_ASSET_LFS_POINTER);
    }
    worker->cursor = gti_cursor_over(decoded->text);
    return !worker->failure && !worker->failed;
}

static size_t size_of_text(const char *text) {
    return text && *text ? strlen(text) + 1 : 0;
}

/* Moves text to `*next`, which has room for it. */
static const char *pack_text(char **next, const char *text) {
    size_t size = size_of_text(text);
    if (size == 0) {
        return "";
    }
    *next += size;
    return memcpy(*next - size, text, size);
}

/* Moves what the worker has of its file into one block, which the next reading frees. */
static gti_reading pack_reading(gti_scan_worker *worker) {
    size_t arrays =
        worker->found.count * sizeof(gti_found) + worker->taught.count * sizeof(gti_word);
    gti_reading out = {.size = arrays + size_of_text(worker->failure)};
    for (size_t i = 0; i < worker->found.count; i++) {
        out.size += size_of_text(worker->found.items[i].reference.name) +
                    size_of_text(worker->found.items[i].comment);
    }
    for (size_t i = 0; i < worker->taught.count; i++) {
        const gti_word *word = &worker->taught.items[i];
        out.size += size_of_text(word->text.text) + size_of_text(word->tag.text) +
                    size_of_text(word->owner.text);
    }
    out.block = out.size > 0 ? gti_alloc(worker->scan->allocator, out.size) : NULL;
    if (!out.block) {
        worker->failed |= out.size > 0;
        return (gti_reading){0};
    }
    char *next = (char *)out.block + arrays;
    out.failure = worker->failure ? pack_text(&next, worker->failure) : NULL;
    out.found = out.block;
    for (; out.found_count < worker->found.count; out.found_count++) {
        gti_found found = worker->found.items[out.found_count];
        found.reference.name = pack_text(&next, found.reference.name);
        found.comment = pack_text(&next, found.comment);
        out.found[out.found_count] = found;
    }
    gti_word *taught = (void *)(out.found + out.found_count);
    for (; out.taught_count < worker->taught.count; out.taught_count++) {
        gti_word word = worker->taught.items[out.taught_count];
        word.text.text = pack_text(&next, word.text.text);
        word.tag.text = pack_text(&next, word.tag.text);
        word.owner.text = pack_text(&next, word.owner.text);
        taught[out.taught_count] = word;
    }
    out.taught = taught;
    return out;
}

static void drop_hashes(const gt_allocator *allocator, gti_scan_file *file) {
    gti_free(allocator, file->hashes, file->hash_count * sizeof(uint32_t));
    file->hashes = NULL;
    file->hash_count = 0;
}

void gti_scan_forget_file(gt_scan *scan, gti_scan_file *file) {
    gti_free(scan->allocator, file->reading.block, file->reading.size);
    file->reading = (gti_reading){0};
    file->is_read = file->is_collected = false;
    drop_hashes(scan->allocator, file);
}

static void keep_hashes(gti_scan_worker *worker, gti_scan_file *file) {
    size_t size = worker->hashes.count * sizeof(uint32_t);
    drop_hashes(worker->scan->allocator, file);
    file->hashes = gti_alloc(worker->scan->allocator, size);
    worker->failed |= !file->hashes;
    if (file->hashes) {
        memcpy(file->hashes, worker->hashes.items, size);
        file->hash_count = worker->hashes.count;
    }
}

static void read_file(gti_scan_worker *worker, gti_scan_file *file, gti_scan_read_fn *read) {
    const gt_allocator *allocator = worker->scan->allocator;
    worker->file = file;
    worker->failure = file->obstacle;
    worker->found.count = worker->taught.count = worker->hashes.count = 0;
    if (!worker->failure) {
        read(worker);
    }
    gti_free(allocator, file->reading.block, file->reading.size);
    file->reading = pack_reading(worker);
    file->is_read = true;
    file->is_collected = false;
    for (size_t i = 0; i < worker->taught.count; i++) {
        file->informs_more |= worker->taught.items[i].kind != GTI_WORD_VARIABLE;
    }
    for (size_t i = 0; i < worker->found.count; i++) {
        const gti_found *found = &worker->found.items[i];
        file->informs |= found->reference.kind == GT_REFERENCE_DECLARES;
        file->informs_more |=
            (found->traits & (GTI_MENTION_UNREAD_DECLARATION | GTI_MENTION_NOT_TEXT)) != 0;
    }
    file->informs |= file->informs_more || worker->taught.count > 0;
    if (worker->hashes.count > 0) {
        keep_hashes(worker, file);
    }
    gti_arena_free(allocator, &worker->kept);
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
        if (s->worker == scan->workers && scan->options.progress &&
            !s->job->files[first]->is_read) {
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
