/* What a check says about abilities, and about those nearby that are fine. */
#include "test_check.h"

#define TAGS TAG("A.B") TAG("A.C") TAG("D") TAG("Event.Hit.Fire")
#define LISTED "[project]\neffects = a.json\n"
#define ATTRIBUTES                                                                                 \
    "\"Mana\": {\"max\": 50}, \"Heat\": {\"min\": -20, \"max\": 50}, \"Life\": {\"max\": "         \
    "\"Mana\"}, \"Debt\": {\"min\": \"Heat\", \"max\": 50}"
#define FILE_WITH(effects, keys)                                                                   \
    .path = "a.json", .text = "{\"attributes\": {" ATTRIBUTES "}, \"effects\": {" effects          \
                              "}, \"abilities\": {\"X\": {" keys "}}}"
#define ABILITY(keys) .tags = TAGS, .config = LISTED, FILE_WITH("", keys)
#define KEY(key, text) "\"" key "\": \"" text "\""
#define TRIGGER(key, text) "\"trigger\": {" KEY(key, text) "}"
#define STEPS(list) "\"steps\": [" list "]"
#define WAITS(event) STEPS("{" KEY("wait_for", event) "}")
#define ON_APPLY(action)                                                                           \
    "\"E\": {\"components\": {\"additional_effects\": {\"on_apply\": {" action "}}}}"
#define UNUSABLE "warning unusable-ability "
#define UNSENT "warning unsent-event Event.Hit"
#define UNDECLARED "error undeclared-tag No"

static const test_example tags[] = {
    {UNDECLARED, {ABILITY("\"tags\": [\"No\"]")}},
    {UNDECLARED, {ABILITY("\"active_tags\": [\"No\"]")}},
    {UNDECLARED, {ABILITY(KEY("requires", "D && !No"))}},
    {UNDECLARED, {ABILITY(KEY("target_requires", "No"))}},
    {UNDECLARED, {ABILITY(KEY("cancels", "No"))}},
    {UNDECLARED, {ABILITY(KEY("blocks", "No"))}},
    {UNDECLARED, {ABILITY(KEY("cancel_when", "No"))}},
    {UNDECLARED, {ABILITY(KEY("when", "has(source, No)"))}},
    {UNDECLARED, {ABILITY(KEY("cooldown", "count(source, No)"))}},
    {UNDECLARED, {ABILITY("\"cost\": {" KEY("Mana", "count(source, No)") "}")}},
    {UNDECLARED, {ABILITY(TRIGGER("event", "No"))}},
    {UNDECLARED, {ABILITY(TRIGGER("gained", "No"))}},
    {UNDECLARED, {ABILITY(TRIGGER("while", "No"))}},
    {UNDECLARED, {ABILITY(STEPS("{\"repeat\": 2, " WAITS("No") "}"))}},
    {UNDECLARED, {ABILITY(STEPS("{" KEY("wait", "count(source, No)") "}"))}},
    {UNDECLARED, {ABILITY(STEPS("{" KEY("shorten", "No") ", " KEY("by", "1s") "}"))}},
    {UNDECLARED,
     {.tags = TAGS,
      .config = LISTED,
      FILE_WITH(ON_APPLY(KEY("shorten", "D") ", " KEY("by", "count(source, No)")), "")}}};

static const test_example host_names[] = {
    {"error invalid-effect ", {ABILITY(STEPS("{\"leap\": {\"height\": 2}}"))}},
    {"",
     {ABILITY(STEPS("{\"repeat\": 2, " STEPS("{\"leap\": {\"height\": 2}, \"when\": 1}") "}")),
      .code = "add_step(\"leap\");"}},
    {"", {ABILITY(KEY("cooldown", "custom(Tempo)")), .code = "add_magnitude(\"Tempo\");"}}};

static const test_example starts[] = {
    {UNUSABLE, {ABILITY(KEY("requires", "A.B && !A"))}},
    {"", {ABILITY(KEY("requires", "A && !A.B && !A.C"))}},
    {"", {ABILITY(KEY("requires", "A && !=A && !A.B"))}},
    {UNUSABLE, {ABILITY(KEY("requires", "=A && !A"))}},
    {UNUSABLE, {ABILITY(KEY("target_requires", "D && !D"))}},
    {"", {ABILITY(KEY("requires", "D") ", " KEY("target_requires", "!D"))}},
    {UNUSABLE, {ABILITY(KEY("cancel_when", "D || !D"))}},
    {UNUSABLE, {ABILITY(KEY("requires", "A.B || A.C") ", " KEY("cancel_when", "A"))}},
    {"", {ABILITY(KEY("requires", "A") ", " KEY("cancel_when", "A.B"))}},
    {UNUSABLE, {ABILITY(TRIGGER("gained", "D && !D"))}},
    {UNUSABLE, {ABILITY(TRIGGER("while", "A.B") ", " KEY("requires", "!A"))}},
    {UNUSABLE, {ABILITY(TRIGGER("gained", "A.B") ", " KEY("cancel_when", "A"))}},
    {"", {ABILITY(TRIGGER("gained", "A.B || D") ", " KEY("cancel_when", "A"))}},
    {UNUSABLE, {ABILITY(KEY("active_tags", "A.B") ", " KEY("cancel_when", "A"))}},
    {"", {ABILITY(KEY("active_tags", "A.B") ", " KEY("cancel_when", "A && !D"))}},
    {"", {ABILITY(KEY("active_tags", "A.B") ", " KEY("requires", "!A"))}},
    {UNUSABLE, {ABILITY("\"when\": false")}},
    {UNUSABLE, {ABILITY(KEY("when", "max(1, 2) > 3s"))}},
    {"", {ABILITY(KEY("when", "1 < 2"))}},
    {"", {ABILITY(KEY("when", "level > 1"))}},
    {"", {ABILITY(KEY("when", "random() < 0.001"))}},
    {UNUSABLE, {ABILITY("\"cost\": {\"Mana\": 51}")}},
    {UNUSABLE, {ABILITY("\"cost\": {\"Heat\": \"70 + 1\"}")}},
    {"", {ABILITY("\"cost\": {\"Mana\": 50, \"Heat\": 70, \"Life\": 99, \"Debt\": 60}")}},
    {"", {ABILITY("\"cost\": {\"Mana\": \"100 / level\"}")}}};

static const test_example events[] = {
    {UNSENT, {ABILITY(WAITS("Event.Hit"))}},
    {UNSENT, {ABILITY(TRIGGER("event", "Event.Hit"))}},
    {UNSENT, {ABILITY(WAITS("Event.Hit")), .code = USE("Event")}},
    {UNSENT, {ABILITY(TRIGGER("event", "Event.Hit") ", " STEPS("{" KEY("cue", "Event.Hit") "}"))}},
    {"", {ABILITY(WAITS("Event.Hit")), .code = USE("Event.Hit.Fire")}},
    {"", {ABILITY(WAITS("Event.Hit")), .code = "Notify(\"Event.Hit\");"}},
    {"", {ABILITY(WAITS("Event.Hit")), .code = "RequestGameplayTag(\"Event.\" + Kind);"}},
    {"", {.tags = TAGS, .config = LISTED "external = Event\n", FILE_WITH("", WAITS("Event.Hit"))}},
    {"",
     {.tags = TAGS,
      .config = LISTED,
      FILE_WITH(ON_APPLY(KEY("send", "Event.Hit.Fire")), WAITS("Event.Hit"))}},
    {"warning redirected-use Old",
     {.tags = TAGS REDIRECT("Old", "Event.Hit"),
      .config = LISTED,
      FILE_WITH(ON_APPLY(KEY("send", "Old")), WAITS("Event.Hit"))}},
    {"",
     {ABILITY(
          STEPS("{\"shoot\": {" KEY("on_hit", "Event.Hit") "}}, {\"wait_for\": \"Event.Hit\"}")),
      .code = "add_step(\"shoot\");"}}};

TABLE_TEST(every_key_that_holds_tags_is_read, tags)
TABLE_TEST(the_games_own_steps_are_taken_from_its_code, host_names)
TABLE_TEST(an_ability_that_can_never_start_is_reported, starts)
TABLE_TEST(an_event_that_nothing_sends_is_reported, events)

static void a_scenario_does_not_count_as_a_sender(void **state) {
    (void)state;
    test_project_write(&(test_project){ABILITY(WAITS("Event.Hit"))});
    test_write("a.sim", "send Event.Hit to hero\n");
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_project *project = gt_project_load(registry, ".", NULL, NULL);
    gt_scan *scan = gt_project_scan(registry, project, NULL, NULL);
    gt_report *report = gt_check(registry, &GT_DESC(gt_check_desc, .scan = scan), NULL);
    assert_int_equal(gt_report_finding_count(report), 1);
    assert_contains(gt_report_finding(report, 0)->message, "\"X\" waits for \"Event.Hit\"");
    gt_report_destroy(report);
    gt_scan_destroy(scan);
    gt_project_destroy(project);
    gt_registry_destroy(registry);
}

int test_check_abilities(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_that_holds_tags_is_read),
        cmocka_unit_test(the_games_own_steps_are_taken_from_its_code),
        cmocka_unit_test(an_ability_that_can_never_start_is_reported),
        cmocka_unit_test(an_event_that_nothing_sends_is_reported),
        TEST_IN_FOLDER(a_scenario_does_not_count_as_a_sender)};
    return TEST_RUN(tests, NULL, NULL);
}
