#include "io/tags/declare.h"

#include <gametags/name.h>
#include <gametags/tag.h>

/* A finding has a place in the file, beside which a column within the name would mislead. */
static const char *without_column(const gt_error *fault) {
    gti_text start = gti_text_over(NULL, 0);
    gti_text_printf(&start, "column %u: ", (unsigned)fault->column);
    return fault->message + (fault->column > 0 && fault->line == 1 ? start.length : 0);
}

typedef struct batch {
    gti_load *load;
    const char *invalid;
    GTI_ARRAY(gt_redirect) redirects;
    GTI_ARRAY(gt_category) categories;
} batch;

/* The name to declare, or NULL if the entry is skipped. */
static const char *repaired_name(const batch *out, const char *spelt, const char *file,
                                 gti_place place) {
    gti_load *load = out->load;
    gt_error fault;
    gt_status status = gt_tag_check_name(spelt, out->invalid, &fault);
    if (status == GT_OK) {
        return spelt;
    }
    char name[GT_MAX_NAME_LENGTH + 1];
    size_t length = gt_tag_repair_name(spelt, out->invalid, name, sizeof name);
    bool repaired = length > 0 && gt_tag_check_name(name, out->invalid, NULL) == GT_OK;
    gti_load_enter(load, file);
    gt_finding finding =
        gti_finding(GTI_CODE_INVALID_NAME,
                    !repaired && status == GT_ERROR_LIMIT ? GT_SEVERITY_ERROR : GT_SEVERITY_WARNING,
                    repaired ? name : spelt, NULL, gti_range_of(place, gti_span_of(spelt)));
    finding.suggestion = repaired ? name : NULL;
    gti_load_report(load, finding, "%s (%s)", without_column(&fault),
                    repaired ? "loaded as that" : "skipped");
    return repaired ? gti_load_copy(load, &load->scratch, gti_span_of(name)) : NULL;
}

/* In place, since this list is the largest thing that a load holds. */
static void repair_tags(const batch *out) {
    gti_load *load = out->load;
    size_t kept = 0;
    for (size_t i = 0; i < load->tags.count && load->status == GT_OK; i++) {
        gt_declaration tag = load->tags.items[i];
        tag.name = repaired_name(out, tag.name, tag.file, (gti_place){tag.line, tag.column});
        if (tag.name) {
            load->tags.items[kept++] = tag;
        }
    }
    load->tags.count = kept;
}

static bool names_nothing(const char *name) {
    return name[0] == '\0' || gti_span_is(gti_span_of(name), "None");
}

/* The old name is never repaired: it may be the very misspelling that stored text holds. */
static void add_redirect(batch *out, const gti_raw_pair *pair) {
    if (names_nothing(pair->name)) {
        gti_load_enter(out->load, pair->file);
        gti_load_report(out->load,
                        gti_load_warning(GTI_CODE_INVALID_NAME,
                                         gti_range_of(pair->place, gti_span_of(pair->name))),
                        "the redirect has no old name (skipped); give it one, or remove it");
        return;
    }
    const char *new_name =
        names_nothing(pair->value) ? "" : repaired_name(out, pair->value, pair->file, pair->place);
    gt_redirect redirect = {pair->name, new_name, pair->file, pair->place.line, pair->place.column};
    if (new_name) {
        gti_load_check(out->load, GTI_PUSH(out->load->allocator, &out->redirects, redirect));
    }
}

static void add_category(batch *out, const gti_raw_pair *pair) {
    gt_category category = {pair->name, repaired_name(out, pair->value, pair->file, pair->place)};
    if (category.root) {
        gti_load_check(out->load, GTI_PUSH(out->load->allocator, &out->categories, category));
    }
}

static gt_status declare(const batch *out, gt_registry *registry, const char *group,
                         gt_error *error) {
    const gti_load *load = out->load;
    gt_declare_desc desc = GT_DESC(
        gt_declare_desc, .group = group, .declarations = load->tags.items,
        .declaration_count = load->tags.count, .invalid_characters = load->invalid_characters,
        .redirects = out->redirects.items, .redirect_count = out->redirects.count,
        .categories = out->categories.items, .category_count = out->categories.count);
    return gt_registry_declare(registry, &desc, error);
}

void gti_load_declare(gti_load *load, gt_registry *registry, const char *group) {
    batch out = {.load = load,
                 .invalid = load->invalid_characters ? load->invalid_characters
                                                     : gt_registry_invalid_characters(registry)};
    for (size_t i = 0; i < load->redirects.count && load->status == GT_OK; i++) {
        add_redirect(&out, &load->redirects.items[i]);
    }
    for (size_t i = 0; i < load->categories.count && load->status == GT_OK; i++) {
        add_category(&out, &load->categories.items[i]);
    }
    /* The registry checks every name, so they are gone through here only if it refuses one. */
    gt_status status = load->status == GT_OK ? declare(&out, registry, group, NULL) : GT_OK;
    gti_load_check(load, status != GT_ERROR_MEMORY);
    if (status != GT_OK) {
        repair_tags(&out);
    }
    if (status != GT_OK && load->status == GT_OK) {
        load->status = declare(&out, registry, group, load->error);
    }
    GTI_ARRAY_FREE(load->allocator, &out.redirects);
    GTI_ARRAY_FREE(load->allocator, &out.categories);
}
