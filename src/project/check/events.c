/* Events that an ability waits for, and that nothing seems to send. */
#include "io/system/fs.h"
#include "project/check/state.h"
#include "project/tag_names.h"

/* Who listens on a channel hears those below it. */
static void mark_sent(const gti_checker *c, bool *is_sent, const char *name) {
    for (gt_tag tag = gt_tag_find(c->registry, name); tag.id != 0 && !is_sent[tag.id];
         tag = gt_tag_parent(c->registry, tag)) {
        is_sent[tag.id] = true;
    }
}

/* The game may send whatever its files name. A scenario is no part of the game. */
static void mark_senders(const gti_checker *c, bool *is_sent) {
    const gt_scan *scan = c->options.scan;
    size_t next = 0;
    for (const gti_scan_file *file = scan->files.items;
         file < scan->files.items + scan->files.count; next += file++->reference_count) {
        if (file->kind == GTI_SCAN_EFFECTS) {
            for (size_t i = 0; i < file->reading.found_count; i++) {
                if (file->reading.found[i].traits & GTI_MENTION_MAY_SEND) {
                    mark_sent(c, is_sent, file->reading.found[i].reference.name);
                }
            }
        } else if (file->reference_count > 0 &&
                   !gti_path_has_extension(gti_span_of(file->path), ".sim")) {
            for (size_t i = next; i < next + file->reference_count; i++) {
                const gt_reference *at = &scan->references.items[i];
                if (at->kind != GT_REFERENCE_FILTERS && at->kind != GT_REFERENCE_MIRRORS) {
                    mark_sent(c, is_sent, at->name);
                }
            }
        }
    }
}

static bool may_be_built(const gt_scan *scan, gti_span event) {
    for (size_t i = 0; i < scan->references.count; i++) {
        const gt_reference *at = &scan->references.items[i];
        if (at->kind == GT_REFERENCE_BUILDS) {
            gti_span built = gti_span_of(at->name);
            gti_span same_length = {event.text, gti_min(event.length, built.length)};
            if (gti_span_equals_folded(same_length, built) || gti_name_is_under(built, event)) {
                return true;
            }
        }
    }
    return false;
}

/* A tag that is not declared has a finding already. */
static void judge(gti_checker *c, const bool *is_sent, const gti_found *awaited) {
    gt_tag tag = gt_tag_find(c->registry, awaited->reference.name);
    const char *name = gt_tag_name(c->registry, tag);
    if (tag.id != 0 && !is_sent[tag.id] && !gti_check_is_external(c, name) &&
        !may_be_built(c->options.scan, gti_span_of(name))) {
        gti_check_report(c, GTI_SURE,
                         gti_finding_at_reference(GTI_CODE_UNSENT_EVENT, GT_SEVERITY_WARNING,
                                                  &awaited->reference),
                         "%s waits for %s, which no action sends and no source file names; send "
                         "it, or list it under `external` in gametags.ini",
                         gti_quote_text(awaited->comment).text, gti_quote_text(name).text);
    }
}

void gti_check_events(gti_checker *c) {
    const gt_scan *scan = c->options.scan;
    size_t size = ((size_t)c->tag_count + 1) * sizeof(bool);
    bool *is_sent = NULL;
    bool can_tell = scan->has_effects && scan->unread_sources + scan->unread_assets == 0;
    for (size_t i = 0; can_tell && i < scan->files.count; i++) {
        const gti_scan_file *file = &scan->files.items[i];
        bool is_wanted = file->kind == GTI_SCAN_EFFECTS && gti_check_wants(c, file->path);
        for (size_t n = 0; is_wanted && n < file->reading.found_count; n++) {
            if (!(file->reading.found[n].traits & GTI_MENTION_AWAITED)) {
                continue;
            }
            if (!is_sent) {
                if ((is_sent = gti_alloc_zeroed(c->allocator, size)) == NULL) {
                    c->failed = true;
                    return;
                }
                mark_senders(c, is_sent);
            }
            judge(c, is_sent, &file->reading.found[n]);
        }
    }
    gti_free(c->allocator, is_sent, size);
}
