/* Reading a scenario's lines into statements, with every name checked. */
#include "base/intern.h"
#include "base/utf8.h"
#include "format/spans.h"
#include "io/system/fs.h"
#include "project/scenario/scenario.h"
#include "project/scenario/words.h"

#include <gametags/effect_file.h>

enum {
    STEPS_PER_ENTRY = 10,
    MOST_CALLER_VALUES = 255
};

/* An entity or a save. */
typedef struct named {
    gti_span name;
    bool is_alive;     /* an entity, at the line being read */
    size_t last_spawn; /* a save: that of the parser when it was made */
} named;

typedef struct name_table {
    gti_intern places; /* the index, plus 1 */
    GTI_ARRAY(named) all;
} name_table;

/* A load changes who lives, so the spawns form a tree, and a path to its root is who does. */
typedef struct spawn_record {
    gt_entity entity;
    size_t previous; /* the index, plus 1 */
} spawn_record;

typedef struct parser {
    gt_scenario *scenario;
    const gt_scenario_desc *desc;
    gti_words words;
    name_table entities;
    name_table saves;
    GTI_ARRAY(spawn_record) spawns;
    size_t last_spawn; /* the index, plus 1 */
    uint64_t steps;
} parser;

static bool check_memory(parser *p, bool succeeded) {
    if (!succeeded) {
        gti_words_fail(&p->words, GT_ERROR_MEMORY, "out of memory");
    }
    return succeeded;
}

static const char *keep(parser *p, gti_span text) {
    const char *copy = gti_arena_copy(p->scenario->allocator, &p->scenario->names, text);
    return check_memory(p, copy != NULL) ? copy : "";
}

/* Reads a name, which is added if it is new. NULL after a fault. */
static named *declare_name(parser *p, name_table *table, const char *what) {
    const gt_allocator *allocator = p->scenario->allocator;
    gti_span name = gti_words_next(&p->words, what);
    gti_entry *entry = p->words.fault ? NULL : gti_intern_add(allocator, &table->places, name);
    if (!check_memory(p, entry && GTI_RESERVE(allocator, &table->all, 1))) {
        return NULL;
    }
    if (gti_load_u32(&entry->value) == 0) {
        table->all.items[table->all.count++] = (named){.name = gti_span_of(keep(p, name))};
        gti_store_u32(&entry->value, (uint32_t)table->all.count);
    }
    return &table->all.items[gti_load_u32(&entry->value) - 1];
}

/* Reads a name that an earlier line declared with the command `maker`. NULL after a fault. */
static named *find_name(parser *p, name_table *table, const char *what, const char *maker) {
    gti_span name = gti_words_next(&p->words, "a name");
    uint32_t place = gti_intern_value(&table->places, name);
    if (place > 0 && table->all.items) {
        return &table->all.items[place - 1];
    }
    gti_nearest nearest = gti_nearest_to(name);
    for (size_t i = 0; table->all.items && i < table->all.count; i++) {
        gti_nearest_offer(&nearest, table->all.items[i].name);
    }
    p->words.form = maker;
    gti_words_fail_unknown(&p->words, what, &nearest);
    return NULL;
}

static gt_entity read_entity(parser *p) {
    const named *entity = find_name(p, &p->entities, "entity", "spawn NAME, on an earlier line");
    if (entity && !entity->is_alive) {
        gti_words_fail(&p->words, GT_ERROR_REFUSED,
                       "%s is not in the save that was loaded; spawn it again",
                       gti_quote(entity->name).text);
    }
    return entity ? (gt_entity)(entity - p->entities.all.items) : GT_ENTITY_NONE;
}

static gt_tag read_tag(parser *p) {
    gti_span name = gti_words_next(&p->words, "a tag");
    gt_tag tag = {0};
    if (p->words.fault) {
        return tag;
    }
    if (!p->desc->resolve) {
        tag = gt_tag_require_n(p->scenario->registry, name.text, name.length, p->words.error);
        gti_words_check(&p->words, gt_tag_is_valid(tag));
    } else if (p->desc->resolve(name.text, name.length, &tag, p->desc->user, p->words.error) !=
               GT_OK) {
        gti_words_check(&p->words, false);
    } else if (!gt_tag_is_valid(tag)) {
        gti_words_fail(&p->words, GT_ERROR_UNKNOWN_TAG, "%s stands for no tag",
                       gti_quote(name).text);
    }
    return tag;
}

static void read_subject_tag(parser *p, gti_statement *s) {
    s->tag = read_tag(p);
    s->subject = gt_tag_name(p->scenario->registry, s->tag);
}

static void read_effect(parser *p, gti_statement *s) {
    gti_span name = gti_words_next(&p->words, "an effect");
    if (!p->words.fault) {
        s->effect =
            gt_effect_require_n(p->scenario->library, name.text, name.length, p->words.error);
        s->subject = gt_effect_name(p->scenario->library, s->effect);
        gti_words_check(&p->words, s->effect.id != 0);
    }
}

static gt_attribute read_attribute(parser *p) {
    gti_span name = gti_words_next(&p->words, "an attribute");
    gt_attribute attribute = {0};
    if (!p->words.fault) {
        attribute =
            gt_attribute_require_n(p->scenario->library, name.text, name.length, p->words.error);
        gti_words_check(&p->words, attribute.id != 0);
    }
    return attribute;
}

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

/* Opening a pipe could block for ever. */
static bool check_not_special(parser *p, const char *path) {
    const gti_fs *fs = gti_fs_native();
    gti_file_info info;
    if (!p->desc->files.path && fs->inspect(fs, path, &info, NULL) == GT_OK &&
        info.kind == GTI_FILE_SPECIAL) {
        gti_words_fail(&p->words, GT_ERROR_FILE, "this is a pipe or a device, not an effect file");
    }
    return !p->words.fault;
}

static void read_effects(parser *p) {
    if (p->spawns.count > 0) {
        gti_words_fail(&p->words, GT_ERROR_SYNTAX, "effect files must come before the first spawn");
    }
    gti_span name = gti_words_remain(&p->words) && *p->words.rest.text == '"'
                        ? gti_words_next(&p->words, "a file")
                        : gti_words_rest(&p->words, "a file");
    if (p->words.fault) {
        return;
    }
    bool is_absolute = is_separator(name.text[0]) || (name.length > 1 && name.text[1] == ':');
    gti_span folder = gti_span_of(is_absolute ? "" : p->scenario->path);
    while (folder.length > 0 && !is_separator(folder.text[folder.length - 1])) {
        folder.length--;
    }
    gti_text path = gti_text_growing(p->scenario->allocator);
    gti_text_add_span(&path, folder);
    for (size_t i = 0; i < name.length; i++) {
        gti_text_add_span(&path, (gti_span){is_separator(name.text[i]) ? "/" : name.text + i, 1});
    }
    gt_effect_file_desc desc = GT_DESC(gt_effect_file_desc, .resolve = p->desc->resolve,
                                       .user = p->desc->user, .files = p->desc->files);
    if (check_memory(p, !path.failed) && check_not_special(p, gti_text_span(&path).text)) {
        gti_words_check(&p->words,
                        gt_effect_library_load(p->scenario->library, gti_text_span(&path).text,
                                               &desc, p->words.error) == GT_OK);
    }
    gti_text_free(&path);
}

static void read_seed(parser *p, gti_statement *s) {
    s->seed = gti_words_whole(&p->words, UINT64_MAX);
}

static void refuse_repeat(parser *p, bool is_repeat, const char *name) {
    if (is_repeat) {
        gti_words_fail(&p->words, GT_ERROR_SYNTAX, "%s is given twice",
                       gti_quote(gti_span_of(name)).text);
    }
}

static void read_starting_values(parser *p, gti_statement *s) {
    gt_scenario *scenario = p->scenario;
    s->first_value = scenario->starting_values.count;
    for (; gti_words_remain(&p->words); s->value_count++) {
        gti_starting_value start = {read_attribute(p), 0};
        for (size_t i = s->first_value; i < scenario->starting_values.count; i++) {
            refuse_repeat(p, scenario->starting_values.items[i].attribute.id == start.attribute.id,
                          gt_attribute_name(scenario->library, start.attribute));
        }
        gti_words_need(&p->words, "=");
        start.value = gti_words_number(&p->words);
        check_memory(p, GTI_PUSH(scenario->allocator, &scenario->starting_values, start));
    }
}

static void read_spawn(parser *p, gti_statement *s) {
    gt_scenario *scenario = p->scenario;
    named *entity = declare_name(p, &p->entities, "a name");
    if (!entity) {
        return;
    }
    if (entity->is_alive) {
        gti_words_fail(&p->words, GT_ERROR_REFUSED, "%s was spawned already",
                       gti_quote(entity->name).text);
    }
    entity->is_alive = true;
    s->entity = (gt_entity)(entity - p->entities.all.items);
    check_memory(p, s->entity < scenario->entity_names.count ||
                        GTI_PUSH(scenario->allocator, &scenario->entity_names, entity->name.text));
    check_memory(
        p, GTI_PUSH(scenario->allocator, &p->spawns, (spawn_record){s->entity, p->last_spawn}));
    p->last_spawn = p->spawns.count;
    read_starting_values(p, s);
}

static void read_tag_change(parser *p, gti_statement *s) {
    s->entity = read_entity(p);
    read_subject_tag(p, s);
}

/* Whether the line goes on with NAME=. */
static bool has_pair(const parser *p) {
    gt_error unwanted;
    gti_words ahead = p->words;
    ahead.error = &unwanted;
    gti_words_next(&ahead, "");
    return gti_words_take(&ahead, "=");
}

static void read_caller_values(parser *p, gti_statement *s) {
    gt_scenario *scenario = p->scenario;
    do {
        gt_caller_value value = {read_tag(p), 0};
        for (size_t i = s->first_value; i < scenario->caller_values.count; i++) {
            refuse_repeat(p, scenario->caller_values.items[i].tag.id == value.tag.id,
                          gt_tag_name(scenario->registry, value.tag));
        }
        if (++s->value_count > MOST_CALLER_VALUES) {
            gti_words_fail(&p->words, GT_ERROR_LIMIT, "the limit is %d values", MOST_CALLER_VALUES);
        }
        gti_words_need(&p->words, "=");
        value.value = gti_words_number(&p->words);
        check_memory(p, GTI_PUSH(scenario->allocator, &scenario->caller_values, value));
    } while (has_pair(p));
}

static void read_apply(parser *p, gti_statement *s) {
    read_effect(p, s);
    gti_words_need(&p->words, "to");
    s->entity = read_entity(p);
    s->number = 1;
    s->first_value = p->scenario->caller_values.count;
    for (bool has_level = false;;) {
        if (gti_words_take(&p->words, "from")) {
            refuse_repeat(p, s->source != GT_ENTITY_NONE, "from");
            s->source = read_entity(p);
        } else if (gti_words_take(&p->words, "level")) {
            refuse_repeat(p, has_level, "level");
            has_level = true;
            s->number = gti_words_number(&p->words);
        } else if (gti_words_take(&p->words, "with")) {
            read_caller_values(p, s);
        } else {
            return;
        }
    }
}

static void read_dispel(parser *p, gti_statement *s) {
    read_effect(p, s);
    gti_words_need(&p->words, "from");
    s->entity = read_entity(p);
}

static void read_wait(parser *p, gti_statement *s) {
    s->duration = gti_words_time(&p->words);
    s->step = s->duration;
    if (!gti_words_take(&p->words, "step")) {
        return;
    }
    s->step = gti_words_time(&p->words);
    if (s->step == 0) {
        gti_words_fail(&p->words, GT_ERROR_SYNTAX, "a step must be longer than 0");
        return;
    }
    uint64_t most = (uint64_t)p->scenario->max_entries * STEPS_PER_ENTRY;
    p->steps += (uint64_t)((s->duration + s->step - 1) / s->step);
    if (p->steps > most) {
        gti_words_fail(&p->words, GT_ERROR_LIMIT,
                       "this makes %llu steps in all, and the limit is %llu; take longer steps or "
                       "leave the step out, which gives the same result",
                       (unsigned long long)p->steps, (unsigned long long)most);
    }
}

static void read_save(parser *p, gti_statement *s) {
    named *save = declare_name(p, &p->saves, "a name");
    if (save) {
        save->last_spawn = p->last_spawn;
        s->save = (uint32_t)(save - p->saves.all.items);
        s->subject = save->name.text;
    }
}

static void mark_living(parser *p, bool is_alive) {
    for (size_t at = p->last_spawn; at > 0; at = p->spawns.items[at - 1].previous) {
        p->entities.all.items[p->spawns.items[at - 1].entity].is_alive = is_alive;
    }
}

static void read_load(parser *p, gti_statement *s) {
    const named *save = find_name(p, &p->saves, "save", "save NAME, on an earlier line");
    if (save) {
        mark_living(p, false);
        p->last_spawn = save->last_spawn;
        mark_living(p, true);
        s->save = (uint32_t)(save - p->saves.all.items);
        s->subject = save->name.text;
    }
}

static void read_query(parser *p, gti_statement *s) {
    gti_span text = gti_words_rest(&p->words, "a query");
    s->subject = keep(p, text);
    if (p->words.fault) {
        return;
    }
    gt_error *error = p->words.error;
    gt_parse_desc desc = GT_DESC(gt_parse_desc, .resolve = p->desc->resolve, .user = p->desc->user);
    s->query = gt_query_parse_with(p->scenario->registry, text.text, text.length, &desc, error);
    gti_words_check(&p->words, s->query != NULL);
    const char *cause = s->query || error->column == 0 ? NULL : strstr(error->message, ": ");
    if (cause) {
        /* The query's own column gives way to the place in the file. */
        size_t offset = 0;
        for (uint32_t column = 1; column < error->column && offset < text.length; column++) {
            gti_utf8_next(text, &offset);
        }
        p->words.fault = text.text + offset;
        memmove(error->message, cause + 2, strlen(cause + 2) + 1);
    }
}

static const struct {
    const char *word;
    gti_verb verb;
} checks[] = {{"base", GTI_VERB_EXPECT_BASE},
              {"matches", GTI_VERB_EXPECT_MATCH},
              {"count", GTI_VERB_EXPECT_COUNT},
              {"stacks", GTI_VERB_EXPECT_STACKS}};

/* An attribute may be called Count or Base, and then a number after it tells them apart. */
static gti_verb read_check(parser *p) {
    gt_error unwanted;
    gti_words ahead = p->words;
    ahead.error = &unwanted;
    gti_span word = gti_words_next(&ahead, "");
    bool is_attribute =
        gt_attribute_require_n(p->scenario->library, word.text, word.length, NULL).id != 0;
    gti_words_number(&ahead);
    if (!ahead.fault && is_attribute) {
        return GTI_VERB_EXPECT_VALUE;
    }
    gti_nearest nearest = gti_nearest_to(word);
    for (size_t i = 0; i < GTI_COUNT_OF(checks); i++) {
        if (gti_words_take(&p->words, checks[i].word)) {
            return checks[i].verb;
        }
        gti_nearest_offer(&nearest, gti_span_of(checks[i].word));
    }
    if (ahead.fault && !is_attribute && nearest.best.text) {
        gti_words_next(&p->words, "");
        gti_words_fail_unknown(&p->words, "check", &nearest);
    }
    return GTI_VERB_EXPECT_VALUE;
}

static void read_expect(parser *p, gti_statement *s) {
    s->entity = read_entity(p);
    s->verb = read_check(p);
    if (s->verb == GTI_VERB_EXPECT_MATCH) {
        read_query(p, s);
        s->number = 1;
    } else if (s->verb == GTI_VERB_EXPECT_COUNT) {
        read_subject_tag(p, s);
        s->number = (double)gti_words_whole(&p->words, UINT32_MAX);
    } else if (s->verb == GTI_VERB_EXPECT_STACKS) {
        read_effect(p, s);
        s->number = (double)gti_words_whole(&p->words, UINT32_MAX);
    } else {
        s->attribute = read_attribute(p);
        s->subject = gt_attribute_name(p->scenario->library, s->attribute);
        s->number = gti_words_number(&p->words);
    }
}

static const struct {
    const char *word;
    gti_verb verb;
    void (*read)(parser *p, gti_statement *s);
    const char *form;
} commands[] = {{"seed", GTI_VERB_SEED, read_seed, "seed NUMBER"},
                {"spawn", GTI_VERB_SPAWN, read_spawn, "spawn NAME [ATTRIBUTE=NUMBER ...]"},
                {"add", GTI_VERB_ADD, read_tag_change, "add ENTITY TAG"},
                {"remove", GTI_VERB_REMOVE, read_tag_change, "remove ENTITY TAG"},
                {"apply", GTI_VERB_APPLY, read_apply,
                 "apply EFFECT to ENTITY [from ENTITY] [level NUMBER] [with TAG=NUMBER ...]"},
                {"dispel", GTI_VERB_DISPEL, read_dispel, "dispel EFFECT from ENTITY"},
                {"wait", GTI_VERB_WAIT, read_wait, "wait TIME [step TIME]"},
                {"save", GTI_VERB_SAVE, read_save, "save NAME"},
                {"load", GTI_VERB_LOAD, read_load, "load NAME"},
                {"expect", GTI_VERB_EXPECT_VALUE, read_expect,
                 "expect ENTITY, then [base] ATTRIBUTE NUMBER, matches QUERY, count TAG NUMBER or "
                 "stacks EFFECT NUMBER"}};

static void read_command(parser *p, gti_place place) {
    gt_scenario *scenario = p->scenario;
    if (gti_words_take(&p->words, "effects")) {
        p->words.form = "effects FILE";
        read_effects(p);
        return;
    }
    gti_span word = gti_words_next(&p->words, "a command");
    for (size_t i = 0; i < GTI_COUNT_OF(commands); i++) {
        if (gti_span_is(word, commands[i].word)) {
            gti_statement blank = {.verb = commands[i].verb,
                                   .place = place,
                                   .entity = GT_ENTITY_NONE,
                                   .source = GT_ENTITY_NONE,
                                   .subject = ""};
            p->words.form = commands[i].form;
            if (check_memory(p, GTI_PUSH(scenario->allocator, &scenario->statements, blank))) {
                commands[i].read(p, &scenario->statements.items[scenario->statements.count - 1]);
            }
            return;
        }
    }
    gti_nearest nearest = gti_nearest_to(word);
    gti_nearest_offer(&nearest, gti_span_of("effects"));
    for (size_t i = 0; i < GTI_COUNT_OF(commands); i++) {
        gti_nearest_offer(&nearest, gti_span_of(commands[i].word));
    }
    p->words.form = "effects, seed, spawn, add, remove, apply, dispel, wait, save, load or expect";
    gti_words_fail_unknown(&p->words, "command", &nearest);
}

static void free_names(const gt_allocator *allocator, name_table *table) {
    gti_intern_free(allocator, &table->places);
    GTI_ARRAY_FREE(allocator, &table->all);
}

gt_status gti_scenario_parse(gt_scenario *scenario, gti_span text, const gt_scenario_desc *desc,
                             gt_error *error) {
    parser p = {.scenario = scenario, .desc = desc};
    gti_cursor cursor = gti_cursor_over(text);
    bool has_command = false;
    while (text.length > 0 && !p.words.fault) {
        p.words = gti_words_of(gti_take_line(&text), error);
        if (gti_words_remain(&p.words)) {
            has_command = true;
            read_command(&p, gti_cursor_place(&cursor, p.words.rest.text));
            gti_words_end(&p.words);
        }
    }
    scenario->save_count = p.saves.all.count;
    free_names(scenario->allocator, &p.entities);
    free_names(scenario->allocator, &p.saves);
    GTI_ARRAY_FREE(scenario->allocator, &p.spawns);
    if (p.words.fault) {
        gti_scenario_locate(scenario, gti_cursor_place(&cursor, p.words.fault), error);
        return error->status;
    }
    if (!has_command) {
        gti_error_set(error, GT_ERROR_SYNTAX, "it has no commands");
        gti_scenario_locate(scenario, (gti_place){0}, error);
        return GT_ERROR_SYNTAX;
    }
    return GT_OK;
}
