#include "format/convert.h"

#include <errno.h>
#include <iconv.h>

static bool open_converter(const char *to, const char *from, iconv_t *converter) {
    *converter = iconv_open(to, from);
    return (intptr_t)*converter != -1;
}

/* Converts what it can from the front of `rest`, and returns whether that was all, and exact. */
static bool convert(iconv_t converter, gti_span *rest, gti_text *out) {
    char chunk[4096];
    char *from = (char *)rest->text;
    size_t result = 0;
    for (bool is_full = true; is_full;) {
        char *to = chunk;
        size_t room = sizeof chunk - 16;
        result = iconv(converter, &from, &rest->length, &to, &room);
        is_full = result == SIZE_MAX && errno == E2BIG;
        if (!is_full) { /* It may hold a letter back, in case an accent follows. */
            room += 16;
            iconv(converter, NULL, NULL, &to, &room);
        }
        gti_text_add_span(out, gti_span_between(chunk, to));
    }
    rest->text = from;
    return result == 0;
}

bool gti_convert_to_utf8(gti_text *out, const gti_encoding *encoding, gti_span bytes) {
    iconv_t converter;
    if (!open_converter("UTF-8", encoding->iconv_name, &converter)) {
        return false;
    }
    while (!convert(converter, &bytes, out) && bytes.length > 0) {
        size_t skipped = gti_min(encoding->unit, bytes.length);
        bytes = (gti_span){bytes.text + skipped, bytes.length - skipped};
        gti_text_add(out, GTI_REPLACEMENT_CHARACTER);
    }
    iconv_close(converter);
    return true;
}

bool gti_convert_from_utf8(gti_text *out, const gti_encoding *encoding, gti_span text) {
    iconv_t converter;
    if (!open_converter(encoding->iconv_name, "UTF-8", &converter)) {
        return false;
    }
    bool is_held = convert(converter, &text, out);
    iconv_close(converter);
    return is_held;
}
