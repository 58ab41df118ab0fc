/* Random programs whose callbacks change the world, compared call for call with a model.
 *
 * A program is a seed. It runs twice, on a world and on plain arrays, and each run writes down
 * every callback with what it was told and the state that it saw. Callbacks draw their actions from
 * the same stream, so the two records are equal only if the same calls came in the same order. */
#include "scene.h"

#include "support/random.h"

enum {
    TAGS = 7,
    ENTITIES = 5,
    QUERIES = 5,
    ANY = -1,
    PLAIN = -2,
    MOST_LISTENERS = 512,
    MOST_EVENTS = 4096,
    FUEL = 30 /* actions by callbacks for each outer one, too few to be a runaway */
};

static const char *const tag_names[TAGS] = {"A", "A.B", "A.B.C", "A.D", "E", "E.F", "G"};
static const int tag_parents[TAGS] = {-1, 0, 1, 0, -1, 4, -1};
static const char *const query_texts[QUERIES] = {"A", "!E", "A.B && !G", "E.F || A.D", "!A || G"};
static const int entity_parents[ENTITIES] = {-1, 0, 0, 1, 1};
static const gt_payload_type types[] = {{NULL, 0}, {"T", 4}, {"T", 8}, {"U", 4}};

typedef enum verb {
    ADD,
    REMOVE,
    GRANT,
    REVOKE,
    ADD_TAGS,
    REMOVE_TAGS,
    SET_TAGS,
    CLEAR,
    SPAWN,
    DESPAWN,
    LISTEN,
    WATCH,
    SUBSCRIBE,
    UNLISTEN,
    UNLISTEN_ENTITY,
    BROADCAST,
    SEND,
    BATCH,
    VERBS
} verb;

typedef struct action {
    verb what;
    int entity;
    int tag;
    unsigned tags; /* a bit for each */
    int amount;
    int type;
    int listener;
    gt_route route;
} action;

typedef struct program program;

typedef struct listener {
    program *owner;
    verb kind;
    int entity; /* or ANY, or PLAIN */
    int topic;  /* a tag, ANY or a query */
    int type;
    bool once;
    bool option; /* every change, or exact */
    bool removed;
    int releases;
    gt_listener handle;
} listener;

typedef struct holder {
    bool alive;
    int added[TAGS];
    int granted[TAGS];
    int order[TAGS]; /* the held tags, oldest first */
    int held;
} holder;

typedef struct pending {
    verb kind; /* LISTEN, WATCH or DESPAWN */
    int entity;
    int topic; /* a tag or a watcher */
    int count;
    int previous;
    int audience; /* how many listeners there had been */
} pending;

struct program {
    scene *real; /* NULL when it runs on the model */
    gt_tag tags[TAGS];
    gt_query *queries[QUERIES];
    test_random random;
    test_text record;
    int fuel;
    int callbacks; /* under way */
    size_t calls;
    listener listeners[MOST_LISTENERS];
    int listener_count;
    holder holders[ENTITIES];
    pending queue[MOST_EVENTS];
    int queued;
    int batches;
};

static void act(program *p);

static int pick(program *p, int limit) {
    return (int)test_random_below(&p->random, (uint32_t)limit);
}

static bool is_under(const int *parents, int item, int ancestor) {
    return item >= 0 && (item == ancestor || is_under(parents, parents[item], ancestor));
}

static int count_of(const holder *h, int wanted) {
    int count = 0;
    for (int t = 0; t < TAGS; t++) {
        count += is_under(tag_parents, t, wanted) ? h->added[t] + h->granted[t] : 0;
    }
    return count;
}

static bool matches(const holder *h, int which) {
    bool answers[QUERIES] = {count_of(h, 0), !count_of(h, 4), count_of(h, 1) && !count_of(h, 6),
                             count_of(h, 5) || count_of(h, 3), !count_of(h, 0) || count_of(h, 6)};
    return h->alive && answers[which];
}

static void record_state(program *p) {
    uint32_t hash = 0;
    for (gt_entity e = 0; e < ENTITIES; e++) {
        hash = hash * 31 + (p->real ? gt_world_is_alive(p->real->world, e) : p->holders[e].alive);
        for (int t = 0; t < TAGS; t++) {
            hash = hash * 31 + (p->real ? gt_world_count(p->real->world, e, p->tags[t])
                                        : (uint32_t)count_of(&p->holders[e], t));
        }
    }
    test_text_add(&p->record, " state %x\n", (unsigned)hash);
}

/* What every callback does, in both runs. */
static bool hear(listener *l, int entity, int topic, int first, int second) {
    program *p = l->owner;
    assert_int_equal(l->releases, 0);
    test_text_add(&p->record, "listener %d hears %d on %d: %d %d", (int)(l - p->listeners), topic,
                  entity, first, second);
    record_state(p);
    p->calls++;
    p->callbacks++;
    l->removed = l->removed || l->once;
    for (int n = pick(p, 3); n > 0 && p->fuel > 0; n--) {
        p->fuel--;
        act(p);
    }
    p->callbacks--;
    return pick(p, 6) == 0;
}

/* The model. */

static bool listens(const listener *l, verb kind, int entity) {
    return !l->removed && l->kind == kind &&
           (l->entity == entity || (l->entity == ANY && entity != PLAIN));
}

static void model_queue(program *p, pending event) {
    assert_that(p->queued < MOST_EVENTS, "too many events");
    event.audience = p->listener_count;
    p->queue[p->queued++] = event;
}

static void model_deliver(program *p, pending event) {
    for (int i = 0; i < event.audience; i++) {
        listener *l = &p->listeners[i];
        if (event.kind == DESPAWN) {
            l->removed = l->removed || l->entity == event.entity;
        } else if (event.kind == WATCH && i == event.topic && !l->removed) {
            hear(l, event.entity, 0, event.count, 0);
        } else if (event.kind == LISTEN && listens(l, LISTEN, event.entity) &&
                   (l->topic == ANY || l->topic == event.topic) &&
                   (l->option || event.count == 0 || event.previous == 0)) {
            hear(l, event.entity, event.topic, event.count, event.previous);
        }
    }
}

static void model_settle(program *p) {
    if (p->callbacks == 0 && p->batches == 0) {
        for (int i = 0; i < p->queued; i++) {
            model_deliver(p, p->queue[i]);
        }
        p->queued = 0;
    }
}

/* The tags that one call changed, in order. */
typedef struct steps {
    int tags[TAGS];
    int count;
} steps;

static void model_set(holder *h, steps *done, int t, int added, int granted) {
    if (added == h->added[t] && granted == h->granted[t]) {
        return;
    }
    if (h->added[t] + h->granted[t] == 0) {
        h->order[h->held++] = t;
    }
    h->alive = true;
    h->added[t] = added;
    h->granted[t] = granted;
    done->tags[done->count++] = t;
    int kept = 0;
    for (int i = 0; i < h->held; i++) {
        h->order[kept] = h->order[i];
        kept += h->added[h->order[i]] + h->granted[h->order[i]] > 0;
    }
    h->held = kept;
}

static steps model_edit(holder *h, action a) {
    const holder before = *h;
    steps done = {0};
    for (int t = 0; t < TAGS; t++) {
        bool listed = a.what == ADD || a.what == REMOVE ? t == a.tag : a.tags >> t & 1;
        if (listed && (a.what == ADD || a.what == ADD_TAGS || a.what == SET_TAGS)) {
            model_set(h, &done, t, 1, h->granted[t]);
        } else if (listed && (a.what == REMOVE || a.what == REMOVE_TAGS)) {
            model_set(h, &done, t, 0, h->granted[t]);
        } else if (t == a.tag && (a.what == GRANT || a.what == REVOKE)) {
            model_set(h, &done, t, h->added[t],
                      h->granted[t] + (a.what == GRANT ? a.amount : -a.amount));
        }
    }
    for (int i = 0; i < before.held; i++) {
        int t = before.order[i];
        if (a.what == DESPAWN || a.what == CLEAR || (a.what == SET_TAGS && !(a.tags >> t & 1))) {
            model_set(h, &done, t, 0, a.what == DESPAWN ? 0 : h->granted[t]);
        }
    }
    h->alive = a.what != DESPAWN && (h->alive || a.what == SPAWN || a.what == SET_TAGS);
    return done;
}

/* An ancestor's one event follows those of all the tags below it. */
static void model_queue_tags(program *p, int entity, const holder *before, steps done) {
    for (int i = 0; i < done.count; i++) {
        for (int t = done.tags[i]; t >= 0; t = tag_parents[t]) {
            pending event = {
                LISTEN, entity, t, count_of(&p->holders[entity], t), count_of(before, t), 0};
            bool comes_later = false;
            for (int later = i + 1; later < done.count; later++) {
                comes_later = comes_later || is_under(tag_parents, done.tags[later], t);
            }
            if (!comes_later && event.count != event.previous) {
                model_queue(p, event);
            }
        }
    }
}

static gt_status model_change(program *p, action a) {
    holder *h = &p->holders[a.entity];
    const holder before = *h;
    if (a.what == REVOKE && a.amount > h->granted[a.tag]) {
        return GT_ERROR_REFUSED;
    }
    model_queue_tags(p, a.entity, &before, model_edit(h, a));
    for (int i = 0; i < p->listener_count; i++) {
        listener *l = &p->listeners[i];
        if (listens(l, WATCH, a.entity) && matches(h, l->topic) != matches(&before, l->topic)) {
            model_queue(p, (pending){WATCH, a.entity, i, matches(h, l->topic), 0, 0});
        }
        if (a.what == DESPAWN && l->kind == SUBSCRIBE && l->entity == a.entity &&
            p->callbacks + p->batches > 0) {
            l->removed = true;
        }
    }
    if (a.what == DESPAWN) {
        model_queue(p, (pending){.kind = DESPAWN, .entity = a.entity});
    }
    return GT_OK;
}

static void model_offer(program *p, action a, int entity, int audience, gt_delivery *delivery) {
    for (int t = a.tag; t >= 0; t = tag_parents[t]) {
        for (int i = 0; i < audience && delivery->stopped_at == GT_ENTITY_NONE; i++) {
            listener *l = &p->listeners[i];
            if (!listens(l, SUBSCRIBE, entity) || l->topic != t || (l->option && t != a.tag)) {
                continue;
            }
            if (l->type != 0 && l->type != a.type) {
                delivery->wrong_type++;
                continue;
            }
            delivery->heard++;
            if (hear(l, entity, a.tag, entity == PLAIN ? PLAIN : a.entity, a.type) &&
                entity != PLAIN) {
                delivery->stopped_at = (gt_entity)entity;
            }
        }
    }
}

static void model_send(program *p, action a, gt_delivery *delivery) {
    static const int upwards[ENTITIES] = {4, 3, 2, 1, 0};
    static const int depth_first[ENTITIES] = {0, 1, 3, 4, 2};
    int audience = p->listener_count;
    bool up = a.route == GT_ROUTE_UP || a.route == GT_ROUTE_ANCESTORS;
    for (int i = 0; i < ENTITIES; i++) {
        int e = up ? upwards[i] : depth_first[i];
        bool related =
            up ? is_under(entity_parents, a.entity, e) : is_under(entity_parents, e, a.entity);
        if (e == a.entity ? a.route <= GT_ROUTE_DOWN : related && a.route != GT_ROUTE_TO) {
            model_offer(p, a, e, audience, delivery);
        }
    }
}

static gt_status model_act(program *p, action a, gt_delivery *delivery) {
    gt_status status = a.what <= DESPAWN ? model_change(p, a) : GT_OK;
    for (int i = 0; i < p->listener_count; i++) {
        listener *l = &p->listeners[i];
        l->removed = l->removed || (a.what == UNLISTEN && i == a.listener) ||
                     (a.what == UNLISTEN_ENTITY && l->entity == a.entity);
    }
    if (a.what == BROADCAST) {
        model_offer(p, a, PLAIN, p->listener_count, delivery);
    } else if (a.what == SEND) {
        model_send(p, a, delivery);
    }
    model_settle(p);
    return status;
}

/* The world. */

static int entity_number(gt_entity entity) {
    return entity == GT_ENTITY_NONE ? PLAIN : (int)entity;
}

static void on_tag(const gt_tag_event *event, void *user) {
    hear(user, (int)event->entity, (int)event->tag.id - 1, (int)event->count,
         (int)event->previous_count);
}

static void on_watch(const gt_watch_event *event, void *user) {
    hear(user, (int)event->entity, 0, event->matches, 0);
}

static bool on_message(const gt_message *message, void *user) {
    int type = 0;
    for (int i = 1; i < (int)TEST_COUNT(types); i++) {
        type += gt_message_payload(message, types[i].name, types[i].size) ? i : 0;
    }
    return hear(user, entity_number(message->entity), (int)message->channel.id - 1,
                entity_number(message->origin), type);
}

static void on_release(void *user) {
    listener *l = user;
    assert_int_equal(l->owner->callbacks, 0);
    l->releases++;
}

static gt_entity parent_of(gt_entity entity, void *user) {
    (void)user;
    return entity == 0 ? GT_ENTITY_NONE : (gt_entity)entity_parents[entity];
}

static size_t children_of(gt_entity entity, gt_entity *out, size_t capacity, void *user) {
    size_t count = 0;
    for (gt_entity e = 0; e < ENTITIES; e++) {
        if (parent_of(e, user) == entity && count++ < capacity) {
            out[count - 1] = e;
        }
    }
    return count;
}

static gt_listener real_listen(program *p, listener *l) {
    gt_world *world = p->real->world;
    gt_entity entity = l->entity == ANY ? GT_ENTITY_ANY : (gt_entity)l->entity;
    gt_tag topic = l->topic == ANY ? GT_TAG_NONE : p->tags[l->topic];
    if (l->kind == LISTEN) {
        gt_listen_desc desc = GT_DESC(gt_listen_desc, .any_tag = l->topic == ANY, .once = l->once,
                                      .every_change = l->option, .release = on_release);
        return gt_world_listen(world, entity, topic, &desc, on_tag, l, NULL);
    }
    if (l->kind == WATCH) {
        gt_watch_desc desc = GT_DESC(gt_watch_desc, .once = l->once, .release = on_release);
        return gt_world_watch(world, entity, p->queries[l->topic], &desc, on_watch, l, NULL);
    }
    gt_subscribe_desc desc = GT_DESC(gt_subscribe_desc, .payload_type = types[l->type],
                                     .exact = l->option, .once = l->once, .release = on_release);
    return l->entity == PLAIN
               ? gt_world_subscribe(world, topic, &desc, on_message, l, NULL)
               : gt_world_subscribe_entity(world, entity, topic, &desc, on_message, l, NULL);
}

static gt_status real_change_many(program *p, action a,
                                  gt_status change(gt_world *, gt_entity, const gt_container *)) {
    gt_container tags = {0};
    for (int t = 0; t < TAGS; t++) {
        assert_ok(a.tags >> t & 1 ? gt_container_add(p->real->registry, &tags, p->tags[t]) : GT_OK);
    }
    gt_status status = change(p->real->world, (gt_entity)a.entity, &tags);
    gt_container_free(p->real->registry, &tags);
    return status;
}

static gt_status real_act(program *p, action a, gt_delivery *delivery) {
    gt_world *world = p->real->world;
    gt_entity entity = (gt_entity)a.entity;
    gt_tag chosen = p->tags[a.tag];
    const uint64_t bytes = 0;
    const gt_payload *payload = a.type ? &(gt_payload){types[a.type], &bytes} : NULL;
    switch (a.what) {
    case ADD:
        return gt_world_add(world, entity, chosen);
    case REMOVE:
        return gt_world_remove(world, entity, chosen);
    case GRANT:
        return gt_world_grant(world, entity, chosen, (uint32_t)a.amount);
    case REVOKE:
        return gt_world_revoke(world, entity, chosen, (uint32_t)a.amount);
    case ADD_TAGS:
        return real_change_many(p, a, gt_world_add_tags);
    case REMOVE_TAGS:
        return real_change_many(p, a, gt_world_remove_tags);
    case SET_TAGS:
        return real_change_many(p, a, gt_world_set_tags);
    case CLEAR:
        return gt_world_clear(world, entity);
    case SPAWN:
        return gt_world_spawn_at(world, entity);
    case DESPAWN:
        return gt_world_despawn(world, entity);
    case BROADCAST:
        return gt_world_broadcast(world, chosen, payload, delivery);
    case SEND:
        return gt_world_send(world, entity, a.route, chosen, payload, delivery);
    case UNLISTEN:
        gt_world_unlisten(world, p->listeners[a.listener].handle);
        return GT_OK;
    default:
        gt_world_unlisten_entity(world, entity);
        return GT_OK;
    }
}

/* The program. */

static void add_listener(program *p, action a) {
    assert_that(p->listener_count < MOST_LISTENERS - 1, "too many listeners");
    listener *l = &p->listeners[p->listener_count++];
    *l = (listener){.owner = p, .kind = a.what, .entity = a.entity, .topic = a.tag};
    l->once = pick(p, 4) == 0;
    l->option = pick(p, 3) == 0;
    l->type = pick(p, 2) ? a.type : 0;
    l->entity = pick(p, 4) == 0 ? ANY : l->entity;
    if (a.what == WATCH) {
        l->topic = pick(p, QUERIES);
    } else if (pick(p, 3) == 0) {
        *(a.what == LISTEN ? &l->topic : &l->entity) = a.what == LISTEN ? ANY : PLAIN;
    }
    if (p->real) {
        l->handle = real_listen(p, l);
        assert_true(gt_world_is_listening(p->real->world, l->handle));
    }
}

static void run_batch(program *p) {
    p->batches++;
    if (p->real) {
        gt_world_begin_batch(p->real->world);
    }
    for (int n = pick(p, 5); n > 0; n--) {
        act(p);
    }
    p->batches--;
    if (p->real) {
        assert_ok(gt_world_end_batch(p->real->world));
    } else {
        model_settle(p);
    }
}

static void act(program *p) {
    action a = {.what = (verb)pick(p, VERBS)};
    a.entity = pick(p, ENTITIES);
    a.tag = pick(p, TAGS);
    a.tags = (unsigned)pick(p, 1 << TAGS);
    a.amount = pick(p, 3);
    a.type = pick(p, (int)TEST_COUNT(types));
    a.listener = pick(p, p->listener_count + 1);
    a.route = (gt_route)pick(p, 5);
    test_text_add(&p->record, "verb %d, entity %d, tag %d\n", (int)a.what, a.entity, a.tag);
    if (a.what == BATCH) {
        run_batch(p);
    } else if (a.what == LISTEN || a.what == WATCH || a.what == SUBSCRIBE) {
        add_listener(p, a);
    } else {
        gt_delivery delivery = {.stopped_at = GT_ENTITY_NONE};
        gt_status status = p->real ? real_act(p, a, &delivery) : model_act(p, a, &delivery);
        test_text_add(&p->record, "gives %d, heard %u, wrong %u, stopped %d", (int)status,
                      (unsigned)delivery.heard, (unsigned)delivery.wrong_type,
                      entity_number(delivery.stopped_at));
        record_state(p);
    }
}

static void record_listeners(program *p) {
    for (int i = 0; i < p->listener_count; i++) {
        const listener *l = &p->listeners[i];
        bool gone = p->real ? !gt_world_is_listening(p->real->world, l->handle) : l->removed;
        assert_true(!p->real || l->releases == gone);
        test_text_add(&p->record, "%d", gone);
    }
    test_text_add(&p->record, "\n");
}

static program *run_program(uint64_t seed, scene *s) {
    static const verb kinds[] = {LISTEN, SUBSCRIBE, WATCH, SUBSCRIBE};
    program *p = test_zeroed(1, sizeof *p);
    p->real = s;
    p->random = test_random_seeded(seed);
    if (s) {
        for (int t = 0; t < TAGS; t++) {
            p->tags[t] = tag(s, tag_names[t]);
            assert_int_equal(p->tags[t].id, t + 1);
        }
        for (int q = 0; q < QUERIES; q++) {
            p->queries[q] = query(s, query_texts[q]);
        }
        assert_ok(gt_world_set_hierarchy(
            s->world, &GT_DESC(gt_hierarchy_desc, .parent = parent_of, .children = children_of)));
    }
    for (int step = 0; step < 40; step++) {
        p->fuel = FUEL;
        /* A steady supply, or most changes would go unheard. */
        action fresh = {.what = kinds[step % 4]};
        fresh.entity = pick(p, ENTITIES);
        fresh.tag = pick(p, TAGS);
        add_listener(p, fresh);
        act(p);
        record_listeners(p);
    }
    return p;
}

static void assert_same_record(const char *actual, const char *expected, unsigned seed) {
    size_t at = 0;
    while (actual[at] && actual[at] == expected[at]) {
        at++;
    }
    size_t from = at > 200 ? at - 200 : 0;
    assert_that(actual[at] == expected[at], "seed %u, world:\n%.300s\nmodel:\n%.300s", seed,
                actual + from, expected + from);
}

static void random_programs_make_the_same_calls_as_the_model(void **state) {
    size_t calls = 0;
    for (unsigned seed = 0; seed < 300; seed++) {
        scene_set_up(state);
        program *real = run_program(seed, *state);
        program *model = run_program(seed, NULL);
        scene_tear_down(state);
        assert_same_record(test_text_get(&real->record), test_text_get(&model->record), seed);
        for (int i = 0; i < real->listener_count; i++) {
            assert_int_equal(real->listeners[i].releases, 1);
        }
        calls += real->calls;
        test_text_free(&real->record);
        test_text_free(&model->record);
        free(real);
        free(model);
    }
    assert_that(calls > 15000, "only %zu callbacks ran", calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_make_the_same_calls_as_the_model),
    };
    return TEST_RUN(tests, NULL, NULL);
}
