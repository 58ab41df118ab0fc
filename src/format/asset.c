#include "format/asset.h"

#include "base/utf8.h"
#include "format/spans.h"

enum {
    UE4_NAME_HASHES = 504, /* from here on, 4 bytes follow each name */
    UE4_LAST = 522,
    UE5_FIRST = 1000,
    UE5_SAVED_HASH = 1016, /* from here on, the header's size comes before the custom versions */
    /* Releases add a few versions each and seldom move these fields, so near ones are tried. */
    UE5_LAST = 1099,
    HASH_SIZE = 20,
    CUSTOM_VERSION_SIZE = 20,
    LEAST_NAME_SIZE = 8,
    MOST_NAME_UNITS = 1024
};

const char *gti_asset_status_text(gti_asset_status status) {
    static const char *const texts[] = {
        [GTI_ASSET_OK] = "",
        [GTI_ASSET_FOREIGN] = "it is not an Unreal asset",
        [GTI_ASSET_LFS_POINTER] = "it is a Git LFS pointer; fetch the asset with `git lfs pull`",
        [GTI_ASSET_UNKNOWN_VERSION] = "the asset is cooked, or from an unknown version of Unreal",
        [GTI_ASSET_CUT_SHORT] = "the asset is cut short",
        [GTI_ASSET_DAMAGED] = "the asset is damaged"};
    return texts[status];
}

/* The first failure sticks, and numbers then read as 0. */
typedef struct reader {
    gti_span rest;
    gti_asset_status status;
} reader;

static void require(reader *in, bool condition, gti_asset_status otherwise) {
    if (!condition && in->status == GTI_ASSET_OK) {
        in->status = otherwise;
    }
}

static bool skip(reader *in, uint64_t size) {
    require(in, size <= in->rest.length, GTI_ASSET_CUT_SHORT);
    if (in->status == GTI_ASSET_OK) {
        in->rest = gti_span_between(in->rest.text + size, gti_span_end(in->rest));
    }
    return in->status == GTI_ASSET_OK;
}

static int64_t read_i32(reader *in) {
    const char *at = in->rest.text;
    int64_t value = skip(in, 4) ? gti_asset_u32(at) : 0;
    return value > INT32_MAX ? value - ((int64_t)1 << 32) : value;
}

static uint32_t read_count(reader *in) {
    int64_t value = read_i32(in);
    require(in, value >= 0, GTI_ASSET_DAMAGED);
    return (uint32_t)value;
}

static gti_asset_string read_string(reader *in, int64_t most_units) {
    int64_t length = read_i32(in);
    int64_t units = length < 0 ? -length : length;
    size_t width = length < 0 ? 2 : 1;
    const char *start = in->rest.text;
    require(in, units <= most_units, GTI_ASSET_DAMAGED);
    if (units == 0 || !skip(in, (uint64_t)units * width)) {
        return (gti_asset_string){{start, 0}, false};
    }
    const char *terminator = in->rest.text - width;
    require(in, terminator[0] == '\0' && terminator[width - 1] == '\0', GTI_ASSET_DAMAGED);
    return (gti_asset_string){gti_span_between(start, terminator), length < 0};
}

/* Returns the UE5 version, which is 0 before Unreal 5. */
static int64_t read_versions(reader *in) {
    int64_t legacy = read_i32(in);
    require(in, legacy <= -7 && legacy >= -9, GTI_ASSET_UNKNOWN_VERSION);
    skip(in, 4);
    int64_t ue4 = read_i32(in);
    require(in, ue4 >= UE4_NAME_HASHES && ue4 <= UE4_LAST, GTI_ASSET_UNKNOWN_VERSION);
    int64_t ue5 = legacy <= -8 ? read_i32(in) : 0;
    require(in, ue5 == 0 || (ue5 >= UE5_FIRST && ue5 <= UE5_LAST), GTI_ASSET_UNKNOWN_VERSION);
    skip(in, 4);
    return ue5;
}

gti_asset_status gti_asset_read_header(gti_span bytes, gti_asset_header *header) {
    *header = (gti_asset_header){0};
    if (!gti_starts_with(bytes, GTI_ASSET_MAGIC)) {
        return gti_starts_with(bytes, "version https://git-lfs.") ? GTI_ASSET_LFS_POINTER
                                                                  : GTI_ASSET_FOREIGN;
    }
    reader in = {bytes, GTI_ASSET_OK};
    skip(&in, 4);
    bool size_comes_first = read_versions(&in) >= UE5_SAVED_HASH;
    if (size_comes_first) {
        skip(&in, HASH_SIZE);
        header->size = read_count(&in);
    }
    skip(&in, (uint64_t)read_count(&in) * CUSTOM_VERSION_SIZE);
    if (!size_comes_first) {
        header->size = read_count(&in);
    }
    read_string(&in, INT32_MAX); /* the package's name */
    skip(&in, 4);                /* its flags */
    header->name_count = read_count(&in);
    header->name_offset = read_count(&in);
    require(&in,
            header->name_offset >= bytes.length - in.rest.length &&
                header->name_offset + (uint64_t)header->name_count * LEAST_NAME_SIZE <=
                    header->size,
            GTI_ASSET_DAMAGED);
    return in.status;
}

static gti_asset_status commit(const reader *in, gti_span *rest) {
    if (in->status == GTI_ASSET_OK) {
        *rest = in->rest;
    }
    return in->status;
}

gti_asset_status gti_asset_next_string(gti_span *rest, gti_asset_string *string) {
    reader in = {*rest, GTI_ASSET_OK};
    *string = read_string(&in, INT32_MAX);
    return commit(&in, rest);
}

gti_asset_status gti_asset_next_name(gti_span *rest, gti_asset_string *name) {
    reader in = {*rest, GTI_ASSET_OK};
    *name = read_string(&in, MOST_NAME_UNITS);
    skip(&in, 4);
    return commit(&in, rest);
}

static uint32_t unit_at(gti_span bytes, size_t offset) {
    const unsigned char *at = (const unsigned char *)bytes.text + offset;
    return at[0] | (uint32_t)at[1] << 8;
}

/* Narrow strings are meant to be ASCII. Other bytes are UTF-8 where they can be, else Latin-1. */
static uint32_t next_character(gti_asset_string string, size_t *offset) {
    size_t start = *offset;
    if (!string.is_utf16) {
        uint32_t character = gti_utf8_next(string.bytes, offset);
        return character == GTI_UTF8_INVALID ? (unsigned char)string.bytes.text[start] : character;
    }
    uint32_t unit = unit_at(string.bytes, start);
    *offset += 2;
    if ((unit & 0xFC00) == 0xD800 && *offset < string.bytes.length &&
        (unit_at(string.bytes, *offset) & 0xFC00) == 0xDC00) {
        *offset += 2;
        return 0x10000 + ((unit & 0x3FF) << 10 | (unit_at(string.bytes, start + 2) & 0x3FF));
    }
    return unit;
}

bool gti_text_add_asset_string(gti_text *out, gti_asset_string string) {
    bool is_sound = true;
    for (size_t offset = 0; offset < string.bytes.length;) {
        uint32_t character = next_character(string, &offset);
        if (character == 0 || (character >= 0xD800 && character < 0xE000)) {
            character = 0xFFFD;
            is_sound = false;
        }
        char encoded[4];
        gti_text_add_span(out, (gti_span){encoded, gti_utf8_encode(character, encoded)});
    }
    return is_sound;
}
