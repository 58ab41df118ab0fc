// Threads race to make the default registry, and to resolve the same tags in it.
#include "literals.hpp"
#include "support/test.h"

extern "C" {
#include "support/threads.h"
}

GT_DECLARE_TAG(TAG_Stunned);

struct sighting {
    gt_tag native;
    gt_tag from_data;
    gt_tag typed;
};

static void look(size_t index, void *user) {
    sighting &seen = static_cast<sighting *>(user)[index];
    if (index % 2 == 0) {
        gt_native_tag *native = tags::Bar::Beta::get().native();
        gt_native_register(&native, 1, nullptr);
        seen.native = GT_TAG(TAG_Stunned);
    }
    seen.from_data = tags::Data::Row_1::get();
    seen.typed = tags::BarTag::try_convert(tags::Bar::Beta::get());
    seen.native = GT_TAG(TAG_Stunned);
}

static void every_thread_gets_the_same_tags(void ** /*state*/) {
    if (!test_threads_exist()) {
        skip();
    }
    for (int round = 0; round < 30; round++) {
        sighting sightings[6] = {};
        test_threads_run(TEST_COUNT(sightings), look, sightings);
        const gt_registry *registry = gt_default_registry(nullptr);
        for (const sighting &seen : sightings) {
            assert_string_equal(gt_tag_name(registry, seen.native), "Status.Stunned");
            assert_string_equal(gt_tag_name(registry, seen.from_data), "Data.Row 1");
            assert_string_equal(gt_tag_name(registry, seen.typed), "Bar.Beta");
        }
        gt_default_registry_shut_down();
    }
}

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(every_thread_gets_the_same_tags)};
    return TEST_RUN(tests, nullptr, nullptr);
}
