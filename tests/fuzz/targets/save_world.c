/* A world's save loads, with or without effects, or leaves the world as it was. */
#include "runtime/short_values.h"
#include "saves.h"

#define ONE "\0\0\200\77"

/* Two entities. The first has an effect from the second that is on, and one that is off. */
#define WITH_EFFECTS                                                                               \
    "\5\3Old\1H\1E\1c\4Gone\1\6\0\0\0\0\0\0\0\0\1\1\1\0\0"                                         \
    "\2\132\0\0\0\0\0\0\0\12seedseed\5\1\2\2\0" ONE ONE "\0" ONE ONE "\1\3\0\2" ONE                \
    "\5\144\3\2\1" ONE "\5" ONE "\1hash" ONE "\1\4\0\2ab"                                          \
    "\4\3\0\0" ONE "\2\11\0\1\1" ONE "\0\1\4\1\0"

static const gti_span seeds[] = {
    FUZZ_SEED(FUZZ_SAVED_NAMES "\1\20\0\0\0\0\0\0\0\1\4\1\3\2\5\3\1\4\2\0\0\77\1\4\1"),
    FUZZ_SEED(WITH_EFFECTS)};

static const void *set_up_nothing(gt_setup *setup, const gt_value *settings, void *user) {
    (void)settings;
    (void)user;
    return gt_setup_allocate(setup, 1);
}

#define ADDS(...)                                                                                  \
    OBJECT(NULL, GT_TEXT("attribute", "H"), GT_TEXT("op", "add"), OBJECT("magnitude", __VA_ARGS__))

static gt_effect_library *make_library(const gt_registry *registry) {
    const gt_value definitions =
        OBJECT(NULL, OBJECT("attributes", OBJECT("H", GT_NUMBER("base", 5))),
               OBJECT("effects",
                      OBJECT("E", GT_TEXT("duration", "1s"), GT_TEXT("period", "300ms"),
                             LIST("modifiers", ADDS(GT_TEXT("set_by_caller", "A.B")),
                                  ADDS(GT_TEXT("attribute", "H"), GT_BOOL("snapshot", false))),
                             OBJECT("stacking", GT_NUMBER("limit", 3), GT_TEXT("expiry", "one")),
                             OBJECT("components", GT_BOOL("c", true),
                                    LIST("target_tags", GT_TEXT(NULL, "E F")),
                                    OBJECT("target_tag_requirements", GT_TEXT("ongoing", "!D")))),
                      OBJECT("D", GT_TEXT("duration", "infinite"),
                             LIST("modifiers",
                                  ADDS(GT_TEXT("attribute", "H"), GT_BOOL("snapshot", false))))));
    gt_effect_library *library = gt_effect_library_create(registry, NULL);
    assert_ok(gt_effect_library_add_component(
        library, &GT_DESC(gt_component_desc, .name = "c", .state_size = 2, .setup = set_up_nothing),
        NULL));
    assert_ok(gt_effect_library_define(library, &definitions, NULL, NULL));
    return library;
}

static void ignore_skip(const char *name, gt_skip_reason reason, void *user) {
    (void)name;
    (void)reason;
    (void)user;
}

/* `library` may be NULL. */
static size_t resave_with(gt_registry *registry, gt_effect_library *library, gti_span save,
                          void *out, size_t capacity, gt_error *error) {
    gt_world *world = gt_world_create(registry, NULL, NULL);
    assert_ok(gt_world_add(world, 1, (gt_tag){2}));
    assert_ok(gt_world_grant(world, 9, (gt_tag){4}, 3));
    if (library) {
        assert_ok(gt_world_enable_effects(world, library, NULL));
        assert_ok(
            gt_world_apply_effect(world, 1, gt_effect_require(library, "D", NULL), 9, NULL, NULL));
    }
    uint8_t before[192] = {0};
    uint8_t after[192] = {0};
    assert_in_range(gt_world_save(world, before, sizeof before, NULL), 1, sizeof before);
    size_t size = 0;
    gt_status status = gt_world_load(world, save.text, save.length,
                                     &GT_DESC(gt_load_desc, .on_skip = ignore_skip), error);
    if (status == GT_OK) {
        size = gt_world_save(world, out, capacity, error);
    } else if (status != GT_ERROR_NOT_FINITE && status != GT_ERROR_LOOP) {
        /* Those two come from working out attributes, once the save is loaded. */
        gt_world_save(world, after, sizeof after, NULL);
        assert_memory_equal(before, after, sizeof before);
    }
    if (library) {
        gt_world_advance(world, 2500000);
    }
    gt_world_destroy(world);
    return size;
}

static size_t resave_plain(gt_registry *registry, gti_span save, void *out, size_t capacity,
                           gt_error *error) {
    return resave_with(registry, NULL, save, out, capacity, error);
}

static size_t resave_effects(gt_registry *registry, gti_span save, void *out, size_t capacity,
                             gt_error *error) {
    gt_effect_library *library = make_library(registry);
    size_t size = resave_with(registry, library, save, out, capacity, error);
    gt_effect_library_destroy(library);
    return size;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    fuzz_save(allocator, input, 4, resave_plain);
    return fuzz_save(allocator, input, 4, resave_effects);
}

FUZZ_TARGET(save_world);
