#include "io/effects/curve_table.h"

#include "base/error.h"
#include "format/printable.h"

#include <float.h>

/* A title such as `[Damage]` starts a CSV file. */
static bool is_json(gti_span text) {
    char signs[2];
    gti_json_opening(text, signs);
    return signs[0] == '{' || (signs[0] == '[' && strchr("{[\"]", signs[1]));
}

void gti_curves_read(gti_curves *curves, gti_span text) {
    if (is_json(text)) {
        gti_curves_read_json(curves, text);
    } else {
        gti_curves_read_csv(curves, text);
    }
}

void gti_curves_free(gti_curves *curves) {
    const gt_allocator *allocator = curves->load->allocator;
    GTI_ARRAY_FREE(allocator, &curves->rows);
    GTI_ARRAY_FREE(allocator, &curves->numbers);
    gti_intern_free(allocator, &curves->names);
}

bool gti_curves_means_number(gti_span text) {
    static const char *const lost_numbers[] = {"NaN",       "inf",   "-inf",  "Infinity",
                                               "-Infinity", "n/a",   "#N/A",  "#NAME?",
                                               "#NULL!",    "#NUM!", "#REF!", "#VALUE!"};
    for (size_t i = 0; i < GTI_COUNT_OF(lost_numbers); i++) {
        if (gti_span_is(text, lost_numbers[i])) {
            return true;
        }
    }
    for (size_t offset = 0; offset < text.length;) {
        uint32_t character = gti_utf8_next(text, &offset);
        bool is_full_width_digit = character >= 0xFF10 && character <= 0xFF19;
        if ((character >= '0' && character <= '9') || is_full_width_digit) {
            return true;
        }
    }
    return false;
}

static void add_number(gti_curves *curves, gt_value number) {
    gti_load *load = curves->load;
    if (number.number < -(double)FLT_MAX || number.number > (double)FLT_MAX) {
        gti_load_fail(load, GT_ERROR_NOT_FINITE, gti_value_place(&number),
                      "this number does not fit a 32-bit float");
    }
    gti_load_check(load, GTI_PUSH(load->allocator, &curves->numbers, number));
}

void gti_curves_add_key(gti_curves *curves, gt_value level, gt_value value) {
    add_number(curves, level);
    add_number(curves, value);
}

static void fail_repeated(gti_load *load, gti_span name, gti_place place, const gt_value *first) {
    char file[sizeof(gt_error)];
    gti_text text = gti_text_over(file, sizeof file);
    gti_text_add_printable(&text, gti_span_of(first->file));
    gti_text_finish(&text);
    gti_load_fail(load, GT_ERROR_SYNTAX, place, "the curve %s is defined already, at %s:%u:%u",
                  gti_quote(name).text, file, (unsigned)first->line, (unsigned)first->column);
}

void gti_curves_end_row(gti_curves *curves, gti_span name, gti_place place) {
    gti_load *load = curves->load;
    if (name.length == 0) {
        gti_load_fail(load, GT_ERROR_SYNTAX, place, "this row has no name");
    } else if (memchr(name.text, '\0', name.length)) {
        gti_load_fail(load, GT_ERROR_INVALID_NAME, place, "this row's name holds a zero byte");
    } else if (!gti_load_is_text(load, name)) {
        gti_load_fail(load, GT_ERROR_INVALID_NAME, place, "the name " GTI_NOT_TEXT,
                      gti_quote(name).text);
    }
    gti_entry *entry = gti_intern_add(load->allocator, &curves->names, name);
    if (!gti_load_check(load, entry != NULL) || !entry) {
        return;
    }
    uint32_t earlier = gti_intern_value(&curves->names, name);
    if (earlier > 0) {
        fail_repeated(load, name, place, &curves->rows.items[earlier - 1]);
    }
    gt_value row = gti_value_at(load, GT_VALUE_LIST, place);
    row.key = entry->text;
    gt_value *pairs = gti_value_make_items(load, &row, curves->numbers.count / 2);
    for (size_t i = 0; pairs && i < row.count; i++) {
        const gt_value *read = &curves->numbers.items[2 * i];
        pairs[i] = gti_value_at(load, GT_VALUE_LIST, gti_value_place(&read[1]));
        gt_value *pair = gti_value_make_items(load, &pairs[i], 2);
        if (pair) {
            memcpy(pair, read, 2 * sizeof *pair);
        }
    }
    curves->numbers.count = 0;
    if (gti_load_check(load, GTI_PUSH(load->allocator, &curves->rows, row))) {
        gti_store_u32(&entry->value, (uint32_t)curves->rows.count);
    }
}
