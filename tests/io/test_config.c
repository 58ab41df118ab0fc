#include "loading.h"

#include "io/record.h"

static const test_loaded *load_config(const char *text) {
    test_write("gametags.ini", text);
    return test_load_path(".");
}

static void every_key_is_kept_with_its_place(void **state) {
    (void)state;
    assert_loaded(
        load_config(
            "[Project] ; x\neffects = D\\*.json, \"a,b\" ; c\nignore = T/**\nexternal = P.T\n"
            "declared_by = M\nused_by = F,\n[rules]\nMAX_DEPTH = 6 # six\nnative_roots = True\n"
            "style = snake_case\nnumber = plural\nexcept = Status\nrequire_comments = no\n"
            "warn_only = L\ncase-conflict = error\n[tag A b]\nowner = https://x (y ; z\n"
            "declared_in = P/**\ncontent_children = 0\npattern = GA_*\nnaming = off\n"
            "[type T]\nroots = A"),
        "", "");
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_project *project = gt_project_load(registry, ".", NULL, NULL);
    test_text out = {0};
    for (size_t i = 0; i < project->config.values.count; i++) {
        const gti_config_value *value = &project->config.values.items[i];
        test_text_add(&out, "%u[%s]%s=%u ", (unsigned)value->place.line,
                      project->config.sections.items[value->section].subject, value->text,
                      (unsigned)value->number);
    }
    assert_text(
        out, "2[]D/*.json=0 2[]a,b=0 3[]T/**=0 4[]P.T=0 5[]M=0 6[]F=0 8[]6=6 9[]True=1 "
             "10[]snake_case=1 11[]plural=1 12[]Status=0 13[]no=0 14[]L=0 15[]error=2 "
             "17[A b]https://x (y=0 18[A b]P/**=0 19[A b]0=0 20[A b]GA_*=0 21[A b]off=0 23[T]A=0 ");
    test_text_free(&out);
    gt_project_destroy(project);
    gt_registry_destroy(registry);
}

static void a_mistake_is_one_error_that_says_what_was_meant(void **state) {
    (void)state;
    static const char *const examples[][2] = {
        {"[project]\ntabels = x", "2:1: error: unknown key \"tabels\"; did you mean tables?"},
        {"[rules]\nundeclared_tag = off", "did you mean undeclared-tag?"},
        {"[rules]\nownr = x", "did you mean owner, under [tag NAME]?"},
        {"[rules]\nzzz = x", "unknown key \"zzz\""},
        {"max_depth = 3", "max_depth belongs under [rules]"},
        {"[rule]\nmax_depth = 3", "1:2: error: unknown section \"rule\"; did you mean [rules]?"},
        {"[tag]", "expected [tag NAME]"},
        {"[tag A..B]", "not a valid tag name"},
        {"[type 1x]", "cannot name a type"},
        {"[rules]\nmax_depth = 0", "2:13: error: max_depth must be a number from 1 to 64"},
        {"[rules]\nnative_roots = maybe", "true or false"},
        {"[rules]\nstyle = kebab", "one of PascalCase, snake_case, camelCase"},
        {"[tag A]\nowner =", "owner needs a value"},
        {"[project]\ntables = C:\\T.csv", "must be relative"},
        {"[project]\n-tables = x", "no meaning"},
        {"[project]\ntables", "expected '='"}};
    test_write_tag("Config/Tags/A.ini", "A");
    for (size_t i = 0; i < TEST_COUNT(examples); i++) {
        const test_loaded *loaded = load_config(examples[i][0]);
        assert_message(loaded, examples[i][1]);
        assert_null(strchr(test_text_get(&loaded->findings), ' '));
        assert_text(loaded->tags, "A");
    }
    assert_text(load_config("[rules]\nmax_depth=3\nmax_depth=4")->findings,
                "3:1:warning:unusual-form");
}

static void tables_are_found_by_pattern_and_read_once(void **state) {
    (void)state;
    test_write("Design/A.csv", "Name,Tag\n0,A");
    test_write("Design/Deep/Er/B.CSV", "Name,Tag\n0,B");
    test_write("Design/Deep/C.json", "[{\"Tag\": \"C\"}]");
    test_write("Design/Saved/D.csv", "Name,Tag\n0,D");
    test_write("Design/._A.csv", "junk");
    test_link("Design/Deep/Up", "..");
    assert_loaded(load_config("[project]\ntables = design\\*.csv"), "A", "");
    const test_loaded *loaded = load_config("[project]\ntables = **/*.csv, ./Design/A.csv");
    assert_loaded(loaded, "A B", "");
    assert_text(loaded->files, "gametags.ini Design/A.csv Design/Deep/Er/B.CSV");
    assert_loaded(load_config("[project]\ntables\xC2\xA0=\xC2\xA0*/A.csv\xC2\xA0,"), "A", "");
    assert_loaded(load_config("[project]\ntables = Design/**"), "A C B", "");
    assert_loaded(load_config("[project]\ntables = **/Gone.csv"), "",
                  "2:10:warning:unreadable-source");
    test_write("Game/gametags.ini", "[project]\ntables = ../Design/A.csv");
    assert_loaded(test_load_path("Game"), "A", "");
    assert_loaded(test_load_path("Design/Deep/C.json"), "C", "");
}

static void ignored_paths_are_never_read(void **state) {
    (void)state;
    test_write_tag("Config/Tags/A.ini", "A");
    test_write("Config/Tags/Deep/A_old.ini", "junk");
    test_write_tag("Plugins/Third/P/Config/Tags/B.ini", "B");
    test_write_tag("Plugins/ThirdEye/Config/Tags/C.ini", "C");
    test_write("Design/T.csv", "junk");
    assert_loaded(
        load_config(
            "[project]\ntables = Design/*\nignore = plugins/third/**, **/*_old.ini, Design"),
        "A C", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(every_key_is_kept_with_its_place),
        TEST_IN_FOLDER(a_mistake_is_one_error_that_says_what_was_meant),
        TEST_IN_FOLDER(tables_are_found_by_pattern_and_read_once),
        TEST_IN_FOLDER(ignored_paths_are_never_read)};
    return TEST_RUN(tests, NULL, NULL);
}
