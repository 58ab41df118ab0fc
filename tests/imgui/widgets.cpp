#include "screen.hpp"

#include <gametags/effect_file.h>
#include <gametags/imgui_project.hpp>

#include "support/test.h"

extern "C" {
#include "io/folder.h"
}

namespace {

const char *const tag_file = "Config/DefaultGameplayTags.ini";
const char *const tag_text =
    SETTINGS_HEADER "+GameplayTagList=(Tag=\"Status.Burning\",DevComment=\"Hurts 5%s##hot\")\n"
                    "+GameplayTagList=(Tag=\"Status.Wet\")\n"
                    "+GameplayTagList=(Tag=\"Team.Red\")\n";

using Registry = std::unique_ptr<gt_registry, decltype(&gt_registry_destroy)>;

Registry load() {
    Registry registry(gt_registry_create(nullptr, nullptr), gt_registry_destroy);
    test_write(tag_file, tag_text);
    gt_project_destroy(gt_project_load(registry.get(), ".", nullptr, nullptr));
    return registry;
}

std::string file_text() {
    test_text text{};
    test_read(tag_file, &text);
    std::string copy = test_text_get(&text);
    test_text_free(&text);
    return copy;
}

/* A tag field that says "None" above a container field that says "No tags". */
struct Editor {
    explicit Editor(bool can_add = true)
        : picker(registry.get(),
                 can_add ? gt::imgui::add_to_project(registry.get(), ".") : gt::imgui::AddTag()) {
    }

    void expect(const char *names, int change_count) const {
        char text[256];
        gt_container_to_text(registry.get(), &tags, text, sizeof text);
        assert_string_equal(tag.id != 0 ? gt_tag_name(registry.get(), tag) : text, names);
        assert_int_equal(changes, change_count);
    }

    void enter(const char *text) {
        screen.type(text);
        screen.press(ImGuiKey_Enter);
    }

    Registry registry = load();
    gt::imgui::Picker picker;
    gt_tag tag{};
    gt_container tags{};
    const char *filter = nullptr;
    int changes = 0;
    Screen screen{[this] {
        changes += picker.tag("One", &tag, filter);
        changes += picker.container("Many", &tags, filter);
    }};
};

void clicks_open_a_branch_pick_a_tag_and_clear_it(void ** /*state*/) {
    Editor e;
    e.screen.click("None");
    assert_false(e.screen.shows("Wet"));
    e.screen.click("Status", -30);
    e.screen.click("Wet");
    e.expect("Status.Wet", 1);
    assert_false(e.screen.shows("Clear"));
    e.screen.click("Status.Wet");
    e.screen.press(ImGuiKey_Enter);
    e.expect("Status.Wet", 1);
    e.screen.click("Status.Wet");
    e.screen.click("Clear");
    e.expect("", 2);
}

void typing_highlights_and_enter_picks_the_best_match(void ** /*state*/) {
    Editor e;
    e.screen.click("None");
    e.screen.type("URN");
    assert_string_equal(e.screen.highlighted().c_str(), "urn");
    assert_false(e.screen.shows("Team"));
    for (int i = 0; i < 3; i++) {
        e.screen.press(ImGuiKey_Backspace);
    }
    assert_false(e.screen.shows("Wet"));
    e.screen.type("urn");
    e.screen.press(ImGuiKey_Enter);
    e.expect("Status.Burning", 1);
}

void keys_walk_the_tree_and_escape_closes_it(void ** /*state*/) {
    Editor e;
    e.screen.click("No tags");
    for (const ImGuiKey key : {ImGuiKey_DownArrow, ImGuiKey_RightArrow, ImGuiKey_DownArrow,
                               ImGuiKey_DownArrow, ImGuiKey_Enter, ImGuiKey_LeftArrow,
                               ImGuiKey_LeftArrow, ImGuiKey_DownArrow, ImGuiKey_Enter}) {
        e.screen.press(key);
    }
    e.expect("Status.Wet, Team", 2);
    e.screen.press(ImGuiKey_Escape);
    assert_false(e.screen.shows("Clear"));
    e.screen.click("\xD7");
    e.expect("Status.Wet", 3);
}

void a_container_stays_open_for_more_typing(void ** /*state*/) {
    Editor e;
    e.screen.click("No tags");
    e.screen.click("Team");
    e.enter("wet");
    e.enter("red");
    e.expect("Team, Status.Wet, Team.Red", 3);
    e.enter("wet");
    e.expect("Team, Team.Red", 4);
}

void a_filter_limits_the_rows_and_a_bad_one_says_why(void ** /*state*/) {
    Editor e(false);
    e.filter = "Taem";
    e.screen.click("None");
    assert_true(e.screen.shows("Taem"));
    e.screen.press(ImGuiKey_Escape);
    e.filter = "Status.Wet";
    e.screen.click("None");
    assert_true(e.screen.shows("Wet"));
    assert_false(e.screen.shows("Team") || e.screen.shows("+"));
    e.screen.click("Status");
    e.enter("red");
    e.expect("", 0);
}

void names_and_comments_stay_text(void ** /*state*/) {
    Editor e;
    gt_tag_request(e.registry.get(), "A##b%n", nullptr);
    e.screen.click("None");
    e.screen.click("Status", -30);
    e.screen.hover("Burning");
    assert_true(e.screen.shows("Hurts 5%s##hot"));
    e.screen.click("A##b%n");
    assert_true(e.screen.shows("A##b%n"));
    assert_ok(gt_container_add(e.registry.get(), &e.tags, std::exchange(e.tag, gt_tag{})));
    e.screen.settle();
    assert_true(e.screen.shows("A##b%n"));
}

void only_the_rows_in_view_are_drawn(void ** /*state*/) {
    Editor e;
    for (int i = 0; i < 60000; i++) {
        e.tag = gt_tag_request(e.registry.get(), ("Big.N" + std::to_string(i)).c_str(), nullptr);
    }
    e.screen.settle();
    e.screen.click("Big.N59999");
    assert_true(e.screen.glyph_count() < 300);
    e.screen.click("N59998");
    e.expect("Big.N59998", 1);
}

void the_plus_button_writes_the_file_and_picks_the_tag(void ** /*state*/) {
    Editor e;
    e.screen.click("None");
    e.screen.press(ImGuiKey_DownArrow);
    e.screen.click("+");
    e.screen.type("Frozen");
    e.screen.press(ImGuiKey_Tab);
    e.enter("Cannot move");
    e.expect("Status.Frozen", 1);
    assert_contains(file_text().c_str(), "(Tag=\"Status.Frozen\",DevComment=\"Cannot move\")");
    assert_string_equal(gt_tag_comment(e.registry.get(), e.tag), "Cannot move");
}

void a_refused_add_says_why_and_keeps_what_was_typed(void ** /*state*/) {
    Editor e;
    e.screen.click("No tags");
    e.enter("Team.Blue,");
    e.screen.click("Comment");
    e.screen.type("South");
    e.screen.click("Save");
    e.expect("", 0);
    assert_true(e.screen.shows("Team.Blue, South Save Cancel"));
    assert_true(e.screen.shows("Team.Blue_"));
    assert_string_equal(file_text().c_str(), tag_text);
    e.screen.press(ImGuiKey_Backspace);
    e.screen.press(ImGuiKey_Enter);
    e.expect("Team.Blue", 1);
    assert_contains(file_text().c_str(), "South");
}

void the_inspector_shows_counts_values_and_why_an_effect_is_off(void ** /*state*/) {
    const Registry registry = load();
    test_write("e.json", R"({"attributes": {"Speed##%s": {"base": 5}}, "effects": {
        "Run": {"duration": "2s", "stacking": {"by": "target"},
                "modifiers": [{"attribute": "Speed##%s", "op": "add", "magnitude": 1}],
                "components": {"target_tag_requirements": {"ongoing": "!Status.Wet"}}}}})");
    gt_effect_library *library = gt_effect_library_create(registry.get(), nullptr);
    gt_world *world = gt_world_create(registry.get(), nullptr, nullptr);
    assert_ok(gt_effect_library_load(library, "e.json", nullptr, nullptr));
    assert_ok(gt_world_enable_effects(world, library, nullptr));
    Screen screen([world] { gt::imgui::inspector(world, 0); });
    assert_true(screen.shows("not alive"));
    for (int i = 0; i < 2; i++) {
        assert_ok(gt_world_apply_effect(world, 0, {1}, 0, nullptr, nullptr));
    }
    assert_ok(gt_world_advance(world, 500000));
    screen.settle();
    assert_true(screen.shows("Speed##%s 5 7"));
    assert_true(screen.shows("Run 2 1.50 s on"));
    assert_ok(gt_world_grant(world, 0, gt_tag_find(registry.get(), "Status.Wet"), 3));
    screen.settle();
    assert_true(screen.shows("Status.Wet 3"));
    assert_true(screen.shows("Run 2 1.50 s off"));
    gt_effect_info info;
    char why[256];
    gt_world_effects(world, 0, &info, 1);
    gt_world_explain_effect(world, info.active, why, sizeof why);
    assert_true(screen.shows(std::string(why, strcspn(why, "\n"))));
    gt_world_destroy(world);
    gt_effect_library_destroy(library);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        TEST_IN_FOLDER(clicks_open_a_branch_pick_a_tag_and_clear_it),
        TEST_IN_FOLDER(typing_highlights_and_enter_picks_the_best_match),
        TEST_IN_FOLDER(keys_walk_the_tree_and_escape_closes_it),
        TEST_IN_FOLDER(a_container_stays_open_for_more_typing),
        TEST_IN_FOLDER(a_filter_limits_the_rows_and_a_bad_one_says_why),
        TEST_IN_FOLDER(names_and_comments_stay_text),
        TEST_IN_FOLDER(only_the_rows_in_view_are_drawn),
        TEST_IN_FOLDER(the_plus_button_writes_the_file_and_picks_the_tag),
        TEST_IN_FOLDER(a_refused_add_says_why_and_keeps_what_was_typed),
        TEST_IN_FOLDER(the_inspector_shows_counts_values_and_why_an_effect_is_off),
    };
    return TEST_RUN(tests, nullptr, nullptr);
}
