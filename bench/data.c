#include "data.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MIN_TAGS = 1000,
    MAX_GENERATED_DEPTH = 7
};

static const char *const WORDS[] = {
    "Ability",  "Aim",      "Ammo",   "Armor",  "Attack",   "Aura",   "Block",  "Boss",
    "Buff",     "Burning",  "Camera", "Cast",   "Charge",   "Cold",   "Combo",  "Cooldown",
    "Critical", "Cue",      "Damage", "Dash",   "Death",    "Debuff", "Door",   "Effect",
    "Enemy",    "Event",    "Fire",   "Frozen", "Grenade",  "Heal",   "Heavy",  "Hit",
    "Immune",   "Impact",   "Input",  "Item",   "Jump",     "Light",  "Loot",   "Melee",
    "Menu",     "Movement", "Phase",  "Player", "Poison",   "Quest",  "Ranged", "Reload",
    "Rifle",    "Shield",   "Skill",  "Slot",   "Slow",     "Spawn",  "Sprint", "State",
    "Status",   "Stunned",  "Target", "Team",   "Ultimate", "UI",     "Weapon", "Zone",
};

/* The percentage of generated tags at each depth from 1. */
static const uint32_t DEPTH_SHARES[MAX_GENERATED_DEPTH] = {1, 8, 24, 35, 22, 8, 2};

static void begin(bench_data *data, bench_data_kind kind) {
    gt_error error;
    *data = (bench_data){.kind = kind,
                         .names = bench_allocate(GT_MAX_TAGS + 1, sizeof(char *)),
                         .parents = bench_allocate(GT_MAX_TAGS + 1, sizeof(uint16_t)),
                         .registry = gt_registry_create(NULL, &error)};
    if (!data->registry) {
        bench_fail("cannot make a registry", error.message);
    }
}

static uint16_t append(bench_data *data, const char *name, uint16_t parent) {
    gt_error error;
    gt_tag tag = gt_tag_request(data->registry, name, &error);
    if (!gt_tag_is_valid(tag)) {
        bench_fail("cannot register a tag", error.message);
    }
    if (tag.id != ++data->tag_count) {
        bench_fail("a tag is listed twice, or before its parent", name);
    }

    size_t size = strlen(name) + 1;
    data->names[tag.id] = memcpy(bench_allocate(size, 1), name, size);
    data->parents[tag.id] = parent;
    return (uint16_t)tag.id;
}

/* Ranks are dealt at random, so how often a tag is used says nothing of its number or depth. */
static void deal_draws(bench_data *data) {
    size_t count = data->tag_count;
    bench_random random = {1};
    uint16_t *by_rank = bench_allocate(count, sizeof *by_rank);
    size_t top_share = 4 * count;
    for (size_t i = 0; i < count; i++) {
        size_t other = bench_random_below(&random, i + 1);
        by_rank[i] = by_rank[other];
        by_rank[other] = (uint16_t)(i + 1);
        data->draw_count += top_share / (i + 1);
    }

    uint16_t *next = data->draws = bench_allocate(data->draw_count, sizeof *next);
    for (size_t i = 0; i < count; i++) {
        for (size_t share = top_share / (i + 1); share > 0; share--) {
            *next++ = by_rank[i];
        }
    }
    free(by_rank);
}

static void finish(bench_data *data) {
    char count[BENCH_LABEL_SIZE];
    snprintf(data->label, sizeof data->label, "%.16s %s",
             bench_format_count(count, data->tag_count),
             data->kind == BENCH_DATA_REAL ? "real tags" : "tags");
    for (size_t tag = 1; tag <= data->tag_count; tag++) {
        data->mean_length += (double)strlen(data->names[tag]) / (double)data->tag_count;
        for (size_t above = tag; above; above = data->parents[above]) {
            data->mean_depth += 1 / (double)data->tag_count;
        }
    }
    deal_draws(data);
    data->classic = classic_registry_create(data->parents, data->tag_count);
}

static size_t draw_level(bench_random *random) {
    uint32_t percent = bench_random_below(random, 100);
    size_t level = 0;
    while (level + 1 < MAX_GENERATED_DEPTH && percent >= DEPTH_SHARES[level]) {
        percent -= DEPTH_SHARES[level++];
    }
    return level;
}

static const char *draw_word(bench_random *random) {
    return WORDS[bench_random_below(random, BENCH_COUNT_OF(WORDS))];
}

void bench_data_generate(bench_data *data, bench_data_kind kind, size_t tag_count) {
    begin(data, kind);
    bench_random random = {tag_count};
    uint16_t *levels = bench_allocate(MAX_GENERATED_DEPTH * tag_count, sizeof *levels);
    size_t level_sizes[MAX_GENERATED_DEPTH] = {0};

    while (data->tag_count < tag_count) {
        size_t level = draw_level(&random);
        while (level > 0 && level_sizes[level - 1] == 0) {
            level--;
        }
        uint16_t parent = 0;
        if (level > 0) {
            parent = levels[(level - 1) * tag_count +
                            bench_random_below(&random, level_sizes[level - 1])];
        }

        char name[GT_MAX_NAME_LENGTH + 1];
        do {
            const char *first = draw_word(&random);
            const char *second = bench_random_below(&random, 4) == 0 ? draw_word(&random) : "";
            snprintf(name, sizeof name, "%s%s%s%s", parent ? data->names[parent] : "",
                     parent ? "." : "", first, second);
        } while (gt_tag_is_valid(gt_tag_find(data->registry, name)));
        levels[level * tag_count + level_sizes[level]++] = append(data, name, parent);
    }
    free(levels);
    finish(data);
}

/* By text alone, so that the baseline's tree owes nothing to the library that it checks. */
static uint16_t find_parent(const bench_data *data, const char *name) {
    const char *dot = strrchr(name, '.');
    if (!dot) {
        return 0;
    }
    size_t length = (size_t)(dot - name);
    for (size_t tag = data->tag_count; tag > 0; tag--) {
        if (strncasecmp(data->names[tag], name, length) == 0 && data->names[tag][length] == '\0') {
            return (uint16_t)tag;
        }
    }
    bench_fail("a tag is listed before its parent", name);
}

bool bench_data_load(bench_data *data, const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        return false;
    }
    begin(data, BENCH_DATA_REAL);
    char line[GT_MAX_NAME_LENGTH + 3];
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (line[0]) {
            append(data, line, find_parent(data, line));
        }
    }
    fclose(file);
    if (data->tag_count < MIN_TAGS) {
        bench_fail("a tag list needs 1,000 tags or more", path);
    }
    finish(data);
    return true;
}

void bench_data_free(bench_data *data) {
    classic_registry_destroy(data->classic);
    gt_registry_destroy(data->registry);
    for (size_t tag = 1; tag <= data->tag_count; tag++) {
        free(data->names[tag]);
    }
    free(data->names);
    free(data->parents);
    free(data->draws);
}

uint16_t bench_data_draw_new(const bench_data *data, bench_random *random, const uint16_t *taken,
                             size_t taken_count) {
    for (;;) {
        uint16_t tag = bench_data_draw(data, random);
        size_t i = 0;
        while (i < taken_count && taken[i] != tag) {
            i++;
        }
        if (i == taken_count) {
            return tag;
        }
    }
}

uint16_t bench_data_widen(const bench_data *data, bench_random *random, uint16_t tag) {
    size_t depth = 0;
    for (uint16_t above = tag; above; above = data->parents[above]) {
        depth++;
    }
    for (uint32_t steps = bench_random_below(random, depth); steps > 0; steps--) {
        tag = data->parents[tag];
    }
    return tag;
}

bool bench_data_covers(const bench_data *data, const uint16_t *tags, size_t count, uint16_t query) {
    for (size_t i = 0; i < count; i++) {
        for (uint16_t above = tags[i]; above; above = data->parents[above]) {
            if (above == query) {
                return true;
            }
        }
    }
    return false;
}

static void *counted_allocate(size_t size, void *use) {
    ((bench_memory_use *)use)->bytes += size;
    ((bench_memory_use *)use)->allocations++;
    return malloc(size);
}

static void counted_deallocate(void *block, size_t size, void *use) {
    ((bench_memory_use *)use)->bytes -= size;
    free(block);
}

gt_registry *bench_data_counted_registry(const bench_data *data, bench_memory_use *use) {
    *use = (bench_memory_use){0};
    gt_allocator allocator = {counted_allocate, counted_deallocate, use, NULL};
    gt_error error;
    gt_registry *registry =
        gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), &error);
    if (!registry) {
        bench_fail("cannot make a registry", error.message);
    }
    for (size_t tag = 1; tag <= data->tag_count; tag++) {
        if (!gt_tag_is_valid(gt_tag_request(registry, data->names[tag], &error))) {
            bench_fail("cannot register a tag", error.message);
        }
    }
    return registry;
}
