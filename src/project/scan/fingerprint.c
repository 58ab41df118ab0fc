/* Telling whether a project's files have changed, without reading them. */
#include "base/bits.h"
#include "base/error.h"
#include "base/hash.h"
#include "project/scan/state.h"

static uint64_t hash_of_file(const gt_project *project, const char *path, gti_text *buffer) {
    const char *full = gti_path_set(buffer, project->root, gti_span_of(path));
    gti_file_info info = {0};
    gti_fs_native()->inspect(gti_fs_native(), full, &info, NULL);
    return gti_hash_u64(gti_hash_u64(info.identity + gti_crc32(0, path, strlen(path))) +
                        info.stamp);
}

/* A new tag file is met as one that a scan would read. */
gt_status gt_project_stamps(const gt_project *project, gt_stamp_fn *fn, void *user,
                            gt_error *error) {
    if (!project->path) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "only a project on the disk has a fingerprint");
    }
    gt_scan *scan = gti_alloc_zeroed(project->allocator, sizeof *scan);
    if (!scan) {
        return gti_fail_memory(error);
    }
    scan->allocator = project->allocator;
    scan->project = project;
    scan->fs = gti_fs_native();
    gti_scan_list_files(scan);
    gti_text buffer = gti_text_growing(project->allocator);
    for (size_t i = 0; i < scan->files.count; i++) {
        const char *path = scan->files.items[i].path;
        fn(path, hash_of_file(project, path, &buffer), user);
    }
    for (size_t i = 0; i < project->files.count; i++) {
        const char *path = project->files.items[i].path;
        fn(path, hash_of_file(project, path, &buffer), user);
    }
    for (size_t i = 0; i < project->unreal.descriptors.count; i++) {
        const char *path = project->unreal.descriptors.items[i];
        fn(path, hash_of_file(project, path, &buffer), user);
    }
    gt_status status = scan->failed || buffer.failed ? gti_fail_memory(error) : GT_OK;
    gti_text_free(&buffer);
    gt_scan_destroy(scan);
    return status;
}

static void add_stamp(const char *file, uint64_t stamp, void *sum) {
    (void)file;
    *(uint64_t *)sum += stamp;
}

/* A sum does not mind which list has a file. */
gt_status gt_project_fingerprint(const gt_project *project, uint64_t *fingerprint,
                                 gt_error *error) {
    uint64_t sum = 0;
    gt_status status = gt_project_stamps(project, add_stamp, &sum, error);
    *fingerprint = status == GT_OK ? sum : *fingerprint;
    return status;
}
