/* Tags that nothing uses, kept apart from those of which that cannot be told. */
#include "project/check/state.h"

enum {
    USED = 1,          /* it, or a descendant */
    POSSIBLY_USED = 2, /* the same */
    REACHED = 4,       /* a use or a possible use names it or an ancestor */
    REPORTED = 8,
    NAMED = 16 /* a use or a possible use names this very tag */
};

static void mark(const gti_checker *c, uint8_t *marks, gt_tag tag, uint8_t how) {
    marks[tag.id] |= tag.id != 0 ? REACHED | NAMED : 0;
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
        } else if (at->kind != GT_REFERENCE_DECLARES && at->kind != GT_REFERENCE_MIRRORS) {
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

/* Writes why a tag with no sure use may yet have one, if there is a reason. Returns whether that
 * reason is one that many tags can share. */
static bool write_doubt(const gti_checker *c, const uint8_t *marks, gt_tag tag, gti_text *out) {
    const gt_scan *scan = c->options.scan;
    if (marks[tag.id] & POSSIBLY_USED) {
        gti_text_add(out, "text or a filter may stand for it, or for a tag below it; `gametags "
                          "refs` shows where");
        return false;
    }
    if (marks[tag.id] & REACHED) {
        gt_tag top = tag;
        for (; tag.id != 0; tag = gt_tag_parent(c->registry, tag)) {
            top = marks[tag.id] & NAMED ? tag : top;
        }
        gti_text_printf(out,
                        "nothing names it, but %s above it is used; remove it unless code goes "
                        "through the children of that",
                        gti_quote_text(gt_tag_name(c->registry, top)).text);
    } else if (gti_check_is_external(c, gt_tag_name(c->registry, tag))) {
        gti_text_add(out, "it is external, so look for uses outside the project");
    } else if (scan->unread_assets + scan->unread_sources > 0) {
        gti_text_add(out, "a file could not be read; mend that first");
    } else if (scan->opaque_files > 0) {
        gti_text_add(out, "a compressed Godot resource may use it; save those as .tscn or .tres, "
                          "or list them under `ignore` in gametags.ini");
    }
    return true;
}

static void judge(gti_checker *c, uint8_t *marks, gt_tag tag) {
    const char *name = gt_tag_name(c->registry, tag);
    const gti_config_value *severity =
        gti_check_rule(c, name, GTI_KEY_SEVERITY, GTI_CODE_UNUSED_TAG);
    gt_finding finding = gti_check_at(c, GTI_CODE_UNUSED_TAG, GT_SEVERITY_WARNING, name,
                                      &c->facts.items[tag.id].origin);
    char buffers[2][1024];
    gti_text doubt = gti_text_over(buffers[0], sizeof buffers[0]);
    gti_text text = gti_text_over(buffers[1], sizeof buffers[1]);
    bool is_shared = write_doubt(c, marks, tag, &doubt);
    if (doubt.length == 0) {
        gti_text_printf(&text, "%s is not used", gti_quote_text(name).text);
        marks[tag.id] |= gti_check_report_subtree(c, GTI_SURE, finding, tag,
                                                  gti_text_span(&text).text, "; remove it")
                             ? REPORTED
                             : 0;
    } else if (gt_tag_is_explicit(c->registry, tag) && !(severity && severity->number == 0) &&
               gti_check_wants(c, finding.file)) {
        gti_text_printf(&text, "cannot tell whether %s is used: %s", gti_quote_text(name).text,
                        gti_text_span(&doubt).text);
        finding.message = gti_text_span(&text).text;
        finding.cause = is_shared ? gti_text_span(&doubt).text : NULL;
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
