#include "effect_files.h"

static const gti_span seeds[] = {
    FUZZ_SEED(
        "{\"attributes\": {\"H\": {\"base\": 9, \"min\": 0, \"max\": \"M\"}, \"M\": {}},"
        "\"curves\": [\"t\"], \"effects\": {\"X\": {\"duration\": \"1.5s\", \"period\": \"9ms\","
        "\"execute_on_apply\": false, \"on_uninhibit\": \"restart\", \"modifiers\": ["
        "{\"attribute\": \"H\", \"op\": \"divide\", \"magnitude\": {\"curve\": \"R\", \"scale\": "
        "2}},"
        "{\"attribute\": \"H\", \"magnitude\": {\"attribute\": \"M\", \"snapshot\": false}}],"
        "\"stacking\": {\"by\": \"source\", \"limit\": 3, \"expiry\": \"one\","
        "\"overflow\": {\"apply\": [\"X\"], \"deny\": true, \"clear\": true}}}}}"),
    FUZZ_SEED(
        "{\"curves\": {\"C\": [[1, 2]]}, \"effects\": {\"X\": {\"duration\": \"infinite\", // "
        "note\n"
        "\"components\": {\"asset_tags\": [\"A.B\"], \"target_tags\": \"D\", \"cues\": [\"A\"],"
        "\"target_tag_requirements\": {\"ongoing\": \"!A\", \"removal\": \"A && D\"},"
        "\"source_tag_requirements\": {\"application\": \"D\"}, \"custom_can_apply\": [],"
        "\"chance_to_apply\": {\"set_by_caller\": \"D\"}, \"block_ability_tags\": [\"Old\"],"
        "\"immunity\": {\"effect\": \"X\"}, \"remove_other\": [{\"asset_tags\": \"A\"}],"
        "\"additional_effects\": {\"on_expire\": [\"X\"]}}}}}"),
    FUZZ_SEED(
        "{\"attributes\": {\"H\": {\"replicate\": \"owner\"}}, \"effects\": {\"X\": {"
        "\"duration\": \"1s\", \"components\": {\"grant_abilities\": [\"P\"]}}},"
        "\"archetypes\": {\"K\": {\"abilities\": [\"C\"]}}, \"abilities\": {"
        "\"C\": {\"tags\": [\"A.B\"], \"requires\": \"!D\", \"target_requires\": \"A\","
        "\"when\": \"target.H > level\", \"cost\": {\"H\": \"4 * level\"}, \"cooldown\": \"2s\","
        "\"charges\": 2, \"cooldown_group\": \"G\", \"active_tags\": \"A\", \"cancels\": \"D\","
        "\"blocks\": \"A\", \"cancel_when\": \"D\", \"again\": \"restart\", \"net\": \"server\","
        "\"steps\": [{\"wait\": \"1s\", \"until\": \"release\"}, {\"commit\": true}, \"X\"]},"
        "\"P\": {\"was\": [\"Q\"], \"trigger\": {\"while\": \"A\"}, \"steps\": ["
        "{\"repeat\": \"until_release\", \"steps\": [{\"wait_for\": \"D\", \"timeout\": \"1s\"},"
        "{\"repeat\": 2, \"when\": \"amount\", \"steps\": {\"shorten\": \"A\", \"by\": "
        "\"elapsed\"}}"
        "]}]}}}")};

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_load_effects(allocator, input, gti_span_of("---,1,5\nR,2,3"));
}

FUZZ_TARGET(effect_file);
