/* The net table that a project's settings describe. */
#include "base/error.h"
#include "io/record.h"

gt_net_table *gt_project_net_table(const gt_project *project, gt_error *error) {
    size_t count = gt_project_common_tags(project, NULL, 0);
    size_t size = (count + 1) * sizeof(const char *);
    const char **common_tags = gti_alloc_zeroed(project->allocator, size);
    if (!common_tags) {
        gti_fail_memory(error);
        return NULL;
    }
    gt_project_common_tags(project, common_tags, count);
    gt_net_table_desc desc =
        GT_DESC(gt_net_table_desc, .common_tags = common_tags, .common_tag_count = count,
                .first_segment_bits = gt_project_first_segment_bits(project),
                .container_size_bits = gt_project_container_size_bits(project));
    gt_net_table *table = gt_net_table_create(project->registry, &desc, error);
    gti_free(project->allocator, common_tags, size);

    /* This is the one setting that a file may hold and a table refuse. */
    const gti_setting *size_bits = &project->net.container_size_bits;
    if (!table && error && error->status == GT_ERROR_ARGUMENT && size_bits->file) {
        error->line = size_bits->place.line;
        error->column = size_bits->place.column;
        gti_error_prepend(error, "%s:%u:%u: NumBitsForContainerSize: ", size_bits->file,
                          (unsigned)error->line, (unsigned)error->column);
    }
    return table;
}
