#include "netplay.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BAR_LENGTH = 8
};

void game_check(game *self, bool succeeded, const char *cause) {
    if (!succeeded) {
        fprintf(stderr, "netplay: %s: %s\n", self->name, cause ? cause : self->error.message);
        exit(EXIT_FAILURE);
    }
}

void game_check_world(game *self, gt_status status) {
    game_check(self, status == GT_OK, gt_world_error(self->world)->message);
}

void game_begin(game *self, const char *name, options settings) {
    *self = (game){.name = name, .options = settings, .random = settings.seed};
    self->registry = gt_registry_create(NULL, &self->error);
    game_check(self, self->registry, NULL);
    gt_project *project = gt_project_load(self->registry, NETPLAY_PROJECT, NULL, &self->error);
    game_check(self, project, NULL);
    self->table = gt_project_net_table(project, &self->error);
    game_check(self, self->table, NULL);
    self->library = gt_effect_library_create(self->registry, &self->error);
    game_check(self, self->library, NULL);
    gt_status status = gt_effect_library_load_project(self->library, project, NULL, &self->error);
    game_check(self, status == GT_OK, NULL);
    gt_project_destroy(project);
    self->world = gt_world_create(self->registry, NULL, &self->error);
    game_check(self, self->world, NULL);
    game_check_world(self, gt_world_enable_effects(self->world, self->library, NULL));
    self->next_frame = enet_time_get();
}

void game_end(game *self) {
    gt_world_destroy(self->world);
    gt_effect_library_destroy(self->library);
    gt_net_table_destroy(self->table);
    gt_registry_destroy(self->registry);
}

gt_tag game_tag(game *self, const char *name) {
    gt_tag tag = gt_tag_require(self->registry, name, &self->error);
    game_check(self, gt_tag_is_valid(tag), NULL);
    return tag;
}

gt_attribute game_attribute(game *self, const char *name) {
    gt_attribute attribute = gt_attribute_require(self->library, name, &self->error);
    game_check(self, attribute.id != 0, NULL);
    return attribute;
}

gt_ability game_ability(game *self, const char *name) {
    gt_ability ability = gt_ability_require(self->library, name, &self->error);
    game_check(self, ability.id != 0, NULL);
    return ability;
}

/* It is also the name of its archetype. */
const char *fighter_name(gt_entity fighter) {
    static const char *const names[FIGHTER_COUNT] = {"Knight", "Mage", "Ogre", "Imp"};
    return fighter < FIGHTER_COUNT ? names[fighter] : "nobody";
}

uint32_t random_below(game *self, uint32_t limit) {
    self->random = self->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((self->random >> 32) * limit) >> 32);
}

/* The same calls serve the server and the clients. */
static void print_fighter(game *self, gt_entity fighter) {
    static const char *const attributes[] = {"Health", "Stamina", "Rage"};
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++) {
        float value = gt_world_attribute(self->world, fighter, game_attribute(self, attributes[i]));
        printf(" %s %g,", attributes[i], (double)value);
    }
    for (size_t i = 0; i < gt_net_table_count(self->table); i++) {
        gt_tag tag = gt_net_table_tag(self->table, i);
        if (gt_world_has_exact(self->world, fighter, tag)) {
            printf(" %s", gt_tag_name(self->registry, tag));
        }
    }
    gt_effect_info bar[BAR_LENGTH];
    size_t count = gt_world_effects(self->world, fighter, bar, BAR_LENGTH);
    for (size_t i = 0; i < count && i < BAR_LENGTH; i++) {
        printf(" (%s x%u)", gt_effect_name(self->library, bar[i].effect), (unsigned)bar[i].stacks);
    }
}

void print_outcome(game *self) {
    printf("\n");
    SAY(self, "sent %u packets of %.1f bytes on average, and %u were lost", self->sent,
        (double)self->bytes / self->sent, self->lost);
    for (gt_entity fighter = 0; fighter < FIGHTER_COUNT; fighter++) {
        printf("%-7s sees %s:", self->name, fighter_name(fighter));
        if (gt_world_is_alive(self->world, fighter)) {
            print_fighter(self, fighter);
        } else {
            printf(" gone");
        }
        printf("\n");
    }
    fflush(stdout);
}
