/* A broadcast that one listener hears, among few other listeners and among many. */
#include "suites.h"

#include <stdlib.h>

enum {
    FEW = 10,
    MANY = 10000,
    BATCH = 65536
};

typedef struct bus_state {
    gt_world *world;
    const gt_tag *channels;
    uint64_t total;
} bus_state;

static bool on_message(const gt_message *message, void *user) {
    *(uint64_t *)user += *GT_MESSAGE_AS(uint32_t, message);
    return false;
}

static uint64_t run(void *state) {
    bus_state *bus = state;
    bus->total = 0;
    for (uint32_t i = 0; i < BATCH; i++) {
        bench_check(
            gt_world_broadcast(bus->world, bus->channels[i % FEW], GT_PAYLOAD(uint32_t, i), NULL));
    }
    return bus->total;
}

/* Every listener has a leaf of its own, and both buses are sent the same messages. */
static void begin(bus_state *bus, gt_registry *registry, const gt_tag *leaves, size_t listeners) {
    *bus = (bus_state){gt_world_create(registry, NULL, NULL), leaves, 0};
    for (size_t i = 0; i < listeners; i++) {
        if (!bus->world ||
            !gt_world_subscribe(bus->world, leaves[i], NULL, on_message, &bus->total, NULL).id) {
            bench_fail("cannot subscribe", "out of memory");
        }
    }
}

void bench_broadcast(const bench_data *data) {
    gt_tag *leaves = bench_allocate(MANY, sizeof *leaves);
    size_t count = 0;
    for (uint32_t id = 1; id <= data->tag_count && count < MANY; id++) {
        leaves[count].id = id;
        count += gt_tag_children(data->registry, leaves[count], NULL, 0) == 0;
    }
    if (count == MANY) {
        bus_state many;
        bus_state few;
        begin(&many, data->registry, leaves, MANY);
        begin(&few, data->registry, leaves, FEW);
        bench_measure(&(bench_case){
            .operation = "broadcast to 1 of 10,000 listeners",
            .data_set = data->label,
            .batch = BATCH,
            .ours = {.run = run, .state = &many},
            .rivals = {{.name = "the same with 10 listeners",
                        .run = run,
                        .state = &few,
                        .must = 0.5,
                        .goal = 1}},
        });
        gt_world_destroy(many.world);
        gt_world_destroy(few.world);
    }
    free(leaves);
}
