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
    return table;
}
