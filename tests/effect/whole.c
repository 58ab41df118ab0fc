/* Everything at once against the model: tags, effects, formulas, handlers, groups, conditions,
 * ties, own time, listeners that change the world, despawns, snapshots, saves and reloads. After
 * each step, all state and all events have to agree. */
#include "support/random.h"
#include "whole_model.h"

static const char *const tag_names[TAGS] = {"A", "B", "C"};
static const char *const value_names[VALUES] = {"MaxHealth", "Health", "Speed"};
static const char *const kind_names[KINDS + 1] = {"K0", "K1", "K2", "K3",  "K4",
                                                  "K5", "K6", "K7", "Hurt"};

enum {
    RING = 3
};

/* The world or the model, with what it has heard. */
typedef struct side {
    fight *f; /* or NULL */
    model *m;
    test_text heard;
    int budget; /* of its listeners' own actions */
} side;

typedef struct trial {
    side real;
    side modelled;
    model m;
    test_random random;
    gt_snapshot *snapshots[RING];
    whole earlier[RING];
    uint64_t hashes[RING];
    char save[16384];
    size_t save_size;
    whole saved;
} trial;

static void set_tag(side *s, int entity, int number, bool is_added) {
    if (s->f) {
        assert_ok((is_added ? gt_world_add : gt_world_remove)(s->f->world, (gt_entity)entity,
                                                              tag(&s->f->s, tag_names[number])));
    } else {
        model_set_tag(s->m, entity, number, is_added);
    }
}

static void apply_kind(side *s, int number, int target, int source) {
    bool lives =
        s->f ? gt_world_is_alive(s->f->world, (gt_entity)source) : s->m->is.beings[source].lives;
    source = lives || number % 2 == 0 ? source : target; /* only odd kinds read their source */
    if (s->f) {
        apply_from(s->f, kind_names[number], (gt_entity)target, (gt_entity)source);
    } else {
        model_apply(s->m, number, target, source);
    }
}

static void despawn(side *s, int entity) {
    if (s->f) {
        assert_ok(gt_world_despawn(s->f->world, (gt_entity)entity));
    } else {
        model_despawn(s->m, entity);
    }
}

/* The game's own rules. */
static void hear(side *s, happening e) {
    test_text_add(&s->heard, "kind %d on %d: %d from %d #%d, %d after %d\n", e.kind, e.entity,
                  e.what, e.source, e.id, e.amount, e.previous);
    if (e.kind == TAG_EVENT && e.what == 0 && e.previous == 0 && s->budget-- > 0) {
        apply_kind(s, e.entity, (e.entity + 1) % ENTITIES, e.entity);
    } else if (e.kind == GT_EFFECT_ATTRIBUTE_CHANGED && e.what == HEALTH && e.amount == 0 &&
               s->budget-- > 0) {
        despawn(s, e.entity);
    } else if ((e.kind == GT_EFFECT_EXPIRED || e.kind == GT_EFFECT_INHIBITED) && s->budget-- > 0) {
        set_tag(s, e.entity, e.what % TAGS, e.id % 2 == 0);
    }
}

static void hear_model(model *m, happening event) {
    hear(m->user, event);
}

static int position_of(const char *const *names, const char *name) {
    int position = 0;
    while (strcmp(names[position], name) != 0) {
        position++;
    }
    return position;
}

static void hear_tag(const gt_tag_event *event, void *s) {
    int number = position_of(tag_names, gt_tag_name(gt_world_registry(event->world), event->tag));
    hear(s, (happening){TAG_EVENT, (int)event->entity, number, 0, 0, (int)event->count,
                        (int)event->previous_count});
}

static int entity_number(gt_entity entity) {
    return entity == GT_ENTITY_NONE ? NOBODY : (int)entity;
}

static void hear_effect(const gt_effect_event *e, void *s) {
    const gt_effect_library *library = gt_world_effect_library(e->world);
    if (e->kind == GT_EFFECT_ATTRIBUTE_CHANGED) {
        hear(s, (happening){(int)e->kind, (int)e->target,
                            position_of(value_names, gt_attribute_name(library, e->attribute)), 0,
                            0, (int)e->value, (int)e->previous_value});
    } else if (e->kind != GT_EFFECT_RESTORED) {
        hear(s, (happening){(int)e->kind, (int)e->target,
                            position_of(kind_names, gt_effect_name(library, e->effect)),
                            entity_number(e->source), (int)e->active.id, (int)e->stacks, 0});
    }
}

static int pick(trial *t, int limit) {
    return (int)test_random_below(&t->random, (uint32_t)limit);
}

static void add_definition(test_text *text, const char *name, const kind *k) {
    test_text_add(text, "%s: {%s modifiers: [{attribute: %s, %s", name,
                  k->reads_source ? "let: {slowed: 'source.Speed < 500'}," : "",
                  k->is_handled ? "Damage" : value_names[k->attribute],
                  k->is_grouped ? "group: G," : "");
    test_text_add(text, k->reads_source ? "magnitude: '%d + slowed'}]," : "magnitude: %d}],",
                  k->magnitude);
    if (k->duration > 0) {
        test_text_add(text,
                      k->reads_source ? "duration: '%dms + 3ms * slowed'," : "duration: %dms,",
                      k->duration);
    }
    if (k->period > 0) {
        test_text_add(text, "period: %dms,", k->period);
    }
    if (k->limit > 0) {
        test_text_add(text, "stacking: {limit: %d},", k->limit);
    }
    test_text_add(text, "components: {");
    if (k->grants != NOBODY) {
        test_text_add(text, "target_tags: %s,", tag_names[k->grants]);
    }
    if (k->off_with != NOBODY) {
        test_text_add(text, "target_tag_requirements: {ongoing: !%s}", tag_names[k->off_with]);
    }
    if (k->needs_hurt) {
        test_text_add(text, "conditions: {ongoing: 'target.Health < %d'},", HURT_BELOW);
    }
    if (k->ties) {
        test_text_add(text, "additional_effects: {on_apply: {apply: %s, until_end: true}}",
                      kind_names[TIED_KIND]);
    }
    test_text_add(text, "}},");
}

/* An effect is only ever kept off by a later tag than it grants, so that there is no loop. */
static void tune(trial *t, kind *k) {
    k->duration = k->duration > 0 ? 5 + pick(t, 60) : 0;
    k->magnitude = k->attribute == HEALTH ? 9 - pick(t, 30) : pick(t, 9) - 5;
    k->grants = k->duration > 0 && !k->needs_hurt
                    ? pick(t, k->off_with != NOBODY ? k->off_with + 1 : TAGS + 1) - 1
                    : NOBODY;
}

static void define_kinds(trial *t, const kind *kinds) {
    test_text text = {0};
    for (int i = 0; i < KINDS; i++) {
        add_definition(&text, kind_names[i], &kinds[i]);
    }
    define(t->real.f, test_text_get(&text));
    test_text_free(&text);
    model_redefine(&t->m, kinds);
}

static void make_kinds(trial *t) {
    assert_ok(try_define(t->real.f,
                         "{attributes: {Damage: {handler: Hurt}}, effects: {Hurt: {modifiers: "
                         "[{attribute: Health, magnitude: 'amount - has(target, A)'}]}}}"));
    kind kinds[KINDS] = {{.attribute = HEALTH, .off_with = NOBODY, .is_handled = pick(t, 2)}};
    for (int i = 1; i < KINDS; i++) {
        kinds[i] = (kind){.duration = 1, .attribute = i % VALUES};
        kinds[i].period = kinds[i].attribute == HEALTH ? 3 + pick(t, 9) : 0;
        kinds[i].limit = pick(t, 4);
        kinds[i].off_with = pick(t, 2) ? pick(t, TAGS) : NOBODY;
        kinds[i].reads_source = i % 2 == 1 && pick(t, 2);
        kinds[i].is_handled = kinds[i].attribute == HEALTH && pick(t, 2);
        kinds[i].is_grouped = kinds[i].attribute != HEALTH && pick(t, 2);
        kinds[i].needs_hurt =
            kinds[i].attribute == SPEED && kinds[i].off_with == NOBODY && pick(t, 2);
        kinds[i].ties = i > TIED_KIND && kinds[i].limit == 0;
    }
    for (int i = 0; i < KINDS; i++) {
        tune(t, &kinds[i]);
    }
    define_kinds(t, kinds);
}

static void assert_same_entity(trial *t, gt_entity e) {
    fight *f = t->real.f;
    being *b = &t->m.is.beings[e];
    assert_int_equal(gt_world_is_alive(f->world, e), b->lives);
    const gt_container *tags = gt_world_tags(f->world, e);
    for (size_t i = 0; i < gt_container_count(tags); i++) {
        b->order[position_of(tag_names, gt_tag_name(f->s.registry, gt_container_at(tags, i)))] =
            (int)i;
    }
    for (int i = 0; i < TAGS; i++) {
        assert_int_equal(gt_world_count(f->world, e, tag(&f->s, tag_names[i])), b->counts[i]);
        assert_int_equal(gt_world_has(f->world, e, tag(&f->s, tag_names[i])), b->counts[i] > 0);
        assert_int_equal(gt_world_has_added(f->world, e, tag(&f->s, tag_names[i])), b->added[i]);
    }
    for (int i = 0; i < VALUES; i++) {
        assert_value(gt_world_attribute(f->world, e, attribute(f, value_names[i])), b->values[i]);
        assert_value(gt_world_attribute_base(f->world, e, attribute(f, value_names[i])),
                     b->bases[i]);
    }
    size_t count = 0;
    for (const run *r = t->m.is.runs; r < t->m.is.runs + t->m.is.run_count; r++) {
        if (r->stacks == 0 || r->target != (int)e) {
            continue;
        }
        gt_effect_info real = info(f, (gt_active_effect){(uint64_t)r->id});
        bool ticks = t->m.is.kinds[r->kind].period > 0 && r->next <= r->expires;
        assert_string_equal(gt_effect_name(f->library, real.effect), kind_names[r->kind]);
        assert_true(real.target == e && entity_number(real.source) == r->source);
        assert_true((int)real.stacks == r->stacks && real.is_on == r->is_on);
        assert_int_equal(real.time_left,
                         (r->expires - model_time_of(&t->m, (int)e)) * (gt_time)1000);
        assert_int_equal(real.next_tick,
                         ticks ? (r->next - model_time_of(&t->m, (int)e)) * (gt_time)1000
                               : GT_TIME_NEVER);
        count++;
    }
    assert_int_equal(gt_world_effects(f->world, e, NULL, 0), count);
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void sort_lines(test_text *text) {
    char *lines[MOST_EVENTS];
    size_t count = 0;
    for (char *line = text->length > 0 ? strtok(text->bytes, "\n") : NULL; line;
         line = strtok(NULL, "\n")) {
        lines[count++] = line;
    }
    qsort((void *)lines, count, sizeof *lines, compare_lines);
    test_text sorted = {0};
    for (size_t i = 0; i < count; i++) {
        test_text_add(&sorted, "%s\n", lines[i]);
    }
    test_text_free(text);
    *text = sorted;
}

static void assert_same(trial *t) {
    model_deliver(&t->m);
    const char *heard = test_text_get(&t->real.heard);
    const char *expected = test_text_get(&t->modelled.heard);
    size_t same = 0;
    while (heard[same] != '\0' && heard[same] == expected[same]) {
        same++;
    }
    same = same > 80 ? same - 80 : 0;
    assert_that(strcmp(heard, expected) == 0, "heard:\n%.300s\nexpected:\n%.300s", heard + same,
                expected + same);
    test_text_free(&t->real.heard);
    test_text_free(&t->modelled.heard);
    assert_int_equal(gt_world_time(t->real.f->world), t->m.is.now * (gt_time)1000);
    for (gt_entity e = 0; e < ENTITIES; e++) {
        assert_same_entity(t, e);
    }
    t->m.is.appearances = TAGS;
}

/* One change of many entities promises no order among its events. With new definitions, it does not
 * promise which values come in between either. */
static void end_large_change(trial *t, bool took_new_definitions) {
    model_deliver(&t->m);
    sort_lines(&t->real.heard);
    sort_lines(&t->modelled.heard);
    if (took_new_definitions) {
        test_text_free(&t->real.heard);
        test_text_free(&t->modelled.heard);
    }
}

static void go_back(trial *t, int slot) {
    gt_world *world = t->real.f->world;
    const whole *earlier = slot < RING ? &t->earlier[slot] : &t->saved;
    bool is_outdated = memcmp(earlier->kinds, t->m.is.kinds, sizeof earlier->kinds) != 0;
    assert_ok(slot < RING ? gt_world_restore(world, t->snapshots[slot])
                          : gt_world_load(world, t->save, t->save_size, NULL, NULL));
    model_restore(&t->m, earlier);
    end_large_change(t, is_outdated);
    assert_true(is_outdated || slot == RING || gt_world_hash(world) == t->hashes[slot]);
}

static void remember(trial *t, int slot) {
    gt_world *world = t->real.f->world;
    if (slot < RING) {
        assert_ok(gt_world_snapshot(world, t->snapshots[slot], NULL));
        t->earlier[slot] = t->m.is;
        t->hashes[slot] = gt_world_hash(world);
    } else {
        t->save_size = gt_world_save(world, t->save, sizeof t->save, NULL);
        assert_in_range(t->save_size, 1, sizeof t->save);
        t->saved = t->m.is;
    }
}

static void reload(trial *t) {
    kind kinds[KINDS];
    memcpy(kinds, t->m.is.kinds, sizeof kinds);
    tune(t, &kinds[pick(t, KINDS)]);
    define_kinds(t, kinds);
    end_large_change(t, true);
}

static void act(side *s, int choice, int entity, int other, int number) {
    if (choice < 6) {
        set_tag(s, entity, number % TAGS, choice < 2);
    } else if (choice < 8) {
        despawn(s, entity);
    } else if (choice < 10 && s->f) {
        assert_ok(
            gt_world_dispel(s->f->world, (gt_entity)entity, effect(s->f, kind_names[number])));
    } else if (choice < 10) {
        model_dispel(s->m, number, entity);
    } else if (choice == 10 && s->f) {
        assert_ok(
            gt_world_set_pace(s->f->world, (gt_entity)entity, number < 2 ? 0 : GT_NORMAL_PACE));
    } else if (choice == 10) {
        model_set_stasis(s->m, entity, number < 2);
    } else if (choice == 11 && s->f) {
        assert_ok(
            gt_world_advance_entity(s->f->world, (gt_entity)entity, (1 + number) * (gt_time)1000));
    } else if (choice < 18 && s->f) {
        wait_ms(s->f, 1 + number);
    } else if (choice < 18) {
        model_wait(s->m, 1 + number, choice == 11 ? entity : NOBODY);
    } else {
        apply_kind(s, number, entity, other);
    }
}

static void step(trial *t) {
    int choice = pick(t, 40);
    t->real.budget = t->modelled.budget = choice < 34 ? 12 : 0;
    if (choice < 34) {
        int entity = pick(t, ENTITIES);
        int other = pick(t, ENTITIES);
        int number = pick(t, KINDS);
        act(&t->real, choice, entity, other, number);
        act(&t->modelled, choice, entity, other, number);
    } else if (choice < 37) {
        remember(t, pick(t, RING + 1));
    } else if (choice < 39) {
        go_back(t, pick(t, RING + 1));
    } else {
        reload(t);
    }
    assert_same(t);
}

static void play(fight *f, uint64_t seed) {
    trial *t = test_zeroed(1, sizeof *t);
    t->random = test_random_seeded(seed);
    t->real.f = f;
    t->modelled.m = &t->m;
    t->m.listener = hear_model;
    t->m.user = &t->modelled;
    model_start(&t->m);
    make_kinds(t);
    gt_world_listen(f->world, GT_ENTITY_ANY, GT_TAG_NONE,
                    &GT_DESC(gt_listen_desc, .any_tag = true, .every_change = true), hear_tag,
                    &t->real, NULL);
    gt_world_listen_effects(f->world, GT_ENTITY_ANY, NULL, hear_effect, &t->real, NULL);
    for (int slot = 0; slot < RING; slot++) {
        t->snapshots[slot] = gt_snapshot_create(f->s.registry, NULL);
        remember(t, slot);
    }
    remember(t, RING);
    for (int turn = 0; turn < 600; turn++) {
        step(t);
    }
    for (int slot = 0; slot < RING; slot++) {
        gt_snapshot_destroy(t->snapshots[slot]);
    }
    fight_close(f);
    free(t);
    fight_open(f, test_heap_allocator(&f->s.heap));
}

static void state_and_events_are_the_models_with_everything_on(void **state) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        play(*state, seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(state_and_events_are_the_models_with_everything_on)};
    return TEST_RUN(tests, NULL, NULL);
}
