/* The default registry, and the native tags that it has or will have.
 *
 * Loading a binary only links its tags into a list, so a host can still set its own registry in
 * main. Each tag is then a group of its own, named for its place, so that the copies which a header
 * makes in several files count once and unregistering can take it back. */
#include "base/text.h"
#include "tag/registry.h"

#include <gametags/name.h>
#include <gametags/native.h>

static void let_go_of_registry(void);

gti_binary gti_this_binary = {.shut_down = let_go_of_registry};

static struct {
    gti_lock lock;
    gti_shared_ptr registry;
    bool owns_registry;
    bool awaits_exit;
    bool is_exiting;
    gt_native_tag *first;
    gt_native_tag *last;
} natives = {.lock = GTI_STATIC_LOCK};

static void set_cached_id(gt_native_tag *native, uint32_t id) {
    GTI_RELEASE(uint32_t, &native->id, id);
}

static void add_native_name(gti_text *text, const gt_native_tag *native) {
    if (native->parent) {
        add_native_name(text, native->parent());
        gti_text_add(text, native->category ? "" : ".");
    }
    gti_text_add(text, native->name);
}

/* One byte over the limit is enough for the registry to refuse a name that is too long. */
typedef struct native_name {
    char text[GT_MAX_NAME_LENGTH + 5];
} native_name;

static const char *name_of(const gt_native_tag *native, native_name *buffer) {
    gti_text text = gti_text_over(buffer->text, sizeof buffer->text);
    add_native_name(&text, native);
    return gti_text_span(&text).text;
}

/* Declares what a native tag stands for, or takes that back. */
static gt_status declare_native(gt_registry *registry, const gt_native_tag *native,
                                bool is_declared, gt_error *error) {
    if (!native->category && !(native->flags & GT_DECLARED_IN_CODE)) {
        return GT_OK;
    }
    native_name buffer;
    const char *name = name_of(native, &buffer);
    char group[sizeof buffer + 256];
    gti_text text = gti_text_over(group, sizeof group);
    gti_text_printf(&text, "native %p %u %s %s", (void *)native->module, (unsigned)native->line,
                    name, gti_span_of(native->category).text);
    gt_declaration declaration = {name, native->comment, native->file, .line = native->line,
                                  .flags = native->flags};
    gt_category category = {native->category, name};
    return gt_registry_declare(
        registry,
        &GT_DESC(gt_declare_desc, .group = gti_text_span(&text).text, .declarations = &declaration,
                 .declaration_count = is_declared && !native->category, .categories = &category,
                 .category_count = is_declared && native->category),
        error);
}

static void on_exit_or_unload(void);

/* Only exhausted memory fails this. A tag whose name is refused says so when it is used. */
static gt_status adopt_registry(gt_registry *registry, bool is_owned, gt_error *error) {
    for (const gt_native_tag *native = natives.first; native; native = native->next) {
        if (declare_native(registry, native, true, NULL) == GT_ERROR_MEMORY) {
            return gti_fail_memory(error);
        }
    }
    natives.awaits_exit = natives.awaits_exit || atexit(on_exit_or_unload) == 0;
    gti_lock_enter(&registry->lock);
    gti_this_binary.next = registry->default_of;
    registry->default_of = &gti_this_binary;
    gti_lock_leave(&registry->lock);
    natives.owns_registry = is_owned;
    gti_store_ptr(&natives.registry, registry);
    return GT_OK;
}

static gt_registry *registry_while_locked(gt_error *error) {
    gt_registry *registry = gti_load_ptr(&natives.registry);
    if (!registry && (registry = gt_registry_create(NULL, error)) != NULL &&
        adopt_registry(registry, true, error) != GT_OK) {
        gt_registry_destroy(registry);
        return NULL;
    }
    return registry;
}

gt_registry *gt_default_registry(gt_error *error) {
    gt_registry *registry = gti_load_ptr(&natives.registry);
    if (!registry) {
        gti_lock_enter(&natives.lock);
        registry = registry_while_locked(error);
        gti_lock_leave(&natives.lock);
    }
    return registry;
}

bool gti_is_other_default_tag(const gt_registry *registry, uint32_t id) {
    const gt_registry *own = gti_load_ptr(&natives.registry);
    return own && own != registry && id > 0 && id <= gti_load_u32(&own->count) &&
           (id > gti_load_u32(&registry->count) ||
            !gti_span_equals_folded(gti_node_at(own, (uint16_t)id)->name,
                                    gti_node_at(registry, (uint16_t)id)->name));
}

gt_status gt_default_registry_set(gt_registry *registry, gt_error *error) {
    if (!registry) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "the registry is NULL");
    }
    gti_lock_enter(&natives.lock);
    const gt_registry *current = gti_load_ptr(&natives.registry);
    gt_status status = current ? GT_OK : adopt_registry(registry, false, error);
    gti_lock_leave(&natives.lock);
    if (current && current != registry) {
        return gti_fail(
            error, GT_ERROR_REFUSED,
            "there is a default registry already; call gt_default_registry_shut_down first");
    }
    return status;
}

static void let_go_of_registry(void) {
    gti_lock_enter(&natives.lock);
    gt_registry *registry = gti_load_ptr(&natives.registry);
    for (gt_native_tag *native = natives.first; native; native = native->next) {
        set_cached_id(native, 0);
    }
    if (registry) {
        gti_lock_enter(&registry->lock);
        gti_binary **link = &registry->default_of;
        while (*link != &gti_this_binary) {
            link = &(*link)->next;
        }
        *link = gti_this_binary.next;
        gti_lock_leave(&registry->lock);
    }
    gti_store_ptr(&natives.registry, NULL);
    gti_lock_leave(&natives.lock);
}

void gt_default_registry_shut_down(void) {
    gt_registry *owned = natives.owns_registry ? gti_load_ptr(&natives.registry) : NULL;
    let_go_of_registry();
    gt_registry_destroy(owned);
}

static void link_native(gt_native_tag *native) {
    if (!*native->module) {
        *native->module = (char)(native->await_unload() == 0);
    }
    if (!native->is_linked) {
        native->is_linked = true;
        native->next = NULL;
        *(natives.first ? &natives.last->next : &natives.first) = native;
        natives.last = native;
    }
}

gt_tag gt_native_resolve(gt_registry *registry, const gt_native_tag *native, gt_error *error) {
    native_name buffer;
    return gt_tag_request(registry, name_of(native, &buffer), error);
}

gt_tag gt_native_get(gt_native_tag *native, gt_error *error) {
    gt_tag tag = GT_TAG_NONE;
    gti_lock_enter(&natives.lock);
    link_native(native);
    gt_registry *registry = registry_while_locked(error);
    if (registry && declare_native(registry, native, true, error) == GT_OK) {
        tag = gt_native_resolve(registry, native, error);
        set_cached_id(native, tag.id);
    }
    gti_lock_leave(&natives.lock);
    return tag;
}

gt_status gt_native_register(gt_native_tag *const *tags, size_t count, gt_error *error) {
    gt_status first = GT_OK;
    gti_lock_enter(&natives.lock);
    gt_registry *registry = gti_load_ptr(&natives.registry);
    for (size_t i = 0; i < count; i++) {
        link_native(tags[i]);
        gt_error *wanted = first == GT_OK ? error : NULL;
        native_name buffer;
        gt_status status = registry ? declare_native(registry, tags[i], true, wanted)
                                    : gt_tag_check_name(name_of(tags[i], &buffer), NULL, wanted);
        first = first != GT_OK ? first : status;
    }
    gti_lock_leave(&natives.lock);
    return first;
}

/* With the lock held. `registry` may be NULL. */
static gt_status forget_module(gt_registry *registry, const void *module, gt_error *error) {
    gt_status status = GT_OK;
    gt_native_tag *next = natives.first;
    natives.first = NULL;
    /* They are forgotten even if their declarations cannot be, since their memory is going away. */
    for (gt_native_tag *native = next; native; native = next) {
        next = native->next;
        native->is_linked = false;
        if (native->module != module) {
            link_native(native);
            continue;
        }
        set_cached_id(native, 0);
        if (registry && declare_native(registry, native, false, NULL) != GT_OK) {
            status = gti_fail_memory(error);
        }
    }
    return status;
}

gt_status gt_native_unregister(const void *module, gt_error *error) {
    gti_lock_enter(&natives.lock);
    gt_status status = forget_module(gti_load_ptr(&natives.registry), module, error);
    gti_lock_leave(&natives.lock);
    return status;
}

/* When the whole process ends, the registry is left alone: its allocator may be gone already. */
void gt_private_native_unload(char *module) {
    gti_lock_enter(&natives.lock);
    forget_module(natives.is_exiting ? NULL : gti_load_ptr(&natives.registry), module, NULL);
    *module = 0;
    gti_lock_leave(&natives.lock);
}

/* This copy of the code is going away, so another binary's registry must not point to it. */
static void on_exit_or_unload(void) {
    gti_lock_enter(&natives.lock);
    gt_registry *registry = gti_load_ptr(&natives.registry);
    bool is_borrowed = registry && registry->made_by != &gti_this_binary;
    if (is_borrowed) {
        forget_module(registry, GT_THIS_MODULE, NULL);
    }
    natives.is_exiting = true;
    natives.awaits_exit = false;
    gti_lock_leave(&natives.lock);
    if (is_borrowed) {
        let_go_of_registry();
    }
}
