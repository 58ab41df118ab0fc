/* Reasons to doubt that a name is undeclared, any of which turns an error into a warning. */
#include "project/check/state.h"
#include "project/tag_names.h"

static void note(gti_checker *c, gti_intern *set, gti_span name, size_t position) {
    gti_entry *entry = gti_intern_add(c->allocator, set, name);
    c->failed |= !entry;
    if (entry && gti_load_u32(&entry->value) == 0) {
        gti_store_u32(&entry->value, (uint32_t)position + 1);
    }
}

void gti_check_index_doubts(gti_checker *c) {
    const gt_scan *scan = c->options.scan;
    for (size_t i = 0; scan && i < scan->references.count; i++) {
        const gt_reference *at = &scan->references.items[i];
        if (!(at->flags & GT_REFERENCE_MAY_DECLARE)) {
            continue;
        }
        if (at->kind == GT_REFERENCE_BUILDS) {
            note(c, &c->maybe_starts, gti_span_of(at->name), i);
        }
        for (gti_span name = gti_span_of(at->name); name.length > 0; name = gti_name_parent(name)) {
            note(c, &c->maybe_names, name, i);
        }
    }
    for (size_t i = 0; scan && i < scan->unread_declarations.count; i++) {
        note(c, &c->maybe_ends, gti_span_of(scan->unread_declarations.items[i].name), i);
    }
}

static const gt_reference *find_possible_declaration(const gti_checker *c, gti_span name) {
    uint32_t position = gti_intern_value(&c->maybe_names, name);
    for (gti_span start = name; position == 0 && c->maybe_starts.count > 0 && start.length > 0;
         start.length--) {
        position = gti_intern_value(&c->maybe_starts, start);
    }
    if (position > 0) {
        return &c->options.scan->references.items[position - 1];
    }
    for (size_t at = 1; position == 0 && c->maybe_ends.count > 0 && at <= name.length; at++) {
        if (at == name.length || name.text[at - 1] == '.') {
            position =
                gti_intern_value(&c->maybe_ends, (gti_span){name.text + at, name.length - at});
        }
    }
    return position > 0 ? &c->options.scan->unread_declarations.items[position - 1] : NULL;
}

const char *gti_check_doubt_about(const gti_checker *c, const char *name,
                                  const gt_reference **source) {
    const gt_reference *found = find_possible_declaration(c, gti_span_of(name));
    if (source) {
        *source = found;
    }
    if (found) {
        return gti_path_has_extension(gti_span_of(found->file), ".ini")
                   ? "the engine may read a file that lists it"
                   : "a call may declare it";
    }
    if (c->may_lack_tags) {
        return "a file could not be read";
    }
    return gti_check_engine_claim(c, name) != GTI_NOT_THE_ENGINES
               ? "a plugin of the engine may declare it"
               : NULL;
}
