/* Cells follow one another with nothing lost between them, and each reads the same once quoted. */
#include "fuzz.h"

#include "format/csv.h"

static const gti_span seeds[] = {FUZZ_SEED("a, b ,\r\n\n// c\n\"d \"\"e\"\"\r\nf\"\r; g\n1,5;2\tx"),
                                 FUZZ_SEED("sep=;\r\n \"a;b\" ;\"\";\n;;")};

static void check_quoting(const gt_allocator *allocator, const gti_csv_cell *cell, char separator) {
    gti_text value = gti_text_growing(allocator);
    gti_text quoted = gti_text_growing(allocator);
    gti_text value_again = gti_text_growing(allocator);
    gti_text_add_csv_value(&value, cell);
    gti_text_add(&quoted, "first row\n\"");
    for (size_t i = 0; i < value.length; i++) {
        gti_text_add(&quoted, value.data[i] == '"' ? "\"" : "");
        gti_text_add_char(&quoted, value.data[i]);
    }
    gti_text_add_char(&quoted, '"');
    gti_csv csv = gti_csv_open(gti_text_span(&quoted), separator);
    gti_csv_cell again = {0};
    assert_true(gti_csv_next_row(&csv));
    assert_true(gti_csv_next_row(&csv) && gti_csv_next_cell(&csv, &again) && !again.fault);
    gti_text_add_csv_value(&value_again, &again);
    assert_true(gti_span_equals(gti_text_span(&value), gti_text_span(&value_again)));
    gti_text_free(&value);
    gti_text_free(&quoted);
    gti_text_free(&value_again);
}

static bool run(const gt_allocator *allocator, gti_span input) {
    bool is_sound = true;
    for (const char *separator = GTI_CSV_SEPARATORS; *separator; separator++) {
        gti_csv csv = gti_csv_open(input, *separator);
        while (gti_csv_next_row(&csv)) {
            gti_csv_cell cell;
            for (const char *at = csv.rest.text; gti_csv_next_cell(&csv, &cell);) {
                const char *end = gti_span_end(cell.whole);
                assert_ptr_equal(cell.whole.text, at);
                assert_true(cell.value.text >= at && gti_span_end(cell.value) <= end);
                assert_true(!cell.fault || (cell.fault_at >= at && cell.fault_at < end));
                check_quoting(allocator, &cell, csv.separator);
                is_sound &= !cell.fault;
                at = csv.in_row ? end + 1 : NULL;
            }
        }
        assert_true(csv.rest.length == 0 && csv.rest.text == gti_span_end(input));
    }
    return is_sound;
}

FUZZ_TARGET(csv);
