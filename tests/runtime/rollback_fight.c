#include "rollback_fight.h"

static const char *const tag_names[] = {"Data.Damage",    "Status.Burning", "Status.Poisoned",
                                        "Status.Stunned", "Status.Wet",     "Status.Blessed"};
static const char *const attribute_names[] = {"Health", "MaxHealth", "Power", "Speed"};
static const char *const effect_names[] = {"Poison", "Burn", "Stun",  "Aura",
                                           "Drain",  "Heal", "Bless", "Fuse"};

static void count_hook(const gt_hook *hook) {
    ((fight *)hook->user)->hooks++;
}

static bool count_added(const gt_hook *hook) {
    count_hook(hook);
    return true;
}

/* The component `fuse` removes its effect at the fifth execution. */
static void burn_fuse(const gt_hook *hook) {
    count_hook(hook);
    if (++*(uint8_t *)hook->state == 5) {
        gt_hook_remove(hook);
    }
}

static const void *set_up_fuse(gt_setup *setup, const gt_value *settings, void *user) {
    (void)setup;
    (void)settings;
    return user;
}

static float roll(const gt_hook *hook) {
    return hook->level + 8 * gt_world_random(hook->world);
}

#define MODIFIER(attribute, op, ...)                                                               \
    OBJECT(NULL, GT_TEXT("attribute", attribute), GT_TEXT("op", op), __VA_ARGS__)
#define GRANTS(tag) LIST("target_tags", GT_TEXT(NULL, tag))

static void order_items(gt_value *items, size_t count, bool is_reversed) {
    for (size_t i = 0; is_reversed && i < count / 2; i++) {
        gt_value first = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = first;
    }
}

static void define_all(fight *f, bool is_reversed) {
    gt_value attributes[] = {
        OBJECT("Health", GT_NUMBER("base", 500), GT_NUMBER("min", 0), GT_TEXT("max", "MaxHealth")),
        OBJECT("MaxHealth", GT_NUMBER("base", 600)), OBJECT("Power", GT_NUMBER("base", 10)),
        OBJECT("Speed", GT_NUMBER("base", 300))};
    gt_value burning[] = {GRANTS("Status.Burning"), GT_BOOL("fuse", true),
                          OBJECT("target_tag_requirements", GT_TEXT("ongoing", "!Status.Wet"))};
    order_items(burning, TEST_COUNT(burning), is_reversed);
    gt_value effects[] = {
        OBJECT("Poison", GT_TEXT("duration", "1s"), GT_TEXT("period", "100ms"),
               LIST("modifiers", MODIFIER("Health", "add", GT_NUMBER("magnitude", -1))),
               OBJECT("stacking", GT_NUMBER("limit", 3), GT_TEXT("expiry", "one")),
               OBJECT("components", GRANTS("Status.Poisoned"))),
        OBJECT("Burn", GT_TEXT("duration", "2s"), GT_TEXT("period", "170ms"),
               GT_TEXT("on_uninhibit", "execute"),
               LIST("modifiers",
                    MODIFIER("Health", "add",
                             OBJECT("magnitude", GT_TEXT("set_by_caller", "Data.Damage")))),
               {"components", GT_VALUE_OBJECT, .items = burning, .count = TEST_COUNT(burning)}),
        OBJECT("Stun", GT_TEXT("duration", "450ms"),
               LIST("modifiers", MODIFIER("Speed", "override", GT_NUMBER("magnitude", 0))),
               OBJECT("components", GT_NUMBER("chance_to_apply", 0.5), GRANTS("Status.Stunned"))),
        OBJECT("Aura", GT_TEXT("duration", "infinite"), OBJECT("stacking", GT_TEXT("by", "source")),
               LIST("modifiers", MODIFIER("MaxHealth", "add",
                                          OBJECT("magnitude", GT_TEXT("attribute", "Power"),
                                                 GT_BOOL("snapshot", false)))),
               OBJECT("components",
                      OBJECT("target_tag_requirements", GT_TEXT("ongoing", "!Status.Stunned")))),
        OBJECT("Drain", GT_TEXT("duration", "1500ms"),
               LIST("modifiers", MODIFIER("Speed", "add",
                                          OBJECT("magnitude", GT_TEXT("attribute", "Power"),
                                                 GT_NUMBER("coefficient", -1.5))))),
        OBJECT("Heal", LIST("modifiers", MODIFIER("Health", "add", GT_NUMBER("magnitude", 40)))),
        OBJECT("Bless", GT_TEXT("duration", "900ms"),
               LIST("modifiers",
                    MODIFIER("Power", "add", OBJECT("magnitude", GT_TEXT("custom", "roll")))),
               OBJECT("components", GRANTS("Status.Blessed"),
                      OBJECT("additional_effects", LIST("on_end", GT_TEXT(NULL, "Stun"))))),
        OBJECT("Fuse", GT_TEXT("duration", "infinite"), GT_TEXT("period", "230ms"),
               OBJECT("components", GT_BOOL("fuse", true), GRANTS("Status.Wet")))};
    order_items(attributes, TEST_COUNT(attributes), is_reversed);
    order_items(effects, TEST_COUNT(effects), is_reversed);
    gt_value all = OBJECT(
        NULL, {"attributes", GT_VALUE_OBJECT, .items = attributes, .count = TEST_COUNT(attributes)},
        {"effects", GT_VALUE_OBJECT, .items = effects, .count = TEST_COUNT(effects)});
    gt_error error;
    assert_that(gt_effect_library_define(f->library, &all, NULL, &error) == GT_OK, "%s",
                error.message);
}

void fight_open(fight *f, bool is_reversed, const gt_allocator *allocator) {
    gt_registry_desc options = GT_DESC(gt_registry_desc, .allocator = {0});
    options.allocator = allocator ? *allocator : options.allocator;
    *f = (fight){.registry = gt_registry_create(&options, NULL)};
    for (size_t i = 0; i < TEST_COUNT(tag_names); i++) {
        gt_declaration tags[] = {
            {.name = is_reversed ? "Later.Addition" : "Data"},
            {.name = tag_names[is_reversed ? TEST_COUNT(tag_names) - 1 - i : i]}};
        assert_ok(gt_registry_declare(
            f->registry, &GT_DESC(gt_declare_desc, .declarations = tags, .declaration_count = 2),
            NULL));
    }
    f->library = gt_effect_library_create(f->registry, NULL);
    assert_ok(gt_effect_library_add_component(
        f->library,
        &GT_DESC(gt_component_desc, .name = "fuse", .state_size = 1, .setup = set_up_fuse,
                 .added = count_added, .applied = count_hook, .executed = burn_fuse,
                 .changed = count_hook, .removed = count_hook, .user = f),
        NULL));
    assert_ok(gt_effect_library_add_magnitude(f->library, "roll", roll, NULL, NULL, NULL));
    define_all(f, is_reversed);
    f->world = gt_world_create(f->registry, NULL, NULL);
    assert_ok(gt_world_enable_effects(f->world, f->library, &GT_DESC(gt_effects_desc, .seed = 7)));
}

void fight_close(fight *f) {
    gt_world_destroy(f->world);
    gt_effect_library_destroy(f->library);
    gt_registry_destroy(f->registry);
}

void fight_define(fight *f, const char *section, gt_value definition) {
    gt_value all = OBJECT(NULL, {section, GT_VALUE_OBJECT, .items = &definition, .count = 1});
    gt_error error;
    assert_that(gt_effect_library_define(f->library, &all, NULL, &error) == GT_OK, "%s",
                error.message);
}

gt_tag fight_tag(const fight *f, const char *name) {
    return gt_tag_find(f->registry, name);
}

float fight_value(const fight *f, gt_entity entity, const char *attribute) {
    return gt_world_attribute(f->world, entity, gt_attribute_require(f->library, attribute, NULL));
}

uint32_t fight_stacks(const fight *f, gt_entity entity, const char *effect) {
    return gt_world_stacks(f->world, entity, gt_effect_require(f->library, effect, NULL));
}

void fight_set(fight *f, gt_entity entity, const char *attribute, float value) {
    assert_ok(gt_world_set_attribute_base(
        f->world, entity, gt_attribute_require(f->library, attribute, NULL), value));
}

gt_active_effect fight_apply(fight *f, gt_entity target, const char *effect, gt_entity source) {
    gt_caller_value damage = {fight_tag(f, "Data.Damage"), -2.5F};
    gt_apply_desc desc = GT_DESC(gt_apply_desc, .level = 2, .values = &damage,
                                 .value_count = strcmp(effect, "Burn") == 0);
    gt_application result;
    assert_ok(gt_world_apply_effect(f->world, target, gt_effect_require(f->library, effect, NULL),
                                    source, &desc, &result));
    return result.active;
}

static void make_move(fight *f, test_random *random) {
    gt_entity target = test_random_below(random, FIGHTERS);
    gt_entity source = test_random_below(random, FIGHTERS);
    const char *effect = effect_names[test_random_below(random, TEST_COUNT(effect_names))];
    gt_tag tag = fight_tag(f, tag_names[test_random_below(random, TEST_COUNT(tag_names))]);
    switch (test_random_below(random, 16)) {
    case 0:
        assert_ok(gt_world_despawn(f->world, target));
        break;
    case 1:
        assert_ok(gt_world_add(f->world, target, tag));
        break;
    case 2:
        assert_ok(gt_world_remove(f->world, target, tag));
        break;
    case 3:
        assert_ok(gt_world_grant(f->world, target, tag, 2));
        break;
    case 4:
        fight_set(f, target, "Power", (float)test_random_below(random, 100) / 3);
        break;
    case 5:
        assert_ok(gt_world_dispel(f->world, target, gt_effect_require(f->library, effect, NULL)));
        break;
    default:
        if (strcmp(effect, "Aura") == 0 || strcmp(effect, "Drain") == 0) {
            assert_ok(gt_world_spawn_at(f->world, source)); /* which they read */
        }
        fight_apply(f, target, effect, source);
    }
}

void fight_play(fight *f, test_random *random, unsigned moves, gt_time step) {
    for (unsigned i = 0; i < moves; i++) {
        make_move(f, random);
        for (gt_time left = MS(10) * test_random_below(random, 20); left > 0;) {
            gt_time part = step > 0 && step < left ? step : left;
            assert_ok(gt_world_advance(f->world, part));
            left -= part;
        }
    }
}

void fight_stage(fight *f) {
    fight_set(f, 1, "Power", 25);
    fight_apply(f, 2, "Aura", 1);
    fight_apply(f, 2, "Drain", 1);
    fight_apply(f, 2, "Aura", 4);
    assert_ok(gt_world_despawn(f->world, 4));
    fight_apply(f, 1, "Bless", 1);
    fight_apply(f, 1, "Burn", 2);
    fight_apply(f, 3, "Burn", 2);
    assert_ok(gt_world_add(f->world, 3, fight_tag(f, "Status.Wet")));
    assert_ok(gt_world_grant(f->world, 0, fight_tag(f, "Status.Poisoned"), 2));
    for (int i = 0; i < 3; i++) {
        fight_apply(f, 0, "Poison", 1);
    }
    assert_ok(gt_world_advance(f->world, MS(280)));
}

static void describe_effects(const fight *f, gt_entity entity, test_text *out) {
    gt_effect_info infos[64];
    size_t count = gt_world_effects(f->world, entity, infos, TEST_COUNT(infos));
    assert_that(count <= TEST_COUNT(infos), "%zu effects are too many to describe", count);
    for (const gt_effect_info *at = infos; at < infos + count; at++) {
        test_text_add(out, " #%llu %s x%u from %u on %d left %lld tick %lld",
                      (unsigned long long)at->active.id, gt_effect_name(f->library, at->effect),
                      (unsigned)at->stacks, (unsigned)at->source, at->is_on,
                      (long long)at->time_left, (long long)at->next_tick);
    }
}

void fight_describe(const fight *f, test_text *out) {
    test_text_add(out, "at %lld, hash %016llx", (long long)gt_world_time(f->world),
                  (unsigned long long)gt_world_hash(f->world));
    for (gt_entity entity = 0; entity < FIGHTERS; entity++) {
        test_text_add(out, "\n%d:", gt_world_is_alive(f->world, entity));
        for (size_t i = 0; i < TEST_COUNT(tag_names); i++) {
            test_text_add(out, " %u",
                          (unsigned)gt_world_count(f->world, entity, fight_tag(f, tag_names[i])));
        }
        for (size_t i = 0; i < TEST_COUNT(attribute_names); i++) {
            test_text_add(out, " %.9g", (double)fight_value(f, entity, attribute_names[i]));
        }
        describe_effects(f, entity, out);
    }
}

void fight_assert_same(const fight *a, const fight *b) {
    test_text left = {0};
    test_text right = {0};
    fight_describe(a, &left);
    fight_describe(b, &right);
    assert_string_equal(test_text_get(&left), test_text_get(&right));
    test_text_free(&left);
    test_text_free(&right);
}

fight_save fight_save_of(const fight *f) {
    fight_save save = {.size = gt_world_save(f->world, NULL, 0, NULL)};
    save.bytes = test_zeroed(save.size, 1);
    assert_int_equal(gt_world_save(f->world, save.bytes, save.size, NULL), save.size);
    return save;
}
