/* The names that an edit is given, and what they mean before and after it. */
#include "project/scan/names.h"
#include "project/edit/plan.h"
#include "project/tag_names.h"

gt_tag gti_edit_find(gt_edit *e, const char *name) {
    const gt_registry *registry = e->before.registry;
    gt_tag tag = gt_tag_find_unredirected(registry, name);
    gt_error why;
    if (gt_tag_is_valid(tag)) {
        return tag;
    }
    tag = gt_tag_require(registry, name, &why);
    if (gt_tag_is_valid(tag)) {
        gti_error_set(&why, GT_ERROR_UNKNOWN_TAG, "%s is an old name; the tag is now %s",
                      gti_quote_text(name).text, gti_quote_text(gt_tag_name(registry, tag)).text);
    }
    gti_edit_report(e, gti_edit_error(GTI_CODE_UNKNOWN_TAG, name), "%s", why.message);
    return GT_TAG_NONE;
}

const char *gti_edit_new_name(gt_edit *e, const char *name) {
    const gt_registry *registry = e->before.registry;
    gt_error why;
    if (gt_tag_check_name(name, gt_registry_invalid_characters(registry), &why) != GT_OK) {
        gti_edit_report(e, gti_edit_error(GTI_CODE_INVALID_NAME, name), "%s", why.message);
        return NULL;
    }
    gti_span parent = gti_span_of(name);
    gt_tag known = GT_TAG_NONE;
    while (!gt_tag_is_valid(known) && parent.length > 0) {
        parent = gti_name_parent(parent);
        known = gt_tag_find_unredirected_n(registry, name, parent.length);
    }
    gti_text *text = gti_edit_scratch(e);
    gti_text_printf(text, "%s%s", parent.length > 0 ? gt_tag_name(registry, known) : "",
                    name + parent.length);
    return gti_edit_keep(e, gti_text_span(text));
}

void gti_edit_refuse_old_name(gt_edit *e, const char *name, const char *target) {
    gti_edit_report(e, gti_edit_error(GTI_CODE_NAME_TAKEN, name),
                    "stored data may hold %s, which a redirect %s%s; to use the name afresh, "
                    "delete that redirect first",
                    gti_quote_text(name).text, *target ? "sends to " : "drops",
                    *target ? gti_quote_text(target).text : "");
}

void gti_edit_warn_of_old_parents(gt_edit *e, const char *name) {
    const gt_registry *registry = e->before.registry;
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        gti_span parent = gti_span_between(name, dot);
        const char *target = gt_tag_redirect_target_n(registry, name, parent.length);
        if (target && !gt_tag_is_valid(gt_tag_find_unredirected_n(registry, name, parent.length))) {
            gti_edit_report(e, gti_edit_warning(GTI_CODE_NAME_TAKEN, name),
                            "%s is an old name, so a query for it means %s and will not match %s",
                            gti_quote(parent).text,
                            *target ? gti_quote_text(target).text : "nothing",
                            gti_quote_text(name).text);
        }
    }
}

bool gti_reference_may_build(const gt_reference *at, const char *name) {
    gti_span start = gti_span_of(at->name);
    gti_span whole = gti_span_of(name);
    return at->kind == GT_REFERENCE_BUILDS &&
           (gti_span_equals_folded(start, (gti_span){name, gti_min(start.length, whole.length)}) ||
            gti_name_is_under(start, whole));
}

/* A platform's file, a call at run time or Lumina may well make it a tag. */
void gti_edit_warn_of_strays(gt_edit *e) {
    for (size_t i = 0; i < gt_scan_reference_count(e->before.scan); i++) {
        const gt_reference *at = gt_scan_reference(e->before.scan, i);
        gti_span name = gti_span_of(at->name);
        if (at->kind != GT_REFERENCE_BUILDS && at->kind != GT_REFERENCE_DECLARES &&
            gti_name_is_under(name, gti_span_of(e->subject)) &&
            !gti_intern_find(&e->leaving, name) && !gti_scan_knows(e->before.scan, name)) {
            gti_edit_report(e,
                            gti_finding_at_reference(GTI_CODE_LEFT_ALONE, GT_SEVERITY_WARNING, at),
                            "left alone: %s is below %s, but the project does not declare it; "
                            "change it by hand",
                            gti_quote(name).text, gti_quote_text(e->subject).text);
        }
    }
}

const char *gti_edit_moved_name(const gt_edit *e, const char *name, gti_name_buffer *buffer) {
    if (!e->target || !gti_name_is_under(gti_span_of(name), gti_span_of(e->subject))) {
        return name;
    }
    gti_text text = gti_text_over(buffer->text, sizeof buffer->text);
    gti_text_printf(&text, "%s%s", e->target, name + strlen(e->subject));
    return gti_text_span(&text).text;
}
