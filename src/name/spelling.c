#include "name/spelling.h"

#include "base/error.h"
#include "base/utf8.h"

gti_name_parts gti_name_split(gti_span text) {
    size_t start = text.length;
    while (start > 0 && gti_is_digit(text.text[start - 1])) {
        start--;
    }
    gti_span digits = {text.text + start, text.length - start};
    uint32_t suffix = 0;
    if (start == 0 || text.text[start - 1] != '_' || (digits.length > 1 && digits.text[0] == '0') ||
        !gti_span_to_u32(digits, GT_MAX_NAME_NUMBER - 1, &suffix)) {
        return (gti_name_parts){text, 0};
    }
    return (gti_name_parts){{text.text, start - 1}, suffix + 1};
}

int gti_name_parts_compare(gti_name_parts a, gti_name_parts b) {
    int order = gti_span_compare_folded(a.base, b.base);
    return order != 0 ? order : (a.number > b.number) - (a.number < b.number);
}

gt_status gti_name_check_length(gti_span text, size_t length, gt_error *error) {
    if (length <= GT_MAX_NAME_LENGTH) {
        return GT_OK;
    }
    return gti_fail(error, GT_ERROR_LIMIT, "%s is %zu bytes long; the limit is %d bytes",
                    gti_quote(text).text, length, GT_MAX_NAME_LENGTH);
}

#define GENERAL_CHARACTERS "\"' ,\n\r\t"
#define PATH_CHARACTERS GENERAL_CHARACTERS "|&!~@#(){}[]=;^%$`"

static const struct {
    const char *what;
    const char *forbidden; /* NULL allows only what an identifier may hold */
} character_sets[] = {
    [GT_NAME_RULES_GENERAL] = {"a name", GENERAL_CHARACTERS},
    [GT_NAME_RULES_OBJECT_NAME] = {"an object name", PATH_CHARACTERS "/.:"},
    [GT_NAME_RULES_OBJECT_PATH] = {"an object path", PATH_CHARACTERS},
    [GT_NAME_RULES_LONG_PACKAGE] = {"a long package name", GENERAL_CHARACTERS "\\:*?<>|.&!~@#"},
    [GT_NAME_RULES_SAVED_DIR_SUFFIX] = {"a saved folder's suffix", NULL},
};

static bool set_allows(const char *forbidden, uint32_t character) {
    if (forbidden) {
        return character != 0 && character != GTI_UTF8_INVALID &&
               !gti_utf8_contains(gti_span_of(forbidden), character);
    }
    unsigned char folded = character < 0x80 ? gti_fold((char)character) : 0;
    return folded == '_' || gti_is_digit((char)folded) || (folded >= 'a' && folded <= 'z');
}

gt_status gt_name_check_n(const char *text, size_t length, gt_name_rules rules, gt_error *error) {
    if ((size_t)rules >= GTI_COUNT_OF(character_sets)) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "%d is not a gt_name_rules value", (int)rules);
    }
    gti_span name = gti_span_n(text, length);
    for (size_t offset = 0; offset < name.length;) {
        const char *at = name.text + offset;
        uint32_t character = gti_utf8_next(name, &offset);
        if (!set_allows(character_sets[rules].forbidden, character)) {
            gti_error_set(error, GT_ERROR_INVALID_NAME, "%s has %s, which %s may not hold",
                          gti_quote(name).text, gti_quote_character(character).text,
                          character_sets[rules].what);
            gti_error_locate(error, name, at);
            return GT_ERROR_INVALID_NAME;
        }
    }
    return gti_name_check_length(name, name.length, error);
}

gt_status gt_name_check(const char *text, gt_name_rules rules, gt_error *error) {
    return gt_name_check_n(text, gti_span_of(text).length, rules, error);
}
