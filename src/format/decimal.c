#include "format/decimal.h"

#include "base/text.h"

#include <stdlib.h>

enum {
    MOST_LENGTH = 400, /* enough for any double written out in full */
    MOST_EXPONENT = 99999
};

static gti_span take_digits(const char **c, const char *end) {
    const char *start = *c;
    while (*c < end && gti_is_digit(**c)) {
        ++*c;
    }
    return gti_span_between(start, *c);
}

/* Steps past the next character and returns it, if it is one of these two. Otherwise gives 0. */
static char take_either(const char **c, const char *end, char one, char other) {
    if (*c < end && (**c == one || **c == other)) {
        return *(*c)++;
    }
    return 0;
}

bool gti_decimal_read(gti_span text, gti_decimal *decimal) {
    const char *c = text.text;
    const char *end = gti_span_end(text);
    bool is_negative = take_either(&c, end, '-', '+') == '-';
    gti_span whole = take_digits(&c, end);
    char mark = take_either(&c, end, '.', ',');
    gti_span fraction = take_digits(&c, end);
    bool has_exponent = take_either(&c, end, 'e', 'E') != 0;
    bool shrinks = has_exponent && take_either(&c, end, '-', '+') == '-';
    uint32_t exponent = 0;
    if ((has_exponent && !gti_span_to_u32(take_digits(&c, end), MOST_EXPONENT, &exponent)) ||
        c != end || whole.length + fraction.length == 0 || text.length > MOST_LENGTH) {
        return false;
    }
    /* The mark is all that a locale changes, so strtod is given a form without one. */
    char plain[MOST_LENGTH + 16];
    gti_text out = gti_text_over(plain, sizeof plain);
    gti_text_add(&out, is_negative ? "-" : "");
    gti_text_add_span(&out, whole);
    gti_text_add_span(&out, fraction);
    gti_text_printf(&out, "e%ld",
                    (shrinks ? -(long)exponent : (long)exponent) - (long)fraction.length);
    gti_text_finish(&out);
    *decimal = (gti_decimal){strtod(plain, NULL), mark,
                             !has_exponent && fraction.length == 3 && whole.length >= 1 &&
                                 whole.length <= 3 && whole.text[0] != '0'};
    return true;
}
