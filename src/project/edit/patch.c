/* A document's changes as a unified diff. They are known, so there is nothing to search for. */
#include "base/props.h"
#include "project/edit/document.h"

enum {
    CONTEXT = 3
};

/* Whole lines, and those that take their place. */
typedef struct change {
    gti_span old;
    size_t start; /* in the text of all new lines */
    size_t length;
} change;

typedef struct writer {
    gti_text *out;
    const gti_document *document;
    GTI_ARRAY(change) changes;
    gti_text fresh;
    const char *counted; /* how far the old lines have been numbered */
    size_t old_line;
    size_t new_line;
} writer;

static gti_span first_line(gti_span text) {
    gti_document view = {.decoded.text = text};
    return gti_document_line(&view, text.text);
}

static gti_span last_line(gti_span text) {
    gti_document view = {.decoded.text = text};
    return text.length > 0 ? gti_document_line(&view, gti_span_end(text) - 1) : text;
}

static gti_span without_first(gti_span text) {
    return gti_span_between(gti_span_end(first_line(text)), gti_span_end(text));
}

static size_t count_lines(gti_span text) {
    size_t count = 0;
    for (; text.length > 0; text = without_first(text)) {
        count++;
    }
    return count;
}

static void add_change(writer *w, gti_span old, size_t start) {
    gti_span all = gti_text_span(&w->fresh);
    if (w->fresh.failed) {
        return;
    }
    gti_span fresh = gti_span_between(all.text + start, gti_span_end(all));
    while (old.length > 0 && gti_span_equals(first_line(old), first_line(fresh))) {
        old = without_first(old);
        fresh = without_first(fresh);
    }
    while (old.length > 0 && gti_span_equals(last_line(old), last_line(fresh))) {
        fresh.length -= last_line(old).length;
        old.length -= last_line(old).length;
    }
    change next = {old, (size_t)(fresh.text - all.text), fresh.length};
    w->out->failed |= (old.length > 0 || fresh.length > 0) &&
                      !GTI_PUSH(w->document->allocator, &w->changes, next);
}

/* Widens each splice to whole lines, joining those that share one. */
static void find_changes(writer *w) {
    const gti_document *document = w->document;
    const char *text_end = gti_span_end(document->decoded.text);
    for (size_t i = 0; i < document->splices.count;) {
        const char *start = gti_document_line(document, document->splices.items[i].old.text).text;
        const char *copied = start;
        const char *end = start;
        size_t first = w->fresh.length;
        do {
            gti_splice splice = document->splices.items[i++];
            gti_text_add_span(&w->fresh, gti_span_between(copied, splice.old.text));
            gti_text_add_span(&w->fresh, splice.text);
            copied = gti_span_end(splice.old);
            end = copied < end ? end : gti_span_end(gti_document_line(document, copied));
        } while (i < document->splices.count &&
                 (document->splices.items[i].old.text < end || end == text_end));
        gti_text_add_span(&w->fresh, gti_span_between(copied, end));
        add_change(w, gti_span_between(start, end), first);
    }
}

static gti_span new_text(writer *w, const change *c) {
    return (gti_span){gti_text_span(&w->fresh).text + c->start, c->length};
}

/* A tool that applies the diff takes a UTF-8 mark for part of the first line. */
static void add_lines(writer *w, char sign, gti_span text, bool starts_file) {
    const gti_decoded *decoded = &w->document->decoded;
    for (; text.length > 0; text = without_first(text), starts_file = false) {
        gti_span line = first_line(text);
        gti_text_add_char(w->out, sign);
        if (starts_file && gti_decoded_is_utf8(decoded)) {
            gti_text_add_span(w->out, (gti_span){decoded->bytes.text, decoded->mark_length});
        }
        gti_text_add_span(w->out, line);
        char last = line.text[line.length - 1];
        if (last != '\n') {
            gti_text_add(w->out, last == '\r' ? "\n" : "\n\\ No newline at end of file\n");
        }
    }
}

static void add_hunk(writer *w, const change *first, const change *end) {
    gti_span whole = w->document->decoded.text;
    gti_span before = gti_span_between(whole.text, first->old.text);
    gti_span after = gti_span_between(gti_span_end(end[-1].old), gti_span_end(whole));
    for (int i = 0; i < CONTEXT; i++) {
        before.length -= last_line(before).length;
        after = without_first(after);
    }
    const char *at = gti_span_end(before);
    size_t skipped = count_lines(gti_span_between(w->counted, at));
    size_t old_count = count_lines(gti_span_between(at, after.text));
    size_t new_count = old_count;
    const gti_decoded *decoded = &w->document->decoded;
    /* A file with nothing but a UTF-8 mark has one line, to a tool that applies the diff. */
    size_t lone_mark = whole.length == 0 && gti_decoded_is_utf8(decoded) ? decoded->mark_length : 0;
    old_count += lone_mark > 0;
    for (const change *c = first; c < end; c++) {
        new_count += count_lines(new_text(w, c)) - count_lines(c->old);
    }
    gti_text_printf(w->out, "@@ -%zu,%zu +%zu,%zu @@\n", w->old_line + skipped + (old_count > 0),
                    old_count, w->new_line + skipped + (new_count > 0), new_count);
    add_lines(w, '-', gti_span_n(decoded->bytes.text, lone_mark), false);
    for (const change *c = first; c < end; at = gti_span_end(c++->old)) {
        add_lines(w, ' ', gti_span_between(at, c->old.text), at == whole.text);
        add_lines(w, '-', c->old, c->old.text == whole.text);
        add_lines(w, '+', new_text(w, c), c->old.text == whole.text);
    }
    add_lines(w, ' ', gti_span_between(at, after.text), false);
    w->counted = after.text;
    w->old_line += skipped + old_count;
    w->new_line += skipped + new_count;
}

static void add_path(gti_text *out, const char *side, const char *path) {
    bool is_plain = !strpbrk(path, "\"\\\n\r\t");
    gti_text_printf(out, "%s%s", is_plain ? "" : "\"", side);
    for (const char *c = path; *c; c++) {
        if (is_plain || *c == '\'') {
            gti_text_add_char(out, *c);
        } else {
            gti_text_add_escaped(out, (gti_span){c, 1});
        }
    }
    gti_text_add(out, is_plain ? "" : "\"");
    gti_text_add(out, strchr(path, ' ') ? "\t\n" : "\n");
}

void gti_text_add_patch(gti_text *out, const gti_document *document) {
    writer w = {out, document, .fresh = gti_text_growing(document->allocator),
                .counted = document->decoded.text.text};
    find_changes(&w);
    gti_text_add(out, "--- ");
    add_path(out, document->is_new ? "" : "a/", document->is_new ? "/dev/null" : document->path);
    gti_text_add(out, "+++ ");
    add_path(out, "b/", document->path);
    const change *changes = w.changes.items;
    for (size_t first = 0, end = 1; first < w.changes.count && !w.fresh.failed; first = end++) {
        while (end < w.changes.count &&
               count_lines(gti_span_between(gti_span_end(changes[end - 1].old),
                                            changes[end].old.text)) <= 2 * (size_t)CONTEXT) {
            end++;
        }
        add_hunk(&w, changes + first, changes + end);
    }
    out->failed |= w.fresh.failed;
    gti_text_free(&w.fresh);
    GTI_ARRAY_FREE(document->allocator, &w.changes);
}
