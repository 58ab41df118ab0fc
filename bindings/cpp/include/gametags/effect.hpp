/** @file
 * Effects at work in a world. See effect.h.
 */
#ifndef GAMETAGS_EFFECT_HPP
#define GAMETAGS_EFFECT_HPP

#include "value.hpp"
#include "world.hpp"

#include <gametags/effect.h>

#include <optional>

namespace gt {

using Attribute = Handle<gt_attribute>;
using Effect = Handle<gt_effect>;
using ActiveEffect = Handle<gt_active_effect>;

/** Options for Effects::apply(). They borrow the values. */
inline gt_apply_desc at_level(float level, Span<const gt_caller_value> values = {}) {
    auto desc = GT_DESC(gt_apply_desc);
    desc.level = level;
    desc.level_is_set = true;
    desc.values = values.data();
    desc.value_count = values.size();
    return desc;
}

/** The attributes, effects and clock of a world, which it borrows. */
class Effects : public Ref<gt_world> {
public:
    explicit Effects(gt_world *world) : Ref(world) {
    }
    Status enable(gt_effect_library *definitions, uint64_t first_seed = 0) const {
        auto desc = GT_DESC(gt_effects_desc);
        desc.seed = first_seed;
        return {gt_world_enable_effects(get(), definitions, &desc), get()};
    }
    gt_effect_library *library() const {
        return gt_world_effect_library(get());
    }
    void seed(uint64_t value) const {
        gt_world_seed(get(), value);
    }
    float random() const {
        return gt_world_random(get());
    }
    Time time() const {
        return Time(gt_world_time(get()));
    }
    Status advance(Time step) const {
        return {gt_world_advance(get(), step.count()), get()};
    }

    float value(Entity entity, gt_attribute attribute) const {
        return gt_world_attribute(get(), entity, attribute);
    }
    float base(Entity entity, gt_attribute attribute) const {
        return gt_world_attribute_base(get(), entity, attribute);
    }
    Status set_base(Entity entity, gt_attribute attribute, float number) const {
        return {gt_world_set_attribute_base(get(), entity, attribute, number), get()};
    }

    /** A refusal is no failure: `result` tells. */
    Status apply(Entity target, gt_effect effect, Entity source = GT_ENTITY_NONE,
                 const gt_apply_desc &desc = GT_DESC(gt_apply_desc),
                 gt_application *result = nullptr) const {
        return {gt_world_apply_effect(get(), target, effect, source, &desc, result), get()};
    }
    Status remove(gt_active_effect active) const {
        return {gt_world_remove_effect(get(), active), get()};
    }
    Status dispel(Entity entity, gt_effect effect) const {
        return {gt_world_dispel(get(), entity, effect), get()};
    }

    std::optional<gt_effect_info> info(gt_active_effect active) const {
        gt_effect_info found{};
        return gt_world_effect_info(get(), active, &found) ? std::optional(found) : std::nullopt;
    }
    std::vector<gt_effect_info> on(Entity entity) const {
        return detail::list_of<gt_effect_info>(
            [&](auto *out, size_t n) { return gt_world_effects(get(), entity, out, n); });
    }
    uint32_t stacks(Entity entity, gt_effect effect) const {
        return gt_world_stacks(get(), entity, effect);
    }
    bool is_ability_blocked(Entity entity, const gt_container *ability_tags) const {
        return gt_world_is_ability_blocked(get(), entity, ability_tags);
    }
    std::vector<ActiveEffect> granters(Entity entity, gt_tag tag) const {
        return detail::list_of<ActiveEffect>(
            [&](auto *out, size_t n) { return gt_world_granters(get(), entity, tag, out, n); });
    }
    std::string explain(Entity entity, gt_tag tag) const {
        return detail::text_of(
            [&](char *out, size_t n) { return gt_world_explain_tag(get(), entity, tag, out, n); });
    }
    std::string explain(Entity entity, gt_attribute attribute) const {
        return detail::text_of([&](char *out, size_t n) {
            return gt_world_explain_attribute(get(), entity, attribute, out, n);
        });
    }
    std::string explain(gt_active_effect active) const {
        return detail::text_of(
            [&](char *out, size_t n) { return gt_world_explain_effect(get(), active, out, n); });
    }

    /** Calls `fn(const gt_effect_event &)` for these kinds, by default all. It takes `once`. */
    template <class F>
    Result<Listener> listen(Entity entity, F fn,
                            std::initializer_list<gt_effect_event_kind> kinds = {},
                            unsigned flags = 0) const {
        return detail::keep<Listener>(fn, [&](void *kept, gt_release_fn *drop, gt_error *e) {
            auto desc = GT_DESC(gt_effect_listen_desc);
            for (gt_effect_event_kind kind : kinds) {
                desc.kinds |= 1U << kind;
            }
            desc.once = (flags & once) != 0;
            desc.release = drop;
            return gt_world_listen_effects(get(), entity, &desc, detail::on_event<F>, kept, e);
        });
    }
};

} // namespace gt

#endif
