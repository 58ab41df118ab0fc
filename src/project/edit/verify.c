/* Trying a plan: the project is loaded and checked as if its files were written. */
#include "project/edit/overlay.h"

gt_status gti_version_load(gt_edit *e, gti_version *version, const char *invalid_characters,
                           gt_error *error) {
    gt_error why = {0};
    gti_overlay overlay;
    gti_overlay_start(&overlay, e);
    gt_registry_desc desc = GT_DESC(gt_registry_desc, .allocator = *e->allocator,
                                    .invalid_characters = invalid_characters);
    desc.allocator.release = NULL;
    *version = (gti_version){.registry = gt_registry_create(&desc, &why)};
    if (version->registry) {
        const gti_fs *fs = e->changed.count > 0 ? &overlay.fs : gti_fs_native();
        version->project = gt_private_project_load(version->registry, e->path, fs, &why);
    }
    if (version->project) {
        version->scan =
            gt_project_scan(version->registry, version->project,
                            &GT_DESC(gt_scan_desc, .declarations_only = !e->needs_uses), &why);
    }
    if (version->scan) {
        version->report =
            gt_check(version->registry,
                     &GT_DESC(gt_check_desc, .scan = version->scan, .rules = e->options.rules,
                              .rule_count = e->options.rule_count),
                     &why);
    }
    if (!version->report && error) {
        *error = why;
    }
    return version->report ? GT_OK : why.status;
}

void gti_version_free(gti_version *version) {
    gt_report_destroy(version->report);
    gt_scan_destroy(version->scan);
    gt_project_destroy(version->project);
    gt_registry_destroy(version->registry);
    *version = (gti_version){0};
}

static const char *use_key(gt_edit *e, const gt_reference *at, const char *name) {
    gti_text *key = gti_edit_scratch(e);
    gti_text_printf(key, "%s at %s:%u", name, at->file, (unsigned)at->line);
    return gti_text_span(key).text;
}

void gti_edit_expect_use(gt_edit *e, const gt_reference *at, const char *name) {
    gti_edit_note(e, &e->uses, use_key(e, at, name));
}

static void report_surprise(gt_edit *e, const char *tag, const char *what) {
    gti_edit_report(e, gti_edit_error(GTI_CODE_NOT_EDITABLE, tag),
                    "the edit would not work, since the files would then %s %s", what,
                    gti_quote_text(tag).text);
}

static bool is_declared(const gt_registry *registry, const char *name) {
    return gt_tag_is_explicit(registry, gt_tag_find_unredirected(registry, name));
}

static void compare_tags(gt_edit *e, const gt_registry *after) {
    const gt_registry *before = e->before.registry;
    const gt_registry *both[] = {before, after};
    size_t arrived = 0;
    for (size_t side = 0; side < GTI_COUNT_OF(both); side++) {
        for (gt_tag tag = {1}; tag.id <= gt_registry_count(both[side]); tag.id++) {
            const char *name = gt_tag_name(both[side], tag);
            bool arrives = gti_intern_find(&e->arriving, gti_span_of(name)) != NULL;
            bool is_due = arrives || (is_declared(before, name) &&
                                      !gti_intern_find(&e->leaving, gti_span_of(name)));
            arrived += arrives && both[side] == after;
            if (is_due != is_declared(after, name)) {
                report_surprise(e, name, is_due ? "not declare" : "declare");
                return;
            }
        }
    }
    const char *subject = e->target ? e->target : e->subject;
    if (arrived != e->arriving.count) {
        report_surprise(e, subject, "not declare");
    } else if (e->comment && strcmp(gt_tag_comment(after, gt_tag_find_unredirected(after, subject)),
                                    e->comment) != 0) {
        report_surprise(e, subject, "give another comment to");
    }
}

/* Other lines of the settings can void a redirect, and saves would then lose the tag. */
static void compare_old_names(gt_edit *e, const gt_registry *after) {
    gt_tag top = gt_tag_find_unredirected(after, e->target);
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(after) && !gti_edit_is_stopped(e);
         tag.id++) {
        if (gt_tag_matches(after, tag, top)) {
            gti_text *text = gti_edit_scratch(e);
            gti_text_printf(text, "%s%s", e->subject, gt_tag_name(after, tag) + strlen(e->target));
            gti_span name = gti_text_span(text);
            if (gti_intern_find(&e->leaving, name) &&
                !gt_tag_redirect_target(e->before.registry, name.text) &&
                gt_tag_find(after, name.text).id != tag.id) {
                report_surprise(e, name.text, "not redirect");
            }
        }
    }
}

/* A new name can mean something else in a query or a filter, as one with a space does. */
static void compare_uses(gt_edit *e, const gt_scan *after) {
    for (size_t i = 0; i < gt_scan_reference_count(after) && e->uses.count > 0; i++) {
        const gt_reference *at = gt_scan_reference(after, i);
        gti_entry *entry = gti_intern_find(&e->uses, gti_span_of(use_key(e, at, at->name)));
        if (entry && at->kind <= GT_REFERENCE_FILTERS) {
            gti_store_u32(&entry->value, 1);
        }
    }
    for (size_t i = 0; i < gt_scan_reference_count(e->before.scan) && e->uses.count > 0; i++) {
        const gt_reference *at = gt_scan_reference(e->before.scan, i);
        gti_name_buffer buffer;
        const char *name = gti_edit_moved_name(e, at->name, &buffer);
        const gti_entry *entry = gti_intern_find(&e->uses, gti_span_of(use_key(e, at, name)));
        if (entry && gti_load_u32(&entry->value) == 0) {
            gti_edit_report(e, GTI_FINDING_ABOUT(GTI_CODE_NOT_EDITABLE, GT_SEVERITY_ERROR, at),
                            "%s would not be read as one tag here", gti_quote_text(name).text);
        }
    }
}

static const char *finding_key(gt_edit *e, const gt_finding *finding, const char *tag) {
    gti_text *key = gti_edit_scratch(e);
    gti_text_printf(key, "%d %s %s", (int)finding->severity, finding->code,
                    *tag ? tag : finding->file);
    return gti_text_span(key).text;
}

/* A finding that was there before, even under a tag's old name, is not this edit's doing. */
static void compare_findings(gt_edit *e, const gt_report *after) {
    gti_intern known = {0};
    for (size_t i = 0; i < gt_report_finding_count(e->before.report); i++) {
        const gt_finding *finding = gt_report_finding(e->before.report, i);
        gti_name_buffer buffer;
        gti_edit_note(e, &known, finding_key(e, finding, finding->tag));
        gti_edit_note(e, &known,
                      finding_key(e, finding, gti_edit_moved_name(e, finding->tag, &buffer)));
    }
    for (size_t i = 0; i < gt_report_finding_count(after); i++) {
        const gt_finding *finding = gt_report_finding(after, i);
        /* The makers list assets and the uses of what they remove in their own words. */
        bool is_listed = (finding->line == 0 && strcmp(finding->code, "redirected-use") == 0) ||
                         (e->is_forced && strcmp(finding->code, "undeclared-tag") == 0);
        if (!is_listed &&
            !gti_intern_find(&known, gti_span_of(finding_key(e, finding, finding->tag)))) {
            gti_edit_report(e, *finding, "after this edit, %s", finding->message);
        }
    }
    gti_intern_free(e->allocator, &known);
}

/* An implied parent goes with its last child. Check finds its uses in code, but not in assets. */
static void find_stranded_assets(gt_edit *e, const gt_registry *after) {
    for (size_t i = 0; i < gt_scan_reference_count(e->before.scan) && e->target; i++) {
        const gt_reference *at = gt_scan_reference(e->before.scan, i);
        if (at->kind == GT_REFERENCE_USES && at->flags & GT_REFERENCE_IN_ASSET &&
            gt_tag_is_valid(gt_tag_find(e->before.registry, at->name)) &&
            !gt_tag_is_valid(gt_tag_find(after, at->name))) {
            gti_edit_report(e, GTI_FINDING_ABOUT(GTI_CODE_IN_USE, GT_SEVERITY_ERROR, at),
                            "this uses %s, which nothing would imply any more; add it first",
                            gti_quote_text(at->name).text);
        }
    }
}

void gti_edit_verify(gt_edit *e) {
    gti_version after;
    gt_error why;
    gt_status status =
        gti_version_load(e, &after, gt_registry_invalid_characters(e->before.registry), &why);
    e->failed |= status == GT_ERROR_MEMORY;
    if (status != GT_OK) {
        gti_edit_report(e, gti_edit_error(GTI_CODE_NOT_EDITABLE, e->subject),
                        "after this edit the project would not load: %s", why.message);
    } else {
        compare_tags(e, after.registry);
        if (e->target) {
            compare_old_names(e, after.registry);
        }
        compare_uses(e, after.scan);
        find_stranded_assets(e, after.registry);
        e->is_forced = e->options.force && !e->target && e->needs_uses;
        compare_findings(e, after.report);
        e->is_forced = false;
    }
    gti_version_free(&after);
}
