/* Redirects, types and common tags that lead nowhere. */
#include "project/check/state.h"

typedef struct redirects {
    gti_checker *checker;
    gti_redirects list;
    gti_intern first;              /* by old name: the position of the one that counts, plus 1 */
    GTI_ARRAY(uint32_t) walked_by; /* by position: the first walk that came through, plus 1 */
} redirects;

static bool exists(const gti_checker *c, const char *name) {
    return gt_tag_is_valid(gt_tag_find_unredirected(c->registry, name)) ||
           gti_check_is_external(c, name);
}

static void report_missing(gti_checker *c, gt_finding finding, const char *what) {
    if (c->may_lack_tags) {
        gti_check_report(c, GTI_UNSURE, finding, "%s, %s, is in no file that could be read", what,
                         gti_quote_text(finding.tag).text);
    } else {
        gti_check_report(c, GTI_SURE, finding, "%s, %s, is not declared", what,
                         gti_quote_text(finding.tag).text);
    }
}

static void find_cycle(redirects *r, uint32_t start) {
    uint32_t at = start + 1;
    for (; at > 0 && r->walked_by.items[at - 1] == 0;
         at = gti_intern_value(&r->first, gti_span_of(r->list.items[at - 1].new_name))) {
        r->walked_by.items[at - 1] = start + 1;
    }
    const gt_redirect *member =
        at > 0 && r->walked_by.items[at - 1] == start + 1 ? &r->list.items[at - 1] : NULL;
    const char *end =
        member ? gt_tag_redirect_target(r->checker->registry, member->old_name) : NULL;
    if (end && !*end) {
        gti_check_report(
            r->checker, GTI_SURE,
            GTI_FINDING_AT("redirect-cycle", GT_SEVERITY_ERROR, member->old_name, member),
            "the redirect from %s to %s leads back to itself",
            gti_quote_text(member->old_name).text, gti_quote_text(member->new_name).text);
    }
}

static void check_redirect(redirects *r, uint32_t position) {
    gti_checker *c = r->checker;
    const gt_redirect *at = &r->list.items[position];
    const gt_redirect *first =
        &r->list.items[gti_intern_value(&r->first, gti_span_of(at->old_name)) - 1];
    if (first != at) {
        if (!gti_span_is(gti_span_of(at->new_name), first->new_name)) {
            gti_check_report(
                c, GTI_SURE,
                GTI_FINDING_AT("redirect-conflict", GT_SEVERITY_ERROR, at->old_name, at),
                "%s already goes to %s, so this redirect does nothing",
                gti_quote_text(at->old_name).text, gti_quote_text(first->new_name).text);
        }
        return;
    }
    find_cycle(r, position);
    gti_span target = gti_span_of(at->new_name);
    if (target.length > 0 && !gti_span_is(target, "None") && !gti_intern_find(&r->first, target) &&
        !exists(c, at->new_name)) {
        report_missing(c, GTI_FINDING_AT("redirect-target", GT_SEVERITY_ERROR, at->new_name, at),
                       "the target of this redirect");
    }
    gt_tag old = gt_tag_find_unredirected(c->registry, at->old_name);
    if (gt_tag_is_explicit(c->registry, old) && !gti_span_is(target, at->old_name)) {
        gti_check_report(c, GTI_SURE,
                         GTI_FINDING_AT("redirect-declared", GT_SEVERITY_WARNING, at->old_name,
                                        &c->facts.items[old.id].origin),
                         "%s is still declared, but a redirect takes its name away",
                         gti_quote_text(at->old_name).text);
    }
}

static void check_types(gti_checker *c) {
    for (size_t i = 0; i < c->config->values.count; i++) {
        const gti_config_value *value = &c->config->values.items[i];
        if (value->key == GTI_KEY_ROOTS &&
            !gt_tag_is_valid(gt_tag_find(c->registry, value->text)) && !exists(c, value->text)) {
            report_missing(c,
                           (gt_finding){"type-mismatch", GT_SEVERITY_ERROR, value->text,
                                        value->file, value->place.line, value->place.column, ""},
                           "a root of this type");
        }
    }
}

/* The network table passes over a name that is no tag, so the saving is lost in silence. */
static void check_common_tags(gti_checker *c) {
    const gt_project *project = c->options.project;
    for (size_t i = 0; project && i < project->net.common_tags.count; i++) {
        const gti_setting *at = &project->net.common_tags.items[i];
        if (!gt_tag_is_valid(gt_tag_find(c->registry, at->text)) && !exists(c, at->text)) {
            report_missing(c,
                           (gt_finding){GTI_CODE_NET_SETTING, GT_SEVERITY_WARNING, at->text,
                                        at->file, at->place.line, at->place.column, ""},
                           "this commonly replicated tag");
        }
    }
}

void gti_check_redirects(gti_checker *c) {
    redirects r = {.checker = c};
    c->failed |= !gti_list_redirects(c->allocator, c->registry, &r.list) ||
                 !gti_index_redirects(c->allocator, &r.list, &r.first);
    for (size_t i = 0; i < r.list.count && !c->failed; i++) {
        c->failed |= !GTI_PUSH(c->allocator, &r.walked_by, 0);
    }
    for (uint32_t i = 0; i < r.list.count && !c->failed; i++) {
        check_redirect(&r, i);
    }
    GTI_ARRAY_FREE(c->allocator, &r.list);
    GTI_ARRAY_FREE(c->allocator, &r.walked_by);
    gti_intern_free(c->allocator, &r.first);
    check_types(c);
    check_common_tags(c);
}
