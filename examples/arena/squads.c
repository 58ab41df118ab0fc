/* Squads: an event tells us who gained a tag, and a message carries the news up to their captain.
 */
#include "arena.h"

#include <stdio.h>

enum {
    SQUAD_SIZE = 10,
    COMPANY_SIZE = 1000
};

typedef struct distress {
    uint32_t count;
} distress;

typedef struct squads {
    gt_tag trouble;
    size_t appeared;
    size_t went;
    size_t reports;
} squads;

/* The game's own hierarchy: soldier, sergeant, captain. */
static gt_entity superior_of(gt_entity entity, void *user) {
    (void)user;
    if (entity % COMPANY_SIZE == 0) {
        return GT_ENTITY_NONE;
    }
    return entity - entity % (entity % SQUAD_SIZE == 0 ? COMPANY_SIZE : SQUAD_SIZE);
}

static void on_trouble(const gt_tag_event *event, void *user) {
    squads *self = user;
    if (event->count == 0) {
        self->went++;
        return;
    }
    self->appeared++;
    gt_world_send(event->world, event->entity, GT_ROUTE_UP, event->tag,
                  GT_PAYLOAD(distress, .count = event->count), NULL);
}

static bool on_distress(const gt_message *message, void *user) {
    squads *self = user;
    self->reports += GT_MESSAGE_AS(distress, message)->count > 0;
    return true; /* Handled, so it goes no further. */
}

static bool start(arena *game, void *state) {
    squads *self = state;
    const tag_family *family = game->families;
    while (!family->comes_and_goes) {
        family++;
    }
    self->trouble = family->root;

    gt_listener listener = gt_world_listen(game->world, GT_ENTITY_ANY, self->trouble, NULL,
                                           on_trouble, self, &game->error);
    for (gt_entity captain = 0; listener.id && captain < ENTITY_COUNT; captain += COMPANY_SIZE) {
        listener = gt_world_subscribe_entity(
            game->world, captain, self->trouble,
            &GT_DESC(gt_subscribe_desc, .payload_type = GT_PAYLOAD_TYPE(distress)), on_distress,
            self, &game->error);
    }
    return listener.id &&
           arena_check(game, gt_world_set_hierarchy(
                                 game->world, &GT_DESC(gt_hierarchy_desc, .parent = superior_of)));
}

static bool frame(arena *game, void *state) {
    const squads *self = state;
    return self->reports == self->appeared || arena_fail(game, "a captain missed a message");
}

static void report(const arena *game, const void *state) {
    const squads *self = state;
    printf("Heard    %s appear %s times and go %s times\n",
           gt_tag_name(game->registry, self->trouble), format_count(self->appeared).text,
           format_count(self->went).text);
    printf("         and captains got %s messages about it, sent up through their squads\n",
           format_count(self->reports).text);
}

const arena_feature squads_feature = {
    .state_size = sizeof(squads), .start = start, .frame = frame, .report = report};
