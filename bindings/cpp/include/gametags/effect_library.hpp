/** @file
 * Effect libraries. See effect_library.h and component.h.
 */
#ifndef GAMETAGS_EFFECT_LIBRARY_HPP
#define GAMETAGS_EFFECT_LIBRARY_HPP

#include "component.hpp"

#include <limits>

namespace gt {

class EffectLibraryRef;
using EffectLibrary = Owner<EffectLibraryRef>;

class EffectLibraryRef : public Ref<gt_effect_library> {
public:
    using Ref::Ref;
    static Result<EffectLibrary> create(const gt_registry *tags) {
        return detail::attempt<EffectLibrary>(
            [&](gt_error *e) { return gt_effect_library_create(tags, e); });
    }
    const gt_registry *registry() const {
        return gt_effect_library_registry(get());
    }
    /** `names` says how tags are resolved, as in parsing. */
    Result<> define(const gt_value *definitions,
                    const gt_parse_desc &names = GT_DESC(gt_parse_desc)) const {
        auto desc = GT_DESC(gt_define_desc);
        desc.resolve = names.resolve;
        desc.user = names.user;
        return detail::attempt(
            [&](gt_error *e) { gt_effect_library_define(get(), definitions, &desc, e); });
    }
    size_t attribute_count() const {
        return gt_effect_library_attribute_count(get());
    }
    size_t effect_count() const {
        return gt_effect_library_effect_count(get());
    }
    Result<Attribute> attribute(std::string_view text) const {
        return detail::attempt<Attribute>([&](gt_error *e) {
            return gt_attribute_require_n(get(), text.data(), text.size(), e);
        });
    }
    Result<Effect> effect(std::string_view text) const {
        return detail::attempt<Effect>(
            [&](gt_error *e) { return gt_effect_require_n(get(), text.data(), text.size(), e); });
    }
    const char *name(gt_attribute handle) const {
        return gt_attribute_name(get(), handle);
    }
    const char *name(gt_effect handle) const {
        return gt_effect_name(get(), handle);
    }
    Time duration(gt_effect handle) const {
        return Time(gt_effect_duration(get(), handle));
    }
    Time period(gt_effect handle) const {
        return Time(gt_effect_period(get(), handle));
    }
    ContainerView asset_tags(gt_effect handle) const {
        return gt_effect_asset_tags(get(), handle);
    }
    ContainerView target_tags(gt_effect handle) const {
        return gt_effect_target_tags(get(), handle);
    }

    /** Adds a class as a component. Each definition constructs one from `(Setup, ValueRef settings,
     * extra...)`. Its hooks are public const methods that are named as in gt_component_desc and
     * take a Hook or, if it has a nested type `State`, a HookWith<State>. */
    template <class T, class... Extra>
    Result<> add_component(const char *key, Extra... extra) const {
        using Kind = detail::ComponentKind<T, Extra...>;
        Kind kind(std::move(extra)...);
        return detail::keep<void>(kind, [&](void *kept, gt_release_fn *drop, gt_error *e) {
            auto desc = GT_DESC(gt_component_desc);
            desc.name = key;
            desc.state_size = detail::ComponentState<T>::size;
            desc.setup = Kind::setup;
            detail::bind_hooks<T>(desc);
            desc.user = kept;
            desc.release = drop;
            return gt_effect_library_add_component(get(), &desc, e);
        });
    }
    /** The library owns `bool fn(Hook)`. */
    template <class F>
    Result<> add_predicate(const char *key, F fn) const {
        return detail::keep<void>(fn, [&](void *kept, gt_release_fn *drop, gt_error *e) {
            return gt_effect_library_add_predicate(get(), key, ask<bool, F>, kept, drop, e);
        });
    }
    /** The library owns `float fn(Hook)`. If that throws, the magnitude is not finite, and fails.
     */
    template <class F>
    Result<> add_magnitude(const char *key, F fn) const {
        return detail::keep<void>(fn, [&](void *kept, gt_release_fn *drop, gt_error *e) {
            return gt_effect_library_add_magnitude(get(), key, ask<float, F>, kept, drop, e);
        });
    }

protected:
    static void destroy(gt_effect_library *library) {
        gt_effect_library_destroy(library);
    }

private:
    /* The "not a number" of bool is false. */
    template <class R, class F>
    static R ask(const gt_hook *hook) noexcept {
        return detail::guard_or(std::numeric_limits<R>::quiet_NaN(),
                                [&] { return detail::held<F>(hook->user)(Hook(hook)); });
    }
};

} // namespace gt

#endif
