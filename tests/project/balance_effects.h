/* The effect file behind the tests of balance figures. */
#ifndef TEST_PROJECT_BALANCE_EFFECTS_H
#define TEST_PROJECT_BALANCE_EFFECTS_H

#include "trial.h"

#include <gametags/balance.h>

#define START "effects fx.json\nspawn mage as Mage\nspawn orc\n"

static const char balance_effects[] =
    "{\"attributes\": {"
    " \"Health\": {\"base\": 100, \"min\": 0, \"max\": \"MaxHealth\"}, \"MaxHealth\": {\"base\": "
    "100},"
    " \"Mana\": {\"base\": 40, \"min\": 0, \"max\": \"MaxMana\", \"on_limit_change\": \"scale\"},"
    " \"MaxMana\": {\"base\": 40}, \"Speed\": {\"base\": 10}, \"Armor\": {\"min\": 0, \"max\": "
    "100},"
    " \"Damage\": {\"handler\": \"Take\"}},"
    "\"archetypes\": {\"Caster\": {\"abilities\": [\"Bolt\"]}, \"Mage\": {\"extends\": \"Caster\"},"
    " \"Monk\": {\"abilities\": [\"Calm\"]}},"
    "\"abilities\": {"
    " \"Bolt\": {\"cost\": {\"Mana\": 5}, \"steps\": [{\"wait\": \"200ms\"}, {\"apply\": "
    "\"Hit\"}]},"
    " \"Hurry\": {\"steps\": [{\"apply\": \"Haste\"}]},"
    " \"Calm\": {\"trigger\": {\"while\": \"!Wet\"}, \"steps\": [{\"wait\": \"1s\"}]}},"
    "\"effects\": {"
    " \"Take\": {\"modifiers\": ["
    "  {\"attribute\": \"Health\", \"magnitude\": \"-amount * 100 / (100 + target.Armor)\"}]},"
    " \"Hit\": {\"modifiers\": [{\"attribute\": \"Damage\", \"magnitude\": \"10 * level\"}]},"
    " \"Roll\": {\"modifiers\": [{\"attribute\": \"Damage\", \"magnitude\": \"random() * 50\"}]},"
    " \"Coin\": {\"modifiers\": [{\"attribute\": \"Health\", \"magnitude\": \"random() < 0.25 ? "
    "-100 : 0\"}]},"
    " \"Heal\": {\"modifiers\": [{\"attribute\": \"Health\", \"magnitude\": 33.3}]},"
    " \"Wither\": {\"modifiers\": [{\"attribute\": \"MaxHealth\", \"op\": \"multiply\", "
    "\"magnitude\": 0.75}]},"
    " \"Burn\": {\"duration\": \"500ms\", \"period\": \"100ms\", \"execute_on_apply\": false,"
    "  \"modifiers\": [{\"attribute\": \"Damage\", \"magnitude\": 3}],"
    "  \"components\": {\"target_tags\": [\"Burning\"], \"target_tag_requirements\": {\"ongoing\": "
    "\"!Wet\"}}},"
    " \"Haste\": {\"duration\": \"700ms\", \"modifiers\": [{\"attribute\": \"Speed\", "
    "\"magnitude\": 4}],"
    "  \"components\": {\"target_tag_requirements\": {\"ongoing\": \"!Wet\"}}},"
    " \"Slow\": {\"duration\": \"300ms\", \"stacking\": {\"by\": \"target\", \"limit\": 2},"
    "  \"modifiers\": [{\"attribute\": \"Speed\", \"magnitude\": \"-level\"}]},"
    " \"Mud\": {\"duration\": \"200ms\", \"modifiers\": [{\"attribute\": \"Speed\","
    "  \"op\": \"multiply\", \"magnitude\": 0.5, \"group\": \"Slows\"}]},"
    " \"Frost\": {\"duration\": \"500ms\", \"modifiers\": [{\"attribute\": \"Speed\","
    "  \"op\": \"multiply\", \"magnitude\": 0.75, \"group\": \"Slows\"}]},"
    " \"Frail\": {\"duration\": \"400ms\", \"modifiers\": [{\"attribute\": \"MaxHealth\", "
    "\"magnitude\": -30},"
    "  {\"attribute\": \"MaxMana\", \"op\": \"multiply\", \"magnitude\": 1.5}]},"
    " \"Shield\": {\"duration\": \"200ms\", \"modifiers\": [{\"attribute\": \"Health\", "
    "\"magnitude\": 25}]},"
    " \"Plate\": {\"duration\": \"infinite\","
    "  \"modifiers\": [{\"attribute\": \"Armor\", \"magnitude\": \"target.Speed\", \"follow\": "
    "true}]}}}";

static inline int set_up_trial(void **state) {
    trial *t = *state = test_zeroed(1, sizeof *t);
    *t = (trial){.effects = balance_effects, .max_entries = 20000};
    return 0;
}

static inline int tear_down_trial(void **state) {
    clear(*state);
    free(*state);
    return 0;
}

#define TEST_WITH_TRIAL(test) cmocka_unit_test_setup_teardown(test, set_up_trial, tear_down_trial)

static inline bool is_near(double a, double b, double tolerance) {
    return a - b <= tolerance && b - a <= tolerance;
}

#endif
