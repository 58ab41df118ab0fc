#include "base/error.h"
#include "project/generate/file.h"
#include "project/generate/names.h"
#include "project/generate/plan.h"

#include <gametags/generate.h>

static const struct {
    const char *prefix;
    gti_gen_writer *write;
} languages[] = {
    [GT_LANGUAGE_C] = {"TAG", gti_gen_write_c},
    [GT_LANGUAGE_CPP] = {"tags", gti_gen_write_cpp},
    [GT_LANGUAGE_CSHARP] = {"Tags", gti_gen_write_csharp},
};

static gt_status read_options(const gt_generate_desc *desc, gti_gen_plan *plan, gt_error *error) {
    if ((size_t)desc->language >= GTI_COUNT_OF(languages)) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "there is no language %d", (int)desc->language);
    }
    gti_span given = gti_span_of(desc->prefix ? desc->prefix : languages[desc->language].prefix);
    plan->prefix = given;
    if (given.length > 0 && given.text[given.length - 1] == '_') {
        plan->prefix.length--;
    }
    if (!gti_gen_is_prefix(plan->prefix) ||
        (desc->language == GT_LANGUAGE_CSHARP && !gti_gen_is_class_name(plan->prefix))) {
        return gti_fail(error, GT_ERROR_ARGUMENT,
                        "%s cannot be a prefix: use a letter, then letters, digits and single "
                        "underscores, and no keyword, macro name or name of the library",
                        gti_quote(given).text);
    }
    if (desc->root) {
        plan->root = gt_tag_find_unredirected(plan->registry, desc->root);
        if (!gt_tag_is_valid(plan->root)) {
            plan->root = gt_tag_require(plan->registry, desc->root, error);
        }
        if (!gt_tag_is_valid(plan->root)) {
            return error ? error->status : GT_ERROR_UNKNOWN_TAG;
        }
    }
    return GT_OK;
}

gt_status gt_generate_file(const gt_registry *registry, const char *path,
                           const gt_generate_desc *desc, bool *was_stale, gt_error *error) {
    if (gti_span_of(path).length == 0) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "the name of the file to write is empty");
    }
    gt_generate_desc options;
    gti_gen_plan plan = {.registry = registry};
    gt_status status = GTI_DESC_READ(gt_generate_desc, &options, desc, error);
    status = status != GT_OK ? status : read_options(&options, &plan, error);
    status = status != GT_OK ? status : gti_gen_plan_make(&plan, error);
    if (status == GT_OK) {
        gti_text code = gti_text_growing(gt_registry_allocator(registry));
        languages[options.language].write(&code, &plan);
        status = code.failed ? gti_fail_memory(error)
                             : gti_gen_update_file(code.allocator, path, gti_text_span(&code),
                                                   options.check_only, was_stale, error);
        gti_text_free(&code);
    }
    gti_gen_plan_free(&plan);
    return status;
}
