/* A tag table as Unreal exports it: [{"Name": "Row", "Tag": "A.B", "DevComment": ""}]. */
#include "io/json.h"
#include "io/tags/tag_table.h"
#include "io/tags/tag_table_row.h"

typedef struct reader {
    gti_load *load;
    gti_json_walk walk;
    gti_cursor cursor;
} reader;

/* Past white space and comment lines. */
static const char *next_token(const char *c, const char *end) {
    bool in_comment = false;
    for (; c < end; c++) {
        in_comment = (in_comment || *c == ';' || (*c == '/' && c + 1 < end && c[1] == '/')) &&
                     *c != '\n' && *c != '\r';
        if (!in_comment && !gti_is_space(*c)) {
            break;
        }
    }
    return c;
}

bool gti_json_table_is_likely(gti_span text) {
    const char *end = gti_span_end(text);
    const char *c = next_token(text.text, end);
    if (c == end || *c != '[') {
        return false;
    }
    c = next_token(c + 1, end);
    return c < end && (*c == '{' || *c == ']');
}

static void report_fault(reader *in, gti_place place, const char *message) {
    gti_load_report(in->load, GT_SEVERITY_ERROR, GTI_CODE_SYNTAX, place, NULL, "%s", message);
}

static bool key_is(void *member, const char *key) {
    return gti_span_is(gti_span_trim(gti_span_of(json_object_iter_key(member))), key);
}

static bool has_tag_column(json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        for (void *at = json_object_iter(row); at; at = json_object_iter_next(row, at)) {
            if (key_is(at, GTI_TABLE_TAG)) {
                return true;
            }
        }
    }
    return false;
}

/* Keeps the first value of a field, and returns whether it is text or null. */
static bool take_field(reader *in, json_t **field, json_t *value, gti_place place) {
    bool is_text = json_is_string(value) || json_is_null(value);
    if (*field) {
        report_fault(in, place, "the row already has this field, so this value is ignored");
        return false;
    }
    if (!is_text) {
        report_fault(in, place, "expected text in quotes");
    }
    *field = value;
    return is_text;
}

static void read_row(reader *in, json_t *row) {
    gti_place place = gti_cursor_place(&in->cursor, gti_json_step(&in->walk));
    json_t *tag = NULL;
    json_t *comment = NULL;
    for (void *at = json_object_iter(row); at; at = json_object_iter_next(row, at)) {
        json_t *value = json_object_iter_value(at);
        gti_json_step(&in->walk);
        gti_place here = gti_cursor_place(&in->cursor, gti_json_skip(&in->walk, value));
        if (key_is(at, GTI_TABLE_COMMENT)) {
            take_field(in, &comment, value, here);
        } else if (key_is(at, GTI_TABLE_TAG) && take_field(in, &tag, value, here)) {
            place = (gti_place){here.line, here.column + json_is_string(value)};
        }
    }
    if (!tag || json_is_string(tag) || json_is_null(tag)) {
        const char *copy =
            gti_load_copy(in->load, &in->load->scratch, gti_span_of(json_string_value(comment)));
        gti_table_add_row(in->load, gti_span_of(json_string_value(tag)), copy, place);
    }
}

const char *gti_read_json_table(gti_load *load, gti_span text) {
    json_t *rows = gti_json_parse(load, text);
    if (!rows) {
        return NULL;
    }
    bool is_table = json_is_array(rows) && (json_array_size(rows) == 0 || has_tag_column(rows));
    reader in = {load, {text}, gti_cursor_over(text)};
    gti_json_step(&in.walk);
    for (size_t i = 0; is_table && i < json_array_size(rows) && load->status == GT_OK; i++) {
        json_t *row = json_array_get(rows, i);
        if (json_is_object(row)) {
            read_row(&in, row);
        } else {
            report_fault(&in, gti_cursor_place(&in.cursor, gti_json_skip(&in.walk, row)),
                         "expected a row, such as {\"Tag\": \"A.B\"}");
        }
    }
    json_decref(rows);
    return is_table ? NULL : "it is JSON, but not a list of rows that have a \"Tag\"";
}
