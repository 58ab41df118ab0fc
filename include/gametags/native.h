/** @file
 * Tags in code: the default registry, native tags, and literal trees.
 *
 * A native tag is declared in the default registry when its binary is loaded, or on first use if
 * that comes sooner, so it is valid whatever the order of linking and initialisation. After that,
 * reading it is a load and a predictable branch. Everything here is safe from any thread, and locks
 * and allocates only when a tag is first resolved, registered or unregistered.
 */
#ifndef GAMETAGS_NATIVE_H
#define GAMETAGS_NATIVE_H

#include "native_macros.h"
#include "tag.h"

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The registry of native tags, made on first use. It is NULL only when memory is exhausted. */
GT_API gt_registry *gt_default_registry(gt_error *error);

/** Makes the host's own registry the default one, and declares every native tag in it. The host
 * still owns it, and destroying it shuts the default registry down in every binary. This fails if
 * there is a default registry already. */
GT_API gt_status gt_default_registry_set(gt_registry *registry, gt_error *error);

/** Lets go of the default registry, and destroys it if the library made it. No other thread may be
 * using it or a native tag. Native tags resolve again, in the next one. */
GT_API void gt_default_registry_shut_down(void);

/** A tag that is written in code. The macros below make them, and its fields are private. */
typedef struct gt_native_tag {
    /** @cond */
    uint32_t id;
    uint32_t flags;
    const char *name; /* below `parent`, if it has one */
    const char *comment;
    const char *category; /* if set, this only makes `parent` a root of that filter */
    struct gt_native_tag *(*parent)(void);
    const char *file;
    uint32_t line;
    bool is_linked;
    char *module; /* set while its binary awaits unloading */
    int (*await_unload)(void);
    struct gt_native_tag *next;
    /** @endcond */
} gt_native_tag;

/** Its tag in the default registry, or none and why, as for a name that is not valid. GT_TAG() is
 * the fast way. */
GT_API gt_tag gt_native_get(gt_native_tag *native, gt_error *error);

/** Its tag in any other registry, as gt_tag_request() gives it. It is not cached. */
GT_API gt_tag gt_native_resolve(gt_registry *registry, const gt_native_tag *native,
                                gt_error *error);

/** Declares native tags, now or when there is a default registry. Again does nothing.
 *
 * A linker leaves out the objects of a static library that nothing refers to, and their tags with
 * them, which would change the net hash. So give such a module a function that calls this, and call
 * that from the game. It returns the first failure, and registers the rest.
 */
GT_API gt_status gt_native_register(gt_native_tag *const *tags, size_t count, gt_error *error);

/** Forgets every native tag of one binary. Its tags stay valid, but no longer count as declared. A
 * shared library does this by itself, with GT_THIS_MODULE, as it is unloaded. */
GT_API gt_status gt_native_unregister(const void *module, gt_error *error);

/** @cond */
/* NOLINTNEXTLINE(misc-definitions-in-headers): the linker merges them */
GT_PRIVATE_ONE_FOR_EACH_BINARY char gt_private_this_module = 0;

GT_API void gt_private_native_unload(char *module);

GT_PRIVATE_INLINE void gt_private_unload(void) {
    gt_private_native_unload(&gt_private_this_module);
}

/* What a shared library gives to atexit() runs when that library is unloaded, so the call has to be
 * compiled into it. */
GT_PRIVATE_INLINE int gt_private_await_unload(void) {
    return atexit(gt_private_unload);
}

GT_PRIVATE_INLINE gt_tag gt_private_native_tag(gt_native_tag *native) {
    gt_tag tag = {GT_PRIVATE_PEEK(native->id)};
    return tag.id != 0 ? tag : gt_native_get(native, GT_PRIVATE_NULL);
}

GT_PRIVATE_INLINE gt_native_tag *gt_private_object(gt_native_tag *native) {
    return native;
}

GT_PRIVATE_INLINE gt_native_tag *gt_private_literal(gt_native_tag *(*literal)(void)) {
    return literal();
}

#ifdef __cplusplus
}

GT_PRIVATE_INLINE gt_native_tag *gt_private_either(gt_native_tag *native) {
    return gt_private_object(native);
}

GT_PRIVATE_INLINE gt_native_tag *gt_private_either(gt_native_tag *(*literal)()) {
    return gt_private_literal(literal);
}

#define GT_PRIVATE_OBJECT(id) gt_private_either(gt_native##id)
#else
#define GT_PRIVATE_OBJECT(id)                                                                      \
    _Generic(gt_native##id, gt_native_tag *                                                        \
             : gt_private_object, default                                                          \
             : gt_private_literal)(gt_native##id)
#endif

#define GT_PRIVATE_DEFINE(id, name, comment)                                                       \
    gt_native_tag gt_native##id[1] = {                                                             \
        GT_PRIVATE_NATIVE(name, comment, GT_DECLARED_IN_CODE, GT_PRIVATE_NULL, GT_PRIVATE_NULL)};  \
    GT_PRIVATE_DECLARE_AT_LOAD(id) GT_PRIVATE_END
/** @endcond */

/** Stands for the executable or shared library that this code is in. */
#define GT_THIS_MODULE (&gt_private_this_module)

/** The gt_tag of a native tag or a literal, in the default registry. */
#define GT_TAG(identifier) gt_private_native_tag(GT_PRIVATE_OBJECT(_##identifier))

/** The gt_native_tag pointer of a native tag or a literal. */
#define GT_NATIVE(identifier) GT_PRIVATE_OBJECT(_##identifier)

/** Declares a native tag, in a header. */
#define GT_DECLARE_TAG(identifier) GT_PRIVATE_EXTERN gt_native_tag gt_native_##identifier[1]

/** Defines a native tag, in one source file: `GT_DEFINE_TAG(TAG_Stunned, "Status.Stunned");` */
#define GT_DEFINE_TAG(identifier, name)                                                            \
    GT_PRIVATE_EXTERN gt_native_tag gt_native_##identifier[1];                                     \
    GT_PRIVATE_DEFINE(_##identifier, name, "")

/** As GT_DEFINE_TAG(), with a comment. */
#define GT_DEFINE_TAG_COMMENT(identifier, name, comment)                                           \
    GT_PRIVATE_EXTERN gt_native_tag gt_native_##identifier[1];                                     \
    GT_PRIVATE_DEFINE(_##identifier, name, comment)

/** As GT_DEFINE_TAG(), for one file's own use. */
#define GT_DEFINE_TAG_STATIC(identifier, name) static GT_PRIVATE_DEFINE(_##identifier, name, "")

/** Declares the root of a literal tree, in a header or a source file: `GT_ROOT_TAG(Bar, "What it is
 * for", 0);` gives the literal `TAG_Bar`. The last argument is gt_declaration_flags. */
#define GT_ROOT_TAG(segment, comment, flags)                                                       \
    GT_PRIVATE_LITERAL(_TAG_##segment, _, #segment, comment, (flags) | GT_DECLARED_IN_CODE,        \
                       GT_PRIVATE_NULL)                                                            \
    GT_PRIVATE_DECLARE_AT_LOAD(_TAG_##segment) GT_PRIVATE_END

/** Declares up to 24 children of a literal, each as `(Segment, "comment", flags)`: those of
 * `TAG_Bar` are `TAG_Bar_Segment`. Use it again for more, and in another module to extend a tree.
 */
#define GT_CHILD_TAGS(parent, ...)                                                                 \
    GT_PRIVATE_EACH(GT_PRIVATE_CHILD, _##parent, __VA_ARGS__) GT_PRIVATE_END

/** What `gametags gen` writes for a tag that data declares. `parent` is a literal, or empty for a
 * root. It is looked up on first use, and is not declared by being in the program. */
#define GT_DATA_TAG(identifier, parent, name)                                                      \
    GT_PRIVATE_LITERAL(_##identifier, _##parent, name, "", 0, GT_PRIVATE_NULL) GT_PRIVATE_END

/** What `gametags gen` writes for a redirect's old name: a deprecated twin of a literal. */
#define GT_DATA_TAG_ALIAS(identifier, literal)                                                     \
    GT_PRIVATE_ALIAS(_##identifier, _##literal, "use " #literal) GT_PRIVATE_END

#endif
