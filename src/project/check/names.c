/* Attributes, effects, abilities and archetypes that a script or a scene names, and that no effect
 * file defines. */
#include "base/nearest.h"
#include "project/check/state.h"
#include "project/outline/outline.h"

static const char *nearest_name(const gt_scan *scan, uint32_t kind, const char *name) {
    gti_nearest nearest = gti_nearest_to(gti_span_of(name));
    for (size_t i = 0; i < scan->defined.list.count; i++) {
        const gti_entry *entry = scan->defined.list.items[i];
        if (gti_load_u32(&entry->value) >> kind & 1) {
            gti_nearest_offer(&nearest, gti_entry_text(entry));
        }
    }
    return nearest.best.text ? nearest.best.text : "";
}

/* A method of the user's own may have the same name, so there only a near miss is reported. */
static void judge(gti_checker *c, const gti_found *found) {
    static const char *const nouns[] = {[GTI_TERM_ATTRIBUTE] = "attribute",
                                        [GTI_TERM_EFFECT] = "effect",
                                        [GTI_TERM_ABILITY] = "ability",
                                        [GTI_TERM_ARCHETYPE] = "archetype"};
    const gt_scan *scan = c->options.scan;
    const gt_reference *at = &found->reference;
    uint32_t kind = found->declaration_flags;
    if (gti_intern_value(&scan->defined.names, gti_span_of(at->name)) >> kind & 1) {
        return;
    }
    bool is_sure = !(at->flags & GT_REFERENCE_INFERRED);
    gt_finding finding = gti_finding_at_reference(GTI_CODE_UNKNOWN_NAME, GT_SEVERITY_ERROR, at);
    finding.cause = at->name;
    finding.suggestion = nearest_name(scan, kind, at->name);
    const char *remedy = scan->has_effects
                             ? "correct it, or define it"
                             : "list the effect files under `effects` in gametags.ini";
    if (is_sure || *finding.suggestion) {
        gti_check_report(c, is_sure && scan->has_effects ? GTI_SURE : GTI_UNSURE, finding,
                         "no effect file defines the %s %s; %s", nouns[kind],
                         gti_quote_text(at->name).text,
                         gti_check_advice(finding.suggestion, remedy).text);
    }
}

void gti_check_names(gti_checker *c) {
    const gt_scan *scan = c->options.scan;
    bool can_tell = scan->has_godot;
    /* A file that is missing or broken may define any name. */
    for (size_t i = 0; i < scan->findings.list.count; i++) {
        const gt_finding *finding = &scan->findings.list.items[i];
        can_tell &= !gti_finding_is(finding, GTI_CODE_INVALID_EFFECT);
    }
    for (size_t i = 0; can_tell && i < scan->files.count; i++) {
        const gti_scan_file *file = &scan->files.items[i];
        bool is_wanted = gti_check_wants(c, file->path);
        for (size_t n = 0; is_wanted && n < file->reading.found_count; n++) {
            if (file->reading.found[n].traits & GTI_MENTION_NAME) {
                judge(c, &file->reading.found[n]);
            }
        }
    }
}
