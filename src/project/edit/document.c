#include "project/edit/document.h"

#include "base/sort.h"
#include "format/spans.h"

enum {
    MARK_STEP = 256
};

void gti_document_free(gti_document *document) {
    const gt_allocator *allocator = document->allocator;
    gti_decoded_free(&document->decoded);
    gti_text_free(&document->bytes);
    gti_text_free(&document->result);
    GTI_ARRAY_FREE(allocator, &document->splices);
    GTI_ARRAY_FREE(allocator, &document->replacements);
    GTI_ARRAY_FREE(allocator, &document->marks);
    GTI_ARRAY_FREE(allocator, &document->items);
    GTI_ARRAY_FREE(allocator, &document->tokens);
    gti_arena_free(allocator, &document->text);
}

/* The last mark before a place, or the start of the text. */
static gti_cursor mark_before(gti_document *document, gti_place place) {
    gti_span text = document->decoded.text;
    if (document->marks.count == 0) {
        gti_cursor cursor = gti_cursor_over(text);
        for (size_t offset = 0; offset < text.length && !document->failed; offset += MARK_STEP) {
            gti_cursor_place(&cursor, text.text + offset);
            document->failed |= !GTI_PUSH(document->allocator, &document->marks, cursor);
        }
    }
    size_t low = 0;
    for (size_t high = document->marks.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (gti_place_is_before(document->marks.items[middle].place, place)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? document->marks.items[low - 1] : gti_cursor_over(text);
}

const char *gti_document_at(gti_document *document, gti_place place) {
    gti_cursor cursor = mark_before(document, place);
    return gti_cursor_seek(&cursor, place);
}

gti_span gti_document_line(const gti_document *document, const char *at) {
    gti_span text = document->decoded.text;
    const char *end = gti_span_end(text);
    const char *start = at - (at > text.text && at < end && at[0] == '\n' && at[-1] == '\r');
    while (start > text.text && !gti_is_line_end(start[-1])) {
        start--;
    }
    return gti_span_between(start, gti_past_line_end(gti_line_end(at, end), end));
}

/* Empty if the text does not end a line. */
static const char *ending_of(gti_span text) {
    const char *end = gti_span_end(text);
    if (text.length == 0 || !gti_is_line_end(end[-1])) {
        return "";
    }
    if (end[-1] == '\r') {
        return "\r";
    }
    return text.length > 1 && end[-2] == '\r' ? "\r\n" : "\n";
}

const char *gti_document_line_end(const gti_document *document, gti_span line) {
    const char *ending = ending_of(line);
    ending = *ending ? ending : ending_of(gti_document_line(document, document->decoded.text.text));
    return *ending ? ending : "\n";
}

gti_span gti_indent_of(gti_span line) {
    size_t length = 0;
    while (length < line.length && (line.text[length] == ' ' || line.text[length] == '\t')) {
        length++;
    }
    return (gti_span){line.text, length};
}

gti_item *gti_document_item(const gti_document *document, const char *at) {
    size_t low = 0;
    for (size_t high = document->items.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (gti_span_end(document->items.items[middle].text) <= at) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool is_found = low < document->items.count && document->items.items[low].text.text <= at;
    return is_found ? &document->items.items[low] : NULL;
}

static gti_span keep(gti_document *document, gti_span text) {
    const char *copy = gti_arena_copy(document->allocator, &document->text, text);
    document->failed |= !copy;
    return gti_span_n(copy, text.length);
}

static void add_splice(gti_document *document, gti_span old, gti_span text, bool is_lines) {
    gti_splice splice = {old, keep(document, text), document->splices.count, is_lines};
    document->failed |= !GTI_PUSH(document->allocator, &document->splices, splice);
}

void gti_document_replace(gti_document *document, gti_span old, gti_span text) {
    if (!gti_span_equals(old, text)) {
        add_splice(document, old, text, false);
    }
}

void gti_document_replace_lines(gti_document *document, gti_span old, gti_span text) {
    add_splice(document, old, text, true);
}

/* At one place insertions come first, and then the widest change. */
static int compare_splices(const void *left, const void *right, const void *context) {
    (void)context;
    const gti_splice *a = left;
    const gti_splice *b = right;
    if (a->old.text != b->old.text) {
        return a->old.text < b->old.text ? -1 : 1;
    }
    if (a->old.length != b->old.length) {
        return a->old.length - 1 > b->old.length - 1 ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

/* A file whose last line has no end keeps it so. */
static void leave_last_line_open(const gti_document *document, gti_splice *last) {
    gti_span before = gti_span_between(document->decoded.text.text, last->old.text);
    if (last->text.length > 0) {
        last->text.length -= strlen(ending_of(last->text));
    } else {
        last->old =
            gti_span_between(last->old.text - strlen(ending_of(before)), gti_span_end(last->old));
    }
}

/* Makes one splice of those from `first` that touch, and returns where the next starts. */
static size_t join_splices(gti_document *document, size_t first, gti_splice *joined) {
    gti_span whole = document->decoded.text;
    gti_text *text = &document->result;
    const char *start = document->splices.items[first].old.text;
    const char *end = start;
    bool is_lines = false;
    text->length = 0;
    for (; first < document->splices.count && document->splices.items[first].old.text <= end;
         first++) {
        gti_splice next = document->splices.items[first];
        gti_span so_far =
            text->length > 0 ? gti_text_span(text) : gti_span_between(whole.text, start);
        if (next.old.text < end) {
            continue;
        }
        if (next.is_lines && end == gti_span_end(whole) && so_far.length > 0 &&
            !*ending_of(so_far)) {
            gti_text_add(text, ending_of(next.text));
        }
        gti_text_add_span(text, next.text);
        end = gti_span_end(next.old);
        is_lines = next.is_lines;
    }
    *joined = (gti_splice){gti_span_between(start, end), keep(document, gti_text_span(text)), 0,
                           is_lines};
    if (is_lines && end == gti_span_end(whole) && whole.length > 0 && !*ending_of(whole)) {
        leave_last_line_open(document, joined);
    }
    return first;
}

static void settle_splices(gti_document *document) {
    gti_sort(document->splices.items, document->splices.count, sizeof(gti_splice), compare_splices,
             NULL);
    size_t count = 0;
    for (size_t next = 0; next < document->splices.count; count++) {
        gti_splice joined;
        next = join_splices(document, next, &joined);
        document->splices.items[count] = joined;
    }
    document->splices.count = count;
}

bool gti_document_render(gti_document *document, uint32_t *misfit) {
    const gti_decoded *decoded = &document->decoded;
    gti_text *out = &document->result;
    gti_text scratch = gti_text_growing(document->allocator);
    settle_splices(document);
    out->length = 0;
    const char *at = decoded->text.text;
    size_t copied = 0;
    size_t offset = decoded->mark_length;
    bool is_traced = true;
    *misfit = 0;
    for (size_t i = 0; i < document->splices.count && is_traced && *misfit == 0; i++) {
        gti_splice splice = document->splices.items[i];
        is_traced =
            gti_decoded_advance(decoded, gti_span_between(at, splice.old.text), &offset, &scratch);
        gti_text_add_span(out, (gti_span){decoded->bytes.text + copied, offset - copied});
        *misfit = gti_encode(out, decoded, splice.text);
        is_traced = is_traced && gti_decoded_advance(decoded, splice.old, &offset, &scratch);
        copied = offset;
        at = gti_span_end(splice.old);
    }
    gti_text_add_span(out,
                      (gti_span){decoded->bytes.text + copied, decoded->bytes.length - copied});
    document->failed |= out->failed || scratch.failed;
    gti_text_free(&scratch);
    return is_traced && *misfit == 0;
}

bool gti_document_is_changed(gti_document *document) {
    return document->result.length > 0 &&
           !gti_span_equals(gti_text_span(&document->result), document->decoded.bytes);
}

void gti_document_list_replacements(gti_document *document) {
    gti_cursor cursor = gti_cursor_over(document->decoded.text);
    for (size_t i = 0; i < document->splices.count && !document->failed; i++) {
        gti_splice splice = document->splices.items[i];
        gti_range range = gti_cursor_range(&cursor, splice.old);
        gt_replacement replacement = {range.start.line, range.start.column, range.end.line,
                                      range.end.column, keep(document, splice.text).text};
        document->failed |= !GTI_PUSH(document->allocator, &document->replacements, replacement);
    }
}
