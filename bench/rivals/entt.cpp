// EnTT as an index: a storage of an empty component for each tag, read through compile-time views.
#include "index.h"

#include <entt/config/version.h>
#include <entt/entity/storage.hpp>
#include <entt/entity/view.hpp>

#include <vector>

namespace {

struct tagged {};
using storage = entt::storage<tagged>;
using storages = std::vector<storage>;

void *create(const bench_index_source *source) {
    auto *index = new storages(source->tag_count + 1);
    const uint16_t *next = source->tags;
    for (uint32_t id = 0; id < source->entity_count; id++) {
        const entt::entity entity{id};
        for (size_t i = 0; i < source->tags_each; i++) {
            for (uint16_t tag = *next++; tag != 0; tag = source->parents[tag]) {
                if ((source->indexed == nullptr || source->indexed[tag]) &&
                    !(*index)[tag].contains(entity)) {
                    (*index)[tag].emplace(entity);
                }
            }
        }
    }
    return index;
}

void destroy(void *index) {
    delete static_cast<storages *>(index);
}

// A view has no "or", so this is `C && !D` and then `A && B && !C && !D`, which do not overlap.
template <class Visit>
void each_match(void *state, bench_formula formula, Visit visit) {
    storages &index = *static_cast<storages *>(state);
    storage &a = index[formula.a];
    storage &b = index[formula.b];
    storage &c = index[formula.c];
    storage &d = index[formula.d];
    entt::basic_view<entt::get_t<storage>, entt::exclude_t<storage>>{c, d}.each(visit);
    entt::basic_view<entt::get_t<storage, storage>, entt::exclude_t<storage, storage>>{a, b, c, d}
        .each(visit);
}

size_t select_matches(void *index, bench_formula formula, uint32_t *out) {
    uint32_t *end = out;
    each_match(index, formula, [&end](entt::entity entity) { *end++ = entt::to_integral(entity); });
    return static_cast<size_t>(end - out);
}

size_t count_matches(void *index, bench_formula formula) {
    size_t count = 0;
    each_match(index, formula, [&count](entt::entity) { count++; });
    return count;
}

} // namespace

const bench_index bench_entt = {"EnTT " ENTT_VERSION, create, destroy, select_matches,
                                count_matches};
