#include "project/model.h"

#include "io/record.h"

gt_status gti_model_load(gti_model *model, const gt_allocator *allocator,
                         const char *invalid_characters, const gti_fs *fs, const char *path,
                         gt_error *error) {
    gt_error why = {0};
    gt_registry_desc desc = GT_DESC(gt_registry_desc, .allocator = *allocator,
                                    .invalid_characters = invalid_characters);
    desc.allocator.release = NULL;
    *model = (gti_model){.registry = gt_registry_create(&desc, &why)};
    model->project =
        model->registry ? gt_private_project_load(model->registry, path, fs, &why) : NULL;
    if (model->project) {
        return GT_OK;
    }
    gti_model_free(model);
    if (error) {
        *error = why;
    }
    return why.status;
}

void gti_model_free(gti_model *model) {
    gt_scan_destroy(model->scan);
    gt_project_destroy(model->project);
    gt_registry_destroy(model->registry);
    *model = (gti_model){0};
}
