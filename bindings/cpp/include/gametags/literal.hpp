/** @file
 * Literals: native tags whose place in the tree is known to the compiler.
 *
 * Each tag is a namespace with a function `get()`, so a tree can be extended, and a child can be
 * named like its parent. Nothing is instantiated for a tag from data until it is used. This is what
 * `gametags gen` writes, with a doc comment before each tag's namespace:
 *
 * @code
 * #include <gametags/typed.hpp>
 *
 * namespace tags {
 * namespace Bar { GT_DATA_ROOT("Bar");
 * namespace Alpha { GT_DATA_LITERAL("Bar.Alpha");
 * namespace One { GT_DATA_LITERAL("Bar.Alpha.One"); }
 * }
 * }
 * namespace Old::Name { GT_DATA_ALIAS(::tags::Bar::Alpha, "Old.Name is now Bar.Alpha"); }
 * GT_DATA_TYPE(BarTag, "BarTag", ::tags::Bar::Alpha::get(), ::tags::Bar::get());
 * }
 * @endcode
 *
 * A tag comes after its parent, and an alias or a type after the tags that it names. No segment's
 * namespace may be called `get`, or start with `gt_`. Threads and allocation are as in native.h.
 */
#ifndef GAMETAGS_LITERAL_HPP
#define GAMETAGS_LITERAL_HPP

#include <gametags/native.h>

#include <cstddef>
#include <optional> /* a small header that has std::hash for integers */
#include <type_traits>

/** @cond */
/* Each binary has its own native tags, so that it can be unloaded. */
#if defined(__GNUC__) && !defined(_WIN32)
#define GT_PRIVATE_LOCAL __attribute__((visibility("hidden")))
#else
#define GT_PRIVATE_LOCAL
#endif

namespace gt::detail {

/* A node is a struct with a `parent`, which is void for a root, and these `facts`. A tag from data
 * has no flags and its whole name; one from code has its last segment. */
struct LiteralFacts {
    const char *name;
    const char *comment;
    uint32_t flags;
    const char *file;
    uint32_t line;
};

template <class Node>
struct GT_PRIVATE_LOCAL NativeOf {
    static gt_native_tag *get() noexcept {
        static gt_native_tag native = {
            0,       Node::facts.flags, Node::facts.name,        Node::facts.comment,
            nullptr, name_prefix(),     Node::facts.file,        Node::facts.line,
            false,   GT_THIS_MODULE,    gt_private_await_unload, nullptr};
        return &native;
    }

    static constexpr decltype(gt_native_tag::parent) name_prefix() noexcept {
        if constexpr (std::is_void_v<typename Node::parent> || Node::facts.flags == 0) {
            return nullptr;
        } else {
            return &NativeOf<typename Node::parent>::get;
        }
    }

    static gt_status declare() noexcept {
        gt_native_tag *native = get();
        return gt_native_register(&native, 1, nullptr);
    }
};

template <class Node, class Root>
constexpr bool lies_under() noexcept {
    if constexpr (std::is_void_v<Node>) {
        return false;
    } else {
        return std::is_same_v<Node, Root> || lies_under<typename Node::parent, Root>();
    }
}

template <class T>
struct IsTagInCode : std::false_type {};

template <class A, class B>
using IfComparableTags =
    std::enable_if_t<std::conjunction_v<std::disjunction<IsTagInCode<A>, IsTagInCode<B>>,
                                        std::is_convertible<const A &, gt_tag>,
                                        std::is_convertible<const B &, gt_tag>>,
                     bool>;

constexpr bool is_same_tag(gt_tag a, gt_tag b) noexcept {
    return a.id == b.id;
}

} // namespace gt::detail
/** @endcond */

namespace gt {

/** What a tag's `get()` gives. It is empty: its type says which tag it is. */
template <class Node>
struct Literal {
    /** Its tag in the default registry, for a load and a predictable branch. */
    GT_PRIVATE_LOCAL operator gt_tag() const noexcept {
        gt_tag cached = {GT_PRIVATE_PEEK(native()->id)};
        return cached.id != 0 ? cached : gt_native_get(native(), nullptr);
    }

    /** For gt_native_get(), gt_native_resolve() and gt_native_register(). */
    [[nodiscard]] GT_PRIVATE_LOCAL gt_native_tag *native() const noexcept {
        return detail::NativeOf<Node>::get();
    }

    /** As gt_tag_matches(), when it is compiled. */
    template <class Query>
    [[nodiscard]] constexpr bool matches(Literal<Query> /*query*/) const noexcept {
        return detail::lies_under<Node, Query>();
    }
};

/** @cond */
template <class Node>
struct detail::IsTagInCode<Literal<Node>> : std::true_type {};
/** @endcond */

/** Compares a literal or a typed tag with any kind of tag. */
template <class A, class B, detail::IfComparableTags<A, B> = true>
constexpr bool operator==(const A &a, const B &b) noexcept {
    return detail::is_same_tag(a, b);
}

/** The opposite of `==`. */
template <class A, class B, detail::IfComparableTags<A, B> = true>
constexpr bool operator!=(const A &a, const B &b) noexcept {
    return !detail::is_same_tag(a, b);
}

} // namespace gt

/** Hashes the tag that it stands for. */
template <class Node>
struct std::hash<gt::Literal<Node>> {
    size_t operator()(gt::Literal<Node> value) const noexcept {
        return std::hash<uint32_t>()(static_cast<gt_tag>(value).id);
    }
};

/** @cond */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and declarations */

/* Until a namespace has its own gt_node, that name is the enclosing tag's. */
#define GT_PRIVATE_NODE(up, name, comment, flags)                                                  \
    using gt_parent = up;                                                                          \
    struct gt_node {                                                                               \
        using parent = gt_parent;                                                                  \
        static constexpr ::gt::detail::LiteralFacts facts = {name, comment, flags, __FILE__,       \
                                                             __LINE__};                            \
    };                                                                                             \
    template <class gt_this = gt_node>                                                             \
    constexpr ::gt::Literal<gt_this> get() noexcept {                                              \
        return {};                                                                                 \
    }

#define GT_PRIVATE_OPEN_NODE(up, segment, name, comment, flags)                                    \
    namespace segment {                                                                            \
    GT_PRIVATE_NODE(up, name, comment, (flags) | GT_DECLARED_IN_CODE)                              \
    GT_PRIVATE_AT_LOAD(gt_at_load) {                                                               \
        ::gt::detail::NativeOf<gt_node>::declare();                                                \
    }
/** @endcond */

/** Opens the root of a tree, in any namespace of a header or a source file. `flags` is
 * gt_declaration_flags. Every tag of the tree is declared when its binary is loaded.
 *
 * @code
 * GT_LITERAL_ROOT(Bar, "What it is for", 0)
 *     GT_LITERAL_GROUP(Alpha, "Has children", 0)
 *         GT_LITERAL(One, "Bar::Alpha::One::get()", 0)
 *     GT_LITERAL_END()
 *     GT_LITERAL(Beta, "Content may add children", GT_DECLARED_ALLOWS_CHILDREN)
 * GT_LITERAL_END()
 * @endcode
 */
#define GT_LITERAL_ROOT(segment, comment, flags)                                                   \
    GT_PRIVATE_OPEN_NODE(void, segment, #segment, comment, flags)

/** Opens a tag that has children, inside a tree. */
#define GT_LITERAL_GROUP(segment, comment, flags)                                                  \
    GT_PRIVATE_OPEN_NODE(gt_node, segment, #segment, comment, flags)

/** Declares a tag inside a tree. */
#define GT_LITERAL(segment, comment, flags)                                                        \
    GT_PRIVATE_OPEN_NODE(gt_node, segment, #segment, comment, flags) GT_LITERAL_END()

/** Opens a tag that code or data has declared, to give it more children. Use it outside every
 * namespace, with the whole path: `GT_LITERAL_EXTEND(tags::Bar::Alpha)`. */
#define GT_LITERAL_EXTEND(path)                                                                    \
    namespace path {                                                                               \
    static_assert(::std::is_same_v<gt_node, ::path::gt_node>,                                      \
                  "GT_LITERAL_EXTEND belongs outside every namespace");

/** Closes a root, a group or an extension. */
#define GT_LITERAL_END() }

/** What `gametags gen` writes in the namespace of a tag that has no literal above it. The tag is
 * looked up on first use, and is not declared by being in the program. */
#define GT_DATA_ROOT(name) GT_PRIVATE_NODE(void, name, "", 0) GT_PRIVATE_END

/** As GT_DATA_ROOT(), for a tag whose namespace is inside its parent's. `name` is the whole name.
 */
#define GT_DATA_LITERAL(name) GT_PRIVATE_NODE(gt_node, name, "", 0) GT_PRIVATE_END

/** What `gametags gen` writes in the namespace of a redirected name. `target` is a namespace. */
#define GT_DATA_ALIAS(target, message)                                                             \
    template <class gt_this = target::gt_node>                                                     \
    [[deprecated(message)]] constexpr ::gt::Literal<gt_this> get() noexcept {                      \
        return {};                                                                                 \
    }                                                                                              \
    GT_PRIVATE_END

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
