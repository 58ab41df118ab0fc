/* What the lines of Unreal's tag ini files mean. */
#include "base/error.h"
#include "base/intern.h"
#include "base/props.h"
#include "io/ini.h"
#include "io/readers.h"

typedef enum section {
    SECTION_NONE, /* before the first header */
    SECTION_SETTINGS,
    SECTION_LIST,
    SECTION_RESTRICTED,
    SECTION_FOREIGN
} section;

/* The two keys that declare tags. An operator on one leaves the other alone. */
typedef enum tag_array {
    ARRAY_STRUCTS, /* GameplayTagList */
    ARRAY_NAMES,   /* GameplayTags */
    ARRAY_COUNT
} tag_array;

/* One line's change to an array. */
typedef struct operation {
    gti_ini_operator op;
    tag_array array;
    gti_span name;
    gti_span comment;
    gti_place place;
    bool declares; /* it adds a tag, and no later line takes that away */
} operation;

typedef struct reader {
    gti_load *load;
    gti_source_role role;
    gti_cursor cursor;
    section section;
    bool warned_of_form;
    bool warned_of_section;
    gti_text buffer;
    GTI_ARRAY(operation) operations;
} reader;

static bool mentions(gti_span text, const char *word) {
    size_t length = strlen(word);
    for (size_t i = 0; i + length <= text.length; i++) {
        if (gti_span_is((gti_span){text.text + i, length}, word)) {
            return true;
        }
    }
    return false;
}

static section section_named(gti_span name) {
    if (gti_span_is(name, "/Script/GameplayTags.GameplayTagsSettings")) {
        return SECTION_SETTINGS;
    }
    if (gti_span_is(name, "/Script/GameplayTags.GameplayTagsList") ||
        gti_span_is(name, "UserTags")) {
        return SECTION_LIST;
    }
    return gti_span_is(name, "/Script/GameplayTags.RestrictedGameplayTagsList") ? SECTION_RESTRICTED
                                                                                : SECTION_FOREIGN;
}

static bool fail_line(reader *in, const char *at, const char *cause) {
    gti_load_report(in->load, GT_SEVERITY_ERROR, GTI_CODE_SYNTAX, gti_cursor_place(&in->cursor, at),
                    NULL, "%s", cause);
    return false;
}

static void warn(reader *in, const gti_ini_line *line, const char *code, const char *message) {
    gti_load_report(in->load, GT_SEVERITY_WARNING, code,
                    gti_cursor_place(&in->cursor, line->content.text), NULL, "%s", message);
}

/* Once for a file, since every line of it is usually the same. */
static void warn_of_form(reader *in, const gti_ini_line *line, const char *message) {
    if (!in->warned_of_form) {
        in->warned_of_form = true;
        warn(in, line, GTI_CODE_UNUSUAL_FORM, message);
    }
}

/* A terminated copy that lasts for the load. */
static gti_span unquote(reader *in, gti_span value) {
    in->buffer.length = 0;
    gti_text_add_unquoted(&in->buffer, value);
    if (!gti_load_check(in->load, !in->buffer.failed)) {
        return gti_span_of("");
    }
    return gti_span_of(gti_load_copy(in->load, &in->load->scratch, gti_text_span(&in->buffer)));
}

/* Checks a value that is one piece of text, in quotes or not. */
static bool check_text(reader *in, gti_span value) {
    if (value.length == 0 || value.text[0] != '"') {
        return true;
    }
    size_t length = gti_quoted_length(value);
    if (length == 0) {
        return fail_line(in, value.text, "this quote is never closed");
    }
    return length == value.length ||
           fail_line(in, value.text + length, "expected the end of the line after the quote");
}

/* Finds the fields of `(Tag="A",DevComment="")`, with their quotes. */
static bool read_fields(reader *in, gti_span value, gti_span *name, gti_span *comment) {
    gti_props props = gti_props_open(value);
    gti_prop prop;
    bool has_name = false;
    bool has_others = false;
    bool in_bare_comment = false;
    while (gti_props_next(&props, &prop)) {
        if (prop.key.length == 0 && in_bare_comment) {
            *comment = gti_span_between(comment->text, gti_span_end(prop.value));
            continue;
        }
        in_bare_comment = false;
        if (gti_span_is(prop.key, "Tag")) {
            if (has_name || prop.kind == GTI_PROP_LIST) {
                return fail_line(in, prop.value.text, "expected one Tag, with a name as its value");
            }
            has_name = true;
            *name = prop.value;
        } else if (gti_span_is(prop.key, "DevComment")) {
            *comment = prop.value;
            in_bare_comment = prop.kind == GTI_PROP_BARE;
        } else if (prop.key.length == 0 && prop.value.length > 0) {
            return fail_line(in, prop.value.text, "expected a field, such as Tag=\"A.B\"");
        } else {
            has_others = true;
        }
    }
    if (props.fault) {
        return fail_line(in, props.at, props.fault);
    }
    if (props.at != props.end) {
        return fail_line(in, props.at, "expected the end of the line after ')'");
    }
    return has_name || !has_others || fail_line(in, value.text, "there is no Tag field");
}

static void read_operation(reader *in, const gti_ini_line *line, tag_array array) {
    if (in->section == SECTION_NONE) {
        warn_of_form(in, line, "there is no section header above this tag");
    } else if (in->role == GTI_SOURCE_LIST && line->op == GTI_INI_ADD_UNIQUE) {
        warn_of_form(in, line, "a file in Config/Tags usually has no plus signs");
    }
    operation change = {.op = line->op, .array = array};
    if (line->op != GTI_INI_CLEAR) {
        gti_span name = line->value;
        gti_span comment = gti_span_of("");
        if (array == ARRAY_STRUCTS) {
            name.length = 0;
        }
        if (!(array == ARRAY_STRUCTS ? read_fields(in, line->value, &name, &comment)
                                     : check_text(in, name))) {
            return;
        }
        bool quoted = name.length > 0 && name.text[0] == '"';
        change.place = gti_cursor_place(&in->cursor, name.text + quoted);
        change.name = unquote(in, name);
        change.comment = unquote(in, comment);
    }
    gti_load_check(in->load, GTI_PUSH(in->load->allocator, &in->operations, change));
}

static bool has_tag_field(gti_span value) {
    gti_props props = gti_props_open(value);
    for (gti_prop prop; gti_props_next(&props, &prop);) {
        if (gti_span_is(prop.key, "Tag")) {
            return true;
        }
    }
    return false;
}

/* Unknown keys are ignored, but never in silence if they look as if they bring tags. */
static void read_setting(reader *in, const gti_ini_line *line) {
    if (line->op == GTI_INI_REMOVE || line->op == GTI_INI_CLEAR) {
        return;
    }
    if (gti_span_is(line->key, "InvalidTagCharacters")) {
        if (in->role != GTI_SOURCE_LIST && check_text(in, line->value)) {
            in->load->invalid_characters = unquote(in, line->value).text;
        }
    } else if (gti_span_is(line->key, "GameplayTagTableList")) {
        warn(in, line, GTI_CODE_UNREADABLE_SOURCE,
             "tag tables are not supported, so this table's tags are missing");
    } else if (gti_span_is(line->key, "RestrictedGameplayTagList")) {
        warn(in, line, GTI_CODE_UNREADABLE_SOURCE,
             "restricted tags are not supported, so this one is missing");
    } else if (has_tag_field(line->value)) {
        gti_load_report(in->load, GT_SEVERITY_WARNING, GTI_CODE_UNUSUAL_FORM,
                        gti_cursor_place(&in->cursor, line->key.text), NULL,
                        "the key %s declares no tag; did you mean GameplayTagList?",
                        gti_quote(line->key).text);
    }
}

static void read_header(reader *in, const gti_ini_line *line) {
    in->section = section_named(line->key);
    in->warned_of_section = false;
    if (in->role == GTI_SOURCE_LIST && in->section == SECTION_SETTINGS) {
        warn_of_form(in, line,
                     "a file in Config/Tags usually has the section "
                     "[/Script/GameplayTags.GameplayTagsList]");
    }
    if (line->fault && (in->section != SECTION_FOREIGN || mentions(line->content, "GameplayTag"))) {
        fail_line(in, line->fault_at, line->fault);
    }
}

static void read_faulty_line(reader *in, const gti_ini_line *line) {
    if (line->op != GTI_INI_SET || mentions(line->content, "Tag") ||
        memchr(line->content.text, '\0', line->content.length)) {
        fail_line(in, line->fault_at, line->fault);
    } else {
        warn(in, line, GTI_CODE_UNUSUAL_FORM,
             "this line is not a section, a setting or a comment, and is ignored");
    }
}

static void read_line(reader *in, const gti_ini_line *line) {
    if (line->is_section) {
        read_header(in, line);
    } else if (in->section == SECTION_FOREIGN) {
        if (!in->warned_of_section && gti_span_is(line->key, "GameplayTagList")) {
            in->warned_of_section = true;
            warn(in, line, GTI_CODE_UNUSUAL_FORM,
                 "the tags in this section are ignored, since it is neither "
                 "[/Script/GameplayTags.GameplayTagsSettings] nor "
                 "[/Script/GameplayTags.GameplayTagsList]");
        }
    } else if (line->fault) {
        read_faulty_line(in, line);
    } else if (gti_span_is(line->key, "GameplayTagList")) {
        read_operation(in, line, ARRAY_STRUCTS);
    } else if (gti_span_is(line->key, "GameplayTags")) {
        read_operation(in, line, ARRAY_NAMES);
    } else {
        read_setting(in, line);
    }
}

/* What `-` compares. A name has no zero byte, so the parts cannot run together. */
static gti_span value_of(reader *in, const operation *change) {
    in->buffer.length = 0;
    gti_text_add_char(&in->buffer, (char)change->array);
    gti_text_add_span(&in->buffer, (gti_span){change->name.text, change->name.length + 1});
    gti_text_add_span(&in->buffer, change->comment);
    gti_load_check(in->load, !in->buffer.failed);
    return gti_text_span(&in->buffer);
}

/* Going backwards, a line has already met all that could undo it, so the time stays linear.
 *
 * A repeated `+` adds nothing to the set of tags, but it stays a declaration: whoever looks for
 * duplicates, or removes the tag, needs every line. */
static void apply_operations(reader *in) {
    gti_load *load = in->load;
    gti_intern removed = {0};
    bool cleared[ARRAY_COUNT] = {false, false};
    for (size_t i = in->operations.count; i > 0 && load->status == GT_OK; i--) {
        operation *change = &in->operations.items[i - 1];
        if (change->op == GTI_INI_CLEAR) {
            cleared[change->array] = true;
        } else if (change->op == GTI_INI_REMOVE) {
            gti_load_check(load, gti_intern_add(load->allocator, &removed, value_of(in, change)));
        } else {
            change->declares =
                !cleared[change->array] &&
                (removed.count == 0 || !gti_intern_find(&removed, value_of(in, change)));
        }
    }
    gti_intern_free(load->allocator, &removed);
    for (size_t i = 0; i < in->operations.count; i++) {
        const operation *change = &in->operations.items[i];
        if (change->declares) {
            gti_load_add_tag(load, change->name, change->comment.text, change->place);
        }
    }
}

/* Asked first, so that a file of another kind gets one answer and not one for each line. */
static const char *why_no_tag_file(gti_span text, gti_source_role role) {
    gti_span rest = text;
    bool is_empty = true;
    for (gti_ini_line line; gti_ini_next(&rest, &line); is_empty = false) {
        if (line.is_section ? section_named(line.key) != SECTION_FOREIGN
                            : gti_span_is(line.key, "GameplayTagList") ||
                                  (!line.fault && gti_span_is(line.key, "GameplayTags"))) {
            return NULL;
        }
    }
    if (is_empty) {
        return role == GTI_SOURCE_SINGLE ? "it is empty" : NULL;
    }
    return memchr(text.text, '\0', text.length)
               ? "it is not text in UTF-8, UTF-16 or Windows-1252"
               : "it has no [/Script/GameplayTags...] section and no GameplayTagList line";
}

const char *gti_read_tag_ini(gti_load *load, gti_span text, gti_source_role role) {
    const char *refusal = why_no_tag_file(text, role);
    if (refusal) {
        return refusal;
    }
    reader in = {.load = load,
                 .role = role,
                 .cursor = gti_cursor_over(text),
                 .buffer = gti_text_growing(load->allocator)};
    for (gti_ini_line line; load->status == GT_OK && gti_ini_next(&text, &line);) {
        read_line(&in, &line);
    }
    apply_operations(&in);
    GTI_ARRAY_FREE(load->allocator, &in.operations);
    gti_text_free(&in.buffer);
    return NULL;
}
