/* gt_check() as a host calls it. */
#include "test_check.h"

#include "support/sweep.h"

void test_project_write(const test_project *files) {
    test_text text = {0};
    test_text_add(&text, SETTINGS_HEADER "%s", files->tags ? files->tags : "");
    test_write("Config/DefaultGameplayTags.ini", test_text_get(&text));
    test_text_free(&text);
    if (files->config || files->effects) {
        test_text_add(&text, "%s%s", files->config ? files->config : "",
                      files->effects ? "[project]\neffects = fx.json\n" : "");
        test_write("gametags.ini", test_text_get(&text));
        test_text_free(&text);
    }
    if (files->effects) {
        test_text_add(&text, "{\"effects\": {%s}}", files->effects);
        test_write("fx.json", test_text_get(&text));
        test_text_free(&text);
    }
    if (files->code) {
        test_write("Source/a.cpp", files->code);
    }
    if (files->uproject) {
        test_write("G.uproject", files->uproject);
    }
    if (files->path) {
        test_write(files->path, files->text);
    }
}

void test_describe_report(const gt_report *report, test_text *out) {
    size_t errors = 0;
    for (size_t i = 0; i < gt_report_finding_count(report); i++) {
        const gt_finding *finding = gt_report_finding(report, i);
        test_text_add(out, "%s%s %s %s", out->length > 0 ? ", " : "",
                      gt_severity_text(finding->severity), finding->code, finding->tag);
        errors += finding->severity == GT_SEVERITY_ERROR;
    }
    for (size_t i = 0; i < gt_report_undecided_count(report); i++) {
        test_text_add(out, "%s? %s", out->length > 0 ? ", " : "",
                      gt_report_undecided(report, i)->tag);
    }
    assert_int_equal(gt_report_error_count(report), errors);
    assert_null(gt_report_finding(report, gt_report_finding_count(report)));
    assert_null(gt_report_undecided(report, gt_report_undecided_count(report)));
}

static void assert_report(const gt_report *report, const char *expected) {
    assert_that(report, "the check failed");
    test_text found = {0};
    test_describe_report(report, &found);
    assert_string_equal(test_text_get(&found), expected);
    test_text_free(&found);
}

typedef struct host {
    gt_registry *registry;
    gt_project *project;
    gt_scan *scan;
    gt_report *report;
} host;

static void open_project(void *state, gt_allocator allocator) {
    host *h = state;
    *h = (host){.registry =
                    gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL)};
    h->project = gt_project_load(h->registry, ".", NULL, NULL);
    h->scan = gt_project_scan(h->registry, h->project, &GT_DESC(gt_scan_desc, .threads = 1), NULL);
    assert_non_null(h->scan);
}

static void close_project(void *state) {
    host *h = state;
    gt_report_destroy(h->report);
    gt_scan_destroy(h->scan);
    gt_project_destroy(h->project);
    gt_registry_destroy(h->registry);
}

static bool is_not_temporary(const gt_registry *registry, gt_tag tag, char *message,
                             size_t capacity, void *calls) {
    ++*(int *)calls;
    snprintf(message, capacity, "100%% temporary");
    return strcmp(gt_tag_leaf_name(registry, tag), "Temp") != 0;
}

static void a_hosts_rule_reports_a_subtree_once(void **state) {
    (void)state;
    test_project_write(&(test_project){.tags = TAG("A.Temp.X") TAG("A.Temp.Y") TAG(
                                           "Old.Temp") "; gametags-ignore-next-line\n" TAG("Temp"),
                                       .config = "[rules]\nwarn_only = Old\n"});
    host h;
    open_project(&h, (gt_allocator){0});
    int calls = 0;
    gt_rule rule = {"no-temp", GT_SEVERITY_ERROR, is_not_temporary, &calls};
    h.report = gt_check(
        h.registry, &GT_DESC(gt_check_desc, .project = h.project, .rules = &rule, .rule_count = 1),
        NULL);
    assert_report(h.report, "error no-temp A.Temp, warning no-temp Old.Temp");
    assert_string_equal(gt_report_finding(h.report, 0)->message,
                        "100% temporary (with 2 tags below it)");
    assert_string_equal(gt_report_source_line(h.report, 0), "+GameplayTagList=(Tag=\"A.Temp.X\")");
    assert_int_equal(calls, 5);
    close_project(&h);
}

static void a_restricted_tags_owner_is_named_though_a_plain_file_lists_it_first(void **state) {
    (void)state;
    test_project_write(&(test_project){
        .tags = "+RestrictedConfigFiles=(RestrictedConfigName=R.ini,Owners=(Core))\n" TAG("A")
            TAG("A.B"),
        .config = "[rules]\nduplicate-tag = off\n",
        .path = "Config/Tags/R.ini",
        .text = "[/Script/GameplayTags.RestrictedGameplayTagsList]\n"
                "RestrictedGameplayTagList=(Tag=A)\n"});
    host h;
    open_project(&h, (gt_allocator){0});
    h.report = gt_check(h.registry, &GT_DESC(gt_check_desc, .project = h.project), NULL);
    assert_report(h.report, "error restricted-child A.B");
    assert_contains(gt_report_finding(h.report, 0)->message, "; ask Core");
    close_project(&h);
}

static void a_live_registry_is_checked_without_files(void **state) {
    (void)state;
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_tag_request(registry, "A.B.C.D.E.F.G.H.I.J", NULL);
    gt_report *report = gt_check(registry, NULL, NULL);
    assert_report(report, "");
    gt_report_destroy(report);

    gt_tag_request(registry, "A.B.C.D.E.F.G.H.I.J.K", NULL);
    gt_redirect redirect = {.old_name = "Old", .new_name = "Gone"};
    assert_ok(gt_registry_declare(
        registry, &GT_DESC(gt_declare_desc, .redirects = &redirect, .redirect_count = 1), NULL));
    gt_registry_seal(registry);
    report = gt_check(registry, NULL, NULL);
    assert_report(report, "error max-depth A.B.C.D.E.F.G.H.I.J.K, error redirect-target Gone");
    assert_string_equal(gt_report_finding(report, 0)->file, "");
    assert_string_equal(gt_report_source_line(report, 0), "");
    assert_int_equal(gt_registry_count(registry), 11);
    gt_report_destroy(report);
    gt_registry_destroy(registry);
}

static void tags_made_at_run_time_are_judged_with_the_projects(void **state) {
    (void)state;
    test_project_write(
        &(test_project){.tags = TAG("A"),
                        .config = "[rules]\nstyle = PascalCase\n[tag A]\ndeclared_in = Config/**\n",
                        .code = USE("A")});
    host h;
    open_project(&h, (gt_allocator){0});
    gt_tag_request(h.registry, "A.late", NULL);
    gt_declaration plain = {.name = "A.Plain"};
    assert_ok(gt_registry_declare(
        h.registry, &GT_DESC(gt_declare_desc, .declarations = &plain, .declaration_count = 1),
        NULL));
    h.report = gt_check(h.registry, &GT_DESC(gt_check_desc, .scan = h.scan, .unused = true), NULL);
    assert_report(h.report, "error naming A.late, ? A.Plain");
    close_project(&h);
}

static void a_line_of_any_length_can_be_silenced(void **state) {
    (void)state;
    test_text code = {0};
    test_text_repeat(&code, "f(RequestGameplayTag(\"A\")); ", 1000);
    test_text_add(&code, "// gametags-ignore\n" USE("B"));
    test_project_write(&(test_project){.code = test_text_get(&code)});
    test_text_free(&code);
    host h;
    open_project(&h, (gt_allocator){0});
    h.report = gt_check(h.registry, &GT_DESC(gt_check_desc, .scan = h.scan), NULL);
    assert_report(h.report, "error undeclared-tag B");
    close_project(&h);
}

static void a_project_from_memory_takes_no_lines_from_the_disk(void **state) {
    (void)state;
    static const char unsaved[] = SETTINGS_HEADER TAG("A") TAG("A") TAG("A");
    test_write("Tags.ini", "\n\n; gametags-ignore\nanother line\n");
    host h = {.registry = gt_registry_create(NULL, NULL)};
    h.project =
        gt_project_load_memory(h.registry, "Tags.ini", unsaved, strlen(unsaved), NULL, NULL);
    h.report = gt_check(h.registry, &GT_DESC(gt_check_desc, .project = h.project), NULL);
    assert_report(h.report, "warning duplicate-tag A, warning duplicate-tag A");
    assert_string_equal(gt_report_source_line(h.report, 1), "");
    close_project(&h);
}

static const char *path_of_only_file(size_t index, void *status) {
    (void)status;
    return index == 0 ? "Config/DefaultGameplayTags.ini" : NULL;
}

static gt_status read_only_file(size_t index, const void **bytes, size_t *size, void *status) {
    (void)index;
    static const char text[] = SETTINGS_HEADER TAG("A") "; gametags-ignore-next-line\n" TAG("A");
    *bytes = text;
    *size = strlen(text);
    return *(const gt_status *)status;
}

static void a_host_that_lacks_memory_for_a_file_ends_the_check(void **state) {
    (void)state;
    gt_status status = GT_OK;
    gt_files files = {path_of_only_file, read_only_file, &status, NULL};
    host h = {.registry = gt_registry_create(NULL, NULL)};
    h.project = gt_project_load(h.registry, ".", &GT_DESC(gt_project_desc, .files = files), NULL);
    gt_check_desc desc = GT_DESC(gt_check_desc, .project = h.project);
    h.report = gt_check(h.registry, &desc, NULL);
    assert_report(h.report, "");

    gt_error error;
    status = GT_ERROR_MEMORY;
    assert_null(gt_check(h.registry, &desc, &error));
    assert_error(&error, GT_ERROR_MEMORY, "memory");
    close_project(&h);
}

static void arguments_that_do_not_fit_are_refused(void **state) {
    (void)state;
    test_project_write(&(test_project){.tags = TAG("A")});
    host h;
    open_project(&h, (gt_allocator){0});
    gt_error error;
    gt_registry *other = gt_registry_create(NULL, NULL);
    assert_null(gt_check(other, &GT_DESC(gt_check_desc, .scan = h.scan), &error));
    assert_error(&error, GT_ERROR_ARGUMENT, "do not belong together");
    gt_rule rule = {"no-function", GT_SEVERITY_ERROR, NULL, NULL};
    assert_null(gt_check(other, &GT_DESC(gt_check_desc, .rules = &rule, .rule_count = 1), &error));
    assert_error(&error, GT_ERROR_ARGUMENT, "rule 0 needs");
    gt_registry_destroy(other);
    close_project(&h);
}

static gt_status check_project(void *state, gt_error *error) {
    host *h = state;
    h->report =
        gt_check(h->registry, &GT_DESC(gt_check_desc, .scan = h->scan, .unused = true), error);
    return h->report ? GT_OK : error->status;
}

static void describe_check(void *state, test_text *out) {
    const host *h = state;
    for (size_t i = 0; h->report && i < gt_report_finding_count(h->report); i++) {
        test_text_add(out, "%s %s\n", gt_report_finding(h->report, i)->message,
                      gt_report_source_line(h->report, i));
    }
    if (h->report) {
        test_describe_report(h->report, out);
    }
}

static void running_out_of_memory_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    test_project_write(&(test_project){
        .tags = TAG("Status.Wet") TAG("status.dry") TAG("Idle") TAG("Idle") TAG("Quest.1") REDIRECT(
            "Old", "Gone") "+CategoryRemapping=(BaseCategory=\"B\",RemapCategories=(\"Status\"))\n",
        .config = "[rules]\nstyle = PascalCase\n[tag Idle]\ndeclared_in = Source/**\n",
        .code = USE("Status.Wett")
            USE("Old") "auto q = RequestGameplayTag(*FString::Printf(TEXT(\"Quest.%d\"), n));"
                       "AddNativeGameplayTag(*FString::Printf(TEXT(\"Mod.%d\"), n));"});
    host h;
    test_sweep_run(
        &(test_sweep){&h, open_project, check_project, describe_check, close_project, false});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_hosts_rule_reports_a_subtree_once),
        TEST_IN_FOLDER(a_restricted_tags_owner_is_named_though_a_plain_file_lists_it_first),
        cmocka_unit_test(a_live_registry_is_checked_without_files),
        TEST_IN_FOLDER(tags_made_at_run_time_are_judged_with_the_projects),
        TEST_IN_FOLDER(a_line_of_any_length_can_be_silenced),
        TEST_IN_FOLDER(a_project_from_memory_takes_no_lines_from_the_disk),
        cmocka_unit_test(a_host_that_lacks_memory_for_a_file_ends_the_check),
        TEST_IN_FOLDER(arguments_that_do_not_fit_are_refused),
        TEST_IN_FOLDER(running_out_of_memory_is_reported_and_leaks_nothing)};
    int failures =
        test_check_codes() + test_check_causes() + test_check_unreal() + test_check_abilities();
    return TEST_RUN(tests, NULL, NULL) || failures > 0;
}
