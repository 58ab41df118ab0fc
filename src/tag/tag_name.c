#include "tag/tag_name.h"

#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"
#include "name/spelling.h"

#include <gametags/tag.h>

static bool is_forbidden(uint32_t character, gti_span invalid) {
    if (character == GTI_UTF8_INVALID || gti_is_control(character)) {
        return true;
    }
    return character < 0x80 ? memchr(invalid.text, (int)character, invalid.length) != NULL
                            : gti_utf8_contains(invalid, character);
}

static gt_status fail_name(gti_span name, const char *at, const char *verb, const char *cause,
                           gt_error *error) {
    gti_error_set(error, GT_ERROR_INVALID_NAME, "%s is not a valid tag: it %s %s",
                  gti_quote(name).text, verb, cause);
    gti_error_locate(error, name, at);
    return GT_ERROR_INVALID_NAME;
}

static gt_status check_characters(gti_span name, gti_span invalid, gt_error *error) {
    for (size_t offset = 0; offset < name.length;) {
        const char *at = name.text + offset;
        uint32_t character = gti_utf8_next(name, &offset);
        if (is_forbidden(character, invalid)) {
            return fail_name(name, at, "has", gti_quote_character(character).text, error);
        }
        if ((character == '.' || character == ' ') && (offset == 1 || offset == name.length)) {
            return fail_name(name, at, offset == 1 ? "starts with" : "ends with",
                             character == '.' ? "a dot" : "a space", error);
        }
        if (character == '.' && at[-1] == '.') {
            return fail_name(name, at, "has", "an empty segment", error);
        }
    }
    return GT_OK;
}

static gt_status check_depth(gti_span name, gt_error *error) {
    size_t depth = 1;
    const char *too_deep = NULL;
    for (size_t i = 0; i < name.length; i++) {
        if (name.text[i] == '.' && ++depth == GT_MAX_DEPTH + 1) {
            too_deep = name.text + i + 1;
        }
    }
    if (!too_deep) {
        return GT_OK;
    }
    gti_error_set(error, GT_ERROR_LIMIT, "%s has %zu levels; the limit is %d", gti_quote(name).text,
                  depth, GT_MAX_DEPTH);
    gti_error_locate(error, name, too_deep);
    return GT_ERROR_LIMIT;
}

static gt_status check_tag_name(gti_span name, gti_span invalid, gt_error *error) {
    if (name.length == 0) {
        return fail_name(name, name.text, "is", "empty", error);
    }
    gt_status status = gti_name_check_length(name, name.length, error);
    status = status != GT_OK ? status : check_characters(name, invalid, error);
    if (status != GT_OK) {
        return status;
    }
    const char *dot = memchr(name.text, '.', name.length);
    if (gti_name_parts_are_none(gti_name_split(dot ? gti_span_between(name.text, dot) : name))) {
        return fail_name(name, name.text, dot ? "lies under" : "is",
                         "the none name, which stands for no tag", error);
    }
    return check_depth(name, error);
}

static gti_span trim_dots_and_space(gti_span name) {
    for (size_t before = SIZE_MAX; name.length != before;) {
        before = name.length;
        name = gti_span_trim(name);
        if (name.length > 0 && name.text[0] == '.') {
            name = (gti_span){name.text + 1, name.length - 1};
        }
        name.length -= name.length > 0 && name.text[name.length - 1] == '.';
    }
    return name;
}

size_t gt_tag_repair_name_n(const char *name, size_t length, const char *invalid_characters,
                            char *out, size_t capacity) {
    gti_span invalid = gti_invalid_characters(invalid_characters);
    gti_span rest = trim_dots_and_space(gti_span_n(name, length));
    char buffer[GT_MAX_NAME_LENGTH + 1];
    gti_text repaired = gti_text_over(buffer, sizeof buffer);
    for (size_t offset = 0; offset < rest.length;) {
        const char *at = rest.text + offset;
        uint32_t character = gti_utf8_next(rest, &offset);
        if (is_forbidden(character, invalid)) {
            gti_text_add_char(&repaired, '_');
        } else if (character != '.' || at[-1] != '.') {
            gti_text_add_span(&repaired, gti_span_between(at, rest.text + offset));
        }
    }
    gti_text result = gti_text_over(out, capacity);
    if (repaired.length <= GT_MAX_NAME_LENGTH &&
        check_tag_name(gti_text_span(&repaired), invalid, NULL) == GT_OK) {
        gti_text_add_span(&result, gti_text_span(&repaired));
    }
    return gti_text_finish(&result);
}

size_t gt_tag_repair_name(const char *name, const char *invalid_characters, char *out,
                          size_t capacity) {
    return gt_tag_repair_name_n(name, gti_span_of(name).length, invalid_characters, out, capacity);
}

gt_status gt_tag_check_name_n(const char *name, size_t length, const char *invalid_characters,
                              gt_error *error) {
    gt_status status =
        check_tag_name(gti_span_n(name, length), gti_invalid_characters(invalid_characters), error);
    char repair[GT_MAX_NAME_LENGTH + 1];
    if (status == GT_ERROR_INVALID_NAME && error &&
        gt_tag_repair_name_n(name, length, invalid_characters, repair, sizeof repair) > 0) {
        gti_error_append(error, "; did you mean %s?", gti_quote(gti_span_of(repair)).text);
    }
    return status;
}

gt_status gt_tag_check_name(const char *name, const char *invalid_characters, gt_error *error) {
    return gt_tag_check_name_n(name, gti_span_of(name).length, invalid_characters, error);
}

gti_span gti_get_tag_name(gti_in *in, char buffer[GT_MAX_NAME_LENGTH + 1]) {
    gti_span name = gti_get_text(in, buffer, GT_MAX_NAME_LENGTH + 1);
    /* An implied parent may end in a space, so this is looser than the rule for declaring. */
    bool is_text = gti_utf8_valid_length(name) == name.length;
    for (size_t i = 0; i < name.length; i++) {
        is_text = is_text && (unsigned char)name.text[i] >= ' ' && name.text[i] != 0x7F;
    }
    return gti_in_expect(in, is_text, "a name is not text") ? name : gti_span_of("");
}
