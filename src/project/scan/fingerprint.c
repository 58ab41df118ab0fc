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

/* A new tag file is met as one that a scan would read. A sum does not mind which list has it. */
gt_status gt_project_fingerprint(const gt_project *project, uint64_t *fingerprint,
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
    uint64_t sum = 0;
    for (size_t i = 0; i < scan->files.count; i++) {
        sum += hash_of_file(project, scan->files.items[i].path, &buffer);
    }
    for (size_t i = 0; i < project->files.count; i++) {
        sum += hash_of_file(project, project->files.items[i].path, &buffer);
    }
    for (size_t i = 0; i < project->unreal.descriptors.count; i++) {
        sum += hash_of_file(project, project->unreal.descriptors.items[i], &buffer);
    }
    gt_status status = scan->failed || buffer.failed ? gti_fail_memory(error) : GT_OK;
    *fingerprint = status == GT_OK ? sum : *fingerprint;
    gti_text_free(&buffer);
    gt_scan_destroy(scan);
    return status;
}
