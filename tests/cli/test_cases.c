/* The small projects in tests/cases/projects. Each row holds one command of a project's EXPECT.txt
 * to its right result. */
#define _XOPEN_SOURCE 700

#include "command.h"

#include <ftw.h>
#include <glob.h>

#define CASES TEST_SOURCE_DIR "/tests/cases/projects/"

/* The transcript has what the commands printed, and the text of each file that they changed. */
typedef struct expectation {
    const char *project;
    const char *commands; /* with `; ` between them */
    int status;           /* of the last */
    const char *holds[2];
    const char *lacks;
} expectation;

static const expectation expectations[] = {
    {"angelscript-constants",
     "check --unused",
     1,
     {"Baker.as:4:28: error: \"Oven_Hott\" is not declared", "1 error, 0 warnings"},
     "cannot tell"},
    {"angelscript-constants", "refs Oven.Hot", 0, {"Script/Baker.as:3: used"}, NULL},
    {"angelscript-constants", "remove Oven.Hot", 1, {"Baker.as:3:28: error: ", "[in-use]"}, NULL},
    {"angelscript-constants",
     "rename Oven.Hot Oven.Warm",
     0,
     {"Script/Baker.as: ", "GameplayTags::Oven_Warm)"},
     "::Oven_Hot)"},
    {"asset-name-not-a-tag",
     "rename Oven.Hot Oven.Warm",
     0,
     {"CT_Heat.uasset: warning: this asset holds \"Oven.Hot\" as a plain name, which no redirect "
      "or resave changes"},
     "[resave]"},
    {"csv-stale-tag",
     "check",
     0,
     {"Loaves.csv:3:5: warning: \"Oven.Heats.Low\"", "0 errors, 1 warning"},
     NULL},
    {"cue-leaves-root",
     "rename GameplayCue Cue",
     0,
     {"warning: Unreal looks for cues only below GameplayCue"},
     NULL},
    {"declared-at-run-time",
     "check",
     0,
     {"warning: cannot tell whether \"Oven.Hot\"", "warning: cannot tell whether \"Clay.Red\""},
     NULL},
    {"editor-only-tag",
     "check",
     0,
     {"warning: game code uses \"Tool.Ruler\", which only editor code declares"},
     NULL},
    {"engine-tags", "check", 0, {"0 errors, 0 warnings"}, NULL},
    {"import-from-config-off", "check", 0, {"warning: ImportTagsFromConfig=False turns off"}, NULL},
    {"ini-search-path", "check", 0, {" 0 errors"}, NULL},
    {"ini-tag-values",
     "check",
     1,
     {"DefaultGame.ini:3:19: error: \"Oven.Hott\" is not declared", "1 error, 0 warnings"},
     NULL},
    {"ini-tag-values",
     "rename Oven.Hot Oven.Warm",
     0,
     {"Config/DefaultGame.ini: ", "(TagName=\"Oven.Warm\")"},
     "(TagName=\"Oven.Hot\")"},
    {"ini-tag-values", "remove Oven.Hot", 1, {"DefaultGame.ini:2:19: error: ", "[in-use]"}, NULL},
    {"ini-tag-values", "remove Fail.Cold", 1, {"DefaultGame.ini:6:26: error: ", "[in-use]"}, NULL},
    {"lfs-flood", "check", 0, {"(3 files in all)", "0 errors, 1 warning"}, NULL},
    {"lumina", "check", 0, {"warning: \"Status.Stuned\"", "0 errors, 1 warning"}, NULL},
    {"lumina",
     "rename Status.Burning Status.OnFire",
     0,
     {"Lumina itself reads no redirects", "Request(\"Status.OnFire\")"},
     "Entity, \"Status.Burning\""},
    {"merge-conflict",
     "check",
     1,
     {"error: this file has an unresolved merge", "1 error, 0 warnings"},
     NULL},
    {"merge-conflict", "add Pond.Lily", 2, {"[merge-conflict]", "nothing was changed"}, NULL},
    {"no-tag-ini", "list", 0, {"Oven\nOven.Hot\n"}, NULL},
    {"no-tag-ini", "check", 1, {"[undeclared-tag]", "1 error, 0 warnings"}, NULL},
    {"old-ue4-asset",
     "check --unused",
     0,
     {"warning: \"Oven\" is not used", "0 errors, 1 warning"},
     NULL},
    {"platform-config", "check", 0, {" 0 errors"}, NULL},
    {"plugin-outside-plugins", "check", 0, {"0 errors, 0 warnings"}, NULL},
    {"prose-as-prefix", "refs Oven.Hot", 0, {"declared: Oven.Hot"}, "A.cpp"},
    {"prose-as-prefix", "check --unused", 0, {"warning: \"Oven\" is not used"}, NULL},
    {"redirect-in-engine-ini", "check", 0, {"[redirected-use]", "0 errors, 1 warning"}, NULL},
    {"redirect-target-no-hint",
     "check",
     1,
     {"did you mean \"Oven.Blazing\"? [redirect-target]"},
     NULL},
    {"stale-tag-in-asset",
     "check",
     0,
     {"DA_Bread.uasset: warning: this asset holds \"Oven.Gone\", which is not declared",
      "[stale-tag]"},
     "Row.NotATag"},
    {"stale-tag-in-asset", "refs Oven.Hot", 0, {"DA_Bread.uasset: used"}, NULL},
    {"tags-file-wrong-section",
     "add Oven.Cold --dry-run",
     0,
     {"+++ b/Config/DefaultGameplayTags.ini"},
     "Ovens.ini"},
    {"typed-tag-adder", "check", 0, {"0 errors, 0 warnings"}, NULL},
    {"typescript-unread", "check --unused", 0, {"0 errors, 0 warnings"}, NULL},
    {"typescript-unread",
     "remove Oven.Hot",
     1,
     {"tool.py:1:9: error: ", "Baker.ts:1:33: error: "},
     NULL},
    {"typescript-unread",
     "rename Oven.Hot Oven.Warm",
     0,
     {"tool.py:1:9: warning: left alone", "Baker.ts:1:33: warning: left alone"},
     NULL},
    {"variable-spells-old-name",
     "rename Bell Chime; check --strict",
     0,
     {"\"Chime.Rung\"", "0 errors, 0 warnings"},
     NULL}};

static int copy_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info;
    (void)place;
    if (kind == FTW_F) {
        char bytes[4096];
        FILE *file = fopen(path, "rb");
        assert_that(file, "cannot read %s", path);
        size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        assert_true(size < sizeof bytes);
        test_write_bytes(strchr(path + strlen(CASES), '/') + 1, bytes, size);
    }
    return 0;
}

static int run_command(char *text, test_text *transcript) {
    test_command command = {0};
    char *rest = NULL;
    size_t count = 0;
    for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        command.words[count++] = word;
    }
    test_result result = test_command_run(&command);
    test_text_add(transcript, "%s%s", result.err, result.out);
    for (const char *at = strstr(result.out, "changed "); at; at = strstr(at + 1, "changed ")) {
        char path[128];
        assert_int_equal(sscanf(at, "changed %127s", path), 1);
        test_text_add(transcript, "%s: ", path);
        test_read(path, transcript);
    }
    return result.status;
}

static void check_expectation(const expectation *row) {
    char text[512];
    snprintf(text, sizeof text, CASES "%s", row->project);
    assert_int_equal(nftw(text, copy_entry, 16, FTW_PHYS), 0);
    snprintf(text, sizeof text, "%s", row->commands);
    test_text transcript = {0};
    int status = -1;
    char *rest = NULL;
    for (char *next = strtok_r(text, ";", &rest); next; next = strtok_r(NULL, ";", &rest)) {
        status = run_command(next, &transcript);
    }
    const char *said = test_text_get(&transcript);
    assert_that(status == row->status && strstr(said, row->holds[0]) &&
                    (!row->holds[1] || strstr(said, row->holds[1])) &&
                    !(row->lacks && strstr(said, row->lacks)),
                "%s: %s gave %d:\n%s", row->project, row->commands, status, said);
    test_text_free(&transcript);
}

static void each_command_gives_its_right_result(void **state) {
    for (size_t i = 0; i < TEST_COUNT(expectations); i++) {
        assert_int_equal(test_folder_enter(state), 0);
        check_expectation(&expectations[i]);
        assert_int_equal(test_folder_leave(state), 0);
    }
}

static void each_command_of_each_project_has_a_row(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob(CASES "*/EXPECT.txt", 0, NULL, &files), 0);
    size_t commands = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        test_text text = {0};
        test_read(files.gl_pathv[i], &text);
        for (const char *at = test_text_get(&text); (at = strstr(at, "Command:")); at++) {
            commands++;
        }
        test_text_free(&text);
    }
    globfree(&files);
    assert_int_equal(commands, TEST_COUNT(expectations));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_command_gives_its_right_result),
                                       cmocka_unit_test(each_command_of_each_project_has_a_row)};
    return TEST_RUN(tests, NULL, NULL);
}
