#include "tag/aliases.h"

#include "base/error.h"
#include "name/spelling.h"

/* Where chains end that end at no name. */
static const gti_entry deleted_end = {{0}, 0};
static const gti_entry cycle_end = {{0}, 1};

typedef GTI_ARRAY(gti_alias) alias_list;

const gti_aliases *gti_aliases_of(const gt_registry *registry) {
    static const gti_aliases none = {{0}, 0};
    const gti_aliases *aliases = gti_load_ptr(&registry->aliases);
    return aliases ? aliases : &none;
}

gti_target gti_follow_redirects(const gt_registry *registry, gti_span name) {
    const gti_entry *entry = gti_intern_find(&registry->names, name);
    const gti_entry *end =
        gti_map_get_pointer(&gti_aliases_of(registry)->targets, (uintptr_t)entry);
    if (!end) {
        return (gti_target){.entry = entry};
    }
    return (gti_target){end == &deleted_end || end == &cycle_end ? NULL : end, true,
                        end == &cycle_end};
}

static bool names_nothing(const char *name) {
    return gti_name_parts_are_none(gti_name_split(gti_span_of(name)));
}

static gt_status check_aliases(const gt_declare_desc *desc, gt_error *error) {
    if ((desc->redirect_count > 0 && !desc->redirects) ||
        (desc->category_count > 0 && !desc->categories)) {
        return gti_fail(error, GT_ERROR_ARGUMENT,
                        "a list of the desc is NULL, but its count is not 0");
    }
    for (size_t i = 0; i < desc->redirect_count; i++) {
        if (names_nothing(desc->redirects[i].old_name)) {
            return gti_fail(error, GT_ERROR_INVALID_NAME,
                            "redirects[%zu]: the old name is empty or None", i);
        }
    }
    for (size_t i = 0; i < desc->category_count; i++) {
        if (gti_span_of(desc->categories[i].name).length == 0) {
            return gti_fail(error, GT_ERROR_INVALID_NAME, "categories[%zu]: the name is empty", i);
        }
    }
    return GT_OK;
}

static bool push_alias(gt_registry *registry, alias_list *list, gti_alias alias) {
    gt_redirect *names = &alias.names;
    names->old_name = gti_registry_keep_text(registry, names->old_name);
    names->new_name =
        gti_registry_keep_text(registry, names_nothing(names->new_name) ? "" : names->new_name);
    names->file = gti_registry_keep_text(registry, names->file);
    return names->old_name && names->new_name && names->file &&
           GTI_PUSH(&registry->allocator, list, alias);
}

static bool list_aliases(gt_registry *registry, const gt_declare_desc *desc, uint32_t group,
                         alias_list *list) {
    const gti_aliases *old = gti_aliases_of(registry);
    bool ok = true;
    for (size_t i = 0; ok && i < old->count && old->items[i].group < gti_max(group, 1); i++) {
        ok = GTI_PUSH(&registry->allocator, list, old->items[i]);
    }
    for (size_t i = 0; ok && i < desc->redirect_count; i++) {
        ok = push_alias(registry, list, (gti_alias){desc->redirects[i], group, false});
    }
    for (size_t i = 0; ok && i < desc->category_count; i++) {
        gt_redirect names = {.old_name = desc->categories[i].name,
                             .new_name = desc->categories[i].root};
        ok = push_alias(registry, list, (gti_alias){names, group, true});
    }
    for (size_t i = 0; ok && i < old->count; i++) {
        ok = old->items[i].group <= group || GTI_PUSH(&registry->allocator, list, old->items[i]);
    }
    return ok;
}

static bool lists_the_same(const gti_aliases *aliases, const alias_list *list) {
    bool same = aliases->count == list->count;
    for (size_t i = 0; same && i < list->count; i++) {
        const gti_alias *a = &aliases->items[i];
        const gti_alias *b = &list->items[i];
        same = a->group == b->group && a->is_category == b->is_category &&
               a->names.old_name == b->names.old_name && a->names.new_name == b->names.new_name &&
               a->names.file == b->names.file && a->names.line == b->names.line &&
               a->names.column == b->names.column;
    }
    return same;
}

/* Maps each old name's entry to the next name's. */
static bool map_steps(gt_registry *registry, const gti_aliases *aliases, gti_map *steps) {
    const gt_allocator *allocator = &registry->allocator;
    for (size_t i = 0; i < aliases->count; i++) {
        const gt_redirect *names = &aliases->items[i].names;
        if (aliases->items[i].is_category) {
            continue;
        }
        const gti_entry *from =
            gti_intern_add(allocator, &registry->names, gti_span_of(names->old_name));
        const gti_entry *to = names->new_name[0] ? gti_intern_add(allocator, &registry->names,
                                                                  gti_span_of(names->new_name))
                                                 : &deleted_end;
        if (!from || !to ||
            (gti_map_get(steps, (uintptr_t)from) == 0 &&
             !gti_map_put(allocator, steps, (uintptr_t)from, (uintptr_t)to))) {
            return false;
        }
    }
    return true;
}

/* Follows one chain, in time that is linear over all of them. While it is under way its names count
 * as a cycle, which is right if it comes back to one. `targets` has room for every step. */
static void resolve_chain(const gti_map *steps, gti_map *targets, uint64_t start) {
    size_t length = 0;
    uint64_t at = start;
    for (; gti_map_get(steps, at) != 0 && gti_map_get(targets, at) == 0; length++) {
        gti_map_put(NULL, targets, at, (uintptr_t)&cycle_end);
        at = gti_map_get(steps, at);
    }
    uint64_t end = gti_map_get(steps, at) != 0 ? gti_map_get(targets, at) : at;
    for (at = start; length > 0; length--, at = gti_map_get(steps, at)) {
        gti_map_put(NULL, targets, at, end);
    }
}

static void *arena_allocate(size_t size, void *user) {
    gt_registry *registry = user;
    return gti_arena_alloc(&registry->allocator, &registry->arena, size);
}

static const gti_aliases *make_table(gt_registry *registry, const alias_list *list) {
    gti_aliases *aliases =
        arena_allocate(sizeof *aliases + list->count * sizeof(gti_alias), registry);
    if (!aliases) {
        return NULL;
    }
    *aliases = (gti_aliases){.count = list->count};
    for (size_t i = 0; i < list->count; i++) {
        aliases->items[i] = list->items[i];
    }
    gti_map steps = {0};
    bool ok = map_steps(registry, aliases, &steps) &&
              gti_map_reserve(&(gt_allocator){.allocate = arena_allocate, .user = registry},
                              &aliases->targets, steps.count);
    for (size_t i = 0; ok && i < steps.capacity; i++) {
        if (steps.slots[i].value != 0) {
            resolve_chain(&steps, &aliases->targets, steps.slots[i].key);
        }
    }
    gti_map_free(&registry->allocator, &steps);
    return ok ? aliases : NULL;
}

gt_status gti_aliases_plan(gt_registry *registry, const gt_declare_desc *desc, uint32_t group,
                           const gti_aliases **planned, gt_error *error) {
    *planned = gti_aliases_of(registry);
    gt_status status = check_aliases(desc, error);
    if (status != GT_OK || (group == 0 && desc->redirect_count + desc->category_count == 0)) {
        return status;
    }
    alias_list list = {0};
    if (!list_aliases(registry, desc, group, &list)) {
        *planned = NULL;
    } else if (!lists_the_same(*planned, &list)) {
        *planned = make_table(registry, &list);
    }
    GTI_ARRAY_FREE(&registry->allocator, &list);
    return *planned ? GT_OK : gti_fail_memory(error);
}

/* Sets the flag of each old name in `names` to whether `current` redirects it. */
static void flag_names(const gti_map *names, const gti_map *current) {
    for (size_t i = 0; i < names->capacity; i++) {
        if (names->slots[i].value != 0) {
            gti_entry *entry = gti_map_pointer(names->slots[i].key);
            uint32_t flag = gti_map_get(current, names->slots[i].key) != 0 ? GTI_REDIRECTED : 0;
            gti_store_u32(&entry->value, gti_entry_id(entry) | flag);
        }
    }
}

void gti_aliases_commit(gt_registry *registry, const gti_aliases *planned) {
    const gti_aliases *old = gti_aliases_of(registry);
    if (planned != old) {
        flag_names(&planned->targets, &planned->targets);
        gti_store_ptr(&registry->aliases, planned);
        flag_names(&old->targets, &planned->targets);
    }
}

size_t gt_registry_redirects(const gt_registry *registry, gt_redirect *out, size_t capacity) {
    const gti_aliases *aliases = gti_aliases_of(registry);
    size_t count = 0;
    for (size_t i = 0; i < aliases->count; i++) {
        if (!aliases->items[i].is_category && count++ < capacity) {
            out[count - 1] = aliases->items[i].names;
        }
    }
    return count;
}

size_t gt_registry_categories(const gt_registry *registry, gt_category *out, size_t capacity) {
    const gti_aliases *aliases = gti_aliases_of(registry);
    size_t count = 0;
    for (size_t i = 0; i < aliases->count; i++) {
        if (aliases->items[i].is_category && count++ < capacity) {
            out[count - 1] =
                (gt_category){aliases->items[i].names.old_name, aliases->items[i].names.new_name};
        }
    }
    return count;
}
