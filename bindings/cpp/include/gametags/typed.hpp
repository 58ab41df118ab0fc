/** @file
 * Typed tags and typed containers, in the default registry.
 *
 * A literal is checked when it is compiled, against the roots that the code knows. Any other tag is
 * checked when it is converted, against those and the roots from configuration. See typed.h.
 */
#ifndef GAMETAGS_TYPED_HPP
#define GAMETAGS_TYPED_HPP

#include "literal.hpp"

#include <gametags/typed.h>

#include <cstddef>
#include <iterator>
#include <utility>

namespace gt {

class ContainerView;
template <class Typed>
class TypedView;
template <class Typed>
class TypedContainer;

/** @cond */
namespace detail {

template <class... Roots>
struct RootList {
    template <class Node>
    static constexpr bool covers = (lies_under<Node, Roots>() || ...);
};

template <class... Roots>
RootList<Roots...> roots_of(Literal<Roots>... roots);

/* A `Type` is a struct with a `name` and `roots`; one from code also has its `filter`. */
template <class Type, class Roots = typename Type::roots>
struct TypeOf;

template <class Type, class... Roots>
struct GT_PRIVATE_LOCAL TypeOf<Type, RootList<Roots...>> {
    static const gt_tag_type *get() noexcept {
        static constexpr decltype(gt_native_tag::parent) roots[] = {&NativeOf<Roots>::get...,
                                                                    nullptr};
        static constexpr gt_tag_type type = {Type::name, roots, sizeof...(Roots)};
        return &type;
    }

    static gt_status declare() noexcept {
        static gt_native_tag natives[] = {
            GT_PRIVATE_NATIVE("", "", 0, &NativeOf<Roots>::get, Type::filter)...};
        gt_native_tag *pointers[sizeof...(Roots)];
        for (size_t i = 0; i < sizeof...(Roots); i++) {
            pointers[i] = &natives[i];
        }
        return gt_native_register(pointers, sizeof...(Roots), nullptr);
    }
};

/* The C container in anything that converts to one, or to a pointer to one. */
template <class Source>
const gt_container *container_in(const Source &source) noexcept {
    if constexpr (std::is_convertible_v<const Source &, const gt_container *>) {
        return source;
    } else {
        const gt_container &container = source;
        return &container;
    }
}

template <class T>
struct IsTypedContainer : std::false_type {};

template <class Typed>
struct IsTypedContainer<TypedContainer<Typed>> : std::true_type {};

template <class A, class B>
using IfComparableContainers =
    std::enable_if_t<std::conjunction_v<std::disjunction<IsTypedContainer<A>, IsTypedContainer<B>>,
                                        std::is_convertible<const A &, const gt_container *>,
                                        std::is_convertible<const B &, const gt_container *>>,
                     int>;

template <class Typed, bool Filters>
class TypedIterator;

} // namespace detail
/** @endcond */

/** None, or a tag under one of a type's roots. GT_LITERAL_TYPE() and `gametags gen` name them. */
template <class Type>
class TypedTag {
public:
    using Container = TypedContainer<TypedTag>; /**< Owns tags of this type. */
    using View = TypedView<TypedTag>;           /**< Shows those in another container. */

    /** None. */
    constexpr TypedTag() noexcept = default;

    /** A literal, which does not compile unless it lies under one of the roots. */
    template <class Node>
    TypedTag(Literal<Node> value) noexcept : tag_(value) {
        static_assert(Type::roots::template covers<Node>,
                      "this literal is not under a root of the type; if configuration adds its "
                      "root, use try_convert");
    }

    /** Any other tag does not compile. */
    template <class Other, std::enable_if_t<std::is_convertible_v<Other, gt_tag>, bool> = true>
    TypedTag(const Other & /*value*/) noexcept {
        static_assert(sizeof(Other) == 0,
                      "a run-time tag may be of any type; use try_convert, which can give none");
    }

    /** The tag, or none unless it lies under a root from code or configuration. Any thread. */
    [[nodiscard]] static TypedTag try_convert(gt_tag value) noexcept {
        return gt_tag_type_accepts(type(), value) ? unchecked(value) : TypedTag();
    }

    /** The type, as the C calls take it. */
    [[nodiscard]] GT_PRIVATE_LOCAL static const gt_tag_type *type() noexcept {
        return detail::TypeOf<Type>::get();
    }

    /** The plain tag. */
    constexpr operator gt_tag() const noexcept {
        return tag_;
    }

    /** Whether it is not none. */
    constexpr explicit operator bool() const noexcept {
        return tag_.id != 0;
    }

private:
    template <class Typed, bool Filters>
    friend class detail::TypedIterator;

    static TypedTag unchecked(gt_tag value) noexcept {
        TypedTag typed;
        typed.tag_ = value;
        return typed;
    }

    gt_tag tag_{};
};

/** @cond */
namespace detail {

template <class Type>
struct IsTagInCode<TypedTag<Type>> : std::true_type {};

template <class Typed, bool Filters>
class TypedIterator {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Typed;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Typed;

    TypedIterator() noexcept = default;

    TypedIterator(const gt_container *tags, size_t position) noexcept
        : tags_(tags), position_(position) {
        skip_foreign();
    }

    Typed operator*() const noexcept {
        return Typed::unchecked(gt_container_at(tags_, position_));
    }

    TypedIterator &operator++() noexcept {
        position_++;
        skip_foreign();
        return *this;
    }

    // NOLINTNEXTLINE(cert-dcl21-cpp): the standard's iterators return a plain value
    TypedIterator operator++(int) noexcept {
        TypedIterator before = *this;
        ++*this;
        return before;
    }

    bool operator==(const TypedIterator &other) const noexcept {
        return position_ == other.position_;
    }

    bool operator!=(const TypedIterator &other) const noexcept {
        return position_ != other.position_;
    }

private:
    void skip_foreign() noexcept {
        while (Filters && position_ < gt_container_count(tags_) &&
               !Typed::try_convert(gt_container_at(tags_, position_))) {
            position_++;
        }
    }

    const gt_container *tags_ = nullptr;
    size_t position_ = 0;
};

} // namespace detail
/** @endcond */

/** The explicit tags of one type in a container, which must outlive it. It never allocates, and
 * follows the container and the configuration as they change. */
template <class Typed>
class TypedView {
public:
    using iterator = detail::TypedIterator<Typed, true>; /**< Gives a `Typed`. */

    /** Looks at any kind of container. */
    template <class Source>
    explicit TypedView(const Source &source) noexcept : tags_(detail::container_in(source)) {
    }

    /** A temporary container would be gone before it was read. A ContainerView only borrows. */
    template <class Source,
              std::enable_if_t<std::is_class_v<Source> && !std::is_same_v<Source, TypedView> &&
                                   !std::is_same_v<Source, ContainerView>,
                               bool> = true>
    explicit TypedView(const Source &&temporary) = delete;

    /** The first, in insertion order. */
    [[nodiscard]] iterator begin() const noexcept {
        return {tags_, 0};
    }

    /** Past the last. */
    [[nodiscard]] iterator end() const noexcept {
        return {tags_, gt_container_count(tags_)};
    }

    /** How many there are. It tests every tag. */
    [[nodiscard]] size_t size() const noexcept {
        return gt_tag_type_view(Typed::type(), tags_, nullptr, 0);
    }

    /** Whether there are none. */
    [[nodiscard]] bool empty() const noexcept {
        return begin() == end();
    }

    /** As gt_container_has(). */
    [[nodiscard]] bool has(Typed value) const noexcept {
        return gt_container_has(tags_, value);
    }

    /** As gt_container_has_exact(). */
    [[nodiscard]] bool has_exact(Typed value) const noexcept {
        return gt_container_has_exact(tags_, value);
    }

private:
    template <class Other>
    friend class TypedContainer;

    const gt_container *tags_;
};

/** A container that owns its tags, all of one type. Destroy it before the default registry. It
 * moves; since copying can fail, that is set_filtered(). */
template <class Typed>
class TypedContainer {
public:
    using iterator = detail::TypedIterator<Typed, false>; /**< Gives a `Typed`. */

    /** An empty one. */
    TypedContainer() noexcept = default;
    TypedContainer(const TypedContainer &) = delete;
    TypedContainer &operator=(const TypedContainer &) = delete;

    /** Leaves `other` empty. */
    TypedContainer(TypedContainer &&other) noexcept {
        swap(other);
    }

    /** Leaves `other` empty. */
    TypedContainer &operator=(TypedContainer &&other) noexcept {
        TypedContainer(std::move(other)).swap(*this);
        return *this;
    }

    ~TypedContainer() {
        if (registry_) {
            gt_container_free(registry_, &tags_);
        }
    }

    /** A new one, after set_filtered(). If that fails it is empty, and `*status` says why. */
    template <class Source>
    [[nodiscard]] static TypedContainer create_filtered(const Source &source,
                                                        gt_status *status = nullptr) noexcept {
        TypedContainer filtered;
        gt_status result = filtered.set_filtered(source);
        if (status) {
            *status = result;
        }
        return filtered;
    }

    /** Replaces the contents with the explicit tags of this type in any kind of container. May
     * allocate. */
    template <class Source>
    gt_status set_filtered(const Source &source) noexcept {
        return find_registry()
                   ? gt_tag_type_filter(Typed::type(), &tags_, detail::container_in(source))
                   : GT_ERROR_MEMORY;
    }

    /** Replaces the contents with those tags of a view that are also of this type. May allocate. */
    template <class Other>
    gt_status set_filtered(TypedView<Other> source) noexcept {
        gt_status status = set_filtered(source.tags_);
        return status == GT_OK ? gt_tag_type_filter(Other::type(), &tags_, &tags_) : status;
    }

    /** As gt_container_add(). */
    gt_status add(Typed value) noexcept {
        return find_registry() ? gt_container_add(registry_, &tags_, value) : GT_ERROR_MEMORY;
    }

    /** As gt_container_remove(). */
    bool remove(Typed value) noexcept {
        return registry_ && gt_container_remove(registry_, &tags_, value);
    }

    /** As gt_container_clear(). */
    void clear() noexcept {
        gt_container_clear(&tags_);
    }

    /** Exchanges their contents. */
    void swap(TypedContainer &other) noexcept {
        std::swap(registry_, other.registry_);
        std::swap(tags_, other.tags_);
    }

    /** The first, in insertion order. */
    [[nodiscard]] iterator begin() const noexcept {
        return {&tags_, 0};
    }

    /** Past the last. */
    [[nodiscard]] iterator end() const noexcept {
        return {&tags_, size()};
    }

    /** As gt_container_count(). */
    [[nodiscard]] size_t size() const noexcept {
        return gt_container_count(&tags_);
    }

    /** As gt_container_is_empty(). */
    [[nodiscard]] bool empty() const noexcept {
        return gt_container_is_empty(&tags_);
    }

    /** As gt_container_has(). */
    [[nodiscard]] bool has(Typed value) const noexcept {
        return gt_container_has(&tags_, value);
    }

    /** As gt_container_has_exact(). */
    [[nodiscard]] bool has_exact(Typed value) const noexcept {
        return gt_container_has_exact(&tags_, value);
    }

    /** For every call that reads a container. */
    operator const gt_container *() const noexcept {
        return &tags_;
    }

    /** The pointer would always be true; use empty(). */
    explicit operator bool() const = delete;

private:
    bool find_registry() noexcept {
        registry_ = gt_default_registry(nullptr);
        return registry_ != nullptr;
    }

    const gt_registry *registry_ = nullptr;
    gt_container tags_{};
};

/** Compares a typed container with any kind of container, as gt_container_equals(). */
template <class A, class B, detail::IfComparableContainers<A, B> = 0>
bool operator==(const A &a, const B &b) noexcept {
    return gt_container_equals(a, b);
}

/** The opposite of `==`. */
template <class A, class B, detail::IfComparableContainers<A, B> = 0>
bool operator!=(const A &a, const B &b) noexcept {
    return !gt_container_equals(a, b);
}

} // namespace gt

/** Hashes the plain tag. */
template <class Type>
struct std::hash<gt::TypedTag<Type>> {
    size_t operator()(gt::TypedTag<Type> value) const noexcept {
        return std::hash<uint32_t>()(static_cast<gt_tag>(value).id);
    }
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names */

/** Declares a type with one or more roots, and the filter `TypedTag{BarTag}`, in any namespace:
 * `GT_LITERAL_TYPE(BarTag, Bar::Alpha::get(), Bar::Beta::get());` */
#define GT_LITERAL_TYPE(Type, ...)                                                                 \
    struct gt_type_##Type {                                                                        \
        using roots = decltype(::gt::detail::roots_of(__VA_ARGS__));                               \
        static constexpr const char *name = #Type;                                                 \
        static constexpr const char *filter = "TypedTag{" #Type "}";                               \
    };                                                                                             \
    GT_PRIVATE_AT_LOAD(gt_at_load_##Type) {                                                        \
        ::gt::detail::TypeOf<gt_type_##Type>::declare();                                           \
    }                                                                                              \
    using Type = ::gt::TypedTag<gt_type_##Type>

/** What `gametags gen` writes for `[type Name]`, whose roots reach the registry with the data.
 * `text` is its name there. With no roots, it is `GT_DATA_TYPE(Type, "Name", )`. */
#define GT_DATA_TYPE(Type, text, ...)                                                              \
    struct gt_type_##Type {                                                                        \
        using roots = decltype(::gt::detail::roots_of(__VA_ARGS__));                               \
        static constexpr const char *name = text;                                                  \
    };                                                                                             \
    using Type = ::gt::TypedTag<gt_type_##Type>

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
