#include "effect_files.h"

#include <gametags/effect_file.h>

static const char *table_path(size_t index, void *user) {
    (void)user;
    return index == 0 ? "t" : NULL;
}

static gt_status read_table(size_t index, const void **bytes, size_t *size, void *user) {
    (void)index;
    const gti_span *table = user;
    *bytes = table->text;
    *size = table->length;
    return GT_OK;
}

bool fuzz_load_effects(const gt_allocator *allocator, gti_span file, gti_span table) {
    gt_registry *registry = fuzz_registry(allocator);
    gt_effect_library *library = gt_effect_library_create(registry, NULL);
    gt_effect_file_desc desc = GT_DESC(
        gt_effect_file_desc, .files = {.path = table_path, .read = read_table, .user = &table});
    gt_error error = {0};
    gt_status status =
        gt_effect_library_load_memory(library, "e", file.text, file.length, &desc, &error);
    size_t count = gt_effect_library_effect_count(library);
    if (status == GT_OK) {
        assert_ok(gt_effect_library_load_memory(library, "e", file.text, file.length, &desc, NULL));
        assert_int_equal(gt_effect_library_effect_count(library), count);
    } else {
        fuzz_check_error(&error);
        assert_int_equal(error.status, status);
        assert_that(strncmp(error.message, "e:", 2) == 0 || strstr(error.message, "t:"),
                    "an error names no file: %s", error.message);
        assert_int_equal(count + gt_effect_library_attribute_count(library) +
                             gt_effect_library_ability_count(library),
                         0);
    }
    gt_effect_library_destroy(library);
    gt_registry_destroy(registry);
    return status == GT_OK;
}

bool fuzz_load_curves(const gt_allocator *allocator, gti_span table) {
    return fuzz_load_effects(allocator, gti_span_of("{\"curves\": [\"t\"]}"), table);
}
