/* Redirects, types and common tags that lead nowhere. */
#include "project/check/state.h"

typedef struct redirects {
    gti_checker *checker;
    gti_redirects list;
    gti_intern first;              /* by old name: the position of the one that counts, plus 1 */
    GTI_ARRAY(uint32_t) walked_by; /* by position: the first walk that came through, plus 1 */
    size_t last_found;             /* in the project's record */
} redirects;

static bool exists(const gti_checker *c, const char *name) {
    return gt_tag_is_valid(gt_tag_find_unredirected(c->registry, name)) ||
           gti_check_is_external(c, name) ||
           gti_check_engine_claim(c, name) >= GTI_UNDER_AN_ENGINE_ROOT;
}

static gt_finding at_old_name(const char *code, const gt_redirect *at) {
    return gti_finding_at_name(code, GT_SEVERITY_ERROR, at->old_name, at->file,
                               (gti_place){at->line, at->column});
}

/* The redirects of a project are in the order of its record, which has the place of a new name. */
static gt_finding at_new_name(redirects *r, const gt_redirect *at) {
    const gt_project *project = r->checker->options.project;
    size_t count = project ? project->redirect_places.count : 0;
    gt_finding finding = at_old_name(GTI_CODE_REDIRECT_TARGET, at);
    finding.tag = at->new_name;
    for (size_t i = 0; i < count; i++) {
        size_t position = (r->last_found + i) % count;
        const gti_redirect_places *places = &project->redirect_places.items[position];
        if (places->old_name.line == at->line && strcmp(places->file, at->file) == 0) {
            r->last_found = position;
            return gti_finding_at_name(finding.code, finding.severity, at->new_name, at->file,
                                       places->new_name);
        }
    }
    return finding;
}

static void report_missing(gti_checker *c, gt_finding finding, const char *what) {
    finding.suggestion = gti_check_suggest(c, finding.tag);
    gti_advice advice = gti_check_advice(finding.suggestion, "correct it, or declare it");
    const char *doubt = gti_check_doubt_about(c, finding.tag, NULL);
    if (doubt) {
        gti_check_report(c, GTI_UNSURE, finding,
                         "cannot tell whether %s, %s, is declared, since %s; %s", what,
                         gti_quote_text(finding.tag).text, doubt, advice.text);
    } else {
        gti_check_report(c, GTI_SURE, finding, "%s, %s, is not declared; %s", what,
                         gti_quote_text(finding.tag).text, advice.text);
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
        gti_check_report(r->checker, GTI_SURE, at_old_name(GTI_CODE_REDIRECT_CYCLE, member),
                         "the redirect from %s to %s leads back to itself; remove the one from the "
                         "name that should stay",
                         gti_quote_text(member->old_name).text,
                         gti_quote_text(member->new_name).text);
    }
}

static void check_redirect(redirects *r, uint32_t position) {
    gti_checker *c = r->checker;
    const gt_redirect *at = &r->list.items[position];
    const gt_redirect *first =
        &r->list.items[gti_intern_value(&r->first, gti_span_of(at->old_name)) - 1];
    if (first != at) {
        if (!gti_span_is(gti_span_of(at->new_name), first->new_name)) {
            gt_finding finding = at_old_name(GTI_CODE_REDIRECT_CONFLICT, at);
            gt_finding related = at_old_name(GTI_CODE_REDIRECT_CONFLICT, first);
            related.message = "the redirect that counts is here";
            finding.related = &related;
            finding.related_count = *first->file != '\0';
            gti_check_report(
                c, GTI_SURE, finding,
                "%s already goes to %s, so this redirect does nothing; keep one of the two",
                gti_quote_text(at->old_name).text, gti_quote_text(first->new_name).text);
        }
        return;
    }
    find_cycle(r, position);
    gti_span target = gti_span_of(at->new_name);
    if (target.length > 0 && !gti_span_is(target, "None") && !gti_intern_find(&r->first, target) &&
        !exists(c, at->new_name)) {
        report_missing(c, at_new_name(r, at), "the target of this redirect");
    }
    gt_tag old = gt_tag_find_unredirected(c->registry, at->old_name);
    if (gt_tag_is_explicit(c->registry, old) && !gti_span_is(target, at->old_name)) {
        gti_check_report(
            c, GTI_SURE,
            gti_check_at(c, GTI_CODE_REDIRECT_DECLARED, GT_SEVERITY_WARNING, at->old_name,
                         &c->facts.items[old.id].origin),
            "%s is still declared, but a redirect takes its name away; remove this declaration",
            gti_quote_text(at->old_name).text);
    }
}

static void check_types(gti_checker *c) {
    for (size_t i = 0; i < c->config->values.count; i++) {
        const gti_config_value *value = &c->config->values.items[i];
        if (value->key == GTI_KEY_ROOTS &&
            !gt_tag_is_valid(gt_tag_find(c->registry, value->text)) && !exists(c, value->text)) {
            report_missing(c,
                           gti_finding_at_name(GTI_CODE_TYPE_MISMATCH, GT_SEVERITY_ERROR,
                                               value->text, value->file, value->place),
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
                           gti_finding_at_name(GTI_CODE_NET_SETTING, GT_SEVERITY_WARNING, at->text,
                                               at->file, at->place),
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
