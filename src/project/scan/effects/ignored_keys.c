/* Keys of an effect file that load, and that the rest of their effect leaves nothing to do. */
#include "base/error.h"
#include "project/scan/effects/files.h"

typedef struct review {
    gt_scan *scan;
    gti_effect_file *file;
    gti_intern attributes; /* the value is a position in `bases`, plus 1 */
    GTI_ARRAY(double) bases;
} review;

static bool says(const gti_json *value, const char *word) {
    return value && value->text && strcmp(value->text, word) == 0;
}

/* `member` may be NULL, and so may `meant`, a key that could take its place. */
static void report(review *r, const gti_json *member, const char *meant, const char *why) {
    if (member) {
        gt_finding finding =
            gti_finding(GTI_CODE_IGNORED_KEY, GT_SEVERITY_WARNING, NULL, r->file->file->path,
                        gti_effect_key_range(r->file, member));
        finding.suggestion = meant;
        gti_scan_report(r->scan, finding, "%s does nothing%s",
                        gti_quote(gti_span_of(member->key)).text, why);
    }
}

static gt_time time_of(const gti_json *value) {
    gt_time time = 0;
    return value && value->text && gt_time_parse(&time, value->text, NULL) == GT_OK ? time : 0;
}

static void review_infinite(review *r, const gti_json *effect) {
    const gti_json *stacking = gti_json_member(effect, "stacking");
    const gti_json *followers =
        gti_json_member(gti_json_member(effect, "components"), "additional_effects");
    const gti_json *renewal = gti_json_member(stacking, "duration");
    bool has_end = gti_json_member(followers, "on_end") != NULL;
    report(r, gti_json_member(followers, "on_expire"), has_end ? NULL : "on_end",
           ", since an infinite effect never expires; use \"on_end\", or give it a time for "
           "\"duration\"");
    report(r, gti_json_member(stacking, "expiry"), NULL,
           ", since an infinite effect never expires; remove it, or give the effect a time for "
           "\"duration\"");
    report(r, says(renewal, "extend") ? renewal : NULL, NULL,
           ", since an infinite effect has no time to extend; remove it, or give the effect a time "
           "for \"duration\"");
}

/* Whether one instance can outlast its duration without its wait for a tick starting anew. */
static bool can_last_longer(const gti_json *stacking) {
    const gti_json *renewal = gti_json_member(stacking, "duration");
    const gti_json *expiry = gti_json_member(stacking, "expiry");
    bool is_renewed =
        says(renewal, "extend") ||
        (!says(renewal, "keep") && !says(gti_json_member(stacking, "period"), "restart"));
    return stacking && (is_renewed || (expiry && !says(expiry, "all")));
}

static void review_effect(review *r, const gti_json *effect) {
    static const char no_ticks[] =
        ", since the effect does not tick; add \"period\" to the effect, or remove this key";
    const gti_json *duration = gti_json_member(effect, "duration");
    const gti_json *period = gti_json_member(effect, "period");
    const gti_json *stacking = gti_json_member(effect, "stacking");
    const gti_json *on_apply = gti_json_member(effect, "execute_on_apply");
    const gti_json *on_uninhibit = gti_json_member(effect, "on_uninhibit");
    if (says(duration, "infinite")) {
        review_infinite(r, effect);
    }
    if (!period) {
        report(r, on_apply, NULL, no_ticks);
        report(r, on_uninhibit, NULL, no_ticks);
        report(r, gti_json_member(stacking, "period"), NULL, no_ticks);
        report(r,
               duration ? gti_json_member(gti_json_member(gti_json_member(effect, "components"),
                                                          "additional_effects"),
                                          "on_execute")
                        : NULL,
               NULL, no_ticks);
    } else if (time_of(duration) > 0 && time_of(period) > time_of(duration) && on_apply &&
               on_apply->number == 0 && !says(on_uninhibit, "execute") &&
               !can_last_longer(stacking)) {
        report(r, period, NULL,
               ", since the effect ends before its first tick; shorten it, or set "
               "\"execute_on_apply\" to true");
    }
}

/* What a limit is at the start: its number, or the base of the attribute that it names. */
static bool starting_limit(const review *r, const gti_json *limit, double *value) {
    uint32_t position =
        limit && limit->text ? gti_intern_value(&r->attributes, gti_span_of(limit->text)) : 0;
    if (limit) {
        *value = position > 0 ? r->bases.items[position - 1] : limit->number;
    }
    return position > 0 || (limit && limit->kind == GT_VALUE_NUMBER);
}

static void review_attribute(review *r, const gti_json *attribute) {
    const gti_json *base = gti_json_member(attribute, "base");
    const gti_json *min = gti_json_member(attribute, "min");
    const gti_json *max = gti_json_member(attribute, "max");
    double limit = 0;
    if (base && base->kind == GT_VALUE_NUMBER) {
        if (starting_limit(r, max, &limit) && base->number > limit) {
            report(
                r, base, NULL,
                " above \"max\", where the attribute starts instead; lower it, or raise \"max\"");
        } else if (starting_limit(r, min, &limit) && base->number < limit) {
            report(
                r, base, NULL,
                " below \"min\", where the attribute starts instead; raise it, or lower \"min\"");
        }
    }
    if (!(min && min->text) && !(max && max->text)) {
        report(
            r, gti_json_member(attribute, "on_limit_change"), NULL,
            ", since no limit can change; name an attribute in \"min\" or \"max\", or remove it");
    }
}

/* A limit with no base of its own is set some other way, so nothing is compared with it. */
static void note_base(review *r, const gti_json *attribute) {
    const gt_allocator *allocator = r->scan->allocator;
    const gti_json *base = gti_json_member(attribute, "base");
    if (base && base->kind == GT_VALUE_NUMBER) {
        gti_entry *entry = gti_intern_add(allocator, &r->attributes, gti_span_of(attribute->key));
        if (entry && GTI_PUSH(allocator, &r->bases, base->number)) {
            gti_store_u32(&entry->value, (uint32_t)r->bases.count);
        } else {
            r->scan->failed = true;
        }
    }
}

/* Nor is anything compared with a limit that an archetype starts elsewhere. */
static void forget_bases(review *r, const gti_json *archetype) {
    const gti_json *values = gti_json_member(archetype, "attributes");
    for (size_t i = 0; values && values->kind == GT_VALUE_OBJECT && i < values->count; i++) {
        gti_entry *entry = gti_intern_find(&r->attributes, gti_span_of(values->items[i].key));
        if (entry) {
            gti_store_u32(&entry->value, 0);
        }
    }
}

static void each_member(review *r, gti_effect_files *files, const char *key,
                        void (*visit)(review *r, const gti_json *member)) {
    for (size_t i = 0; i < files->count; i++) {
        r->file = &files->items[i];
        gti_json section = gti_effect_section(r->file, key);
        for (size_t n = 0; n < section.count; n++) {
            visit(r, &section.items[n]);
        }
    }
}

void gti_report_ignored_keys(gt_scan *scan, gti_effect_files *files) {
    review r = {.scan = scan};
    each_member(&r, files, "attributes", note_base);
    each_member(&r, files, "archetypes", forget_bases);
    each_member(&r, files, "attributes", review_attribute);
    each_member(&r, files, "effects", review_effect);
    gti_intern_free(scan->allocator, &r.attributes);
    GTI_ARRAY_FREE(scan->allocator, &r.bases);
}
