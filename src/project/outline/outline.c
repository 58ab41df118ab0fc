#include "project/outline/outline.h"

#include "base/text.h"
#include "format/json.h"

/* One that is not JSON stays as it is. */
static gti_span without_escapes(gti_outline *o, gti_span source) {
    gti_text quoted = gti_text_growing(o->allocator);
    gti_text_add(&quoted, "[\"");
    gti_text_add_span(&quoted, source);
    gti_text_add(&quoted, "\"]");
    gti_json list;
    gti_json_fault fault;
    gt_status status = quoted.failed
                           ? GT_ERROR_MEMORY
                           : gti_json_read(o->allocator, &o->names, gti_text_span(&quoted),
                                           GTI_JSON_STRICT, &list, &fault);
    gti_text_free(&quoted);
    o->failed |= status == GT_ERROR_MEMORY;
    return status == GT_OK ? gti_span_of(list.items[0].text) : source;
}

void gti_outline_add(gti_outline *outline, gti_term term) {
    if (term.source.length > 0) {
        bool has_escapes = outline->is_json && memchr(term.source.text, '\\', term.source.length);
        term.name = has_escapes ? without_escapes(outline, term.source) : term.source;
        term.owner = outline->owner;
        outline->failed |= !GTI_PUSH(outline->allocator, &outline->terms, term);
    }
}

void gti_outline_offer(gti_outline *outline, gti_term option, gti_spelling spelling) {
    /* One form may see a list where another sees one word, and then the item is meant. */
    size_t shortest =
        outline->options.count > 0 ? outline->options.items[0].source.length : SIZE_MAX;
    if (gti_outline_is_at(outline, option.source) && option.source.length <= shortest) {
        outline->options.count = option.source.length < shortest ? 0 : outline->options.count;
        option.owner = outline->owner;
        outline->spelling = spelling;
        outline->failed |= !GTI_PUSH(outline->allocator, &outline->options, option);
    }
}

void gti_outline_use(gti_outline *outline, gti_term_kind kind, gti_span word,
                     gti_spelling spelling) {
    gti_outline_add(outline, (gti_term){kind, .source = word});
    gti_outline_offer(outline, (gti_term){kind, .source = word}, spelling);
}

void gti_outline_free(gti_outline *outline) {
    GTI_ARRAY_FREE(outline->allocator, &outline->terms);
    GTI_ARRAY_FREE(outline->allocator, &outline->options);
    gti_arena_free(outline->allocator, &outline->names);
}
