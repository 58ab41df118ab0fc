/* Windows converts to and from UTF-16 alone, so each direction goes by way of that. */
#include "format/convert.h"

#include "base/array.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef GTI_ARRAY(wchar_t) wide_text;

static void swap_bytes(wide_text *wide) {
    for (size_t i = 0; i < wide->count; i++) {
        wide->items[i] = (wchar_t)(wide->items[i] << 8 | wide->items[i] >> 8);
    }
}

/* `out` is only for its allocator, and to note a failure. */
static bool widen(gti_text *out, unsigned code_page, gti_span bytes, wide_text *wide) {
    if (!GTI_RESERVE(out->allocator, wide, bytes.length + 1) || !wide->items) {
        out->failed = true;
    } else if (code_page == GTI_CODE_PAGE_UTF16_LITTLE || code_page == GTI_CODE_PAGE_UTF16_BIG) {
        memcpy(wide->items, bytes.text, bytes.length);
        wide->count = bytes.length / 2;
    } else {
        wide->count = (size_t)MultiByteToWideChar(code_page, 0, bytes.text, (int)bytes.length,
                                                  wide->items, (int)bytes.length + 1);
        return wide->count > 0 || bytes.length == 0;
    }
    return true;
}

/* Returns whether the code page holds every character. */
static bool narrow(gti_text *out, unsigned code_page, const wide_text *wide) {
    GTI_ARRAY(char) bytes = {0};
    bool holds_all = code_page == CP_UTF8 || code_page == 54936; /* GB18030 */
    BOOL is_lossy = FALSE;
    if (!GTI_RESERVE(out->allocator, &bytes, 4 * wide->count + 1)) {
        out->failed = true;
        return true;
    }
    int length = WideCharToMultiByte(code_page, holds_all ? 0 : WC_NO_BEST_FIT_CHARS, wide->items,
                                     (int)wide->count, bytes.items, (int)(4 * wide->count + 1),
                                     NULL, holds_all ? NULL : &is_lossy);
    gti_text_add_span(out, (gti_span){bytes.items, (size_t)length});
    GTI_ARRAY_FREE(out->allocator, &bytes);
    return !is_lossy && (length > 0 || wide->count == 0);
}

bool gti_convert_to_utf8(gti_text *out, const gti_encoding *encoding, gti_span bytes) {
    wide_text wide = {0};
    bool is_known = widen(out, encoding->code_page, bytes, &wide);
    if (encoding->code_page == GTI_CODE_PAGE_UTF16_BIG) {
        swap_bytes(&wide);
    }
    narrow(out, CP_UTF8, &wide);
    gti_text_add(out, bytes.length % encoding->unit != 0 ? GTI_REPLACEMENT_CHARACTER : "");
    GTI_ARRAY_FREE(out->allocator, &wide);
    return is_known;
}

bool gti_convert_from_utf8(gti_text *out, const gti_encoding *encoding, gti_span text) {
    wide_text wide = {0};
    bool is_held = widen(out, CP_UTF8, text, &wide);
    if (encoding->code_page == GTI_CODE_PAGE_UTF16_BIG) {
        swap_bytes(&wide);
    }
    if (encoding->unit == 2) {
        gti_text_add_span(out, gti_span_n((const char *)wide.items, 2 * wide.count));
    } else {
        is_held = narrow(out, encoding->code_page, &wide) && is_held;
    }
    GTI_ARRAY_FREE(out->allocator, &wide);
    return is_held;
}
