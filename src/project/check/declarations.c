/* What declarations say about each tag, and where they disagree. */
#include "base/map.h"
#include "project/check/state.h"

static gti_quoted place_of(const gt_declaration *at) {
    gti_quoted place;
    gti_text text = gti_text_over(place.text, sizeof place.text);
    gti_text_add(&text, at->file && *at->file ? at->file : "code");
    if (at->line > 0) {
        gti_text_printf(&text, ":%u", (unsigned)at->line);
    }
    gti_text_finish(&text);
    return place;
}

static void report_duplicate(gti_checker *c, const gt_declaration *at,
                             const gt_declaration *first) {
    gt_finding finding = gti_check_at(c, GTI_CODE_DUPLICATE_TAG, GT_SEVERITY_WARNING, at->name, at);
    gt_finding related =
        gti_check_at(c, GTI_CODE_DUPLICATE_TAG, GT_SEVERITY_WARNING, first->name, first);
    related.message = "the first declaration is here";
    finding.related = &related;
    finding.related_count = first->file && *first->file;
    gti_check_report(c, GTI_SURE, finding, "%s is already declared in %s; keep one of the two",
                     gti_quote_text(at->name).text, place_of(first).text);
}

/* A native tag that the running program registered has no column, and is the one that a scan
 * finds. One that is static is meant to be repeated in each file that needs it. */
static bool may_repeat(const gti_checker *c, const gt_declaration *at) {
    const gt_reference *origin = gti_scan_origin_of(c->options.scan, at);
    return at->flags & GT_DECLARED_IN_CODE &&
           (at->column == 0 || (origin && origin->flags & GT_REFERENCE_FILE_LOCAL));
}

static void note_declarations(gti_checker *c, gt_tag tag) {
    gti_tag_facts *facts = &c->facts.items[tag.id];
    const gt_declaration *first[2] = {NULL, NULL};
    for (size_t i = 0; i < c->declarations.count; i++) {
        const gt_declaration *at = &c->declarations.items[i];
        bool in_code = at->flags & GT_DECLARED_IN_CODE;
        const gti_module *module = in_code ? gti_check_module_of(c, at->file) : NULL;
        facts->origin = i == 0 ? *at : facts->origin;
        facts->flags |= at->flags;
        facts->is_shipped |= !module || module->is_shipped;
        *(in_code ? &facts->is_native : &facts->is_content) = true;
        if (c->declarations.count == 1 || may_repeat(c, at)) {
            continue;
        }
        if (first[in_code]) {
            report_duplicate(c, at, first[in_code]);
        } else {
            first[in_code] = at;
        }
    }
}

static void check_spelling(gti_checker *c, gt_tag tag, const gt_declaration *at,
                           gti_map *reported) {
    gti_span spelt = gti_span_of(at->name);
    gt_tag whole = tag;
    gt_tag conflict = GT_TAG_NONE;
    for (; gt_tag_is_valid(tag); tag = gt_tag_parent(c->registry, tag)) {
        gti_span leaf = gti_span_of(gt_tag_leaf_name(c->registry, tag));
        size_t end = strlen(gt_tag_name(c->registry, tag));
        if (end <= spelt.length &&
            memcmp(spelt.text + end - leaf.length, leaf.text, leaf.length) != 0) {
            conflict = tag;
        }
    }
    if (gt_tag_is_valid(conflict) && gti_map_get(reported, conflict.id) == 0) {
        const char *name = gt_tag_name(c->registry, conflict);
        c->failed |= !gti_map_put(c->allocator, reported, conflict.id, 1);
        gt_finding finding = gti_check_at(c, GTI_CODE_CASE_CONFLICT, GT_SEVERITY_WARNING, name, at);
        finding.suggestion = gt_tag_name(c->registry, whole);
        gti_check_report(c, GTI_SURE, finding,
                         "%s is spelt %s elsewhere, and both are one tag; spell them alike",
                         gti_quote((gti_span){spelt.text, strlen(name)}).text,
                         gti_quote_text(name).text);
    }
}

void gti_check_declarations(gti_checker *c) {
    c->failed |= !GTI_RESERVE(c->allocator, &c->facts, (size_t)c->tag_count + 1);
    if (c->failed) {
        return;
    }
    memset(c->facts.items, 0, ((size_t)c->tag_count + 1) * sizeof(gti_tag_facts));
    gti_map reported = {0};
    for (gt_tag tag = {1}; tag.id <= c->tag_count; tag.id++) {
        c->failed |= !gti_list_declarations(c->allocator, c->registry, tag, &c->declarations);
        note_declarations(c, tag);
        for (size_t i = 0; i < c->declarations.count; i++) {
            check_spelling(c, tag, &c->declarations.items[i], &reported);
        }
    }
    gti_map_free(c->allocator, &reported);
    /* A parent is registered before its children. */
    for (gt_tag tag = {c->tag_count}; tag.id > 0; tag.id--) {
        const gti_tag_facts *facts = &c->facts.items[tag.id];
        gt_tag above = gt_tag_parent(c->registry, tag);
        gti_tag_facts *parent = &c->facts.items[above.id];
        parent->descendants += facts->descendants + 1;
        parent->is_native |= facts->is_native;
        parent->is_content |= facts->is_content;
        parent->is_shipped |= facts->is_shipped;
        if (facts->origin.name && !gt_tag_is_explicit(c->registry, above)) {
            parent->origin = facts->origin;
        }
    }
}
