/* Declarations: which sources stand behind each tag.
 *
 * A tag points to an immutable list, which a writer replaces whole. Old lists stay in the arena for
 * readers that still hold them, and a list that a reload does not change is kept. */
#include "base/error.h"
#include "tag/aliases.h"

typedef struct stored_declaration {
    gt_declaration declaration; /* but for comments, equal text has equal pointers */
    uint32_t group;             /* from 1, or 0 for none */
} stored_declaration;

typedef struct declaration_list {
    size_t count;
    stored_declaration items[];
} declaration_list;

typedef struct list_change {
    uint16_t id;
    const declaration_list *list;
} list_change;

/* All that one call will do, prepared so that doing it cannot fail. */
typedef struct declare_plan {
    gt_registry *registry;
    const gt_declare_desc *desc;
    const char *invalid_characters;
    const gti_aliases *aliases;
    uint32_t group;
    gti_id_list tags; /* those that it declares, once each */
    /* Each tag's last position in the desc, plus 1. New tags have consecutive ids, so an array
     * serves them; a map serves the others, so that the cost is the call's and not the registry's.
     */
    uint32_t first_new_id;
    GTI_ARRAY(uint32_t) last_of_new;
    gti_map last_of_old;
    GTI_ARRAY(uint32_t) prior; /* by position: the same tag's position before it, plus 1 */
    GTI_ARRAY(stored_declaration) scratch;
    GTI_ARRAY(list_change) changes;
} declare_plan;

static const declaration_list *list_of(const gt_registry *registry, uint16_t id) {
    static const declaration_list empty = {0};
    const declaration_list *list = gti_load_ptr(&gti_node_at(registry, id)->declarations);
    return list ? list : &empty;
}

static void place_error(gt_error *error, const gt_declaration *declaration, size_t position) {
    if (!error || error->status == GT_ERROR_MEMORY) {
        return;
    }
    gti_quoted file = gti_quote(gti_span_of(declaration->file));
    int length = (int)strlen(file.text) - 2; /* without the quotes */
    if (length == 0) {
        gti_error_prepend(error, "declarations[%zu]: ", position);
    } else if (declaration->line == 0) {
        gti_error_prepend(error, "%.*s: ", length, file.text + 1);
    } else {
        gti_error_prepend(error, "%.*s:%u: ", length, file.text + 1, (unsigned)declaration->line);
        error->line = declaration->line;
        error->column = declaration->column;
    }
}

static uint32_t last_position(const declare_plan *plan, uint16_t id) {
    if (id < plan->first_new_id) {
        return (uint32_t)gti_map_get(&plan->last_of_old, id);
    }
    size_t index = id - plan->first_new_id;
    return plan->last_of_new.items && index < plan->last_of_new.count
               ? plan->last_of_new.items[index]
               : 0;
}

/* Notes that the desc declares this staged or older tag at this position. */
static bool note_position(declare_plan *plan, uint16_t id, size_t position) {
    const gt_allocator *allocator = &plan->registry->allocator;
    while (plan->first_new_id + plan->last_of_new.count <= id) {
        if (!GTI_PUSH(allocator, &plan->last_of_new, 0)) {
            return false;
        }
    }
    uint32_t prior = last_position(plan, id);
    if (id >= plan->first_new_id) {
        plan->last_of_new.items[id - plan->first_new_id] = (uint32_t)position + 1;
    } else if (!gti_map_put(allocator, &plan->last_of_old, id, position + 1)) {
        return false;
    }
    return GTI_PUSH(allocator, &plan->prior, prior) &&
           (prior != 0 || GTI_PUSH(allocator, &plan->tags, id));
}

static gt_status stage_declaration(declare_plan *plan, size_t position, gt_error *error) {
    gti_span name = gti_span_of(plan->desc->declarations[position].name);
    uint16_t id = 0;
    gt_status status = gt_tag_check_name_n(name.text, name.length, plan->invalid_characters, error);
    status = status != GT_OK ? status : gti_registry_stage(plan->registry, name, &id, error);
    if (status != GT_OK) {
        place_error(error, &plan->desc->declarations[position], position);
        return status;
    }
    return note_position(plan, id, position) ? GT_OK : gti_fail_memory(error);
}

/* The comment waits for keep_comment. */
static bool keep_texts(gt_registry *registry, uint16_t id, gt_declaration *declaration) {
    const char *name = gti_node_at(registry, id)->name.text;
    declaration->name = strcmp(name, declaration->name) == 0
                            ? name
                            : gti_registry_keep_text(registry, declaration->name);
    declaration->comment = declaration->comment ? declaration->comment : "";
    declaration->file = gti_registry_keep_text(registry, declaration->file);
    declaration->owner = gti_registry_keep_text(registry, declaration->owner);
    return declaration->name && declaration->file && declaration->owner;
}

/* Appends the desc's declarations of one tag to the scratch list, in their order. */
static bool gather_new(declare_plan *plan, uint16_t id) {
    size_t last = plan->prior.items ? last_position(plan, id) : 0;
    size_t count = 0;
    for (size_t at = last; at != 0; at = plan->prior.items[at - 1]) {
        count++;
    }
    if (!GTI_RESERVE(&plan->registry->allocator, &plan->scratch, count)) {
        return false;
    }
    plan->scratch.count += count;
    size_t slot = plan->scratch.count;
    for (size_t at = last; at != 0; at = plan->prior.items[at - 1]) {
        stored_declaration *stored = &plan->scratch.items[--slot];
        *stored = (stored_declaration){plan->desc->declarations[at - 1], plan->group};
        if (!keep_texts(plan->registry, id, &stored->declaration)) {
            return false;
        }
    }
    return true;
}

static bool same_comment(const gt_declaration *a, const gt_declaration *b) {
    return a->comment == b->comment || strcmp(a->comment, b->comment) == 0;
}

/* Comments seldom repeat between tags, so a table of them would cost more than it saves. One that
 * the old list has at this place is shared with it. */
static bool keep_comment(gt_registry *registry, gt_declaration *declaration,
                         const declaration_list *old, size_t position) {
    if (position < old->count && same_comment(declaration, &old->items[position].declaration)) {
        declaration->comment = old->items[position].declaration.comment;
    } else if (declaration->comment[0] == '\0') {
        declaration->comment = "";
    } else {
        declaration->comment = gti_arena_copy(&registry->allocator, &registry->arena,
                                              gti_span_of(declaration->comment));
    }
    return declaration->comment != NULL;
}

/* Whether the scratch list, from `first` on, is how `list` goes on from `position`. */
static bool scratch_repeats(const declare_plan *plan, size_t first, const declaration_list *list,
                            size_t position) {
    bool same = list->count - position >= plan->scratch.count - first;
    for (size_t i = first; same && i < plan->scratch.count; i++, position++) {
        const gt_declaration *a = &list->items[position].declaration;
        const gt_declaration *b = &plan->scratch.items[i].declaration;
        same = list->items[position].group == plan->scratch.items[i].group && a->name == b->name &&
               same_comment(a, b) && a->file == b->file && a->owner == b->owner &&
               a->line == b->line && a->column == b->column && a->flags == b->flags;
    }
    return same;
}

/* Whether the tag has these declarations already. Without a group, repeating them adds nothing. */
static bool changes_nothing(const declare_plan *plan, const declaration_list *old) {
    for (size_t position = 0; plan->group == 0 && position < old->count; position++) {
        if (scratch_repeats(plan, old->count, old, position)) {
            return true;
        }
    }
    return old->count == plan->scratch.count && scratch_repeats(plan, 0, old, 0);
}

/* Plans a tag's new list, in which the group's declarations stand where its old ones stood. */
static bool plan_list(declare_plan *plan, uint16_t id) {
    gt_registry *registry = plan->registry;
    const declaration_list *old = list_of(registry, id);
    bool placed = false;
    plan->scratch.count = 0;
    for (size_t i = 0; i < old->count; i++) {
        bool replaced = plan->group != 0 && old->items[i].group == plan->group;
        if (replaced ? !placed && !gather_new(plan, id)
                     : !GTI_PUSH(&registry->allocator, &plan->scratch, old->items[i])) {
            return false;
        }
        placed = placed || replaced;
    }
    if (!placed && !gather_new(plan, id)) {
        return false;
    }
    if (changes_nothing(plan, old)) {
        return true;
    }
    declaration_list *list = NULL;
    if (plan->scratch.count > 0) {
        size_t size = plan->scratch.count * sizeof(stored_declaration);
        list = gti_arena_alloc(&registry->allocator, &registry->arena, sizeof *list + size);
        if (!list) {
            return false;
        }
        list->count = plan->scratch.count;
        memcpy(list->items, plan->scratch.items, size);
        for (size_t i = 0; i < list->count; i++) {
            if (!keep_comment(registry, &list->items[i].declaration, old, i)) {
                return false;
            }
        }
    }
    return GTI_PUSH(&registry->allocator, &plan->changes, (list_change){id, list});
}

/* Finds or makes the group. One that a failed call leaves behind is empty, and so unseen. */
static bool open_group(declare_plan *plan) {
    gt_registry *registry = plan->registry;
    gti_entry *name =
        gti_intern_add(&registry->allocator, &registry->texts, gti_span_of(plan->desc->group));
    if (!name) {
        return false;
    }
    if (gti_load_u32(&name->value) == 0) {
        if (!GTI_PUSH(&registry->allocator, &registry->groups, (gti_group){0})) {
            return false;
        }
        gti_store_u32(&name->value, (uint32_t)registry->groups.count);
    }
    plan->group = gti_load_u32(&name->value);
    return true;
}

static bool plan_lists(declare_plan *plan) {
    bool ok = GTI_RESERVE(&plan->registry->allocator, &plan->changes, plan->tags.count);
    for (size_t i = 0; ok && i < plan->tags.count; i++) {
        ok = plan_list(plan, plan->tags.items[i]);
    }
    if (plan->group != 0) {
        const gti_id_list *before = &plan->registry->groups.items[plan->group - 1].tags;
        for (size_t i = 0; ok && i < before->count; i++) {
            ok = last_position(plan, before->items[i]) != 0 || plan_list(plan, before->items[i]);
        }
    }
    return ok;
}

static gt_status prepare_plan(declare_plan *plan, gt_error *error) {
    const gt_declare_desc *desc = plan->desc;
    plan->invalid_characters =
        desc->invalid_characters ? gti_registry_keep_text(plan->registry, desc->invalid_characters)
                                 : gt_registry_invalid_characters(plan->registry);
    plan->first_new_id = plan->registry->staged_count + 1;
    if (!plan->invalid_characters || (desc->group && !open_group(plan)) ||
        !GTI_RESERVE(&plan->registry->allocator, &plan->prior, desc->declaration_count) ||
        !GTI_RESERVE(&plan->registry->allocator, &plan->last_of_new, desc->declaration_count)) {
        return gti_fail_memory(error);
    }
    for (size_t i = 0; i < desc->declaration_count; i++) {
        gt_status status = stage_declaration(plan, i, error);
        if (status != GT_OK) {
            return status;
        }
    }
    return plan_lists(plan)
               ? gti_aliases_plan(plan->registry, desc, plan->group, &plan->aliases, error)
               : gti_fail_memory(error);
}

static void commit_plan(declare_plan *plan) {
    gt_registry *registry = plan->registry;
    for (size_t i = 0; i < plan->changes.count; i++) {
        const list_change *change = &plan->changes.items[i];
        gti_store_ptr(&gti_node_at(registry, change->id)->declarations, change->list);
    }
    gti_store_ptr(&registry->invalid_characters, plan->invalid_characters);
    gti_registry_publish(registry);
    gti_aliases_commit(registry, plan->aliases);
    if (plan->group != 0) {
        gti_group *group = &registry->groups.items[plan->group - 1];
        gti_id_list before = group->tags;
        group->tags = plan->tags;
        plan->tags = before;
    }
}

gt_status gt_registry_declare(gt_registry *registry, const gt_declare_desc *desc, gt_error *error) {
    gt_declare_desc options;
    gt_status status = GTI_DESC_READ(gt_declare_desc, &options, desc, error);
    if (status != GT_OK) {
        return status;
    }
    if (options.declaration_count > 0 && !options.declarations) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "declarations is NULL, but its count is not 0");
    }
    if (options.declaration_count >= UINT32_MAX) {
        return gti_fail(error, GT_ERROR_LIMIT, "there are too many declarations for one call");
    }
    declare_plan plan = {.registry = registry, .desc = &options};
    gti_lock_enter(&registry->lock);
    status = prepare_plan(&plan, error);
    if (status == GT_OK) {
        commit_plan(&plan);
    } else {
        gti_registry_drop_staged(registry);
    }
    gti_lock_leave(&registry->lock);

    const gt_allocator *allocator = &registry->allocator;
    GTI_ARRAY_FREE(allocator, &plan.tags);
    GTI_ARRAY_FREE(allocator, &plan.prior);
    GTI_ARRAY_FREE(allocator, &plan.scratch);
    GTI_ARRAY_FREE(allocator, &plan.changes);
    GTI_ARRAY_FREE(allocator, &plan.last_of_new);
    gti_map_free(allocator, &plan.last_of_old);
    return status;
}

bool gt_tag_is_explicit(const gt_registry *registry, gt_tag tag) {
    return list_of(registry, gti_tag_id(registry, tag))->count > 0;
}

/* The first text that a tag's declarations give in the field at this offset, or empty text. */
static const char *first_text(const gt_registry *registry, gt_tag tag, size_t field) {
    const declaration_list *list = list_of(registry, gti_tag_id(registry, tag));
    for (size_t i = 0; i < list->count; i++) {
        const char *text;
        memcpy(&text, (const char *)&list->items[i].declaration + field, sizeof text);
        if (*text) {
            return text;
        }
    }
    return "";
}

const char *gt_tag_comment(const gt_registry *registry, gt_tag tag) {
    return first_text(registry, tag, offsetof(gt_declaration, comment));
}

const char *gt_tag_owner(const gt_registry *registry, gt_tag tag) {
    return first_text(registry, tag, offsetof(gt_declaration, owner));
}

size_t gt_tag_declarations(const gt_registry *registry, gt_tag tag, gt_declaration *out,
                           size_t capacity) {
    const declaration_list *list = list_of(registry, gti_tag_id(registry, tag));
    for (size_t i = 0; i < gti_min(list->count, capacity); i++) {
        out[i] = list->items[i].declaration;
    }
    return list->count;
}
