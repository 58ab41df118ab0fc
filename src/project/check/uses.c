/* Uses and filters that name no tag, an old one, or one that the game ships without. */
#include "project/check/state.h"
#include "project/tag_names.h"

#include <gametags/name.h>

/* All uses of one name have one cause. */
static gt_finding at_use(const char *code, gt_severity severity, const gt_reference *at) {
    gt_finding finding = gti_finding_at_reference(code, severity, at);
    finding.cause = at->name;
    return finding;
}

/* A name as this place would spell it. */
static const char *spelling_at(const gt_reference *at, const char *name,
                               char buffer[GT_MAX_NAME_LENGTH + 1]) {
    if (!(at->flags & GT_REFERENCE_BY_CONSTANT)) {
        return name;
    }
    gti_text constant = gti_text_over(buffer, GT_MAX_NAME_LENGTH + 1);
    gti_text_add_constant(&constant, gti_span_of(name));
    return gti_text_span(&constant).text;
}

/* `source` may be NULL. All the tags of a file that may be read have one cause, and one cure. */
static void report_doubtful(gti_checker *c, gt_finding finding, const char *doubt,
                            const gt_reference *source) {
    gt_finding related =
        source ? gti_finding_at_reference(finding.code, GT_SEVERITY_WARNING, source) : finding;
    related.message = "this may declare it";
    finding.related = &related;
    finding.related_count = source != NULL;
    gti_quoted name = gti_quote_text(finding.tag);
    if (source && gti_path_has_extension(gti_span_of(source->file), ".ini")) {
        finding.cause = source->file;
        finding.suggestion = NULL;
        gti_check_report(c, GTI_UNSURE, finding,
                         "cannot tell whether %s is declared, since only %s lists it; if the "
                         "engine reads that file, name it under `tables` in gametags.ini",
                         name.text, source->file);
        return;
    }
    const char *remedy =
        source || !c->may_lack_tags
            ? "if it does, list the tag in a tag file, or its root under `external` in gametags.ini"
            : "mend that first";
    gti_check_report(c, GTI_UNSURE, finding, "cannot tell whether %s is declared, since %s; %s",
                     name.text, doubt, gti_check_advice(finding.suggestion, remedy).text);
}

static void report_undeclared(gti_checker *c, const gt_reference *at, const char *suggestion) {
    bool is_in_asset = at->flags & GT_REFERENCE_IN_ASSET;
    gt_finding finding = is_in_asset ? at_use(GTI_CODE_STALE_TAG, GT_SEVERITY_WARNING, at)
                                     : at_use(GTI_CODE_UNDECLARED_TAG, GT_SEVERITY_ERROR, at);
    finding.suggestion = suggestion;
    char buffer[GT_MAX_NAME_LENGTH + 1];
    gti_quoted name = gti_quote_text(spelling_at(at, at->name, buffer));
    gti_advice advice = gti_check_advice(suggestion, "correct it, or declare it");
    const gt_reference *source = NULL;
    const char *doubt = gti_check_doubt_about(c, at->name, &source);
    if (doubt) {
        report_doubtful(c, finding, doubt, source);
    } else if (is_in_asset) {
        gti_check_report(
            c, GTI_SURE, finding, "this asset holds %s, which is not declared; %s%s", name.text,
            gti_check_advice(suggestion, "declare it, or pick another tag and resave the asset")
                .text,
            *suggestion ? " If so, pick that tag and resave the asset" : "");
    } else if (at->flags & GT_REFERENCE_REGISTERS) {
        gti_check_report(c, GTI_UNSURE, finding,
                         "%s is not declared, so Lumina makes a new tag of it; %s", name.text,
                         advice.text);
    } else if (at->flags & GT_REFERENCE_OPTIONAL) {
        gti_check_report(c, GTI_UNSURE, finding, "%s is not declared, which this use allows; %s",
                         name.text, advice.text);
    } else if (at->flags & GT_REFERENCE_INFERRED) {
        gti_check_report(c, GTI_UNSURE, finding,
                         "%s stands where a tag does, but is not declared; %s", name.text,
                         advice.text);
    } else {
        gti_check_report(c, GTI_SURE, finding, "%s is not declared; %s", name.text, advice.text);
    }
}

static void report_old_name(gti_checker *c, const gt_reference *at, const char *target) {
    char buffer[GT_MAX_NAME_LENGTH + 1];
    gt_finding finding = at_use(GTI_CODE_REDIRECTED_USE, GT_SEVERITY_WARNING, at);
    const char *remedy = *target ? "use that name" : "remove this use";
    finding.suggestion = spelling_at(at, target, buffer);
    gti_check_report(c, GTI_SURE, finding, "%s %s%s; %s", gti_quote_text(at->name).text,
                     *target ? "is now " : "was deleted",
                     *target ? gti_quote_text(target).text : "",
                     at->flags & GT_REFERENCE_IN_ASSET ? "resave this asset" : remedy);
}

static void check_is_shipped(gti_checker *c, const gt_reference *at, gt_tag tag) {
    const gti_tag_facts *facts = &c->facts.items[tag.id];
    if (facts->is_shipped || !facts->is_native || at->kind != GT_REFERENCE_USES ||
        at->flags & GT_REFERENCE_OPTIONAL) {
        return;
    }
    const gti_module *module = gti_check_module_of(c, at->file);
    if (module && module->is_shipped) {
        gt_finding finding = at_use(GTI_CODE_EDITOR_ONLY_TAG, GT_SEVERITY_WARNING, at);
        gt_finding related =
            gti_check_at(c, finding.code, finding.severity, at->name, &facts->origin);
        related.message = "the editor declares it here";
        finding.related = &related;
        finding.related_count = 1;
        gti_check_report(c, GTI_SURE, finding,
                         "game code uses %s, which only editor code declares, so a shipped build "
                         "lacks it; declare it in a runtime module or a tag file",
                         gti_quote_text(at->name).text);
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

/* Lumina makes a tag of any name, but one below a listed root was likely meant to be listed. */
static bool needs_no_declaration(const gti_checker *c, const gt_reference *at,
                                 gti_engine_claim claim) {
    char buffer[GT_MAX_NAME_LENGTH + 1];
    gti_text root = gti_text_over(buffer, sizeof buffer);
    gti_text_add_span(&root, gti_name_root(gti_span_of(at->name)));
    return claim == GTI_UNDER_AN_ENGINE_ROOT ||
           (at->flags & GT_REFERENCE_REGISTERS &&
            !gt_tag_is_valid(gt_tag_find(c->registry, gti_text_span(&root).text)));
}

/* A name that needs no declaration is still reported if it is nearly one of the project's. */
static void check_unknown(gti_checker *c, const gt_reference *at) {
    gti_engine_claim claim = gti_check_engine_claim(c, at->name);
    if (claim == GTI_THE_ENGINES || gti_check_is_external(c, at->name)) {
        return;
    }
    char buffer[GT_MAX_NAME_LENGTH + 1];
    const char *suggestion = spelling_at(at, gti_check_suggest(c, at->name), buffer);
    if (!*suggestion && needs_no_declaration(c, at, claim)) {
        return;
    }
    if (at->kind == GT_REFERENCE_USES) {
        report_undeclared(c, at, suggestion);
        return;
    }
    gt_finding finding = at_use(GTI_CODE_UNKNOWN_FILTER, GT_SEVERITY_WARNING, at);
    finding.suggestion = suggestion;
    gti_check_report(c, GTI_SURE, finding, "the filter %s is no tag, category or type; %s",
                     gti_quote_text(at->name).text,
                     gti_check_advice(suggestion, "correct it").text);
}

static void check_use(gti_checker *c, const gt_reference *at, const gti_intern *categories) {
    const char *target = gt_tag_redirect_target(c->registry, at->name);
    gti_span name = gti_span_of(at->name);
    gt_tag tag = gt_tag_find(c->registry, at->name);
    if (target && !gti_span_is(name, target)) {
        report_old_name(c, at, target);
    } else if (gt_tag_is_valid(tag)) {
        check_is_shipped(c, at, tag);
    } else if (!(at->flags & GT_REFERENCE_BY_VARIABLE) &&
               (at->kind == GT_REFERENCE_USES ||
                !(gti_intern_find(categories, name) || is_type_in_code(c, name)))) {
        check_unknown(c, at);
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
    gti_intern categories = {0};
    index_categories(c, &categories);
    size_t first =
        c->options.file ? gti_scan_find_reference(scan, c->options.file, (gti_place){0, 0}) : 0;
    for (size_t i = first; i < scan->references.count && !c->failed &&
                           gti_check_wants(c, scan->references.items[i].file);
         i++) {
        const gt_reference *at = &scan->references.items[i];
        if (at->kind == GT_REFERENCE_USES || at->kind == GT_REFERENCE_FILTERS) {
            check_use(c, at, &categories);
        }
    }
    gti_intern_free(c->allocator, &categories);
}
