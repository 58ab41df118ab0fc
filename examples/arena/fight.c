/* A fight with abilities, armour, critical hits, death, poison, an aura, an immunity and a cleanse,
 * all of which Data/effects.json defines. The code only says who tries what on whom. */
#include "arena.h"

#include <gametags/effect_file.h>

#include <stdio.h>

enum {
    FIGHTERS = 2000,
    BANNER_EVERY = 10,
    ATTACKS_PER_FRAME = 60,
    CLEANSES_PER_FRAME = 20,
    FRAME_MICROSECONDS = 16667
};

typedef struct fight {
    gt_ability attack, purify;
    gt_effect poison, aura;
    gt_tag dead;
    size_t started, refused, interrupted;
    size_t ticks, blocked, cleansed, auras_lost;
    double damage, seconds;
} fight;

static void on_effect(const gt_effect_event *event, void *user) {
    fight *self = user;
    self->ticks += event->kind == GT_EFFECT_EXECUTED && event->effect.id == self->poison.id;
    self->blocked += event->kind == GT_EFFECT_IMMUNE;
    self->cleansed += event->kind == GT_EFFECT_REMOVED;
    self->auras_lost += event->kind == GT_EFFECT_INHIBITED && event->effect.id == self->aura.id;
}

static void on_ability(const gt_ability_event *event, void *user) {
    fight *self = user;
    self->started += event->kind == GT_ABILITY_STARTED;
    self->refused += event->kind == GT_ABILITY_REFUSED;
    self->interrupted += event->kind == GT_ABILITY_ENDED && event->is_cancelled;
}

static bool on_damage(const gt_message *message, void *user) {
    ((fight *)user)->damage += GT_MESSAGE_AS(gt_game_event, message)->amount;
    return false;
}

static bool enlist(arena *game, const fight *self, gt_entity entity) {
    gt_entity captain = entity - entity % BANNER_EVERY;
    gt_archetype kind = gt_archetype_require(
        game->effects, entity == captain ? "Captain" : "Fighter", &game->error);
    return kind.id != 0 && arena_check(game, gt_world_give_archetype(game->world, entity, kind)) &&
           arena_check(game,
                       gt_world_apply_effect(game->world, entity, self->aura, captain, NULL, NULL));
}

static bool find_effect(arena *game, const char *name, gt_effect *effect) {
    *effect = gt_effect_require(game->effects, name, &game->error);
    return effect->id != 0;
}

static bool find_ability(arena *game, const char *name, gt_ability *ability) {
    *ability = gt_ability_require(game->effects, name, &game->error);
    return ability->id != 0;
}

static bool start(arena *game, void *state) {
    fight *self = state;
    if (!game->has_own_tags) {
        return true;
    }
    game->effects = gt_effect_library_create(game->registry, &game->error);
    bool ok = game->effects &&
              gt_effect_library_load(game->effects, ARENA_PROJECT "/Data/effects.json", NULL,
                                     &game->error) == GT_OK &&
              find_ability(game, "Attack", &self->attack) &&
              find_ability(game, "Purify", &self->purify) &&
              find_effect(game, "Poison", &self->poison) &&
              find_effect(game, "BannerAura", &self->aura) &&
              arena_check(game, gt_world_enable_effects(game->world, game->effects, NULL));
    for (gt_entity entity = 0; ok && entity < FIGHTERS; entity++) {
        ok = enlist(game, self, entity);
    }
    self->dead = gt_tag_find(game->registry, "State.Dead");
    return ok &&
           gt_world_subscribe(game->world, gt_tag_find(game->registry, "Event.Damaged"), NULL,
                              on_damage, self, &game->error)
               .id &&
           gt_world_listen_abilities(game->world, GT_ENTITY_ANY, NULL, on_ability, self,
                                     &game->error)
               .id &&
           gt_world_listen_effects(game->world, GT_ENTITY_ANY, NULL, on_effect, self, &game->error)
               .id;
}

static bool frame(arena *game, void *state) {
    fight *self = state;
    double began = arena_now();
    gt_status status = GT_OK;
    for (int i = 0; game->effects && status == GT_OK && i < ATTACKS_PER_FRAME + CLEANSES_PER_FRAME;
         i++) {
        gt_entity target = arena_random(game, FIGHTERS);
        gt_entity fighter = arena_random(game, FIGHTERS);
        status = gt_world_activate(
            game->world, fighter, i < ATTACKS_PER_FRAME ? self->attack : self->purify,
            &GT_DESC(gt_activate_desc, .targets = &target, .target_count = 1), NULL);
    }
    if (game->effects && status == GT_OK) {
        status = gt_world_advance(game->world, FRAME_MICROSECONDS);
    }
    self->seconds += arena_now() - began;
    return arena_check(game, status);
}

static void report(const arena *game, const void *state) {
    const fight *self = state;
    if (!game->effects) {
        return;
    }
    size_t fallen = 0;
    for (gt_entity entity = 0; entity < FIGHTERS; entity++) {
        fallen += gt_world_has(game->world, entity, self->dead);
    }
    printf("Fought   among %s entities in %s a frame: strikes dealt %s damage, and %s fell;\n",
           format_count(FIGHTERS).text, format_time(self->seconds / FRAME_COUNT).text,
           format_count((size_t)self->damage).text, format_count(fallen).text);
    printf("         %s abilities started, %s were interrupted, and %s were refused;\n",
           format_count(self->started).text, format_count(self->interrupted).text,
           format_count(self->refused).text);
    printf("         poison ticked %s times and switched %s auras off;\n",
           format_count(self->ticks).text, format_count(self->auras_lost).text);
    printf("         cleanses removed it %s times, and immunity blocked it %s times\n",
           format_count(self->cleansed).text, format_count(self->blocked).text);
}

const arena_feature fight_feature = {
    .state_size = sizeof(fight), .start = start, .frame = frame, .report = report};
