/* A tag table as a .uasset. Its rows are found by the way that their two properties start, which
 * is the same in every version, unlike the tables and objects around them. */
#include "format/asset.h"
#include "io/tags/tag_table.h"
#include "io/tags/tag_table_row.h"

enum {
    NAME_SIZE = 8,                    /* an index into the list, and a number */
    PROPERTY_SIZE = 2 * NAME_SIZE + 9 /* its name, its type, and its size and flags */
};

static const gti_place whole_file = {0, 0};

typedef struct reader {
    gti_load *load;
    GTI_ARRAY(const char *) names;
    gti_text buffer;
    const char *tag; /* of the row that waits for its comment, or NULL */
    size_t rows;
    size_t rows_without_tags;
} reader;

bool gti_asset_table_is_likely(gti_span bytes) {
    gti_asset_header header;
    return gti_asset_read_header(bytes, &header) != GTI_ASSET_FOREIGN;
}

static const char *take_buffer(reader *in) {
    gti_load_check(in->load, !in->buffer.failed);
    const char *copy = gti_load_copy(in->load, &in->load->scratch, gti_text_span(&in->buffer));
    in->buffer.length = 0;
    return copy;
}

static const char *read_names(reader *in, gti_span bytes, const gti_asset_header *header) {
    gti_span rest = gti_span_between(bytes.text + header->name_offset, bytes.text + header->size);
    bool is_table = false;
    for (uint32_t i = 0; i < header->name_count && in->load->status == GT_OK; i++) {
        gti_asset_string stored;
        if (gti_asset_next_name(&rest, header, &stored) != GTI_ASSET_OK ||
            !gti_text_add_asset_string(&in->buffer, stored)) {
            return gti_asset_status_text(GTI_ASSET_DAMAGED);
        }
        const char *name = take_buffer(in);
        is_table |= gti_span_is(gti_span_of(name), "GameplayTagTableRow");
        gti_load_check(in->load, GTI_PUSH(in->load->allocator, &in->names, name));
    }
    return is_table ? NULL : "the asset is not a data table of GameplayTagTableRow";
}

static const char *name_at(const reader *in, const char *at) {
    uint32_t index = gti_asset_u32(at);
    return index < in->names.count ? in->names.items[index] : NULL;
}

static bool name_is(const reader *in, const char *at, const char *word) {
    return gti_asset_u32(at + 4) == 0 && gti_span_is(gti_span_of(name_at(in, at)), word);
}

static bool starts_property(const reader *in, gti_span rest, const char *name, const char *type) {
    return rest.length >= 2 * (size_t)NAME_SIZE && name_is(in, rest.text, name) &&
           name_is(in, rest.text + NAME_SIZE, type);
}

static void skip(gti_span *rest, size_t size) {
    *rest = gti_span_between(rest->text + gti_min(size, rest->length), gti_span_end(*rest));
}

static void report_damage(reader *in, const char *what) {
    gti_load_report(in->load, gti_load_error(GTI_CODE_SYNTAX, GTI_WHOLE_FILE),
                    "the %s of row %zu is damaged or cut short", what, in->rows);
}

static void end_row(reader *in, const char *comment) {
    if (in->tag) {
        gti_load_add_tag(in->load, in->tag, comment, whole_file);
    }
    in->tag = NULL;
}

static void read_tag(reader *in, gti_span *rest) {
    end_row(in, "");
    /* Rows are small and names may be long, so without a bound a small file could cost gigabytes.
     */
    if (++in->rows > GT_MAX_TAGS) {
        gti_load_fail(in->load, GT_ERROR_LIMIT, whole_file,
                      "the table has more rows than the limit of 65,535 tags");
    }
    const char *name = rest->length >= NAME_SIZE ? name_at(in, rest->text) : NULL;
    if (!name) {
        report_damage(in, "tag");
        return;
    }
    uint32_t number = gti_asset_u32(rest->text + 4);
    skip(rest, NAME_SIZE);
    if (number > 0) {
        gti_text_printf(&in->buffer, "%s_%u", name, (unsigned)(number - 1));
        in->tag = take_buffer(in);
    } else if (gti_table_tag_is_none(gti_span_of(name))) {
        in->rows_without_tags++;
    } else {
        in->tag = name;
    }
}

static void read_comment(reader *in, gti_span *rest) {
    gti_asset_string comment;
    if (gti_asset_next_string(rest, &comment) != GTI_ASSET_OK ||
        !gti_text_add_asset_string(&in->buffer, comment)) {
        report_damage(in, "comment");
    }
    end_row(in, take_buffer(in));
}

static void read_rows(reader *in, gti_span rest) {
    while (rest.length > 0 && in->load->status == GT_OK) {
        if (starts_property(in, rest, GTI_TABLE_TAG, "NameProperty")) {
            skip(&rest, PROPERTY_SIZE);
            read_tag(in, &rest);
        } else if (starts_property(in, rest, GTI_TABLE_COMMENT, "StrProperty")) {
            skip(&rest, PROPERTY_SIZE);
            read_comment(in, &rest);
        } else {
            skip(&rest, 1);
        }
    }
    end_row(in, "");
}

/* An asset ends with the four bytes that it starts with. */
static void report_gaps(const reader *in, gti_span bytes) {
    if (memcmp(gti_span_end(bytes) - 4, GTI_ASSET_MAGIC, 4) != 0) {
        gti_load_report(in->load, gti_load_warning(GTI_CODE_UNREADABLE_SOURCE, GTI_WHOLE_FILE),
                        "the asset is cooked or cut short, so rows may be missing");
    } else if (in->rows == 0) {
        gti_load_report(in->load, gti_load_warning(GTI_CODE_UNUSUAL_FORM, GTI_WHOLE_FILE),
                        "the table has no rows, so it declares nothing");
    }
    if (in->rows_without_tags > 0) {
        gti_load_report(in->load, gti_load_warning(GTI_CODE_UNUSUAL_FORM, GTI_WHOLE_FILE),
                        "the Tag is None in %zu of %zu rows, which declare nothing; a row's name "
                        "is not a tag",
                        in->rows_without_tags, in->rows);
    }
}

const char *gti_read_asset_table(gti_load *load, gti_span bytes) {
    gti_asset_header header;
    gti_asset_status status = gti_asset_read_header(bytes, &header);
    /* Before names had hashes, properties had another size. */
    status = status == GTI_ASSET_OK && !header.has_name_hashes ? GTI_ASSET_UNKNOWN_VERSION : status;
    if (status != GTI_ASSET_OK || header.size > bytes.length) {
        return gti_asset_status_text(status == GTI_ASSET_OK ? GTI_ASSET_CUT_SHORT : status);
    }
    reader in = {.load = load, .buffer = gti_text_growing(load->allocator)};
    const char *refusal = read_names(&in, bytes, &header);
    if (!refusal) {
        read_rows(&in, gti_span_between(bytes.text + header.size, gti_span_end(bytes)));
        report_gaps(&in, bytes);
    }
    gti_text_free(&in.buffer);
    GTI_ARRAY_FREE(load->allocator, &in.names);
    return load->status == GT_OK ? refusal : NULL;
}
