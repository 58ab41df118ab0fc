/* Trying a plan: the project is loaded and checked as if its files were written. */
#include "project/edit/plan.h"
#include "project/overlay.h"

gt_report *gti_edit_examine(gt_edit *e, gti_model *model, const gti_fs *fs,
                            const char *invalid_characters, gt_error *error) {
    if (gti_model_load(model, e->allocator, invalid_characters, fs, e->path, error) != GT_OK) {
        return NULL;
    }
    model->scan =
        gt_project_scan(model->registry, model->project,
                        &GT_DESC(gt_scan_desc, .declarations_only = !e->needs_uses), error);
    gt_check_desc desc = GT_DESC(gt_check_desc, .scan = model->scan, .rules = e->options.rules,
                                 .rule_count = e->options.rule_count);
    return model->scan ? gt_check(model->registry, &desc, error) : NULL;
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
            gti_edit_report(e,
                            gti_finding_at_reference(GTI_CODE_NOT_EDITABLE, GT_SEVERITY_ERROR, at),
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
    for (size_t i = 0; i < gt_report_finding_count(e->report); i++) {
        const gt_finding *finding = gt_report_finding(e->report, i);
        gti_name_buffer buffer;
        gti_edit_note(e, &known, finding_key(e, finding, finding->tag));
        gti_edit_note(e, &known,
                      finding_key(e, finding, gti_edit_moved_name(e, finding->tag, &buffer)));
    }
    for (size_t i = 0; i < gt_report_finding_count(after); i++) {
        const gt_finding *finding = gt_report_finding(after, i);
        /* What is left of a name that moves or goes is listed from the references, which no setting
         * silences. */
        bool is_listed = gti_finding_is(finding, GTI_CODE_STALE_TAG) ||
                         (gti_finding_is(finding, GTI_CODE_REDIRECTED_USE) && e->target) ||
                         (gti_finding_is(finding, GTI_CODE_UNDECLARED_TAG) && e->is_forced);
        if (!is_listed &&
            !gti_intern_find(&known, gti_span_of(finding_key(e, finding, finding->tag)))) {
            gti_edit_report(e, *finding, "after this edit, %s", finding->message);
        }
    }
    gti_intern_free(e->allocator, &known);
}

/* An implied parent goes with its last child. Check finds its uses, but not those in assets, nor
 * the possible ones. */
static void find_stranded(gt_edit *e, const gt_registry *after) {
    for (size_t i = 0; i < gt_scan_reference_count(e->before.scan); i++) {
        const gt_reference *at = gt_scan_reference(e->before.scan, i);
        bool is_in_asset = at->kind == GT_REFERENCE_USES && at->flags & GT_REFERENCE_IN_ASSET;
        if ((is_in_asset || at->kind == GT_REFERENCE_POSSIBLY_USES) &&
            gt_tag_is_valid(gt_tag_find(e->before.registry, at->name)) &&
            !gt_tag_is_valid(gt_tag_find(after, at->name))) {
            gt_finding finding =
                is_in_asset
                    ? gti_finding_at_reference(GTI_CODE_IN_USE, GT_SEVERITY_ERROR, at)
                    : gti_finding_at_reference(GTI_CODE_LEFT_ALONE, GT_SEVERITY_WARNING, at);
            gti_edit_report(e, finding,
                            "this %s %s, which nothing would imply any more; add it first",
                            is_in_asset ? "uses" : "may use", gti_quote_text(at->name).text);
        }
    }
}

/* A sure use that could not be rewritten, such as a generated identifier. */
static void find_old_names(gt_edit *e, const gti_model *after) {
    for (size_t i = 0; i < gt_scan_reference_count(after->scan); i++) {
        const gt_reference *at = gt_scan_reference(after->scan, i);
        const char *target = gt_tag_redirect_target(after->registry, at->name);
        bool is_definition = at->kind == GT_REFERENCE_MIRRORS;
        bool is_sure =
            is_definition ? at->flags & GT_REFERENCE_BY_CONSTANT : at->kind <= GT_REFERENCE_FILTERS;
        if (target && is_sure && !(at->flags & GT_REFERENCE_IN_ASSET) &&
            !gt_tag_redirect_target(e->before.registry, at->name)) {
            gti_edit_report(
                e, gti_finding_at_reference(GTI_CODE_REDIRECTED_USE, GT_SEVERITY_WARNING, at),
                "after this edit, %s is now %s; %s", gti_quote_text(at->name).text,
                gti_quote_text(target).text,
                is_definition ? "delete this constant" : "change this use by hand");
        }
    }
}

static void compare_versions(gt_edit *e, const gti_model *after, const gt_report *report) {
    compare_tags(e, after->registry);
    if (e->target) {
        compare_old_names(e, after->registry);
        find_stranded(e, after->registry);
        find_old_names(e, after);
    }
    compare_uses(e, after->scan);
    e->is_forced = e->options.force && !e->target && e->needs_uses;
    compare_findings(e, report);
    e->is_forced = false;
}

void gti_edit_verify(gt_edit *e) {
    gti_overlay overlay;
    gti_overlay_start(&overlay, e->allocator, e->fs);
    for (size_t i = 0; i < e->changed.count; i++) {
        gti_document *document = e->changed.items[i];
        e->failed |= !gti_overlay_set(&overlay, gti_edit_full_path(e, document->path, &e->scratch),
                                      gti_text_span(&document->result), true);
    }
    gti_model after;
    gt_error why;
    gt_report *report = gti_edit_examine(e, &after, &overlay.fs,
                                         gt_registry_invalid_characters(e->before.registry), &why);
    if (report) {
        compare_versions(e, &after, report);
    } else {
        e->failed |= why.status == GT_ERROR_MEMORY;
        gti_edit_report(e, gti_edit_error(GTI_CODE_NOT_EDITABLE, e->subject),
                        "after this edit the project would not load: %s", why.message);
    }
    gt_report_destroy(report);
    gti_model_free(&after);
    gti_overlay_free(&overlay);
}
