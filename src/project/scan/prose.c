#include "project/scan/prose.h"

#include "format/spans.h"

static bool is_letter(char c) {
    return (gti_fold(c) >= 'a' && gti_fold(c) <= 'z') || (unsigned char)c >= 0x80;
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

gti_prose gti_prose_of(gti_span text) {
    const char *end = gti_span_end(text);
    size_t words = 0;
    bool has_small = false;
    bool has_stop = false;
    for (const char *c = text.text; c < end; c += c < end) {
        const char *start = c;
        while (c < end && is_letter(*c)) {
            c++;
        }
        gti_span word = gti_span_between(start, c);
        c += c < end && (*c == '.' || *c == ':' || *c == '!' || *c == '?');
        bool ends_in_stop = c > gti_span_end(word);
        if (word.length > 0 && (c == end || gti_is_space(*c)) &&
            !gti_span_among(word, "and or not")) {
            words++;
            has_small |= !is_capital(*start);
            has_stop |= ends_in_stop;
        }
        while (c < end && !gti_is_space(*c)) {
            c++;
        }
    }
    /* Two bare words in small letters may as well be a console's command. */
    bool is_sentence = words > 2 || (words == 2 && (has_stop || is_capital(*text.text)));
    return (gti_prose){is_sentence && has_small, words >= 2};
}

bool gti_prose_allows(gti_prose prose, gti_span text, gti_span name) {
    return !prose.is_prose ||
           (name.text > text.text && (name.text[-1] == '"' || name.text[-1] == '\''));
}
