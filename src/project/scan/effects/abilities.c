#include "project/scan/effects/abilities.h"

#include "project/finding.h"

#include <gametags/ability.h>

typedef struct review {
    gt_scan *scan;
    gt_registry *registry;
    const gt_parse_desc *parse;
    const gti_effect_files *files;
    gti_effect_file *file;
    const gti_json *ability;
} review;

/* Returns true, so that the first cause is an ability's only finding. */
static bool report(const review *r, const gti_json *member, const char *why) {
    gti_scan_report(r->scan,
                    gti_finding(GTI_CODE_UNUSABLE_ABILITY, GT_SEVERITY_WARNING, NULL,
                                r->file->file->path, gti_effect_key_range(r->file, member)),
                    "%s %s", gti_quote_text(r->ability->key).text, why);
    return true;
}

static bool is_query(const gti_json *member) {
    return member && member->text && gti_span_trim(gti_span_of(member->text)).length > 0;
}

/* What tags would have to meet. Each part may be NULL. */
typedef struct demand {
    const gti_json *first;
    const gti_json *second;
    const gti_json *excluded;
    const gt_container *held;
} demand;

static bool is_impossible(const review *r, demand d) {
    const gti_json *parts[] = {d.first, d.second, d.excluded};
    gti_text text = gti_text_growing(r->scan->allocator);
    for (size_t i = 0; i < GTI_COUNT_OF(parts); i++) {
        if (is_query(parts[i])) {
            gti_text_printf(&text, "%s%s(%s)", text.length > 0 ? " && " : "",
                            parts[i] == d.excluded ? "!" : "", parts[i]->text);
        }
    }
    gt_error error = {.status = GT_OK};
    gt_query *query = text.length > 0 && !text.failed
                          ? gt_query_parse_with(r->registry, gti_text_span(&text).text, text.length,
                                                r->parse, &error)
                          : NULL;
    r->scan->failed |= text.failed || error.status == GT_ERROR_MEMORY;
    bool result = query && !gti_query_may_match(r->scan, r->registry, query, d.held);
    gt_query_destroy(query);
    gti_text_free(&text);
    return result;
}

static bool review_queries(const review *r) {
    const gti_json *owner = gti_json_member(r->ability, "requires");
    const gti_json *target = gti_json_member(r->ability, "target_requires");
    const gti_json *cancel = gti_json_member(r->ability, "cancel_when");
    const gti_json *trigger = gti_json_member(r->ability, "trigger");
    const gti_json *gained = gti_json_member(trigger, "gained");
    const gti_json *cause = gained ? gained : gti_json_member(trigger, "while");
    if (is_impossible(r, (demand){.first = owner})) {
        return report(r, owner, "can never start, since no tags match \"requires\"; correct it");
    }
    if (is_impossible(r, (demand){.first = target})) {
        return report(r, target,
                      "can never start, since no tags match \"target_requires\"; correct it");
    }
    if (is_impossible(r, (demand){.excluded = cancel})) {
        return report(r, cancel,
                      "can never start, since all tags match \"cancel_when\"; correct it");
    }
    if (cancel && is_impossible(r, (demand){.first = owner, .excluded = cancel})) {
        return report(r, cancel,
                      "can never start, since an owner that matches \"requires\" also matches "
                      "\"cancel_when\"; correct one of them");
    }
    if (cause && is_impossible(r, (demand){.first = cause})) {
        return report(r, cause, "is never triggered, since no tags match this query; correct it");
    }
    return cause &&
           is_impossible(r, (demand){.first = cause, .second = owner, .excluded = cancel}) &&
           report(r, cause,
                  "can never start from its trigger, since \"requires\" or \"cancel_when\" refuses "
                  "every owner that matches this query; correct one of them");
}

static bool review_active_tags(const review *r) {
    const gti_json *tags = gti_json_member(r->ability, "active_tags");
    const gti_json *cancel = gti_json_member(r->ability, "cancel_when");
    if (!tags || !cancel) {
        return false;
    }
    gt_container held = {0};
    for (size_t i = 0; i < (tags->text ? 1 : tags->count); i++) {
        const char *name = tags->text ? tags->text : tags->items[i].text;
        gt_tag tag = {0};
        if (name && r->parse->resolve(name, strlen(name), &tag, r->parse->user, NULL) == GT_OK) {
            r->scan->failed |= gt_container_add(r->registry, &held, tag) != GT_OK;
        }
    }
    bool cancels_itself = is_impossible(r, (demand){.excluded = cancel, .held = &held});
    gt_container_free(r->registry, &held);
    return cancels_itself && report(r, cancel,
                                    "is cancelled before its first step, since its own "
                                    "\"active_tags\" match \"cancel_when\"; correct one of them");
}

static bool review_when(const review *r) {
    const gti_json *when = gti_json_member(r->ability, "when");
    float value = 0;
    return gti_constant_value(r->scan, r->registry, when, &value) && value == 0 &&
           report(r, when, "can never start, since \"when\" is always false; correct it");
}

static const gti_json *find_attribute(const review *r, const char *name) {
    const gti_json *found = NULL;
    for (size_t i = 0; !found && i < r->files->count; i++) {
        found = gti_json_member(gti_json_member(&r->files->items[i].root, "attributes"), name);
    }
    return found;
}

static bool review_cost(const review *r) {
    const gti_json *costs = gti_json_member(r->ability, "cost");
    for (size_t i = 0; costs && costs->kind == GT_VALUE_OBJECT && i < costs->count; i++) {
        const gti_json *attribute = find_attribute(r, costs->items[i].key);
        const gti_json *min = gti_json_member(attribute, "min");
        const gti_json *max = gti_json_member(attribute, "max");
        float cost = 0;
        if (max && max->kind == GT_VALUE_NUMBER && (!min || min->kind == GT_VALUE_NUMBER) &&
            gti_constant_value(r->scan, r->registry, &costs->items[i], &cost) && cost > 0 &&
            (float)max->number - cost < (min ? (float)min->number : 0)) {
            return report(r, &costs->items[i],
                          "can never start, since it costs more than this attribute can hold; "
                          "lower the cost, or raise the attribute's \"max\"");
        }
    }
    return false;
}

void gti_report_unusable_abilities(gt_scan *scan, gt_registry *registry,
                                   const gt_effect_library *library, gti_effect_files *files,
                                   const gt_parse_desc *parse) {
    static bool (*const reviews[])(const review *) = {review_queries, review_when, review_cost,
                                                      review_active_tags};
    for (size_t i = 0; i < files->count; i++) {
        gti_json abilities = gti_effect_section(&files->items[i], "abilities");
        for (size_t n = 0; n < abilities.count; n++) {
            review r = {scan, registry, parse, files, &files->items[i], &abilities.items[n]};
            bool is_done = gt_ability_require(library, r.ability->key, NULL).id == 0;
            for (size_t next = 0; !is_done && next < GTI_COUNT_OF(reviews); next++) {
                is_done = reviews[next](&r);
            }
        }
    }
}
