/* Editing the lines of Unreal's tag ini files. */
#include "project/edit/tag_file.h"

#define SECTION_START "/Script/GameplayTags."

static bool read_line(const gti_document *file, const char *at, gti_ini_line *line) {
    gti_span text = gti_document_line(file, at);
    return gti_ini_next(&text, line) && !line->fault && !line->is_section;
}

/* The older form, `GameplayTags=A.B`. */
static bool is_bare_name(const gti_ini_line *line) {
    return gti_span_is(line->key, "GameplayTags");
}

const char *gti_ini_text(gt_edit *e, gti_span value) {
    gti_text *text = gti_edit_scratch(e);
    gti_text_add_unquoted(text, gti_span_n(value.text, value.length));
    return gti_edit_keep(e, gti_text_span(text));
}

static void add_value(gti_text *out, bool was_quoted, const char *text) {
    if (was_quoted || !*text || strpbrk(text, " \t\r\n\"'\\,()=;#/")) {
        gti_text_add_quoted(out, gti_span_of(text));
    } else {
        gti_text_add(out, text);
    }
}

static bool is_quoted(gti_span value) {
    return value.length > 0 && value.text[0] == '"';
}

void gti_ini_set_value(gt_edit *e, gti_document *file, gti_span value, const char *text) {
    gti_text *out = gti_edit_scratch(e);
    add_value(out, is_quoted(value), text);
    gti_document_replace(file, value, gti_text_span(out));
}

static void add_fields(gti_text *out, const char *start, const char *name, const char *comment) {
    gti_text_printf(out, "(%sTag=", start);
    gti_text_add_quoted(out, gti_span_of(name));
    if (comment) {
        gti_text_add(out, ",DevComment=");
        gti_text_add_quoted(out, gti_span_of(comment));
    }
    gti_text_add_char(out, ')');
}

/* The indent, the sign and the spacing of a line, around another key. */
static void add_start_like(gti_text *out, const gti_ini_line *line, gti_span key) {
    gti_text_add_span(out, gti_indent_of(line->whole));
    gti_text_add_span(out, gti_span_between(line->content.text, line->key.text));
    gti_text_add_span(out, key);
    gti_text_add_span(out, gti_span_between(gti_span_end(line->key), line->value.text));
}

static gti_span next_to(gti_span line, bool is_after) {
    return (gti_span){is_after ? gti_span_end(line) : line.text, 0};
}

/* The last line of a section or, if `above_tags`, the last before its first tag. */
static gti_span end_of_section(const gti_document *file, const char *name, bool above_tags) {
    gti_span rest = file->decoded.text;
    gti_span last = {0};
    bool is_inside = false;
    for (gti_ini_line line; gti_ini_next(&rest, &line);) {
        is_inside = line.is_section ? gti_span_is(line.key, name) : is_inside;
        if (is_inside && above_tags && gti_span_is(line.key, "GameplayTagList")) {
            break;
        }
        last = is_inside ? line.whole : last;
    }
    return last;
}

bool gti_ini_is_restricted(const gti_document *file) {
    return end_of_section(file, SECTION_START "RestrictedGameplayTagsList", false).text &&
           !end_of_section(file, SECTION_START "GameplayTagsList", false).text &&
           !end_of_section(file, SECTION_START "GameplayTagsSettings", false).text;
}

/* Starts the scratch text for lines in a section, which is added if need be. Returns their place.
 */
static gti_span enter_section(gt_edit *e, gti_document *file, const char *name, bool above_tags,
                              const char **ending) {
    gti_span last = end_of_section(file, name, above_tags);
    gti_span whole = file->decoded.text;
    gti_text *out = gti_edit_scratch(e);
    *ending = gti_document_line_end(file, gti_span_n(last.text, last.length));
    if (!last.text) {
        gti_text_printf(out, "[%s]%s", name, *ending);
    }
    return next_to(last.text ? last : whole, true);
}

static const char *add(gt_edit *e, gti_document *file, gti_anchor anchor, const char *name,
                       const char *comment) {
    gti_ini_line line = {0};
    if (anchor.at && !read_line(file, anchor.at, &line)) {
        return GTI_FILE_MOVED_ON;
    }
    bool is_restricted = file->format == GTI_FORMAT_RESTRICTED_INI;
    bool is_main = file->format == GTI_FORMAT_MAIN_INI &&
                   !end_of_section(file, SECTION_START "GameplayTagsList", false).text;
    const char *key = is_restricted ? "RestrictedGameplayTagList" : "GameplayTagList";
    const char *ending =
        gti_document_line_end(file, gti_span_n(line.whole.text, line.whole.length));
    bool is_bare = anchor.at && is_bare_name(&line) && !*comment;
    gti_text *out = gti_edit_scratch(e);
    gti_span place;
    if (anchor.at) {
        place = next_to(line.whole, anchor.is_after);
        add_start_like(out, &line, is_bare ? line.key : gti_span_of(key));
        comment = *comment || gti_ini_field(&line, "DevComment").text ? comment : NULL;
    } else {
        const char *list = is_restricted ? SECTION_START "RestrictedGameplayTagsList"
                                         : SECTION_START "GameplayTagsList";
        place = enter_section(e, file, is_main ? SECTION_START "GameplayTagsSettings" : list, false,
                              &ending);
        gti_text_printf(out, "%s%s=", is_main ? "+" : "", key);
    }
    if (is_bare) {
        add_value(out, is_quoted(line.value), name);
    } else {
        add_fields(out, is_restricted ? "bAllowNonRestrictedChildren=False," : "", name, comment);
    }
    gti_text_add(out, ending);
    gti_document_replace_lines(file, place, gti_text_span(out));
    return NULL;
}

static const char *remove_line(gt_edit *e, gti_document *file, const char *at) {
    (void)e;
    gti_document_replace_lines(file, gti_document_line(file, at), gti_span_of(""));
    return NULL;
}

static gti_span name_in(const gti_document *file, const char *at, gti_ini_line *line) {
    if (!read_line(file, at, line)) {
        return (gti_span){0};
    }
    return is_bare_name(line) ? line->value : gti_ini_field(line, "Tag");
}

static const char *set_name(gt_edit *e, gti_document *file, const char *at, const char *name) {
    gti_ini_line line;
    gti_span value = name_in(file, at, &line);
    if (value.text) {
        gti_ini_set_value(e, file, value, name);
    }
    return value.text ? NULL : GTI_FILE_MOVED_ON;
}

static const char *set_comment(gt_edit *e, gti_document *file, const char *at,
                               const char *comment) {
    gti_ini_line line;
    gti_span name = name_in(file, at, &line);
    if (!name.text) {
        return GTI_FILE_MOVED_ON;
    }
    gti_span old = gti_ini_field(&line, "DevComment");
    const char *plain_name = gti_ini_text(e, name);
    gti_text *out = gti_edit_scratch(e);
    if (is_bare_name(&line)) {
        gti_document_replace(file, line.key, gti_span_of("GameplayTagList"));
        add_fields(out, "", plain_name, comment);
        old = line.value;
    } else {
        gti_text_add(out, old.text ? "" : ",DevComment=");
        gti_text_add_quoted(out, gti_span_of(comment));
    }
    gti_document_replace(file, old.text ? old : next_to(name, true), gti_text_span(out));
    return NULL;
}

const gti_tag_form gti_ini_form = {add, remove_line, set_name, set_comment};

void gti_ini_add_redirects(gt_edit *e, gti_document *file, const gt_redirect *list, size_t count) {
    gti_placing placing = {.name = gti_span_of(list[0].old_name)};
    gti_span rest = file->decoded.text;
    gti_cursor cursor = gti_cursor_over(rest);
    bool is_settings = false;
    gti_span clearing = {0}; /* the last line that voids all redirects above it */
    gti_ini_line line = {0};
    while (gti_ini_next(&rest, &line)) {
        is_settings = line.is_section ? gti_span_is(line.key, SECTION_START "GameplayTagsSettings")
                                      : is_settings;
        if (!is_settings || line.fault || !gti_span_is(line.key, "GameplayTagRedirects")) {
            continue;
        }
        if (line.op == GTI_INI_CLEAR) {
            placing = (gti_placing){.name = placing.name};
            clearing = line.whole;
        } else if (line.op != GTI_INI_REMOVE) {
            gti_placing_offer(&placing, gti_ini_text(e, gti_ini_field(&line, "OldTagName")),
                              gti_cursor_place(&cursor, line.key.text));
        }
    }
    gti_anchor anchor = gti_placing_anchor(&placing, file);
    bool has_model = anchor.at && read_line(file, anchor.at, &line);
    gti_span beside = has_model ? line.whole : clearing;
    const char *ending = beside.text ? gti_document_line_end(file, beside) : NULL;
    gti_text *out = gti_edit_scratch(e);
    gti_span place =
        beside.text ? next_to(beside, anchor.is_after)
                    : enter_section(e, file, SECTION_START "GameplayTagsSettings", true, &ending);
    for (size_t i = 0; i < count; i++) {
        if (has_model) {
            add_start_like(out, &line, line.key);
        }
        gti_text_printf(out, "%s(OldTagName=", has_model ? "" : "+GameplayTagRedirects=");
        gti_text_add_quoted(out, gti_span_of(list[i].old_name));
        gti_text_add(out, ",NewTagName=");
        gti_text_add_quoted(out, gti_span_of(list[i].new_name));
        gti_text_printf(out, ")%s", ending);
    }
    gti_document_replace_lines(file, place, gti_text_span(out));
}

void gti_ini_visit(gt_edit *e, const char *key, gti_ini_visit_fn *visit) {
    for (size_t i = 0; i < e->documents.count; i++) {
        gti_document *file = e->documents.items[i];
        gti_span rest = gti_format_is_ini(file->format) ? file->decoded.text : gti_span_of("");
        for (gti_ini_line line; gti_ini_next(&rest, &line);) {
            if (!line.is_section && !line.fault && gti_span_is(line.key, key)) {
                visit(e, file, &line);
            }
        }
    }
}

void gti_ini_visit_roots(gt_edit *e, gti_document *file, const gti_ini_line *line,
                         void (*visit)(gt_edit *e, gti_document *file, gti_span value)) {
    gti_span list = gti_ini_field(line, "RemapCategories");
    if (list.length == 0 || list.text[0] != '(') {
        visit(e, file, list);
        return;
    }
    gti_props props = gti_props_open(list);
    for (gti_prop prop; gti_props_next(&props, &prop);) {
        visit(e, file, prop.value);
    }
}
