#include "base/utf8.h"

static bool is_continuation(char c) {
    return ((unsigned char)c & 0xC0) == 0x80;
}

/* How long a character with this first byte is, or 0 if none starts so. */
static size_t sequence_length(unsigned char first) {
    if (first < 0xC2) {
        return first < 0x80;
    }
    if (first < 0xF0) {
        return first < 0xE0 ? 2 : 3;
    }
    return first < 0xF5 ? 4 : 0;
}

uint32_t gti_utf8_next(gti_span text, size_t *offset) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t start = (*offset)++;
    unsigned char first = (unsigned char)text.text[start];
    size_t length = sequence_length(first);
    if (length == 1) {
        return first;
    }
    if (length == 0 || length > text.length - start) {
        return GTI_UTF8_INVALID;
    }
    uint32_t character = first & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text.text[start + i])) {
            return GTI_UTF8_INVALID;
        }
        character = character << 6 | ((unsigned char)text.text[start + i] & 0x3FU);
    }
    if (character < least[length] || character > 0x10FFFF ||
        (character >= 0xD800 && character < 0xE000)) {
        return GTI_UTF8_INVALID;
    }
    *offset = start + length;
    return character;
}

size_t gti_utf8_encode(uint32_t character, char out[4]) {
    if (character < 0x80) {
        out[0] = (char)character;
        return 1;
    }
    size_t length = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    out[0] = (char)((0xF00U >> length) | character);
    return length;
}

size_t gti_utf8_valid_length(gti_span text) {
    for (size_t offset = 0; offset < text.length;) {
        size_t start = offset;
        if (gti_utf8_next(text, &offset) == GTI_UTF8_INVALID) {
            return start;
        }
    }
    return text.length;
}

size_t gti_utf8_count(gti_span text) {
    size_t count = 0;
    for (size_t offset = 0; offset < text.length; count++) {
        gti_utf8_next(text, &offset);
    }
    return count;
}

size_t gti_utf8_whole_length(gti_span text) {
    for (size_t back = 1; back <= 3 && back <= text.length; back++) {
        char c = text.text[text.length - back];
        if (!is_continuation(c)) {
            return sequence_length((unsigned char)c) > back ? text.length - back : text.length;
        }
    }
    return text.length;
}

bool gti_utf8_contains(gti_span set, uint32_t character) {
    for (size_t offset = 0; offset < set.length;) {
        if (gti_utf8_next(set, &offset) == character) {
            return true;
        }
    }
    return false;
}
