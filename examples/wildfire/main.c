/* Fire spreads through a forest until a crew and the rain put it out. Run it in this folder.
 * Wildfire.cs is the same game in C#, and both print expected.txt. */
#include <gametags/effect_file.h>
#include <gametags/gametags.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 16,
    HEIGHT = 5,
    CELLS = WIDTH * HEIGHT,
    SAVE_TURN = 4,
    RAIN_TURN = 8
};
enum {
    SECOND = 1000 * 1000
};

typedef struct Alarm {
    gt_entity cell;
} Alarm;

static gt_error error;
static gt_registry *registry;
static gt_effect_library *library;
static gt_world *world;
static gt_query *flammable, *burning;
static gt_tag oak, pine, wet, ash, alarm_channel;
static gt_effect fire, water;
static gt_attribute wood;
static gt_entity last_alarm;
static int alarms;

static void need(bool succeeded) {
    if (!succeeded) {
        (void)fprintf(stderr, "%s\n",
                      error.status != GT_OK ? error.message : gt_world_error(world)->message);
        _Exit(1);
    }
}

static void load_rules(void) {
    need((registry = gt_registry_create(NULL, &error)) != NULL);
    gt_project *project = gt_project_load(registry, ".", NULL, &error);
    need(project != NULL);
    need((library = gt_effect_library_create(registry, &error)) != NULL);
    need(gt_effect_library_load_project(library, project, NULL, &error) == GT_OK);
    gt_project_destroy(project);

    oak = gt_tag_request(registry, "Tree.Oak", &error);
    pine = gt_tag_request(registry, "Tree.Pine", &error);
    wet = gt_tag_request(registry, "State.Wet", &error);
    ash = gt_tag_request(registry, "State.Ash", &error);
    alarm_channel = gt_tag_request(registry, "Alarm.Fire", &error);
    fire = gt_effect_require(library, "Fire", &error);
    water = gt_effect_require(library, "Water", &error);
    wood = gt_attribute_require(library, "Wood", &error);
    flammable = gt_query_parse(registry, "Tree && !State", &error);
    burning = gt_query_parse(registry, "Tree && State.Burning", &error);
    need(error.status == GT_OK);
}

static void on_burning(const gt_watch_event *event, void *user) {
    (void)user;
    if (event->matches) {
        need(gt_world_broadcast(world, alarm_channel, GT_PAYLOAD(Alarm, .cell = event->entity),
                                NULL) == GT_OK);
    }
}

static bool on_alarm(const gt_message *message, void *user) {
    (void)user;
    last_alarm = GT_MESSAGE_AS(Alarm, message)->cell;
    alarms++;
    return false;
}

static void create_world(void) {
    need((world = gt_world_create(registry, NULL, &error)) != NULL);
    need(gt_world_enable_effects(world, library, NULL) == GT_OK);
}

/* Listeners are not part of a save. Adding them after a load keeps old fires from raising alarms.
 */
static void keep_watch(void) {
    gt_world_watch(world, GT_ENTITY_ANY, burning, NULL, on_burning, NULL, &error);
    gt_world_subscribe(world, alarm_channel, NULL, on_alarm, NULL, &error);
    need(error.status == GT_OK);
}

static void apply(gt_entity cell, gt_effect effect) {
    need(gt_world_apply_effect(world, cell, effect, GT_ENTITY_NONE, NULL, NULL) == GT_OK);
}

static void soak(gt_entity cell) {
    need(gt_world_dispel(world, cell, fire) == GT_OK);
    apply(cell, water);
}

static void spark(gt_entity cell) {
    if (gt_world_matches(world, cell, flammable) &&
        gt_world_random(world) < (gt_world_has(world, cell, pine) ? 0.75F : 0.25F)) {
        apply(cell, fire);
    }
}

static void play(int turn) {
    need(gt_world_advance(world, SECOND) == GT_OK);
    gt_entity fires[CELLS];
    size_t count = gt_world_select(world, burning, fires, CELLS);
    for (size_t i = 0; i < count; i++) {
        gt_entity cell = fires[i];
        if (cell % WIDTH > 0) {
            spark(cell - 1);
        }
        if (cell % WIDTH < WIDTH - 1) {
            spark(cell + 1);
        }
        if (cell >= WIDTH) {
            spark(cell - WIDTH);
        }
        if (cell < CELLS - WIDTH) {
            spark(cell + WIDTH);
        }
        if (gt_world_attribute(world, cell, wood) <= 0) {
            need(gt_world_dispel(world, cell, fire) == GT_OK);
            need(gt_world_add(world, cell, ash) == GT_OK);
        }
    }
    if (turn % 2 == 0) {
        soak(last_alarm); /* the crew */
    }
    if (turn >= RAIN_TURN) { /* the rain comes in from the west */
        for (gt_entity cell = 0; cell < CELLS; cell++) {
            if ((int)(cell % WIDTH) / 6 == turn - RAIN_TURN) {
                soak(cell);
            }
        }
    }
}

static void save_and_load(void) {
    size_t size = gt_world_save(world, NULL, 0, &error);
    void *save = size ? malloc(size) : NULL;
    need(save && gt_world_save(world, save, size, &error) == size);
    uint64_t before = gt_world_hash(world);
    gt_world_destroy(world);

    create_world();
    need(gt_world_load(world, save, size, NULL, &error) == GT_OK);
    free(save);
    keep_watch();
    printf("saved and loaded: %s\n", gt_world_hash(world) == before ? "the same" : "different");
}

static char symbol(gt_entity cell) {
    if (gt_world_matches(world, cell, burning)) {
        return '*';
    }
    if (gt_world_has(world, cell, ash)) {
        return '.';
    }
    if (gt_world_has(world, cell, wet)) {
        return '~';
    }
    return gt_world_has(world, cell, pine) ? 'A' : 'O';
}

static void draw(void) {
    for (gt_entity cell = 0; cell < CELLS; cell++) {
        printf("%c%s", symbol(cell), cell % WIDTH == WIDTH - 1 ? "\n" : "");
    }
}

int main(void) {
    load_rules();
    create_world();
    keep_watch();
    gt_world_seed(world, 7);
    for (gt_entity cell = 0; cell < CELLS; cell++) {
        need(gt_world_add(world, cell, gt_world_random(world) < 0.75F ? pine : oak) == GT_OK);
    }
    apply(CELLS / 2, fire);

    for (int turn = 1; gt_world_select_count(world, burning) > 0; turn++) {
        play(turn);
        printf("turn %d: %zu burning, %d alarms\n", turn, gt_world_select_count(world, burning),
               alarms);
        if (turn == SAVE_TURN) {
            save_and_load();
            draw();
        }
    }
    draw();
    printf("state %016llx\n", (unsigned long long)gt_world_hash(world));

    gt_world_destroy(world);
    gt_query_destroy(burning);
    gt_query_destroy(flammable);
    gt_effect_library_destroy(library);
    gt_registry_destroy(registry);
}
