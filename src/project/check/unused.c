/* Tags that nothing uses, kept apart from those of which that cannot be told. */
#include "project/check/state.h"

enum {
    USED = 1,          /* it, or a descendant */
    POSSIBLY_USED = 2, /* the same */
    REACHED = 4,       /* a use or a possible use names it or an ancestor */
    REPORTED = 8
};

static void mark(const gti_checker *c, uint8_t *marks, gt_tag tag, uint8_t how) {
    marks[tag.id] |= tag.id != 0 ? REACHED : 0;
    for (; tag.id != 0; tag = gt_tag_parent(c->registry, tag)) {
        marks[tag.id] |= how;
    }
}

static void mark_built_names(gti_checker *c, uint8_t *marks, const gti_intern *starts) {
    for (gt_tag tag = {1}; starts->count > 0 && tag.id <= c->tag_count; tag.id++) {
        gti_span name = gti_span_of(gt_tag_name(c->registry, tag));
        /* A shorter start marks an ancestor, and that reaches this tag. */
        size_t least = name.length - strlen(gt_tag_leaf_name(c->registry, tag));
        while (name.length > 0 && name.length >= least && !gti_intern_find(starts, name)) {
            name.length--;
        }
        if (name.length > 0 && name.length >= least) {
            mark(c, marks, tag, POSSIBLY_USED);
        }
    }
}

static void mark_references(gti_checker *c, uint8_t *marks) {
    const gt_scan *scan = c->options.scan;
    gti_intern starts = {0};
    for (size_t i = 0; i < scan->references.count; i++) {
        const gt_reference *at = &scan->references.items[i];
        if (at->kind == GT_REFERENCE_BUILDS) {
            c->failed |= !gti_intern_add(c->allocator, &starts, gti_span_of(at->name));
        } else if (at->kind != GT_REFERENCE_DECLARES) {
            uint8_t how = at->kind == GT_REFERENCE_POSSIBLY_USES ? POSSIBLY_USED : USED;
            mark(c, marks, gt_tag_find(c->registry, at->name), how);
            mark(c, marks, gt_tag_find_unredirected(c->registry, at->name), how);
        }
    }
    mark_built_names(c, marks, &starts);
    gti_intern_free(c->allocator, &starts);
    gti_categories categories = {0};
    c->failed |= !gti_list_categories(c->allocator, c->registry, &categories);
    for (size_t i = 0; i < categories.count; i++) {
        mark(c, marks, gt_tag_find(c->registry, categories.items[i].root), POSSIBLY_USED);
    }
    GTI_ARRAY_FREE(c->allocator, &categories);
}

/* Why a tag with no sure use may yet have one, or NULL. */
static const char *doubt_about(const gti_checker *c, const char *name, uint8_t marks) {
    const gt_scan *scan = c->options.scan;
    if (marks & POSSIBLY_USED) {
        return "text or a filter may stand for it, or for a tag below it";
    }
    if (marks & REACHED) {
        return "a tag above it is used, or may be";
    }
    if (gti_check_is_external(c, name)) {
        return "it is external";
    }
    return scan->unread_assets + scan->unread_sources > 0 ? "a file could not be read" : NULL;
}

static void judge(gti_checker *c, uint8_t *marks, gt_tag tag) {
    const char *name = gt_tag_name(c->registry, tag);
    const char *doubt = doubt_about(c, name, marks[tag.id]);
    const gti_config_value *severity = gti_check_rule(c, name, GTI_KEY_SEVERITY, "unused-tag");
    gt_finding finding =
        GTI_FINDING_AT("unused-tag", GT_SEVERITY_WARNING, name, &c->facts.items[tag.id].origin);
    char message[512];
    gti_text text = gti_text_over(message, sizeof message);
    if (!doubt) {
        gti_text_printf(&text, "%s is not used", gti_quote_text(name).text);
        marks[tag.id] |=
            gti_check_report_subtree(c, GTI_SURE, finding, tag, gti_text_span(&text).text)
                ? REPORTED
                : 0;
    } else if (gt_tag_is_explicit(c->registry, tag) && !(severity && severity->number == 0)) {
        gti_text_printf(&text, "cannot tell whether %s is used: %s", gti_quote_text(name).text,
                        doubt);
        finding.message = gti_text_span(&text).text;
        c->failed |= !gti_findings_add(c->allocator, &c->report->undecided, finding);
    }
}

void gti_check_unused(gti_checker *c) {
    size_t size = (size_t)c->tag_count + 1;
    uint8_t *marks = gti_alloc_zeroed(c->allocator, size);
    if (!marks) {
        c->failed = true;
        return;
    }
    mark_references(c, marks);
    for (gt_tag tag = {1}; tag.id <= c->tag_count; tag.id++) {
        marks[tag.id] |= marks[gt_tag_parent(c->registry, tag).id] & (REACHED | REPORTED);
        if (!(marks[tag.id] & (USED | REPORTED))) {
            judge(c, marks, tag);
        }
    }
    gti_free(c->allocator, marks, size);
}
