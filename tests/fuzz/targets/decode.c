/* Any bytes become UTF-8 in any encoding, and the text leads back to its own bytes. The first byte
 * chooses the encoding of a file with no mark. */
#include "fuzz.h"

#include "base/utf8.h"
#include "format/decode.h"

static const gti_span seeds[] = {FUZZ_SEED("\0\xEF\xBB\xBFx\xC3\xA9\r\n\xF0\x9F\x94\xA5\r"),
                                 FUZZ_SEED("\0\xFF\xFEx\0\r\0\n\0\x3D\xD8\x25\xDD"),
                                 FUZZ_SEED("\0\xFE\xFF\0x\0\n\xD8\x3D\xDD\x25"),
                                 FUZZ_SEED("\1[\0x\0]\0\n\0"),
                                 FUZZ_SEED("\6tea \xE9 \x80\n"),
                                 FUZZ_SEED("\x0E\xBB\xF0\n")};

static bool run(const gt_allocator *allocator, gti_span input) {
    if (input.length == 0) {
        return false;
    }
    gti_span bytes = {input.text + 1, input.length - 1};
    gti_decoded decoded;
    assert_true(
        gti_decode(allocator, bytes, gti_encoding_at((unsigned char)input.text[0] % 32), &decoded));
    gti_span text = decoded.text;
    assert_int_equal(gti_utf8_valid_length(text), text.length);
    gti_text scratch = gti_text_growing(allocator);
    size_t offset = decoded.mark_length;
    bool is_traced = gti_decoded_advance(&decoded, text, &offset, &scratch);
    assert_true(offset <= bytes.length);
    /* Only in a code page can two sequences of bytes stand for one text. */
    if (gti_decoded_is_utf8(&decoded) || decoded.encoding->unit == 2) {
        assert_true(is_traced);
        assert_int_equal(offset, bytes.length);
    }
    bool is_sound = is_traced && !decoded.is_damaged && !decoded.fault;
    gti_text_free(&scratch);
    gti_decoded_free(&decoded);
    return is_sound;
}

FUZZ_TARGET(decode);
