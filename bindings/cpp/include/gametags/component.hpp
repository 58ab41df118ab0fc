/** @file
 * Effect components as classes. See component.h, and EffectLibraryRef::add_component().
 */
#ifndef GAMETAGS_COMPONENT_HPP
#define GAMETAGS_COMPONENT_HPP

#include "effect.hpp"

#include <gametags/component.h>

namespace gt {

/** An effect that is being defined. The first failure sticks, so these need no checking. */
class Setup : public Ref<gt_setup> {
public:
    using Ref::Ref;
    void fail_at(const gt_value *value, const char *cause) const {
        gt_setup_fail(get(), value, cause);
    }
    bool object(const gt_value *value, const char *keys) const {
        return gt_setup_object(get(), value, keys);
    }
    float number(const gt_value *value, float fallback = 0) const {
        return gt_setup_number(get(), value, fallback);
    }
    bool boolean(const gt_value *value, bool fallback = false) const {
        return gt_setup_bool(get(), value, fallback);
    }
    uint32_t choice(const gt_value *value, const char *words) const {
        return gt_setup_choice(get(), value, words);
    }
    Attribute attribute(const gt_value *value) const {
        return gt_setup_attribute(get(), value);
    }
    const gt_container *tags(const gt_value *value) const {
        return gt_setup_tags(get(), value);
    }
    QueryRef query(const gt_value *value) const {
        return gt_setup_query(get(), value);
    }
    const gt_magnitude *magnitude(const gt_value *value) const {
        return gt_setup_magnitude(get(), value);
    }
    const gt_effect_list *effects(const gt_value *value) const {
        return gt_setup_effects(get(), value);
    }
    const gt_effect_match *effect_match(const gt_value *value) const {
        return gt_setup_effect_match(get(), value);
    }
    const gt_predicate_list *predicates(const gt_value *value) const {
        return gt_setup_predicates(get(), value);
    }
    void needs_duration(const gt_value *value) const {
        gt_setup_needs_duration(get(), value);
    }
    void label(const gt_container *labels) const {
        gt_setup_label(get(), labels);
    }
    void grant(const gt_container *granted) const {
        gt_setup_grant(get(), granted);
    }
    void watch(const gt_query *watched) const {
        gt_setup_watch(get(), watched);
    }
};

/** What a hook is called about. `->` reaches the fields of the gt_hook. */
class Hook : public Ref<const gt_hook> {
public:
    using Ref::Ref;
    const gt_hook *operator->() const {
        return get();
    }
    WorldRef world() const {
        return get()->world;
    }
    float magnitude(const gt_magnitude *wanted) const {
        return gt_hook_magnitude(get(), wanted);
    }
    bool matches(const gt_effect_match *match, gt_effect effect) const {
        return gt_hook_matches(get(), match, effect);
    }
    bool ask(const gt_predicate_list *predicates) const {
        return gt_hook_ask(get(), predicates);
    }
    void apply(const gt_effect_list *effects) const {
        gt_hook_apply(get(), effects);
    }
    void set_on(bool on) const {
        gt_hook_set_on(get(), on);
    }
    void remove() const {
        gt_hook_remove(get());
    }
    void remove_matching(const gt_effect_match *match) const {
        gt_hook_remove_matching(get(), match);
    }
    void explain(const char *words, const gt_query *query = nullptr,
                 Entity entity = GT_ENTITY_NONE) const {
        gt_hook_explain(get(), words, query, entity);
    }
};

/** The hook of a component that has a `State`, which starts as zero bytes and holds no pointers. */
template <class State>
class HookWith : public Hook {
public:
    static_assert(std::is_trivial_v<State> && alignof(State) <= 8,
                  "a State is plain bytes, with no initialisers, aligned to at most 8");
    using Hook::Hook;
    /** Not in `can_apply`. */
    State &state() const {
        return *static_cast<State *>(get()->state);
    }
};

namespace detail {

template <class T, class = void>
struct ComponentState {
    using HookType = Hook;
    static constexpr size_t size = 0;
};

template <class T>
struct ComponentState<T, std::void_t<typename T::State>> {
    using HookType = HookWith<typename T::State>;
    static constexpr size_t size = sizeof(typename T::State);
};

/* Owns the object of each definition until the library goes. */
template <class T, class... Extra>
class ComponentKind {
public:
    explicit ComponentKind(Extra... extra) : extra_(std::move(extra)...) {
    }
    static const void *setup(gt_setup *setup, const gt_value *settings, void *user) noexcept {
        auto &kind = held<ComponentKind>(user);
        const T *made = guard_or<const T *>(nullptr, [&] {
            auto make = [&](Extra &...extra) {
                return std::make_unique<T>(Setup(setup), ValueRef(settings), extra...);
            };
            return kind.objects_.emplace_back(std::apply(make, kind.extra_)).get();
        });
        if (!made) {
            gt_setup_fail(setup, settings, "the component's constructor threw");
        }
        return made;
    }

private:
    std::tuple<Extra...> extra_;
    std::vector<std::unique_ptr<T>> objects_;
};

template <class T, auto Method, class R, class... Arguments>
R on_hook(const gt_hook *hook, Arguments... arguments) noexcept {
    auto call = [&] {
        return (static_cast<const T *>(hook->data)->*Method)(
            typename ComponentState<T>::HookType(hook), arguments...);
    };
    if constexpr (std::is_void_v<R>) {
        guard(call);
    } else {
        return guard_or(false, call);
    }
}

template <class T, auto Method, class R, class... Arguments>
void bind_hook(R (*&slot)(const gt_hook *, Arguments...)) {
    slot = on_hook<T, Method, R, Arguments...>;
}

/* Hooks are found by name alone, so one with the wrong signature fails to compile. */
template <class T>
void bind_hooks(gt_component_desc &desc) {
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define GT_PRIVATE_BIND(name)                                                                      \
    auto has_##name = [](auto *object) -> decltype(&std::decay_t<decltype(*object)>::name) {       \
        return {};                                                                                 \
    };                                                                                             \
    if constexpr (std::is_invocable_v<decltype(has_##name), T *>) {                                \
        bind_hook<T, &T::name>(desc.name);                                                         \
    }
    // NOLINTEND(bugprone-macro-parentheses)
    GT_PRIVATE_BIND(can_apply)
    GT_PRIVATE_BIND(added)
    GT_PRIVATE_BIND(applied)
    GT_PRIVATE_BIND(executed)
    GT_PRIVATE_BIND(changed)
    GT_PRIVATE_BIND(removed)
    GT_PRIVATE_BIND(watched)
    GT_PRIVATE_BIND(blocks_effect)
    GT_PRIVATE_BIND(blocks_ability)
    GT_PRIVATE_BIND(explain_off)
#undef GT_PRIVATE_BIND
}

} // namespace detail
} // namespace gt

#endif
