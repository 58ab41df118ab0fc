#include "io/findings.h"

#include "base/intern.h"
#include "base/text.h"

#include <stdlib.h>

static bool keep_text(const gt_allocator *allocator, gti_arena *arena, gt_finding *finding) {
    const char **texts[] = {&finding->code,    &finding->tag,        &finding->file,
                            &finding->message, &finding->suggestion, &finding->cause};
    bool is_kept = true;
    for (size_t i = 0; i < GTI_COUNT_OF(texts); i++) {
        gti_span text = gti_span_of(*texts[i]);
        *texts[i] = text.length > 0 ? gti_arena_copy(allocator, arena, text) : "";
        is_kept = is_kept && *texts[i];
    }
    finding->count = gti_max(finding->count, 1);
    return is_kept;
}

bool gti_findings_add(const gt_allocator *allocator, gti_findings *findings, gt_finding finding) {
    size_t count = finding.related_count;
    gt_finding *related =
        count > 0 ? gti_arena_alloc(allocator, &findings->text, count * sizeof *related) : NULL;
    bool is_kept = (related || count == 0) && keep_text(allocator, &findings->text, &finding);
    for (size_t i = 0; is_kept && i < count; i++) {
        related[i] = finding.related[i];
        is_kept = keep_text(allocator, &findings->text, &related[i]);
    }
    finding.related = related;
    if (!is_kept || !GTI_PUSH(allocator, &findings->list, finding)) {
        return false;
    }
    findings->error_count += finding.severity == GT_SEVERITY_ERROR;
    return true;
}

bool gti_findings_report(const gt_allocator *allocator, gti_findings *findings, gt_finding finding,
                         const char *format, va_list arguments) {
    char buffer[4 * sizeof(gt_error)];
    gti_text message = gti_text_over(buffer, sizeof buffer);
    gti_text_vprintf(&message, format, arguments);
    finding.message = gti_text_span(&message).text;
    return gti_findings_add(allocator, findings, finding);
}

static int compare_findings(const void *left, const void *right) {
    const gt_finding *a = left;
    const gt_finding *b = right;
    int order = strcmp(a->file, b->file);
    if (order != 0) {
        return order;
    }
    if (a->line != b->line) {
        return a->line < b->line ? -1 : 1;
    }
    if (a->column != b->column) {
        return a->column < b->column ? -1 : 1;
    }
    order = strcmp(a->message, b->message);
    return order != 0 ? order : strcmp(a->code, b->code);
}

void gti_findings_sort(gti_findings *findings) {
    if (findings->list.count > 1) {
        qsort(findings->list.items, findings->list.count, sizeof(gt_finding), compare_findings);
    }
}

/* The findings of one cause, as a chain of positions. */
typedef struct link {
    size_t next; /* or 0 at the end */
    size_t last; /* of the chain that starts here */
    bool is_later;
} link;

static bool link_causes(const gt_allocator *allocator, const gti_findings *findings, link *links) {
    gti_intern firsts = {0}; /* the value is a position, plus 1 */
    gti_text key = gti_text_growing(allocator);
    bool ok = true;
    for (size_t i = 0; ok && i < findings->list.count; i++) {
        const gt_finding *finding = &findings->list.items[i];
        links[i].last = i;
        if (!*finding->cause) {
            continue;
        }
        key.length = 0;
        gti_text_printf(&key, "%d %d %s %s", (int)finding->severity, finding->line == 0,
                        finding->code, finding->cause);
        gti_entry *entry =
            key.failed ? NULL : gti_intern_add(allocator, &firsts, gti_text_span(&key));
        uint32_t first = entry ? gti_load_u32(&entry->value) : 0;
        ok = entry != NULL;
        if (first > 0) {
            links[links[first - 1].last].next = i;
            links[first - 1].last = i;
            links[i].is_later = true;
        } else if (entry) {
            gti_store_u32(&entry->value, (uint32_t)i + 1);
        }
    }
    gti_text_free(&key);
    gti_intern_free(allocator, &firsts);
    return ok;
}

static bool add_merged(const gt_allocator *allocator, gti_findings *to, const gti_findings *from,
                       const link *links, size_t first) {
    gt_finding finding = from->list.items[first];
    GTI_ARRAY(gt_finding) others = {0};
    gti_text message = gti_text_growing(allocator);
    bool ok = true;
    for (size_t i = links[first].next; ok && i != 0; i = links[i].next) {
        gt_finding other = from->list.items[i];
        other.related = NULL;
        other.related_count = 0;
        ok = GTI_PUSH(allocator, &others, other);
    }
    if (others.count > 0) {
        const char *noun = finding.line == 0 ? "files" : "places";
        finding.count = others.count + 1;
        finding.related = others.items;
        finding.related_count = others.count;
        gti_text_printf(&message, "%s (%zu %s in all)", finding.message, finding.count,
                        gti_finding_is(&finding, GTI_CODE_UNUSED_TAG) ? "tags" : noun);
        finding.message = gti_text_span(&message).text;
    }
    ok = ok && !message.failed && gti_findings_add(allocator, to, finding);
    gti_text_free(&message);
    GTI_ARRAY_FREE(allocator, &others);
    return ok;
}

bool gti_findings_merge(const gt_allocator *allocator, gti_findings *findings, size_t *firsts) {
    size_t size = (findings->list.count + 1) * sizeof(link);
    link *links = gti_alloc_zeroed(allocator, size);
    gti_findings merged = {0};
    bool ok = links && link_causes(allocator, findings, links);
    for (size_t i = 0; ok && i < findings->list.count; i++) {
        if (firsts && !links[i].is_later) {
            firsts[merged.list.count] = i;
        }
        ok = links[i].is_later || add_merged(allocator, &merged, findings, links, i);
    }
    gti_free(allocator, links, size);
    gti_findings_free(allocator, ok ? findings : &merged);
    *findings = ok ? merged : *findings;
    return ok;
}

void gti_findings_free(const gt_allocator *allocator, gti_findings *findings) {
    GTI_ARRAY_FREE(allocator, &findings->list);
    gti_arena_free(allocator, &findings->text);
    findings->error_count = 0;
}
