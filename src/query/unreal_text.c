/* A query as Unreal copies and stores it:
 * (TokenStreamVersion=0,TagDictionary=(...),QueryTokenStream=(...),UserDescription="",AutoDescription="")
 */
#include "base/error.h"
#include "base/nearest.h"
#include "query/tokens.h"

enum {
    FIELD_VERSION,
    FIELD_DICTIONARY,
    FIELD_TOKENS,
    FIELD_USER_DESCRIPTION,
    FIELD_AUTO_DESCRIPTION, /* which follows from the rest, and so is not read */
    FIELD_COUNT
};

static const char *const field_names[FIELD_COUNT] = {"TokenStreamVersion", "TagDictionary",
                                                     "QueryTokenStream", "UserDescription",
                                                     "AutoDescription"};

/* In our own syntax `=` never follows a name, and brackets are never empty. */
bool gti_is_unreal_query(gti_span text) {
    gti_props props = gti_props_open(text);
    gti_span inside = gti_span_trim(gti_span_between(props.at, props.end));
    size_t letters = 0;
    while (letters < inside.length && gti_fold(inside.text[letters]) >= 'a' &&
           gti_fold(inside.text[letters]) <= 'z') {
        letters++;
    }
    gti_span rest = gti_span_trim((gti_span){inside.text + letters, inside.length - letters});
    return !props.fault &&
           (letters > 0 ? rest.length > 0 && rest.text[0] == '=' : gti_span_is(rest, ")"));
}

static gt_status read_fields(const gti_reading *reading, gti_span values[FIELD_COUNT]) {
    gti_props props = gti_props_open(reading->text);
    for (gti_prop prop; gti_props_next(&props, &prop);) {
        gti_nearest nearest = gti_nearest_to(prop.key);
        size_t field = 0;
        for (; field < FIELD_COUNT && !gti_span_is(prop.key, field_names[field]); field++) {
            gti_nearest_offer(&nearest, gti_span_of(field_names[field]));
        }
        if (field == FIELD_COUNT) {
            return gti_reading_fail_field(reading, &prop,
                                          nearest.best.text
                                              ? nearest.best.text
                                              : "a field of a query, such as TagDictionary");
        }
        if (values[field].text) {
            return gti_reading_fail(reading, prop.key.text, GT_ERROR_SYNTAX, "%s is given twice",
                                    field_names[field]);
        }
        values[field] = prop.value;
    }
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        values[field].text = values[field].text ? values[field].text : reading->text.text;
    }
    gti_span description = values[FIELD_USER_DESCRIPTION];
    const char *zero = memchr(description.text, '\0', description.length);
    if (zero) {
        return gti_reading_fail(reading, zero, GT_ERROR_SYNTAX, "a description cannot hold a NUL");
    }
    gti_span version = values[FIELD_VERSION];
    uint32_t number = 0;
    if (version.length > 0 && !gti_span_to_u32(version, 0, &number)) {
        return gti_reading_fail(reading, version.text, GT_ERROR_SYNTAX,
                                "%s is not a known token stream version; only 0 is",
                                gti_quote(version).text);
    }
    return gti_reading_close(reading, &props);
}

static gt_status take_dictionary_tag(gt_tag tag, void *builder, gt_error *error) {
    (void)error; /* the builder keeps its own failure */
    gti_builder_add_to_dictionary(builder, (uint16_t)tag.id);
    return GT_OK;
}

/* The place of the nth item of a list, or of its end. */
static const char *place_of_item(gti_span list, size_t position) {
    gti_props items = gti_reading_props(list);
    for (gti_prop item; gti_props_next(&items, &item); position--) {
        if (position == 0) {
            return item.value.text;
        }
    }
    return gti_span_end(list) - (list.length > 0);
}

static gt_status read_tokens(const gti_reading *reading, gti_span list, gti_text *bytes,
                             gt_query_builder *builder) {
    gti_props items = gti_reading_props(list);
    for (gti_prop item; gti_props_next(&items, &item);) {
        uint32_t token = 0;
        if (item.key.length > 0 || !gti_span_to_u32(item.value, UINT8_MAX, &token)) {
            return gti_reading_fail_field(reading, &item, "a token from 0 to 255");
        }
        gti_text_add_char(bytes, (char)token);
    }
    gt_status status =
        bytes->failed ? gti_fail_memory(reading->error) : gti_reading_close(reading, &items);
    if (status == GT_OK) {
        size_t blamed =
            gti_builder_add_tokens(builder, (const uint8_t *)bytes->data, bytes->length);
        if (builder->failure.status != GT_OK && builder->failure.status != GT_ERROR_MEMORY) {
            gti_error_locate(&builder->failure, reading->text, place_of_item(list, blamed));
        }
    }
    return status;
}

gt_query *gti_read_unreal_query(const gti_reading *reading) {
    gt_query_builder builder;
    gti_builder_init(&builder, reading->registry);
    gti_text bytes = gti_text_growing(&reading->registry->allocator);
    gti_span values[FIELD_COUNT] = {{0}};
    gt_status status = read_fields(reading, values);
    status = status != GT_OK ? status
                             : gti_read_tag_array(reading, values[FIELD_DICTIONARY],
                                                  take_dictionary_tag, &builder);
    status =
        status != GT_OK ? status : read_tokens(reading, values[FIELD_TOKENS], &bytes, &builder);
    gti_text_free(&bytes);
    if (status == GT_OK) {
        gti_text_add_unquoted(&bytes, values[FIELD_USER_DESCRIPTION]);
        gti_span description = gti_text_span(&bytes);
        gt_query_builder_describe_n(&builder, description.text, description.length);
        status = bytes.failed ? gti_fail_memory(reading->error) : GT_OK;
        gti_text_free(&bytes);
    }
    if (status != GT_OK) {
        gti_builder_reset(&builder);
        return NULL;
    }
    return gt_query_builder_finish(&builder, reading->error);
}

typedef struct token_printer {
    gti_text *text;
    bool started;
} token_printer;

static void print_token(uint8_t token, void *user) {
    token_printer *printer = user;
    gti_text_printf(printer->text, "%c%u", printer->started ? ',' : '(', token);
    printer->started = true;
}

size_t gt_query_to_unreal(const gt_query *query, char *out, size_t capacity, gt_error *error) {
    gti_text text = gti_text_over(out, capacity);
    if (gti_query_check_tokens(query, error) != GT_OK) {
        return gti_text_finish(&text);
    }
    gti_text_add(&text, "(TokenStreamVersion=0,TagDictionary=");
    gti_text_add_unreal_tags(&text, query->registry, query->dictionary.items,
                             query->dictionary.count);
    gti_text_add(&text, ",QueryTokenStream=");
    token_printer printer = {&text, false};
    gti_query_each_token(query, print_token, &printer);
    gti_text_add(&text, printer.started ? "),UserDescription=" : ",UserDescription=");
    gti_text_add_quoted(&text, gti_span_of(query->user_description));
    gti_text_add(&text, ",AutoDescription=\"");
    gti_text_add_description(&text, query, gti_text_add_escaped);
    gti_text_add(&text, "\")");
    return gti_text_finish(&text);
}
