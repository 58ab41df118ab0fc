/* The questions: queries that are compiled once, and put to the whole world in every frame. */
#include "arena.h"

#include <stdio.h>

enum {
    MAX_QUESTIONS = 5,
    CHECK_EVERY = 20,
    TEXT_SIZE = 8192
};

typedef struct question {
    const char *meaning;
    gt_query *query;
    size_t match_count; /* In the latest frame. */
    double select_seconds;
    double check_seconds;
} question;

typedef struct questions {
    question list[MAX_QUESTIONS];
    size_t count;
    int frames;
    int checked_frames;
    gt_entity matches[ENTITY_COUNT];
} questions;

static bool add(questions *self, const char *meaning, gt_query *query) {
    self->list[self->count++] = (question){.meaning = meaning, .query = query};
    return query != NULL;
}

/* A game that knows its tags writes its queries as text. A misspelt tag is an error. */
static bool parse_own_questions(arena *game, questions *self) {
    static const char *const texts[MAX_QUESTIONS][2] = {
        {"Who is on fire?", "Status.Debuff.Burning"},
        {"Who has any debuff? A parent matches all its children.", "Status.Debuff"},
        {"Whom should a blue healer help?", "Team.Blue && Status.Debuff && !Status.Buff.Shielded"},
        {"Whom can the red team target?", "(Team.Blue || Team.Wild) && !Status.Buff.Invisible"},
        {"Which mages are casting, and still in control?",
         "Class.Ranged.Mage && Action.Casting && !Status.Debuff.Control"},
    };
    for (size_t i = 0; i < MAX_QUESTIONS; i++) {
        if (!add(self, texts[i][0], gt_query_parse(game->registry, texts[i][1], &game->error))) {
            return false;
        }
    }
    return true;
}

/* Adds one list of tags to a query, leaving out those that are none. */
static void add_list(gt_query_builder *builder, gt_query_type type, gt_tag first, gt_tag second) {
    if (gt_tag_is_valid(first)) {
        gt_query_builder_begin(builder, type);
        gt_query_builder_add_tag(builder, first);
        if (gt_tag_is_valid(second)) {
            gt_query_builder_add_tag(builder, second);
        }
        gt_query_builder_end(builder);
    }
}

/* Tags that are known only at run time go through the builder. A family that the project is too
 * small to have is all zero, so its tags are none. */
static bool build_questions(arena *game, questions *self) {
    const tag_family *family = game->families;
    const struct {
        const char *meaning;
        uint32_t families_needed;
        gt_tag all, any[2], none;
    } shapes[MAX_QUESTIONS] = {
        {"Who has this tag?", 1, .all = family[0].members[0]},
        {"Who has this tag, or any below it?", 1, .all = family[0].root},
        {"Who has none of them?", 1, .none = family[0].root},
        {"Who has one tag, but not another?", 2, .all = family[1].members[0],
         .none = family[0].root},
        {"Who has one tag and either of two more?", 4, .all = family[2].root,
         .any = {family[1].members[0], family[3].members[0]}},
    };

    gt_query_builder *builder = gt_query_builder_create(game->registry, &game->error);
    bool ok = builder != NULL;
    for (size_t i = 0; ok && i < MAX_QUESTIONS; i++) {
        if (shapes[i].families_needed <= game->family_count) {
            gt_query_builder_begin(builder, GT_QUERY_ALL_EXPRS);
            add_list(builder, GT_QUERY_ALL_TAGS, shapes[i].all, GT_TAG_NONE);
            add_list(builder, GT_QUERY_ANY_TAGS, shapes[i].any[0], shapes[i].any[1]);
            add_list(builder, GT_QUERY_NO_TAGS, shapes[i].none, GT_TAG_NONE);
            gt_query_builder_end(builder);
            ok = add(self, shapes[i].meaning, gt_query_builder_finish(builder, &game->error));
        }
    }
    gt_query_builder_destroy(builder);
    return ok;
}

static bool start(arena *game, void *state) {
    return game->has_own_tags ? parse_own_questions(game, state) : build_questions(game, state);
}

/* Whether asking each entity's own tags in turn finds exactly the entities that were selected. */
static bool agrees_one_by_one(const arena *game, const question *asked, const gt_entity *matches) {
    size_t found = 0;
    for (gt_entity entity = 0; entity < ENTITY_COUNT; entity++) {
        if (gt_query_matches(asked->query, gt_world_tags(game->world, entity))) {
            if (found == asked->match_count || matches[found++] != entity) {
                return false;
            }
        }
    }
    return found == asked->match_count;
}

static bool frame(arena *game, void *state) {
    questions *self = state;
    bool checking = ++self->frames % CHECK_EVERY == 0;
    self->checked_frames += checking;
    for (size_t i = 0; i < self->count; i++) {
        question *asked = &self->list[i];
        double began = arena_now();
        asked->match_count =
            gt_world_select(game->world, asked->query, self->matches, ENTITY_COUNT);
        double selected = arena_now();
        asked->select_seconds += selected - began;

        if (checking) {
            if (!agrees_one_by_one(game, asked, self->matches)) {
                return arena_fail(game, "select and matching one by one disagree: this is a bug");
            }
            asked->check_seconds += arena_now() - selected;
        }
    }
    return true;
}

static void report(const arena *game, const void *state) {
    const questions *self = state;
    (void)game;
    printf("Asked    %zu questions of all the entities in every frame\n\n", self->count);
    printf("  matches     select  one by one\n");
    for (size_t i = 0; i < self->count; i++) {
        const question *asked = &self->list[i];
        char text[TEXT_SIZE];
        gt_query_to_text(asked->query, text, sizeof text);
        printf("%9s %10s  %10s   %s\n%35s%s\n", format_count(asked->match_count).text,
               format_time(asked->select_seconds / self->frames).text,
               format_time(asked->check_seconds / self->checked_frames).text, asked->meaning, "",
               text);
    }
    printf("\nChecked  select and matching one by one agree, in all %d frames that did both\n",
           self->checked_frames);
}

static void stop(void *state) {
    questions *self = state;
    for (size_t i = 0; i < self->count; i++) {
        gt_query_destroy(self->list[i].query);
    }
}

const arena_feature questions_feature = {.state_size = sizeof(questions),
                                         .start = start,
                                         .frame = frame,
                                         .report = report,
                                         .stop = stop};
