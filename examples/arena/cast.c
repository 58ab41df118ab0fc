/* Chooses the tags to play with: by name from the arena's own, and by shape from any project's. */
#include "arena.h"

typedef struct role {
    const char *own_tag;
    uint32_t percent;
    bool comes_and_goes;
} role;

/* The first comes and goes, so that even a project with one family has something to change. */
static const role roles[MAX_FAMILIES] = {
    {"Status.Debuff", 40, true}, {"Team", 100, false}, {"Status.Buff", 30, true},
    {"Class", 100, false},       {"Action", 50, true},
};

static size_t child_count(const arena *game, gt_tag tag) {
    return gt_tag_children(game->registry, tag, NULL, 0);
}

static bool overlaps_a_family(const arena *game, gt_tag other) {
    for (uint32_t i = 0; i < game->family_count; i++) {
        gt_tag taken = game->families[i].root;
        if (gt_tag_matches(game->registry, other, taken) ||
            gt_tag_matches(game->registry, taken, other)) {
            return true;
        }
    }
    return false;
}

/* The tag with the most children that no family has taken, or none. */
static gt_tag widest_free_tag(const arena *game) {
    gt_tag widest = GT_TAG_NONE;
    size_t most = 0;
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(game->registry); tag.id++) {
        size_t children = child_count(game, tag);
        if ((!gt_tag_is_valid(widest) || children > most) && !overlaps_a_family(game, tag)) {
            widest = tag;
            most = children;
        }
    }
    return widest;
}

static void add_family(arena *game, gt_tag root, const role *part) {
    tag_family *family = &game->families[game->family_count++];
    *family = (tag_family){
        .root = root, .percent = part->percent, .comes_and_goes = part->comes_and_goes};
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(game->registry); tag.id++) {
        if (family->member_count < MAX_MEMBERS && gt_tag_matches(game->registry, tag, root) &&
            child_count(game, tag) == 0) {
            family->members[family->member_count++] = tag;
        }
    }
}

bool cast_choose(arena *game) {
    for (size_t i = 0; i < MAX_FAMILIES; i++) {
        gt_tag root = game->has_own_tags
                          ? gt_tag_require(game->registry, roles[i].own_tag, &game->error)
                          : widest_free_tag(game);
        if (!gt_tag_is_valid(root)) {
            return !game->has_own_tags; /* A small project plays with fewer families. */
        }
        add_family(game, root, &roles[i]);
    }
    return true;
}
