#include "tag_table.h"

#include "support/sweep.h"

typedef struct swept {
    const void *bytes;
    size_t size;
    gt_registry *registry;
    gt_project *project;
} swept;

static void set_up(void *state, gt_allocator allocator) {
    swept *it = state;
    it->registry = gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL);
    it->project = NULL;
}

static gt_status load(void *state, gt_error *error) {
    swept *it = state;
    it->project = gt_project_load_memory(it->registry, "f", it->bytes, it->size, NULL, error);
    return it->project ? GT_OK : error->status;
}

static void describe(void *state, test_text *out) {
    const swept *it = state;
    test_text_add(out, "%zu findings", it->project ? gt_project_finding_count(it->project) : 0);
    test_describe_tags(it->registry, out, out);
}

static void tear_down(void *state) {
    swept *it = state;
    gt_project_destroy(it->project);
    gt_registry_destroy(it->registry);
}

void test_sweep_table(const void *bytes, size_t size) {
    swept it = {.bytes = bytes, .size = size};
    test_sweep_run(&(test_sweep){&it, set_up, load, describe, tear_down, false});
}

int main(void) {
    return test_csv_tables() + test_json_tables() + test_asset_tables() != 0;
}
