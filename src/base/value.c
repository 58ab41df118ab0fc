/* Values, and times as text. */
#include "base/error.h"
#include "base/text.h"

#include <gametags/value.h>

const gt_value *gt_value_get(const gt_value *object, const char *key) {
    for (size_t i = 0;
         object && object->kind == GT_VALUE_OBJECT && object->items && i < object->count; i++) {
        if (gti_span_equals(gti_span_of(object->items[i].key), gti_span_of(key))) {
            return &object->items[i];
        }
    }
    return NULL;
}

static const struct {
    const char *name;
    gt_time microseconds;
} time_units[] = {{"s", 1000000}, {"ms", 1000}, {"us", 1}};

static gt_status fail_time(gti_span text, gt_status status, const char *cause, gt_error *error) {
    return gti_fail(error, status, "%s is not a time: %s", gti_quote(text).text, cause);
}

gt_status gt_time_parse_n(gt_time *time, const char *text, size_t length, gt_error *error) {
    gti_span whole = gti_span_trim(gti_span_n(text, length));
    size_t end = 0;
    size_t point = SIZE_MAX;
    for (; end < whole.length &&
           (gti_is_digit(whole.text[end]) || (whole.text[end] == '.' && point == SIZE_MAX));
         end++) {
        point = whole.text[end] == '.' ? end : point;
    }
    gt_time unit = 0;
    for (size_t i = 0; i < GTI_COUNT_OF(time_units); i++) {
        if (gti_span_is(gti_span_trim((gti_span){whole.text + end, whole.length - end}),
                        time_units[i].name)) {
            unit = time_units[i].microseconds;
        }
    }
    if (unit == 0 || end == (point != SIZE_MAX)) {
        return fail_time(whole, GT_ERROR_SYNTAX,
                         "write a number that is not negative and then s, ms or us, as in 1.5s",
                         error);
    }
    uint64_t total = 0;
    for (size_t i = 0; i < gti_min(point, end) && total <= (uint64_t)GT_MAX_TIME; i++) {
        total = total * 10 + (uint64_t)(whole.text[i] - '0') * (uint64_t)unit;
    }
    for (size_t i = gti_min(point, end) + 1; i < end; i++) {
        unit /= 10;
        if (unit == 0 && whole.text[i] != '0') {
            return fail_time(whole, GT_ERROR_SYNTAX, "it is not a whole number of microseconds",
                             error);
        }
        total += (uint64_t)(whole.text[i] - '0') * (uint64_t)unit;
    }
    if (total > (uint64_t)GT_MAX_TIME) {
        return fail_time(whole, GT_ERROR_LIMIT, "the limit is 2^60 microseconds", error);
    }
    *time = (gt_time)total;
    return GT_OK;
}

gt_status gt_time_parse(gt_time *time, const char *text, gt_error *error) {
    return gt_time_parse_n(time, text, gti_span_of(text).length, error);
}

size_t gt_time_to_text(gt_time time, char *out, size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    if (time == GT_TIME_NEVER) {
        gti_text_add(&text, "infinite");
        return gti_text_finish(&text);
    }
    uint64_t size = time < 0 ? 0 - (uint64_t)time : (uint64_t)time;
    size_t which = size == 0 || size >= 1000000 ? 0 : size >= 1000 ? 1 : 2;
    uint64_t unit = (uint64_t)time_units[which].microseconds;
    gti_text_printf(&text, "%s%llu%s", time < 0 ? "-" : "", (unsigned long long)(size / unit),
                    size % unit ? "." : "");
    for (size %= unit; size > 0; size %= unit) {
        unit /= 10;
        gti_text_add_char(&text, (char)('0' + size / unit));
    }
    gti_text_add(&text, time_units[which].name);
    return gti_text_finish(&text);
}
