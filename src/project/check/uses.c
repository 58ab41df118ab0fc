/* Uses and filters that name no tag, or an old one. */
#include "base/nearest.h"
#include "project/check/state.h"
#include "project/tag_names.h"

#include <gametags/name.h>

enum {
    /* A search of every name finds a misplaced dot too, but costs too much to do for each miss. */
    MOST_FULL_SEARCHES = 8
};

typedef struct uses {
    gti_checker *checker;
    gti_intern maybe_declared; /* names, and the starts of names, that a call may declare */
    gti_intern suggested;      /* the value is a tag's id */
    GTI_ARRAY(gt_tag) children;
    unsigned full_searches;
} uses;

static size_t list_children(uses *u, gt_tag parent, gt_tag *out, size_t capacity) {
    const gt_registry *registry = u->checker->registry;
    return parent.id != 0 ? gt_tag_children(registry, parent, out, capacity)
                          : gt_registry_roots(registry, out, capacity);
}

static gt_tag nearest_child(uses *u, gt_tag parent, gti_span segment, gti_span whole) {
    gti_checker *c = u->checker;
    size_t count = list_children(u, parent, u->children.items, u->children.capacity);
    gti_nearest nearest = gti_nearest_to(segment);
    nearest.distance = gti_min(gti_nearest_to(whole).distance, nearest.distance + 1);
    nearest.distance = gti_min(nearest.distance, segment.length / 2);
    gt_tag best = GT_TAG_NONE;
    for (size_t i = 0; i < gti_min(count, u->children.capacity); i++) {
        if (gti_nearest_offer(&nearest,
                              gti_span_of(gt_tag_leaf_name(c->registry, u->children.items[i])))) {
            best = u->children.items[i];
        }
    }
    return best;
}

/* Goes down the tree, mending each segment that is not there from among its siblings. */
static gt_tag suggest_by_segments(uses *u, gti_span name) {
    const gt_registry *registry = u->checker->registry;
    gt_tag at = GT_TAG_NONE;
    for (gti_span rest = name; rest.length > 0;) {
        const char *dot = memchr(rest.text, '.', rest.length);
        gti_span segment = dot ? gti_span_between(rest.text, dot) : rest;
        char buffer[GT_MAX_NAME_LENGTH + 1];
        gti_text text = gti_text_over(buffer, sizeof buffer);
        gti_text_printf(&text, "%s%s%.*s", at.id != 0 ? gt_tag_name(registry, at) : "",
                        at.id != 0 ? "." : "", (int)segment.length, segment.text);
        gt_tag child = gt_tag_find_unredirected(registry, gti_text_span(&text).text);
        at = child.id != 0 ? child : nearest_child(u, at, segment, name);
        rest =
            gti_span_between(dot && at.id != 0 ? dot + 1 : gti_span_end(rest), gti_span_end(rest));
    }
    return at;
}

static gti_quoted suggestion_for(uses *u, const char *name) {
    gti_checker *c = u->checker;
    size_t known = u->suggested.count;
    gti_entry *entry = gti_intern_add(c->allocator, &u->suggested, gti_span_of(name));
    c->failed |= !entry;
    if (entry && u->suggested.count > known) {
        gt_tag tag = suggest_by_segments(u, gti_span_of(name));
        if (tag.id == 0 && u->full_searches++ < MOST_FULL_SEARCHES) {
            tag = gt_tag_suggest(c->registry, name);
        }
        gti_store_u32(&entry->value, tag.id);
    }
    gti_quoted words;
    gti_text text = gti_text_over(words.text, sizeof words.text);
    gt_tag tag = {entry ? gti_load_u32(&entry->value) : 0};
    if (tag.id != 0) {
        gti_text_printf(&text, "; did you mean %s?",
                        gti_quote_text(gt_tag_name(c->registry, tag)).text);
    }
    gti_text_finish(&text);
    return words;
}

static void note_possible_declaration(uses *u, const gt_reference *at) {
    gti_span name = gti_span_of(at->name);
    while (name.length > 0) {
        bool is_start = at->kind == GT_REFERENCE_BUILDS && name.text[name.length] == '\0';
        gti_entry *entry = gti_intern_add(u->checker->allocator, &u->maybe_declared, name);
        u->checker->failed |= !entry;
        if (entry && is_start) {
            gti_store_u32(&entry->value, 1);
        }
        name = gti_name_parent(name);
    }
}

static bool may_be_declared(const uses *u, gti_span name) {
    bool is_found = gti_intern_find(&u->maybe_declared, name) != NULL;
    for (; !is_found && u->maybe_declared.count > 0 && name.length > 0; name.length--) {
        is_found = gti_intern_value(&u->maybe_declared, name) != 0;
    }
    return is_found;
}

static void report_undeclared(uses *u, const gt_reference *at) {
    gti_checker *c = u->checker;
    gt_finding finding = GTI_FINDING_ABOUT("undeclared-tag", GT_SEVERITY_ERROR, at);
    gti_quoted name = gti_quote_text(at->name);
    gti_quoted hint = suggestion_for(u, at->name);
    if (c->may_lack_tags || may_be_declared(u, gti_span_of(at->name))) {
        gti_check_report(
            c, GTI_UNSURE, finding, "cannot tell whether %s is declared, since %s%s", name.text,
            c->may_lack_tags ? "a file could not be read" : "a call may declare it", hint.text);
    } else if (at->flags & GT_REFERENCE_OPTIONAL) {
        gti_check_report(c, GTI_UNSURE, finding, "%s is not declared, which this use allows%s",
                         name.text, hint.text);
    } else {
        gti_check_report(c, GTI_SURE, finding, "%s is not declared%s", name.text, hint.text);
    }
}

/* A type may be declared in code, which gives it an identifier. */
static bool is_type_in_code(const gti_checker *c, gti_span name) {
    size_t start = strlen("TypedTag{");
    if (name.length <= start + 1 || !gti_span_is((gti_span){name.text, start}, "TypedTag{")) {
        return false;
    }
    gti_span type = {name.text + start, name.length - start - 1};
    char buffer[GT_MAX_NAME_LENGTH + 1];
    gti_text prefixed = gti_text_over(buffer, sizeof buffer);
    gti_text_printf(&prefixed, "F%.*s", (int)type.length, type.text);
    return gti_scan_code_has(c->options.scan, type) ||
           gti_scan_code_has(c->options.scan, gti_text_span(&prefixed));
}

static void check_use(uses *u, const gt_reference *at, const gti_intern *categories) {
    gti_checker *c = u->checker;
    const char *target = gt_tag_redirect_target(c->registry, at->name);
    gti_span name = gti_span_of(at->name);
    if (target && !gti_span_is(name, target)) {
        gti_check_report(c, GTI_SURE, GTI_FINDING_ABOUT("redirected-use", GT_SEVERITY_WARNING, at),
                         "%s %s%s", gti_quote(name).text, *target ? "is now " : "was deleted",
                         *target ? gti_quote_text(target).text : "");
    } else if (at->flags & GT_REFERENCE_BY_VARIABLE ||
               gt_tag_is_valid(gt_tag_find(c->registry, at->name)) ||
               gti_check_is_external(c, at->name)) {
        return;
    } else if (at->kind == GT_REFERENCE_USES) {
        report_undeclared(u, at);
    } else if (!gti_intern_find(categories, name) && !is_type_in_code(c, name)) {
        gti_check_report(c, GTI_SURE, GTI_FINDING_ABOUT("unknown-filter", GT_SEVERITY_WARNING, at),
                         "the filter %s is no tag, category or type%s", gti_quote(name).text,
                         suggestion_for(u, at->name).text);
    }
}

static void index_categories(gti_checker *c, gti_intern *names) {
    gti_categories list = {0};
    c->failed |= !gti_list_categories(c->allocator, c->registry, &list);
    for (size_t i = 0; i < list.count; i++) {
        c->failed |= !gti_intern_add(c->allocator, names, gti_span_of(list.items[i].name));
    }
    GTI_ARRAY_FREE(c->allocator, &list);
}

void gti_check_uses(gti_checker *c) {
    const gt_scan *scan = c->options.scan;
    uses u = {.checker = c};
    gti_intern categories = {0};
    index_categories(c, &categories);
    c->failed |= !GTI_RESERVE(c->allocator, &u.children, (size_t)c->tag_count + 1);
    for (size_t i = 0; i < scan->references.count; i++) {
        if (scan->references.items[i].flags & GT_REFERENCE_MAY_DECLARE) {
            note_possible_declaration(&u, &scan->references.items[i]);
        }
    }
    for (size_t i = 0; i < scan->references.count && !c->failed; i++) {
        const gt_reference *at = &scan->references.items[i];
        if (at->kind == GT_REFERENCE_USES || at->kind == GT_REFERENCE_FILTERS) {
            check_use(&u, at, &categories);
        }
    }
    gti_intern_free(c->allocator, &categories);
    gti_intern_free(c->allocator, &u.maybe_declared);
    gti_intern_free(c->allocator, &u.suggested);
    GTI_ARRAY_FREE(c->allocator, &u.children);
}
