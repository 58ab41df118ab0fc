/* Saves with running effects. */
#include "rollback_fight.h"
#include "save_seal.h"

/* Of fight_stage, and of the same 10 s later. Peers compare these across platforms. */
#define STAGED_HASH UINT64_C(0x51609544A3FF8500)
#define LATER_HASH UINT64_C(0xBAB4C1296299A004)

static void note_skip(const char *name, gt_skip_reason reason, void *log) {
    static const char *const words[] = {"", "tag", "root", "attribute", "effect", "changed"};
    test_text_add(log, "%s %s; ", words[reason], name);
}

/* Loads the state of one fight into another, which must report just these names. */
static void carry(const fight *from, fight *to, const char *skipped) {
    fight_save save = fight_save_of(from);
    test_text log = {0};
    gt_error error;
    gt_load_desc desc = GT_DESC(gt_load_desc, .on_skip = note_skip, .user = &log);
    assert_that(gt_world_load(to->world, save.bytes, save.size, &desc, &error) == GT_OK, "%s",
                error.message);
    assert_string_equal(test_text_get(&log), skipped);
    test_text_free(&log);
    free(save.bytes);
}

static void a_fight_goes_on_alike_after_loading_under_other_ids(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        fight original;
        fight_open(&original, false, NULL);
        test_random moves = test_random_seeded(seed);
        test_random other_moves = test_random_seeded(seed + 1000);
        for (unsigned round = 0; round < 6; round++) {
            fight loaded;
            fight_open(&loaded, true, NULL);
            fight_play(&loaded, &other_moves, round % 2 * 20, 0);
            unsigned hooks = loaded.hooks;
            carry(&original, &loaded, "");
            assert_int_equal(loaded.hooks, hooks);
            fight_assert_same(&original, &loaded);
            test_random same = moves;
            fight_play(&original, &moves, 25, 0);
            fight_play(&loaded, &same, 25, 16667);
            fight_assert_same(&original, &loaded);
            fight_close(&loaded);
        }
        fight_close(&original);
    }
}

static size_t read_golden(int version, char *bytes, size_t capacity) {
    FILE *file = fopen(version == 1 ? TEST_GOLDEN_DIR "/effects.v1.gtsave"
                                    : TEST_GOLDEN_DIR "/effects.v2.gtsave",
                       "rb");
    assert_that(file, "the golden save cannot be opened");
    size_t size = fread(bytes, 1, capacity, file);
    assert_int_equal(fclose(file), 0);
    return size;
}

/* All that can be read, which is what follows the hash. */
static void assert_same_values(const fight *a, const fight *b) {
    test_text left = {0};
    test_text right = {0};
    fight_describe(a, &left);
    fight_describe(b, &right);
    assert_int_equal(gt_world_time(a->world), gt_world_time(b->world));
    assert_string_equal(strchr(test_text_get(&left), '\n'), strchr(test_text_get(&right), '\n'));
    test_text_free(&left);
    test_text_free(&right);
}

static void a_fight_saved_in_any_version_has_every_value_and_goes_on_alike(void **state) {
    (void)state;
    for (int version = 1; version <= 2; version++) {
        char golden[2048];
        size_t size = read_golden(version, golden, sizeof golden);
        fight staged;
        fight f;
        fight_open(&staged, false, NULL);
        fight_stage(&staged);
        fight_open(&f, true, NULL);
        assert_ok(gt_world_load(f.world, golden, size, NULL, NULL));
        assert_same_values(&staged, &f);
        assert_int_equal(fight_stacks(&f, 0, "Poison"), 3);
        assert_int_equal(gt_world_count(f.world, 0, fight_tag(&f, "Status.Poisoned")), 3);
        assert_ok(gt_world_advance(f.world, MS(20) - 1));
        assert_true(fight_value(&f, 0, "Health") == 493);
        assert_ok(gt_world_advance(f.world, 1));
        assert_true(fight_value(&f, 0, "Health") == 490);
        assert_ok(gt_world_advance(staged.world, MS(20)));
        for (int step = 0; step < 100; step++) {
            assert_ok(gt_world_advance(f.world, MS(100)));
            assert_ok(gt_world_advance(staged.world, MS(100)));
            assert_same_values(&staged, &f);
        }
        /* Version 1 does not say who is gone. */
        assert_ok(gt_world_despawn(f.world, 4));
        assert_int_equal(gt_world_hash(f.world), gt_world_hash(staged.world));
        fight_close(&staged);
        fight_close(&f);
    }
}

static void the_staged_fight_has_the_golden_bytes_and_hashes(void **state) {
    (void)state;
    char golden[2048];
    fight f;
    fight_open(&f, false, NULL);
    fight_stage(&f);
    fight_save save = fight_save_of(&f);
    assert_int_equal(read_golden(2, golden, sizeof golden), save.size);
    assert_memory_equal(golden, save.bytes, save.size);
    assert_int_equal(gt_world_hash(f.world), STAGED_HASH);
    assert_ok(gt_world_advance(f.world, MS(10000)));
    assert_int_equal(gt_world_hash(f.world), LATER_HASH);
    free(save.bytes);
    fight_close(&f);
}

#define ADDS(attribute, ...)                                                                       \
    OBJECT(NULL, GT_TEXT("attribute", attribute), GT_TEXT("op", "add"), __VA_ARGS__)

static void changed_definitions_take_hold_with_no_second_hit(void **state) {
    (void)state;
    fight old;
    fight f;
    fight_open(&old, false, NULL);
    fight_stage(&old);
    fight_open(&f, true, NULL);
    fight_define(&f, "attributes", OBJECT("Luck", GT_NUMBER("base", 3)));
    fight_define(&f, "effects",
                 OBJECT("Poison", GT_TEXT("duration", "1s"), GT_TEXT("period", "5ms"),
                        LIST("modifiers", ADDS("Health", GT_NUMBER("magnitude", -7))),
                        OBJECT("stacking", GT_NUMBER("limit", 2))));
    fight_define(&f, "effects",
                 OBJECT("Drain", GT_TEXT("duration", "1500ms"),
                        LIST("modifiers", ADDS("Luck", GT_NUMBER("magnitude", 1)),
                             ADDS("Speed", OBJECT("magnitude", GT_TEXT("attribute", "Power"),
                                                  GT_NUMBER("coefficient", -1.5))))));
    fight_define(
        &f, "effects",
        OBJECT("Burn", GT_TEXT("duration", "2s"),
               OBJECT("components", LIST("target_tags", GT_TEXT(NULL, "Later")),
                      OBJECT("target_tag_requirements", GT_TEXT("ongoing", "Status.Wet")))));
    carry(&old, &f, "");
    assert_true(fight_value(&f, 2, "Luck") == 4);
    assert_true(fight_value(&f, 2, "Speed") == 300 - 1.5F * 25);
    assert_int_equal(gt_world_count(f.world, 1, fight_tag(&f, "Later")), 0);
    assert_int_equal(gt_world_count(f.world, 3, fight_tag(&f, "Later")), 1);
    assert_int_equal(gt_world_count(f.world, 0, fight_tag(&f, "Status.Poisoned")), 2);
    assert_true(fight_value(&f, 0, "Health") == 493);
    assert_ok(gt_world_advance(f.world, MS(5)));
    assert_true(fight_value(&f, 0, "Health") == 493 - 2 * 7);
    fight_close(&old);
    fight_close(&f);
}

static void what_is_gone_fails_a_load_unless_it_is_reported_and_then_the_rest_loads(void **state) {
    (void)state;
    fight old;
    fight f;
    fight_open(&old, false, NULL);
    fight_define(&old, "attributes", OBJECT("Luck", GT_NUMBER("base", 3)));
    fight_define(&old, "effects",
                 OBJECT("Luck", GT_TEXT("duration", "1s"),
                        LIST("modifiers", ADDS("Speed", GT_NUMBER("magnitude", 9)))));
    fight_apply(&old, 0, "Luck", 0);
    fight_stage(&old);
    fight_open(&f, true, NULL);
    fight_define(&f, "effects", (gt_value){"Burn", GT_VALUE_OBJECT, .count = 0});
    fight_define(&f, "effects",
                 OBJECT("Drain", GT_TEXT("duration", "1s"),
                        LIST("modifiers", ADDS("Speed", OBJECT("magnitude", GT_TEXT("set_by_caller",
                                                                                    "Data"))))));
    fight_save save = fight_save_of(&old);
    gt_error error;
    uint64_t hash = gt_world_hash(f.world);
    assert_int_not_equal(gt_world_load(f.world, save.bytes, save.size, NULL, &error), GT_OK);
    assert_contains(error.message, "\"Luck\"");
    assert_contains(error.message, "\"Burn\"");
    assert_int_equal(gt_world_hash(f.world), hash);
    free(save.bytes);
    carry(&old, &f, "attribute Luck; effect Luck; changed Burn; changed Drain; ");
    assert_true(fight_value(&f, 0, "Speed") == 300 && fight_value(&f, 2, "Speed") == 300);
    assert_int_equal(gt_world_count(f.world, 1, fight_tag(&f, "Status.Burning")), 0);
    assert_int_equal(fight_stacks(&f, 0, "Poison"), 3);
    fight_close(&old);
    fight_close(&f);
}

static void a_callers_value_follows_its_tag_through_a_redirect(void **state) {
    (void)state;
    fight old;
    fight f;
    fight_open(&old, false, NULL);
    fight_open(&f, true, NULL);
    assert_ok(gt_registry_declare(
        f.registry,
        &GT_DESC(gt_declare_desc,
                 .redirects = &(gt_redirect){.old_name = "Hurt", .new_name = "Later"},
                 .redirect_count = 1),
        NULL));
    assert_ok(gt_registry_declare(old.registry,
                                  &GT_DESC(gt_declare_desc,
                                           .declarations = &(gt_declaration){.name = "Hurt"},
                                           .declaration_count = 1),
                                  NULL));
    for (int is_old = 0; is_old < 2; is_old++) {
        fight_define(
            is_old ? &old : &f, "effects",
            OBJECT("Slow", GT_TEXT("duration", "1s"),
                   LIST("modifiers",
                        ADDS("Speed", OBJECT("magnitude", GT_TEXT("set_by_caller",
                                                                  is_old ? "Hurt" : "Later"))))));
    }
    gt_caller_value value = {fight_tag(&old, "Hurt"), -40};
    assert_ok(gt_world_apply_effect(old.world, 0, gt_effect_require(old.library, "Slow", NULL), 0,
                                    &GT_DESC(gt_apply_desc, .values = &value, .value_count = 1),
                                    NULL));
    carry(&old, &f, "");
    assert_true(fight_value(&f, 0, "Speed") == 260);
    fight_close(&old);
    fight_close(&f);
}

static void an_effect_whose_new_magnitude_is_not_finite_goes_with_an_error(void **state) {
    (void)state;
    fight old;
    fight f;
    gt_error error;
    fight_open(&old, false, NULL);
    fight_stage(&old);
    fight_open(&f, false, NULL);
    fight_define(
        &f, "effects",
        OBJECT("Drain", GT_TEXT("duration", "1s"),
               LIST("modifiers", ADDS("Speed", OBJECT("magnitude", GT_TEXT("attribute", "Power"),
                                                      GT_NUMBER("coefficient", 1e38))))));
    fight_save save = fight_save_of(&old);
    gt_world_load(f.world, save.bytes, save.size, NULL, &error);
    assert_error(&error, GT_ERROR_NOT_FINITE, "Drain");
    assert_int_equal(fight_stacks(&f, 2, "Drain"), 0);
    assert_true(fight_value(&f, 2, "Speed") == 300);
    assert_int_equal(fight_stacks(&f, 0, "Poison"), 3);
    free(save.bytes);
    fight_close(&old);
    fight_close(&f);
}

static void saves_between_worlds_with_and_without_effects(void **state) {
    (void)state;
    fight f;
    gt_error error;
    fight_open(&f, false, NULL);
    fight_stage(&f);
    fight plain = {.world = gt_world_create(f.registry, NULL, NULL)};
    assert_ok(gt_world_add(plain.world, 0, fight_tag(&f, "Status.Wet")));
    fight_save save = fight_save_of(&f);
    gt_world_load(plain.world, save.bytes, save.size, NULL, &error);
    assert_error(&error, GT_ERROR_ARGUMENT, "the save has effects");
    gt_world_begin_batch(f.world);
    gt_world_load(f.world, save.bytes, save.size, NULL, &error);
    assert_error(&error, GT_ERROR_REFUSED, "in a callback or a batch");
    assert_ok(gt_world_end_batch(f.world));
    carry(&plain, &f, "");
    assert_int_equal(gt_world_effects(f.world, 0, NULL, 0), 0);
    assert_int_equal(gt_world_count(f.world, 0, fight_tag(&f, "Status")), 1);
    assert_true(fight_value(&f, 0, "Health") == 500);
    assert_int_equal(gt_world_time(f.world), MS(280));
    free(save.bytes);
    gt_world_destroy(plain.world);
    fight_close(&f);
}

/* Pieces of a section, written by hand from the formats page. Entities 0 and 1 live. */
#define BEFORE_SECTION "\3\6Health\4Fuse\4fuse\1\4\0\0\0\0\0\0\0\0\0\0\0\2"
#define ONE "\0\0\200\77"
#define NOT_A_NUMBER "\0\0\300\177"
#define INFINITE "\0\0\200\177"
#define CLOCK "\12\0\0\0\0\0\0\0\0\5"
#define START CLOCK "\1\1\1\0" ONE ONE
#define FUSE_UP_TO_LISTS(id) id "\2\0\1" ONE "\3\0\1"
#define FUSE(id) FUSE_UP_TO_LISTS(id) "\0\0\1\3\0\1\2"
#define HUGE_NUMBER "\377\377\377\377\377\377\377\377\177"
#define CASE(section, words)                                                                       \
    { section, sizeof(section) - 1, words }

static gt_status load_section(fight *f, const char *section, size_t size, gt_error *error) {
    char payload[256] = BEFORE_SECTION;
    size_t start = sizeof BEFORE_SECTION - 1;
    payload[start] = (char)size;
    memcpy(payload + start + 8, section, size);
    uint8_t *save = seal_payload(1, 4, payload, start + 8 + size);
    gt_status status = gt_world_load(f->world, save, start + 8 + size + SEAL_SIZE, NULL, error);
    free(save);
    return status;
}

static void a_damaged_section_is_named_and_changes_nothing(void **state) {
    (void)state;
    static const struct {
        const char *section;
        size_t size;
        const char *words;
    } cases[] = {
        CASE("", "ends too soon"),
        CASE(HUGE_NUMBER, "out of range"),
        CASE("\0\0\0\0\0\0\0\0\0" HUGE_NUMBER, "out of range"),
        CASE(CLOCK "\1\0\0", "a name is missing"),
        CASE(CLOCK "\2\1\1\0", "attribute is listed twice"),
        CASE(CLOCK "\1\1\1\2" ONE ONE, "does not live"),
        CASE(CLOCK "\1\1\1\0" NOT_A_NUMBER ONE, "not a finite number"),
        CASE(CLOCK "\1\1\1\0" ONE INFINITE, "not a finite number"),
        CASE(START FUSE("\0"), "ascending"),
        CASE(START FUSE("\2") FUSE("\2"), "ascending"),
        CASE(START FUSE("\6"), "out of range"),
        CASE(START "\1\2\2", "has state, but does not live"),
        CASE(START "\1\2\0\3", "names an entity that does not live"),
        CASE(START "\1\2\0\1" INFINITE, "not a finite number"),
        CASE(START "\1\2\0\1" ONE "\1", "no stacks"),
        CASE(START "\1\2\0\1" ONE "\3" HUGE_NUMBER, "out of range"),
        CASE(START FUSE_UP_TO_LISTS("\1") "\200\2", "out of range"),
        CASE(START FUSE_UP_TO_LISTS("\1") "\1\1" NOT_A_NUMBER, "not a finite number"),
        CASE(START FUSE_UP_TO_LISTS("\1") "\0\1" ONE NOT_A_NUMBER, "not a finite number"),
        CASE(START FUSE_UP_TO_LISTS("\1") "\0\0\2\3\0\0\3\0\0", "component is listed twice"),
        CASE(START FUSE_UP_TO_LISTS("\1") "\0\0\1\3\0\11\1", "more than the bytes")};
    fight f;
    gt_error error;
    fight_open(&f, false, NULL);
    fight_stage(&f);
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_int_equal(load_section(&f, cases[i].section, cases[i].size, &error),
                         GT_ERROR_DAMAGED);
        assert_error(&error, GT_ERROR_DAMAGED, cases[i].words);
        assert_int_equal(gt_world_hash(f.world), STAGED_HASH);
    }
    /* This fuse has burnt twice, and is due now. */
    assert_ok(load_section(&f, START FUSE("\1"), sizeof(START FUSE("\1")) - 1, NULL));
    assert_ok(gt_world_advance(f.world, MS(460) - 1));
    assert_int_equal(fight_stacks(&f, 0, "Fuse"), 1);
    assert_ok(gt_world_advance(f.world, 1));
    assert_int_equal(fight_stacks(&f, 0, "Fuse"), 0);
    fight_close(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fight_goes_on_alike_after_loading_under_other_ids),
        cmocka_unit_test(a_fight_saved_in_any_version_has_every_value_and_goes_on_alike),
        cmocka_unit_test(the_staged_fight_has_the_golden_bytes_and_hashes),
        cmocka_unit_test(changed_definitions_take_hold_with_no_second_hit),
        cmocka_unit_test(what_is_gone_fails_a_load_unless_it_is_reported_and_then_the_rest_loads),
        cmocka_unit_test(a_callers_value_follows_its_tag_through_a_redirect),
        cmocka_unit_test(an_effect_whose_new_magnitude_is_not_finite_goes_with_an_error),
        cmocka_unit_test(saves_between_worlds_with_and_without_effects),
        cmocka_unit_test(a_damaged_section_is_named_and_changes_nothing)};
    return TEST_RUN(tests, NULL, NULL);
}
