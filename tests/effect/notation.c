#include "notation.h"

#include "support/test.h"

static char *read_word(const char **at) {
    bool is_quoted = **at == '\'';
    *at += is_quoted;
    size_t length = strcspn(*at, is_quoted ? "'" : " ,:{}[]");
    assert_that(is_quoted ? (*at)[length] != '\0' : length > 0, "bad notation at: %s", *at);
    char *word = memcpy(test_zeroed(length + 1, 1), *at, length);
    *at += length + is_quoted;
    return word;
}

static gt_value read_value(const char *start, const char **at, bool has_key) {
    gt_value value = {.file = "fx", .line = 1, .column = (uint32_t)(*at - start) + 1};
    if (has_key) {
        value.key = read_word(at);
        *at += strspn(*at, ": ");
    }
    char first = **at;
    if (first == '{' || first == '[') {
        gt_value *items = test_zeroed(1, sizeof *items);
        for (*at += 1 + strspn(*at + 1, ", "); **at != (first == '{' ? '}' : ']');
             *at += strspn(*at, ", ")) {
            if ((value.count & (value.count - 1)) == 0) {
                items = realloc(items, (value.count * 2 + 1) * sizeof *items);
                assert_that(items, "out of memory");
            }
            items[value.count++] = read_value(start, at, first == '{');
        }
        ++*at;
        value.kind = first == '{' ? GT_VALUE_OBJECT : GT_VALUE_LIST;
        value.items = items;
        return value;
    }
    char *end = NULL;
    value.text = read_word(at);
    value.number = strtod(value.text, &end);
    value.kind = first == '\'' || *end ? GT_VALUE_TEXT : GT_VALUE_NUMBER;
    if (strcmp(value.text, "true") == 0 || strcmp(value.text, "false") == 0) {
        value.kind = GT_VALUE_BOOL;
        value.number = value.text[0] == 't';
    }
    return value;
}

gt_value notation_read(const char *text) {
    const char *at = text;
    gt_value value = read_value(text, &at, false);
    assert_that(*at == '\0', "notation goes on after its end: %s", at);
    return value;
}

void notation_free(const gt_value *value) {
    for (size_t i = 0; i < value->count; i++) {
        notation_free(&value->items[i]);
    }
    free((void *)value->items);
    free((void *)value->key);
    free((void *)value->text);
}
