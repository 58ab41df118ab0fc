#include "project/generate/plan.h"

#include "base/error.h"
#include "base/sort.h"
#include "project/tag_names.h"

static int compare_tags(const void *a, const void *b, const void *registry) {
    return gti_name_compare_in_tree(gt_tag_name(registry, *(const gt_tag *)a),
                                    gt_tag_name(registry, *(const gt_tag *)b));
}

static int compare_aliases(const void *a, const void *b, const void *context) {
    (void)context;
    const char *first = ((const gti_gen_alias *)a)->name;
    const char *second = ((const gti_gen_alias *)b)->name;
    int order = gti_name_compare_in_tree(first, second);
    return order != 0 ? order : strcmp(first, second);
}

bool gti_gen_plan_covers(const gti_gen_plan *plan, gt_tag tag) {
    return !gt_tag_is_valid(plan->root) || gt_tag_matches(plan->registry, tag, plan->root);
}

bool gti_gen_is_redirected(const gt_registry *registry, gt_tag tag) {
    gt_tag target = gt_tag_find(registry, gt_tag_name(registry, tag));
    return gt_tag_is_valid(target) && target.id != tag.id;
}

static void want(const gti_gen_plan *plan, bool *wanted, gt_tag tag) {
    for (; gt_tag_is_valid(tag) && !wanted[tag.id]; tag = gt_tag_parent(plan->registry, tag)) {
        wanted[tag.id] = true;
    }
}

static bool plan_aliases(gti_gen_plan *plan, bool *wanted) {
    const gt_registry *registry = plan->registry;
    for (size_t i = 0; i < plan->redirects.count; i++) {
        const char *name = plan->redirects.items[i].old_name;
        gt_tag old = gt_tag_find_unredirected(registry, name);
        gti_gen_alias alias = {gt_tag_is_valid(old) ? gt_tag_name(registry, old) : name,
                               gt_tag_find(registry, name)};
        if (!gt_tag_is_valid(alias.target) || alias.target.id == old.id ||
            gt_tag_check_name(name, "", NULL) != GT_OK ||
            !(gti_gen_plan_covers(plan, alias.target) || gti_gen_plan_covers(plan, old))) {
            continue;
        }
        want(plan, wanted, alias.target);
        if (!GTI_PUSH(gt_registry_allocator(registry), &plan->aliases, alias)) {
            return false;
        }
    }
    gti_gen_alias *aliases = plan->aliases.items;
    gti_sort(aliases, plan->aliases.count, sizeof *aliases, compare_aliases, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < plan->aliases.count; i++) {
        if (kept == 0 || gti_name_compare_in_tree(aliases[kept - 1].name, aliases[i].name) != 0) {
            aliases[kept++] = aliases[i];
        }
    }
    plan->aliases.count = kept;
    return true;
}

/* The `Name` of `TypedTag{Name}`, or empty text for another category. */
static gti_span type_name(const char *category) {
    gti_span name = gti_span_of(category);
    size_t start = strlen("TypedTag{");
    bool is_type = name.length > start && name.text[name.length - 1] == '}' &&
                   gti_span_is((gti_span){name.text, start}, "TypedTag{");
    return is_type ? (gti_span){name.text + start, name.length - start - 1} : gti_span_of("");
}

static gt_status add_root(const gt_registry *registry, gti_gen_type *type, const char *name,
                          gt_error *error) {
    gt_tag root = gt_tag_require(registry, name, error);
    if (!gt_tag_is_valid(root)) {
        gti_error_prepend(error, "a root of type %s is missing: ", gti_quote(type->name).text);
        return error ? error->status : GT_ERROR_UNKNOWN_TAG;
    }
    for (size_t i = 0; i < type->root_count; i++) {
        if (type->roots[i].id == root.id) {
            return GT_OK;
        }
    }
    if (type->root_count == GTI_GEN_MAX_ROOTS) {
        return gti_fail(error, GT_ERROR_LIMIT,
                        "type %s has more than %d roots; give some a common parent, or split it",
                        gti_quote(type->name).text, GTI_GEN_MAX_ROOTS);
    }
    if (gt_tag_depth(registry, root) > GTI_GEN_MAX_ROOT_DEPTH) {
        return gti_fail(error, GT_ERROR_LIMIT, "root %s of type %s is more than %d levels deep",
                        gti_quote(gti_span_of(name)).text, gti_quote(type->name).text,
                        GTI_GEN_MAX_ROOT_DEPTH);
    }
    type->roots[type->root_count++] = root;
    return GT_OK;
}

static gt_status plan_types(gti_gen_plan *plan, gt_error *error) {
    for (size_t i = 0; i < plan->categories.count; i++) {
        gti_gen_type type = {.name = type_name(plan->categories.items[i].name)};
        if (type.name.length == 0) {
            continue;
        }
        size_t at = 0;
        while (at < plan->types.count &&
               !gti_span_equals_folded(plan->types.items[at].name, type.name)) {
            at++;
        }
        if (at == plan->types.count &&
            !GTI_PUSH(gt_registry_allocator(plan->registry), &plan->types, type)) {
            return gti_fail_memory(error);
        }
        gt_status status =
            add_root(plan->registry, &plan->types.items[at], plan->categories.items[i].root, error);
        if (status != GT_OK) {
            return status;
        }
    }
    return GT_OK;
}

/* Keeps the types that accept some tag under the plan's root. */
static void choose_types(gti_gen_plan *plan, bool *wanted) {
    size_t kept = 0;
    for (size_t i = 0; i < plan->types.count; i++) {
        gti_gen_type type = plan->types.items[i];
        bool overlaps = false;
        for (size_t r = 0; r < type.root_count; r++) {
            overlaps = overlaps || gti_gen_plan_covers(plan, type.roots[r]) ||
                       gt_tag_matches(plan->registry, plan->root, type.roots[r]);
        }
        if (overlaps) {
            for (size_t r = 0; r < type.root_count; r++) {
                want(plan, wanted, type.roots[r]);
            }
            plan->types.items[kept++] = type;
        }
    }
    plan->types.count = kept;
}

static bool plan_tags(gti_gen_plan *plan, bool *wanted, size_t count) {
    for (gt_tag tag = {1}; tag.id <= count; tag.id++) {
        if (gti_gen_plan_covers(plan, tag)) {
            want(plan, wanted, tag);
        }
    }
    for (gt_tag tag = {1}; tag.id <= count; tag.id++) {
        if (wanted[tag.id] && !GTI_PUSH(gt_registry_allocator(plan->registry), &plan->tags, tag)) {
            return false;
        }
    }
    gti_sort(plan->tags.items, plan->tags.count, sizeof(gt_tag), compare_tags, plan->registry);
    return true;
}

gt_status gti_gen_plan_make(gti_gen_plan *plan, gt_error *error) {
    const gt_registry *registry = plan->registry;
    const gt_allocator *allocator = gt_registry_allocator(registry);
    if (!gti_list_redirects(allocator, registry, &plan->redirects) ||
        !gti_list_categories(allocator, registry, &plan->categories)) {
        return gti_fail_memory(error);
    }
    gt_status status = plan_types(plan, error);
    if (status != GT_OK) {
        return status;
    }
    size_t count = gt_registry_count(registry);
    bool *wanted = gti_alloc_zeroed(allocator, (count + 1) * sizeof(bool));
    if (!wanted) {
        return gti_fail_memory(error);
    }
    choose_types(plan, wanted);
    bool done = plan_aliases(plan, wanted) && plan_tags(plan, wanted, count);
    gti_free(allocator, wanted, (count + 1) * sizeof(bool));
    return done ? GT_OK : gti_fail_memory(error);
}

void gti_gen_plan_free(gti_gen_plan *plan) {
    const gt_allocator *allocator = gt_registry_allocator(plan->registry);
    GTI_ARRAY_FREE(allocator, &plan->tags);
    GTI_ARRAY_FREE(allocator, &plan->aliases);
    GTI_ARRAY_FREE(allocator, &plan->types);
    GTI_ARRAY_FREE(allocator, &plan->redirects);
    GTI_ARRAY_FREE(allocator, &plan->categories);
}
