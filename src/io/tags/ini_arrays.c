#include "io/tags/ini_arrays.h"

#include "base/error.h"
#include "base/intern.h"
#include "base/nearest.h"
#include "base/props.h"

typedef enum field {
    FIELD_NAME,
    FIELD_TEXT,
    FIELD_LIST,
    FIELD_SWITCH,
    FIELD_COUNT
} field;

/* An array with no fields holds plain text, which counts as the name. */
static const struct {
    const char *key;
    const char *fields[FIELD_COUNT];
} forms[GTI_ARRAY_COUNT] = {
    [GTI_ARRAY_TAGS] = {"GameplayTagList", {"Tag", "DevComment"}},
    [GTI_ARRAY_NAMES] = {"GameplayTags", {NULL}},
    [GTI_ARRAY_RESTRICTED_TAGS] = {"RestrictedGameplayTagList",
                                   {"Tag", "DevComment", NULL, "bAllowNonRestrictedChildren"}},
    [GTI_ARRAY_REDIRECTS] = {"GameplayTagRedirects", {"OldTagName", "NewTagName"}},
    [GTI_ARRAY_CATEGORIES] = {"CategoryRemapping", {"BaseCategory", NULL, "RemapCategories"}},
    [GTI_ARRAY_TABLES] = {"GameplayTagTableList", {NULL}},
    [GTI_ARRAY_RESTRICTED_FILES] = {"RestrictedConfigFiles",
                                    {"RestrictedConfigName", NULL, "Owners"}},
    [GTI_ARRAY_COMMON_TAGS] = {"CommonlyReplicatedTags", {NULL}}};

typedef struct gti_ini_change {
    gti_ini_operator op;
    gti_ini_array array;
    gti_span name; /* terminated */
    gti_span rest; /* the text, or the items of the list with a zero byte after each */
    gti_place place;
    gti_place rest_place; /* of a new name, or else as `place` */
    bool is_on;
    bool stays; /* it adds an item, and no later line takes that away */
} change;

gti_ini_array gti_ini_array_named(gti_span key) {
    int array = 0;
    while (array < GTI_ARRAY_COUNT && !gti_span_is(key, forms[array].key)) {
        array++;
    }
    return (gti_ini_array)array;
}

const char *gti_ini_array_key(gti_ini_array array) {
    return forms[array].key;
}

gti_ini_file gti_ini_file_open(gti_load *load, gti_span text) {
    return (gti_ini_file){
        .load = load, .cursor = gti_cursor_over(text), .buffer = gti_text_growing(load->allocator)};
}

void gti_ini_file_expect(gti_ini_file *file, size_t lines) {
    gti_load_check(file->load, GTI_RESERVE(file->load->allocator, &file->changes, lines));
}

bool gti_ini_fail(gti_ini_file *file, const char *at, const char *format, ...) {
    char message[sizeof(gt_error)];
    gti_text text = gti_text_over(message, sizeof message);
    va_list arguments;
    va_start(arguments, format);
    gti_text_vprintf(&text, format, arguments);
    va_end(arguments);
    gti_load_report(file->load, gti_load_error(GTI_CODE_SYNTAX, gti_cursor_word(&file->cursor, at)),
                    "%s", gti_text_span(&text).text);
    return false;
}

/* A copy of the buffer that lasts for the load. */
static gti_span keep_buffer(gti_ini_file *file) {
    gti_load *load = file->load;
    gti_span text = gti_text_span(&file->buffer);
    if (text.length == 0 && !file->buffer.failed) {
        return gti_span_of("");
    }
    const char *copy = gti_load_copy(load, &load->scratch, text);
    return gti_load_check(load, !file->buffer.failed) ? (gti_span){copy, text.length}
                                                      : gti_span_of("");
}

gti_span gti_ini_unquote(gti_ini_file *file, gti_span value) {
    file->buffer.length = 0;
    gti_text_add_unquoted(&file->buffer, value);
    return keep_buffer(file);
}

bool gti_ini_check_text(gti_ini_file *file, gti_span value) {
    if (value.length == 0 || value.text[0] != '"') {
        return true;
    }
    size_t length = gti_quoted_length(value);
    if (length == 0) {
        return gti_ini_fail(file, value.text, "this quote is never closed");
    }
    return length == value.length ||
           gti_ini_fail(file, value.text + length, "expected the end of the line after the quote");
}

static field field_named(const char *const *fields, gti_span key) {
    int found = 0;
    while (found < FIELD_COUNT && !(fields[found] && gti_span_is(key, fields[found]))) {
        found++;
    }
    return (field)found;
}

/* The field that an unknown one is a misspelling of, or NULL. */
static const char *field_meant(const char *const *fields, gti_span key) {
    gti_nearest nearest = gti_nearest_to(key);
    for (int i = FIELD_NAME + 1; i < FIELD_COUNT; i++) {
        if (fields[i]) {
            gti_nearest_offer(&nearest, gti_span_of(fields[i]));
        }
    }
    return nearest.best.text;
}

/* In a redirect no unknown field is harmless: if it was the new name, the old one is now deleted.
 */
static void skip_field(gti_ini_file *file, gti_ini_array array, gti_span key) {
    const char *meant = field_meant(forms[array].fields, key);
    if (!meant && array == GTI_ARRAY_REDIRECTS && key.length > 0) {
        gti_load_report(
            file->load,
            gti_load_warning(GTI_CODE_UNUSUAL_FORM, gti_cursor_range(&file->cursor, key)),
            "the field %s is ignored; a redirect has OldTagName and NewTagName, and "
            "with no new name it deletes the tag",
            gti_quote(key).text);
    }
    if (meant) {
        gti_load_report_misspelt(file->load, "field", key, gti_cursor_range(&file->cursor, key),
                                 meant);
    }
}

/* Finds the fields of `(Tag="A",DevComment="")`, with their quotes. */
static bool read_fields(gti_ini_file *file, gti_span value, gti_ini_array array, gti_span *found) {
    const char *const *fields = forms[array].fields;
    bool has_comment = array <= GTI_ARRAY_RESTRICTED_TAGS;
    bool seen[FIELD_COUNT + 1] = {false};
    bool in_bare_comment = false;
    bool is_empty = true;
    gti_props props = gti_props_open(value);
    for (gti_prop prop; gti_props_next(&props, &prop); is_empty = false) {
        if (prop.key.length == 0 && in_bare_comment) {
            found[FIELD_TEXT] = gti_span_between(found[FIELD_TEXT].text, gti_span_end(prop.value));
            continue;
        }
        field which = field_named(fields, prop.key);
        bool is_comment = has_comment && which == FIELD_TEXT;
        in_bare_comment = is_comment && prop.kind == GTI_PROP_BARE;
        if (prop.key.length == 0 && prop.value.length > 0) {
            return gti_ini_fail(file, prop.value.text, "expected a field and '=', such as %s",
                                fields[FIELD_NAME]);
        }
        if (which == FIELD_COUNT) {
            skip_field(file, array, prop.key);
        } else if (!is_comment &&
                   (seen[which] || (prop.kind == GTI_PROP_LIST && which != FIELD_LIST))) {
            return gti_ini_fail(file, prop.value.text, "expected just one value for %s",
                                fields[which]);
        } else {
            seen[which] = true;
            found[which] = prop.value;
        }
    }
    if (props.fault) {
        return gti_ini_fail(file, props.at, "%s", props.fault);
    }
    if (props.at != props.end) {
        return gti_ini_fail(file, props.at, "expected the end of the line after ')'");
    }
    return seen[FIELD_NAME] || is_empty ||
           gti_ini_fail(file, value.text, "there is no field called %s", fields[FIELD_NAME]);
}

static void add_item(gti_ini_file *file, gti_span item) {
    size_t before = file->buffer.length;
    gti_text_add_unquoted(&file->buffer, item);
    if (file->buffer.length > before) {
        gti_text_add_char(&file->buffer, '\0');
    }
}

/* Reads `("A","B")`, or one item without the brackets. */
static bool read_list(gti_ini_file *file, gti_span value, gti_span *items) {
    file->buffer.length = 0;
    if (value.length == 0 || value.text[0] != '(') {
        add_item(file, value);
    } else {
        gti_props props = gti_props_open(value);
        for (gti_prop prop; gti_props_next(&props, &prop);) {
            if (prop.key.length > 0 || prop.kind == GTI_PROP_LIST) {
                return gti_ini_fail(file, prop.value.text, "expected a list such as (\"A\",\"B\")");
            }
            add_item(file, prop.value);
        }
        if (props.fault) {
            return gti_ini_fail(file, props.at, "%s", props.fault);
        }
    }
    *items = keep_buffer(file);
    return true;
}

static gti_place place_inside(gti_cursor cursor, gti_span value) {
    return gti_cursor_place(&cursor, value.text + (value.length > 0 && value.text[0] == '"'));
}

static bool read_item(gti_ini_file *file, gti_span value, change *out) {
    const char *const *fields = forms[out->array].fields;
    gti_span none = {value.text, 0};
    gti_span found[FIELD_COUNT] = {fields[FIELD_NAME] ? none : value, none, none, none};
    if (!(fields[FIELD_NAME] ? read_fields(file, value, out->array, found)
                             : gti_ini_check_text(file, value))) {
        return false;
    }
    if (found[FIELD_SWITCH].length > 0 &&
        !gti_ini_to_bool(gti_ini_unquote(file, found[FIELD_SWITCH]), &out->is_on)) {
        return gti_ini_fail(file, found[FIELD_SWITCH].text, "expected True or False");
    }
    gti_span name = found[FIELD_NAME];
    /* The fields come in any order, and a cursor is quick only going forwards. */
    gti_cursor_place(&file->cursor, out->array == GTI_ARRAY_REDIRECTS ? value.text : name.text);
    out->place = place_inside(file->cursor, name);
    out->rest_place = out->array == GTI_ARRAY_REDIRECTS
                          ? place_inside(file->cursor, found[FIELD_TEXT])
                          : out->place;
    out->name = gti_ini_unquote(file, name);
    out->rest = gti_ini_unquote(file, found[FIELD_TEXT]);
    if (out->array == GTI_ARRAY_CATEGORIES && out->name.length == 0) {
        return gti_ini_fail(file, name.text, "BaseCategory is empty");
    }
    bool has_more_names = out->array == GTI_ARRAY_REDIRECTS || out->array == GTI_ARRAY_CATEGORIES;
    return (!fields[FIELD_LIST] || read_list(file, found[FIELD_LIST], &out->rest)) &&
           gti_load_accept_name(file->load, out->name, out->place) &&
           (!has_more_names || gti_load_accept_name(file->load, out->rest, out->rest_place));
}

void gti_ini_array_read(gti_ini_file *file, const gti_ini_line *line, gti_ini_array array) {
    change next = {.op = line->op, .array = array};
    if (line->op == GTI_INI_CLEAR || read_item(file, line->value, &next)) {
        gti_load_check(file->load, GTI_PUSH(file->load->allocator, &file->changes, next));
    }
}

/* What `+` and `-` compare. A name has no zero byte, so the parts cannot run together. */
static gti_span value_of(gti_ini_file *file, const change *item) {
    file->buffer.length = 0;
    gti_text_add_char(&file->buffer, (char)item->array);
    gti_text_add_char(&file->buffer, (char)item->is_on);
    gti_text_add_span(&file->buffer, (gti_span){item->name.text, item->name.length + 1});
    gti_text_add_span(&file->buffer, item->rest);
    gti_load_check(file->load, !file->buffer.failed);
    return gti_text_span(&file->buffer);
}

/* Going backwards, a line has already met all that could undo it, so the time stays linear. */
static void apply_removals(gti_ini_file *file) {
    gti_load *load = file->load;
    gti_intern removed = {0};
    bool cleared[GTI_ARRAY_COUNT] = {false};
    for (size_t i = file->changes.count; i > 0 && load->status == GT_OK; i--) {
        change *item = &file->changes.items[i - 1];
        if (item->op == GTI_INI_CLEAR) {
            cleared[item->array] = true;
        } else if (item->op == GTI_INI_REMOVE) {
            gti_load_check(load, gti_intern_add(load->allocator, &removed, value_of(file, item)));
        } else {
            item->stays = !cleared[item->array] &&
                          (removed.count == 0 || !gti_intern_find(&removed, value_of(file, item)));
        }
    }
    gti_intern_free(load->allocator, &removed);
}

/* A repeated tag or redirect changes nothing, but it is kept: whoever looks for duplicates, or
 * edits the file, needs every line. */
static bool is_needless_repeat(gti_ini_file *file, gti_intern *added, const change *item) {
    if (item->array <= GTI_ARRAY_REDIRECTS) {
        return false;
    }
    size_t before = added->count;
    gti_load_check(file->load, gti_intern_add(file->load->allocator, added, value_of(file, item)));
    return added->count == before && item->op == GTI_INI_ADD_UNIQUE;
}

static const char *next_item(const char *item) {
    return item + strlen(item) + 1;
}

static const char *joined_owners(gti_ini_file *file, gti_span items) {
    file->buffer.length = 0;
    for (const char *item = items.text; item < gti_span_end(items); item = next_item(item)) {
        gti_text_add(&file->buffer, item > items.text ? ", " : "");
        gti_text_add(&file->buffer, item);
    }
    return keep_buffer(file).text;
}

static void add_tag(gti_load *load, const change *item) {
    gt_declaration tag = {.name = item->name.text,
                          .comment = item->rest.text,
                          .file = load->file,
                          .line = item->place.line,
                          .column = item->place.column};
    if (item->array == GTI_ARRAY_RESTRICTED_TAGS) {
        tag.owner = load->owner;
        tag.flags = GT_DECLARED_RESTRICTED | (item->is_on ? GT_DECLARED_ALLOWS_CHILDREN : 0);
    }
    gti_load_check(load, GTI_PUSH(load->allocator, &load->tags, tag));
}

static void add_common_tag(gti_load *load, const change *item) {
    gt_project *project = load->project;
    gti_setting tag = {gti_load_copy(load, &project->text, item->name), 0, load->file, item->place};
    gti_load_check(load, GTI_PUSH(load->allocator, &project->net.common_tags, tag));
}

static void add_redirect(gti_load *load, const change *item) {
    gti_redirect_places places = {load->file, item->place, item->rest_place};
    gti_load_add_pair(load, &load->redirects, item->name.text, item->rest.text, item->place);
    gti_load_check(load, GTI_PUSH(load->allocator, &load->project->redirect_places, places));
}

static void add_to_load(gti_ini_file *file, const change *item) {
    gti_load *load = file->load;
    const char *name = item->name.text;
    switch (item->array) {
    case GTI_ARRAY_REDIRECTS:
        add_redirect(load, item);
        break;
    case GTI_ARRAY_CATEGORIES:
        for (const char *root = item->rest.text; root < gti_span_end(item->rest);
             root = next_item(root)) {
            gti_load_add_pair(load, &load->categories, name, root, item->place);
        }
        break;
    case GTI_ARRAY_TABLES:
        /* The editor saves a slot that was never filled as None. */
        if (item->name.length > 0 && !gti_span_is(item->name, "None")) {
            gti_load_add_pair(load, &load->tables, name, "", item->place);
        }
        break;
    case GTI_ARRAY_RESTRICTED_FILES:
        gti_load_add_pair(load, &load->restricted_files, name, joined_owners(file, item->rest),
                          item->place);
        break;
    case GTI_ARRAY_COMMON_TAGS:
        add_common_tag(load, item);
        break;
    default:
        add_tag(load, item);
    }
}

void gti_ini_file_close(gti_ini_file *file) {
    gti_load *load = file->load;
    gti_intern added = {0};
    apply_removals(file);
    gti_load_check(load, GTI_RESERVE(load->allocator, &load->tags, file->changes.count));
    for (size_t i = 0; i < file->changes.count && load->status == GT_OK; i++) {
        const change *item = &file->changes.items[i];
        if (item->stays && !is_needless_repeat(file, &added, item)) {
            add_to_load(file, item);
        }
    }
    gti_intern_free(load->allocator, &added);
    GTI_ARRAY_FREE(load->allocator, &file->changes);
    gti_text_free(&file->buffer);
}
