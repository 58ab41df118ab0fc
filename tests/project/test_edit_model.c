/* Random edits of random projects, against a model that knows nothing of files. */
#include "editing.h"

#include "support/random.h"

/* Names are capital letters with dots between, so the model never folds case. */
enum {
    MOST_NAMES = 1024,
    NAME_SIZE = 64,
    PROJECTS = 8,
    STEPS = 30
};

typedef struct entry {
    char name[NAME_SIZE];
    const char *comment; /* NULL unless it is declared */
    bool is_in_lumina;
    bool is_old;
    struct entry *target; /* of an old name; NULL if it is dropped */
} entry;

typedef struct model {
    test_random random;
    entry entries[MOST_NAMES];
    size_t count;
    entry *used; /* by the code */
    test_saving code_saving;
} model;

#define LUMINA_FILE "Config/GameplayTags.json"

static const char *const files[] = {MAIN, "Config/Tags/L.ini", LUMINA_FILE, "T.csv", "T.json"};
static const char *const comments[] = {"",        "plain",         "a \"b\", (c); d", "one\ntwo",
                                       "=SUM(1)", "back\\slash\\", " 'x'\t",          "// ]}"};

#define PICK(m, list) (list)[test_random_below(&(m)->random, TEST_COUNT(list))]

static bool is_under(const char *name, const char *top) {
    size_t length = strlen(top);
    return strncmp(name, top, length) == 0 && (name[length] == '\0' || name[length] == '.');
}

/* Its parents get entries too. */
static entry *entry_for(model *m, const char *start, const char *rest) {
    char name[NAME_SIZE];
    int length = snprintf(name, sizeof name, "%s%s", start, rest);
    entry *found = NULL;
    for (int end = 1; end <= length; end += 2) {
        for (found = m->entries; found < m->entries + m->count; found++) {
            if (strncmp(found->name, name, (size_t)end) == 0 && found->name[end] == '\0') {
                break;
            }
        }
        if (found == m->entries + m->count) {
            assert_that(++m->count < MOST_NAMES, "too many names");
            memcpy(found->name, name, (size_t)end);
        }
    }
    assert_that(found, "the name is empty");
    return found;
}

static entry *any_name(model *m) {
    char name[] = "?.?.?";
    for (size_t i = 0; i < sizeof name; i += 2) {
        name[i] = (char)('A' + test_random_below(&m->random, i == 0 ? 6 : 3));
    }
    name[1 + 2 * test_random_below(&m->random, 3)] = '\0';
    return entry_for(m, name, "");
}

static bool is_tag(const model *m, const entry *e) {
    for (size_t i = 0; i < m->count; i++) {
        if (m->entries[i].comment && is_under(m->entries[i].name, e->name)) {
            return true;
        }
    }
    return false;
}

/* Usually a tag. */
static entry *likely_tag(model *m) {
    entry *e = any_name(m);
    for (int tries = 0; tries < 8 && !is_tag(m, e); tries++) {
        e = &m->entries[test_random_below(&m->random, (uint32_t)m->count)];
    }
    return e;
}

static test_saving any_saving(model *m) {
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    test_encoding encoding = (test_encoding)test_random_below(&m->random, TEST_ENCODING_COUNT);
    return (test_saving){encoding, PICK(m, ends)};
}

typedef struct layout {
    const char *head, *before_name, *after_name, *between, *tail;
} layout;

static const layout layouts[][3] = {
    {{SETTINGS_HEADER, "+GameplayTagList=(Tag=\"", "\",DevComment=\"\")", "\n", "\n"},
     {"; é\n" SETTINGS_HEADER, " + gameplaytaglist = ( Tag = ", " ) ; x", "\n\n", ""},
     {SETTINGS_HEADER, ".GameplayTagList=(DevComment=,Tag=\"", "\");", "\n", "\n[Other]\nX=1"}},
    {{LIST_HEADER, "GameplayTagList=(Tag=\"", "\")", "\n", "\n"},
     {LIST_HEADER, "GameplayTags=", "", "\n// é\n", ""},
     {LIST_HEADER, "\tGameplayTags = \"", "\"", "\n", "\n\n"}},
    {{"{\"GameplayTagsSettings\": {\"Tags\": [\n", "  \"", "\"", ",\n", "\n]}}\n"},
     {"{\"é\":1,\"GameplayTagsSettings\":{\"Tags\":[", "\"", "\"", ",", "]}}"},
     {"{\"GameplayTagsSettings\": {\"Tags\": [ ", "\"", "\"", "\n// x\n, ", " ]}}"}},
    {{"Name,Tag,DevComment\n", "1,", ",", "\n", "\n"},
     {"é\n\n---;Tag;DevComment;X\n", "r;\"", "\";\"\";\"a\nb\"", "\n;;;\n", ""},
     {"Name\tTag\tDevComment\n", "r\t", "", "\n", ""}},
    {{"[\n", "\t{\n\t\t\"Name\": \"r\",\n\t\t\"Tag\": \"", "\"\n\t}", ",\n", "\n]"},
     {"[", "{\"DevComment\":\"\",\"Tag\":\"", "\"}", ",", "]"},
     {"[\n", "{\"Tag\": \"", "\", \"X\": {\"é\": []}}", ", ", "]\n"}}};

static void write_project(model *m) {
    test_write("gametags.ini", "[project]\ntables = T.csv, T.json\n[rules]\nmax_depth = 30\n");
    for (size_t file = 0; file < TEST_COUNT(files); file++) {
        layout form = PICK(m, layouts[file]);
        test_text text = {0};
        const char *between = "";
        test_text_add(&text, "%s", form.head);
        for (uint32_t left = test_random_below(&m->random, 4) + (file == 0); left > 0; left--) {
            entry *e = any_name(m);
            if (!e->comment) {
                test_text_add(&text, "%s%s%s%s", between, form.before_name, e->name,
                              form.after_name);
                between = form.between;
                e->comment = "";
                e->is_in_lumina = strcmp(files[file], LUMINA_FILE) == 0;
                m->used = m->used ? m->used : e;
            }
        }
        test_text_add(&text, "%s", form.tail);
        test_save(files[file], text.bytes, any_saving(m));
        test_text_free(&text);
    }
    m->code_saving = any_saving(m);
}

static void format_code(const model *m, char *out, size_t capacity) {
    snprintf(out, capacity, "// é\n" USE("%s"), m->used->name);
}

/* Whether the code's tag, and every redirect's, exists. */
static bool is_sound(const model *m) {
    for (size_t i = 0; i < m->count; i++) {
        if (m->entries[i].target && !is_tag(m, m->entries[i].target)) {
            return false;
        }
    }
    return is_tag(m, m->used);
}

/* Each of these fills in a request, changes the model, and returns whether the edit may be made. */
static bool add_one(model *m, test_request *request) {
    entry *e = any_name(m);
    const char *file = PICK(m, files);
    *request = (test_request){.add = e->name, .to = PICK(m, comments), .file = file};
    bool is_free = !e->comment && !e->is_old;
    e->comment = request->to;
    e->is_in_lumina = strcmp(file, LUMINA_FILE) == 0;
    return is_free && !(e->is_in_lumina && *e->comment);
}

static bool comment_one(model *m, test_request *request) {
    entry *e = likely_tag(m);
    *request = (test_request){.comment = e->name, .to = PICK(m, comments)};
    bool can = e->comment && !(e->is_in_lumina && *request->to);
    e->comment = request->to;
    return can;
}

static bool remove_one(model *m, test_request *request) {
    entry *top = likely_tag(m);
    *request = (test_request){.remove = top->name, .subtree = test_random_one_in(&m->random, 3)};
    bool can = request->subtree ? is_tag(m, top) : top->comment != NULL;
    for (entry *e = m->entries; e < m->entries + m->count; e++) {
        e->comment =
            e == top || (request->subtree && is_under(e->name, top->name)) ? NULL : e->comment;
    }
    request->force = is_tag(m, m->used) && test_random_one_in(&m->random, 2);
    for (entry *e = m->entries; request->force && e < m->entries + m->count; e++) {
        e->target = e->target && is_tag(m, e->target) ? e->target : NULL;
    }
    return can;
}

static void move(model *m, entry *from, entry *to) {
    if (from->comment && !to->comment) {
        to->comment = from->comment;
        to->is_in_lumina = from->is_in_lumina;
    } else if (from->comment && !*to->comment && !to->is_in_lumina) {
        to->comment = from->comment;
    }
    from->comment = NULL;
    if (!from->is_old) {
        for (entry *e = m->entries; e < m->entries + m->count; e++) {
            e->target = e->target == from ? to : e->target;
        }
        from->is_old = true;
        from->target = to;
        m->used = m->used == from ? to : m->used;
        to->is_old = false;
        to->target = NULL;
    }
}

static bool rename_one(model *m, test_request *request) {
    entry *top = likely_tag(m);
    entry *goal = any_name(m);
    for (size_t i = 0; i < m->count; i++) {
        goal = m->entries[i].target == top && test_random_one_in(&m->random, 2) ? &m->entries[i]
                                                                                : goal;
    }
    *request = (test_request){.rename = top->name, .to = goal->name};
    request->merge = is_tag(m, top) && test_random_one_in(&m->random, 2);
    if (top == goal) {
        return is_tag(m, top);
    }
    bool can = is_tag(m, top) && !is_under(goal->name, top->name) &&
               (request->merge || goal->is_old || !is_tag(m, goal));
    entry *pairs[MOST_NAMES][2];
    size_t count = 0;
    for (entry *e = m->entries, *end = e + m->count; can && e < end; e++) {
        if (is_under(e->name, top->name) && is_tag(m, e)) {
            entry *to = entry_for(m, goal->name, e->name + strlen(top->name));
            can = !(is_under(to->name, top->name) && is_tag(m, to)) &&
                  (!to->is_old || to->target == e);
            pairs[count][0] = e;
            pairs[count++][1] = to;
        }
    }
    for (size_t i = 0; can && i < count; i++) {
        move(m, pairs[i][0], pairs[i][1]);
    }
    return can;
}

static void compare_with_files(const model *m) {
    test_version version = test_version_open(".", (gt_allocator){0});
    const gt_registry *registry = version.registry;
    size_t tags = 0;
    for (const entry *e = m->entries; e < m->entries + m->count; e++) {
        gt_tag tag = gt_tag_find_unredirected(registry, e->name);
        const entry *meant = is_tag(m, e) ? e : NULL;
        tags += meant != NULL;
        meant = e->is_old ? e->target : meant;
        gt_tag found = gt_tag_find(registry, e->name);
        assert_string_equal(gt_tag_is_valid(found) ? gt_tag_name(registry, found) : "",
                            meant ? meant->name : "");
        assert_int_equal(gt_tag_is_explicit(registry, tag), e->comment != NULL);
        assert_string_equal(gt_tag_comment(registry, tag), e->comment ? e->comment : "");
    }
    assert_int_equal(gt_registry_count(registry), tags);
    gt_report *report = gt_check(registry, &GT_DESC(gt_check_desc, .scan = version.scan), NULL);
    assert_int_equal(gt_report_error_count(report), 0);
    gt_report_destroy(report);
    test_version_close(&version);
    char code[256];
    format_code(m, code, sizeof code);
    assert_saved("a.cpp", code, m->code_saving);
}

/* Returns whether the edit was made. */
static bool step(model *m, model *backup) {
    static bool (*const makers[])(model *, test_request *) = {add_one,    add_one,    comment_one,
                                                              remove_one, rename_one, rename_one};
    test_request request;
    *backup = *m;
    bool is_due = PICK(m, makers)(m, &request) && is_sound(m);
    const test_edited *edited = test_edit(&request);
    assert_that(edited->is_refused != is_due, "%s%s, to %s, should %sbe refused:\n%s%s",
                request.rename ? "renaming " : "", request.rename ? request.rename : "this edit",
                request.to ? request.to : "nothing", is_due ? "not " : "",
                test_text_get(&edited->messages), test_text_get(&edited->diff));
    if (!is_due) {
        backup->random = m->random;
        *m = *backup;
    }
    compare_with_files(m);
    return is_due;
}

static void random_edits_agree_with_the_model(void **state) {
    (void)state;
    static model m;
    static model backup;
    size_t made = 0;
    for (uint64_t seed = 0; seed < PROJECTS; seed++) {
        memset(&m, 0, sizeof m);
        m.random = test_random_seeded(seed);
        write_project(&m);
        char code[256];
        format_code(&m, code, sizeof code);
        test_save("a.cpp", code, m.code_saving);
        for (size_t i = 0; i < STEPS; i++) {
            made += step(&m, &backup);
        }
    }
    assert_in_range(made, PROJECTS * STEPS / 3, PROJECTS * STEPS - 1);
}

int test_sequences(void) {
    const struct CMUnitTest tests[] = {TEST_IN_FOLDER(random_edits_agree_with_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
