#include "format/decode.h"

#include "base/utf8.h"
#include "format/spans.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    SNIFF_LENGTH = 1024
};

static uint32_t from_windows_1252(unsigned char byte) {
    /* 0x80 to 0x9F. The other bytes stand for themselves, as do the five that are not assigned. */
    static const uint16_t characters[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? characters[byte - 0x80] : byte;
}

static uint32_t utf16_unit(const gti_decoded *decoded, size_t offset) {
    const unsigned char *pair = (const unsigned char *)decoded->bytes.text + offset;
    size_t high = decoded->encoding == GTI_ENCODING_UTF16_LITTLE;
    return (uint32_t)pair[high] << 8 | pair[1 - high];
}

static uint32_t next_utf16(const gti_decoded *decoded, size_t *offset, bool *damaged) {
    size_t left = decoded->bytes.length - *offset;
    uint32_t first = left >= 2 ? utf16_unit(decoded, *offset) : 0;
    uint32_t second = left >= 4 ? utf16_unit(decoded, *offset + 2) : 0;
    if ((first & 0xFC00) == 0xD800 && (second & 0xFC00) == 0xDC00) {
        *offset += 4;
        return 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
    }
    *offset += gti_min(left, 2);
    *damaged = left < 2 || (first & 0xF800) == 0xD800;
    return *damaged ? REPLACEMENT_CHARACTER : first;
}

/* Decoding and mapping back both step with this, so they cannot disagree. */
static uint32_t next_character(const gti_decoded *decoded, size_t *offset, bool *damaged) {
    unsigned char byte = (unsigned char)decoded->bytes.text[*offset];
    *damaged = false;
    if (decoded->encoding == GTI_ENCODING_WINDOWS_1252) {
        ++*offset;
        return from_windows_1252(byte);
    }
    if (decoded->encoding != GTI_ENCODING_UTF8) {
        return next_utf16(decoded, offset, damaged);
    }
    uint32_t character = gti_utf8_next(decoded->bytes, offset);
    *damaged = character == GTI_UTF8_INVALID;
    return *damaged ? from_windows_1252(byte) : character;
}

static bool detect_by_mark(gti_decoded *decoded) {
    static const struct {
        const char *bytes;
        gti_encoding encoding;
    } marks[] = {{"\xEF\xBB\xBF", GTI_ENCODING_UTF8},
                 {"\xFF\xFE", GTI_ENCODING_UTF16_LITTLE},
                 {"\xFE\xFF", GTI_ENCODING_UTF16_BIG}};
    for (size_t i = 0; i < GTI_COUNT_OF(marks); i++) {
        if (gti_starts_with(decoded->bytes, marks[i].bytes)) {
            decoded->encoding = marks[i].encoding;
            decoded->mark_length = strlen(marks[i].bytes);
            return true;
        }
    }
    return false;
}

/* Every format has ASCII punctuation, which in UTF-16 puts zeros on one side of the pairs. */
static bool detect_by_zeros(gti_decoded *decoded) {
    size_t length = gti_min(decoded->bytes.length, SNIFF_LENGTH);
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < length; i++) {
        zeros[i % 2] += decoded->bytes.text[i] == '\0';
    }
    size_t most = gti_max(zeros[0], zeros[1]);
    if (most * 16 <= length || gti_min(zeros[0], zeros[1]) * 4 > most) {
        return false;
    }
    decoded->encoding = zeros[1] > zeros[0] ? GTI_ENCODING_UTF16_LITTLE : GTI_ENCODING_UTF16_BIG;
    return true;
}

/* One stray byte in a comment must not garble every name in a UTF-8 file, so the majority wins. */
static bool is_mostly_utf8(gti_span bytes) {
    size_t sequences = 0;
    size_t strays = 0;
    for (size_t offset = 0; offset < bytes.length;) {
        uint32_t character = gti_utf8_next(bytes, &offset);
        strays += character == GTI_UTF8_INVALID;
        sequences += character != GTI_UTF8_INVALID && character >= 0x80;
    }
    return sequences >= strays;
}

static bool convert(gti_decoded *decoded) {
    size_t damage = SIZE_MAX;
    for (size_t offset = decoded->mark_length; offset < decoded->bytes.length;) {
        bool damaged = false;
        char bytes[4];
        size_t length = gti_utf8_encode(next_character(decoded, &offset, &damaged), bytes);
        if (damaged) {
            damage = gti_min(damage, decoded->storage.length);
        }
        gti_text_add_span(&decoded->storage, (gti_span){bytes, length});
    }
    if (decoded->storage.failed) {
        return false;
    }
    decoded->text = gti_text_span(&decoded->storage);
    decoded->damage = damage == SIZE_MAX ? NULL : decoded->text.text + damage;
    return true;
}

bool gti_decode(const gt_allocator *allocator, gti_span bytes, gti_decoded *decoded) {
    *decoded = (gti_decoded){.bytes = bytes, .storage = gti_text_growing(allocator)};
    bool known = detect_by_mark(decoded) || detect_by_zeros(decoded);
    if (decoded->encoding == GTI_ENCODING_UTF8) {
        decoded->text = gti_span_between(bytes.text + decoded->mark_length, gti_span_end(bytes));
        if (gti_utf8_valid_length(decoded->text) == decoded->text.length) {
            return true;
        }
        if (!known && !is_mostly_utf8(bytes)) {
            decoded->encoding = GTI_ENCODING_WINDOWS_1252;
        }
    }
    return convert(decoded);
}

void gti_decoded_free(gti_decoded *decoded) {
    gti_text_free(&decoded->storage);
}

size_t gti_decoded_advance(const gti_decoded *decoded, size_t offset, size_t length) {
    if (decoded->storage.length == 0) {
        return offset + length;
    }
    for (size_t passed = 0; passed < length;) {
        bool damaged = false;
        char bytes[4];
        passed += gti_utf8_encode(next_character(decoded, &offset, &damaged), bytes);
    }
    return offset;
}

static void add_utf16_unit(gti_text *out, gti_encoding encoding, uint32_t unit) {
    bool is_little = encoding == GTI_ENCODING_UTF16_LITTLE;
    gti_text_add_char(out, (char)(is_little ? unit : unit >> 8));
    gti_text_add_char(out, (char)(is_little ? unit >> 8 : unit));
}

static bool add_windows_1252(gti_text *out, uint32_t character) {
    for (uint32_t byte = character < 0x80 ? character : 0x80; byte <= 0xFF; byte++) {
        if (from_windows_1252((unsigned char)byte) == character) {
            gti_text_add_char(out, (char)byte);
            return true;
        }
    }
    return false;
}

uint32_t gti_encode(gti_text *out, gti_encoding encoding, gti_span text) {
    if (encoding == GTI_ENCODING_UTF8) {
        gti_text_add_span(out, text);
        return 0;
    }
    for (size_t offset = 0; offset < text.length;) {
        uint32_t character = gti_utf8_next(text, &offset);
        if (encoding == GTI_ENCODING_WINDOWS_1252) {
            if (!add_windows_1252(out, character)) {
                return character;
            }
        } else if (character < 0x10000) {
            add_utf16_unit(out, encoding, character);
        } else {
            add_utf16_unit(out, encoding, 0xD800 | (character - 0x10000) >> 10);
            add_utf16_unit(out, encoding, 0xDC00 | (character & 0x3FF));
        }
    }
    return 0;
}

gti_place gti_cursor_place(gti_cursor *cursor, const char *at) {
    if (at < cursor->at) {
        *cursor = gti_cursor_over(cursor->text);
    }
    const char *end = gti_span_end(cursor->text);
    gti_place place = cursor->place;
    for (const char *c = cursor->at; c < at; c++) {
        if (*c == '\n' || (*c == '\r' && (c + 1 == end || c[1] != '\n'))) {
            place = (gti_place){place.line + 1, 1};
        } else {
            place.column += ((unsigned char)*c & 0xC0) != 0x80;
        }
    }
    cursor->at = at;
    cursor->place = place;
    return place;
}
