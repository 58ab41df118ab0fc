/* Any bytes become UTF-8, and each character leads back to its own place in them. */
#include "fuzz.h"

#include "base/utf8.h"
#include "format/decode.h"

static const gti_span seeds[] = {FUZZ_SEED("\xEF\xBB\xBFx\xC3\xA9\r\n\xF0\x9F\x94\xA5\r"),
                                 FUZZ_SEED("\xFF\xFEx\0\r\0\n\0\x3D\xD8\x25\xDD"),
                                 FUZZ_SEED("\xFE\xFF\0x\0\n\xD8\x3D\xDD\x25"),
                                 FUZZ_SEED("[\0x\0]\0\n\0"), FUZZ_SEED("caf\xE9 \x80\n")};

static bool run(const gt_allocator *allocator, gti_span input) {
    gti_decoded decoded;
    assert_true(gti_decode(allocator, input, &decoded));
    gti_span text = decoded.text;
    assert_int_equal(gti_utf8_valid_length(text), text.length);
    assert_int_equal(gti_decoded_advance(&decoded, decoded.mark_length, text.length), input.length);
    size_t least = decoded.mark_length;
    /* Each offset costs a read of all before it. */
    for (size_t at = 0; at < gti_min(text.length, 256); gti_utf8_next(text, &at)) {
        size_t offset = gti_decoded_advance(&decoded, decoded.mark_length, at);
        assert_true(offset >= least && offset < input.length);
        least = offset + 1;
    }
    bool is_sound = !decoded.damage;
    gti_decoded_free(&decoded);
    return is_sound;
}

FUZZ_TARGET(decode);
