/* The text that a value is said to come from reads as that value again. */
#include "fuzz.h"

#include "base/text.h"
#include "base/utf8.h"
#include "format/json.h"

static const gti_span seeds[] = {
    FUZZ_SEED("// c\n{\"a\\\"\": [1e3, null, true, {\"\": \"\\u00e9//\"},], ; d\r \"b\": {},}")};

/* A value with no items is read again, inside a list. */
static void check_value(const gt_allocator *allocator, const gti_json *value, gti_span outer) {
    assert_true(value->source.text >= outer.text &&
                gti_span_end(value->source) <= gti_span_end(outer));
    gti_text list = gti_text_growing(allocator);
    gti_text_add_char(&list, '[');
    gti_text_add_span(&list, value->source);
    gti_text_add_char(&list, ']');
    gti_arena arena = {0};
    gti_json again;
    gti_json_fault fault;
    if (value->count == 0) {
        assert_ok(gti_json_read(allocator, &arena, gti_text_span(&list), GTI_JSON_UNREAL, &again,
                                &fault));
        assert_true(again.count == 1 && again.items->kind == value->kind);
        assert_true(!value->text || strcmp(again.items->text, value->text) == 0);
    }
    gti_arena_free(allocator, &arena);
    gti_text_free(&list);
    for (size_t i = 0; i < value->count; i++) {
        check_value(allocator, &value->items[i], value->source);
    }
}

static bool run(const gt_allocator *allocator, gti_span input) {
    input.length = gti_utf8_valid_length(input);
    gti_arena arena = {0};
    gti_json root;
    gti_json_fault fault;
    bool is_read = gti_json_read(allocator, &arena, input, GTI_JSON_UNREAL, &root, &fault) == GT_OK;
    if (is_read) {
        check_value(allocator, &root, input);
    } else {
        assert_true(fault.at >= input.text && fault.at <= gti_span_end(input) && *fault.cause);
    }
    gti_arena_free(allocator, &arena);
    return is_read;
}

FUZZ_TARGET(json);
