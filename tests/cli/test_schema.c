/* gametags schema */
#include "command.h"

#include <gametags/effect_file.h>

#include <jansson.h>

enum {
    LONGEST = 2048,
    DEEPEST = 10 /* steps hold steps without end */
};

typedef struct trial {
    const json_t *shared;
    size_t count;
} trial;

/* The text around a value. */
typedef struct frame {
    char before[LONGEST];
    char after[LONGEST];
    unsigned depth;
} frame;

static gt_error load(const char *text) {
    gt_error error = {0};
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_effect_library *library = gt_effect_library_create(registry, NULL);
    gt_effect_library_load_memory(
        library, "a.json", text, strlen(text),
        &GT_DESC(gt_effect_file_desc, .resolve = gt_resolve_by_request, .user = registry), &error);
    gt_effect_library_destroy(library);
    gt_registry_destroy(registry);
    return error;
}

/* It may make no sense, but it must have the right form. */
static void try_value(trial *t, const frame *f, const char *value) {
    static const char *const faults[] = {"unknown key", "unknown choice", "unknown component",
                                         ", but is ", "needs a unit"};
    char text[3 * LONGEST];
    snprintf(text, sizeof text, "%s%s%s", f->before, value, f->after);
    gt_error error = load(text);
    for (size_t i = 0; i < TEST_COUNT(faults); i++) {
        assert_that(!strstr(error.message, faults[i]), "%s gives: %s", text, error.message);
    }
    t->count++;
}

static void try_schema(trial *t, const frame *f, const json_t *schema);

static void try_within(trial *t, const frame *f, const char *before, const char *after,
                       const json_t *schema) {
    frame inner = {.depth = f->depth + 1};
    assert_in_range(snprintf(inner.before, LONGEST, "%s%s", f->before, before), 0, LONGEST - 1);
    assert_in_range(snprintf(inner.after, LONGEST, "%s%s", after, f->after), 0, LONGEST - 1);
    if (schema && inner.depth <= DEEPEST) {
        try_schema(t, &inner, schema);
    }
}

/* Each key comes with those that the object needs, and an effect has a duration. Names are "1". */
static void try_keys(trial *t, const frame *f, const json_t *schema) {
    json_t *keys = json_object_get(schema, "properties");
    const json_t *needed = json_object_get(schema, "required");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(keys, key, value) {
        test_text start = {0};
        bool lasts = json_object_get(keys, "modifiers") && strcmp(key, "duration") != 0;
        test_text_add(&start, "{%s", lasts ? "\"duration\": \"1s\", " : "");
        for (size_t i = 0; i < json_array_size(needed); i++) {
            const char *other = json_string_value(json_array_get(needed, i));
            if (strcmp(other, key) != 0) {
                test_text_add(&start, "\"%s\": %s, ", other,
                              strcmp(other, "commit") == 0   ? "true"
                              : strcmp(other, "keys") == 0   ? "[[1, 1]]"
                              : strcmp(other, "remove") == 0 ? "{}"
                                                             : "\"1\"");
            }
        }
        test_text_add(&start, "\"%s\": ", key);
        bool has_attributes = f->depth > 0 || strcmp(key, "attributes") == 0;
        try_within(t, f, test_text_get(&start),
                   has_attributes ? "}" : ", \"attributes\": {\"1\": {}}}", value);
        test_text_free(&start);
    }
}

static void try_schema(trial *t, const frame *f, const json_t *schema) {
    const char *reference = json_string_value(json_object_get(schema, "$ref"));
    const char *type = json_string_value(json_object_get(schema, "type"));
    const json_t *forms =
        json_object_get(schema, json_object_get(schema, "allOf") ? "allOf" : "anyOf");
    const json_t *choices = json_object_get(schema, "enum");
    for (size_t i = 0; i < json_array_size(forms); i++) {
        try_schema(t, f, json_array_get(forms, i));
    }
    for (size_t i = 0; i < json_array_size(choices); i++) {
        char word[64];
        snprintf(word, sizeof word, "\"%s\"", json_string_value(json_array_get(choices, i)));
        try_value(t, f, word);
    }
    if (reference) {
        const json_t *shared = json_object_get(t->shared, strrchr(reference, '/') + 1);
        assert_true(json_is_object(shared));
        try_schema(t, f, shared);
    } else if (json_object_get(schema, "properties")) {
        try_keys(t, f, schema);
    } else if (type && strchr("oa", type[0])) {
        try_within(t, f, "{\"1\": ", "}", json_object_get(schema, "additionalProperties"));
        try_within(t, f, "[", "]", json_object_get(schema, "items"));
    } else if (type) {
        try_value(t, f, type[0] == 'n' ? "1" : type[0] == 'b' ? "true" : "\"1s\"");
    }
}

static void the_loader_takes_every_key_choice_and_type_of_the_schema(void **state) {
    (void)state;
    test_result printed = GAMETAGS("schema");
    assert_int_equal(printed.status, 0);
    json_t *schema = json_loads(printed.out, JSON_REJECT_DUPLICATES, NULL);
    trial t = {json_object_get(schema, "definitions"), 0};
    try_schema(&t, &(frame){.depth = 0}, schema);
    assert_true(t.count > 1000);
    json_decref(schema);
}

static void a_file_may_name_its_schema(void **state) {
    (void)state;
    test_write("Config/DefaultGameplayTags.ini", SETTINGS_HEADER);
    test_write("gametags.ini", "[project]\neffects = *.json\n");
    test_write("a.json", "{\"$schema\": \"s\", \"attributes\": {\"Health\": {}}}");
    test_write("b.json", "{\"attributes\": {\"Mana\": {\"max\": \"Health\"}}, \"$schema\": \"s\"}");
    assert_int_equal(GAMETAGS("check").status, 0);
    assert_string_equal(load("{\"$schema\": 1}").message,
                        "a.json:1:2: \"$schema\" must be text: the path of a JSON Schema");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(the_loader_takes_every_key_choice_and_type_of_the_schema),
        TEST_IN_FOLDER(a_file_may_name_its_schema)};
    return TEST_RUN(tests, NULL, NULL);
}
