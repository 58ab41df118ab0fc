/* Curve tables as JSON: [{"Name": "Row", "1": 5}]. */
#include "base/error.h"
#include "format/decimal.h"
#include "io/effects/curve_table.h"

static gt_value read_number(gti_load *load, gti_span text, gti_place place, const char *what) {
    gti_decimal decimal = {0};
    if (!gti_decimal_read(gti_span_trim(text), &decimal)) {
        gti_load_fail(load, GT_ERROR_SYNTAX, place, "the %s %s is not a number", what,
                      gti_quote(text).text);
    } else if (decimal.mark == ',' && decimal.may_be_grouped) {
        gti_load_fail(load, GT_ERROR_SYNTAX, place,
                      "the %s %s is ambiguous; write a decimal point, or no thousands mark", what,
                      gti_quote(text).text);
    }
    gt_value number = gti_value_at(load, GT_VALUE_NUMBER, place);
    number.number = decimal.value;
    return number;
}

/* Converters from CSV write numbers as text, and an empty cell as null or empty text. */
static void read_key(gti_curves *curves, const gt_value *member) {
    gti_load *load = curves->load;
    gti_place place = gti_value_place(member);
    gt_value level = read_number(load, gti_span_of(member->key), place, "level");
    gti_span text = gti_span_trim(gti_span_of(member->text));
    if (member->kind == GT_VALUE_NUMBER) {
        gti_curves_add_key(curves, level, *member);
    } else if (text.length > 0) {
        gti_curves_add_key(curves, level, read_number(load, text, place, "value"));
    } else if (member->kind != GT_VALUE_NULL && member->kind != GT_VALUE_TEXT) {
        gti_load_fail(load, GT_ERROR_SYNTAX, place, "the value at level %s is not a number",
                      gti_quote(gti_span_of(member->key)).text);
    }
}

static void read_row(gti_curves *curves, const gt_value *row) {
    const gt_value *name = NULL;
    for (size_t i = 0; row->kind == GT_VALUE_OBJECT && i < row->count; i++) {
        const gt_value *member = &row->items[i];
        gti_span key = gti_span_of(member->key);
        if (gti_span_is(key, "Name") || gti_span_is(key, "RowName") || gti_span_is(key, "---")) {
            if (name) {
                gti_load_fail(curves->load, GT_ERROR_SYNTAX, gti_value_place(member),
                              "this row has a name already");
            }
            name = member;
        } else if (gti_curves_means_number(key)) {
            read_key(curves, member);
        }
    }
    if (name && name->kind == GT_VALUE_TEXT) {
        gti_curves_end_row(curves, gti_span_trim(gti_span_of(name->text)), gti_value_place(name));
    } else {
        gti_load_fail(curves->load, GT_ERROR_SYNTAX, gti_value_place(name ? name : row),
                      "a row must be an object with text for its \"Name\", such as "
                      "{\"Name\": \"Damage\", \"1\": 5}");
    }
}

void gti_curves_read_json(gti_curves *curves, gti_span text) {
    gti_load *load = curves->load;
    gt_value table = {0};
    if (gti_value_read_json(load, text, &table) && table.kind != GT_VALUE_LIST) {
        gti_load_fail(load, GT_ERROR_SYNTAX, gti_value_place(&table),
                      "not a curve table: it must be a list of rows, such as "
                      "[{\"Name\": \"Damage\", \"1\": 5}]");
    }
    for (size_t i = 0; load->status == GT_OK && i < table.count; i++) {
        read_row(curves, &table.items[i]);
    }
}
