#include "format/asset.h"

#include "base/utf8.h"
#include "format/spans.h"

/* The versions at which a field came, and the sizes of fields. */
enum {
    LEGACY_FIRST = -5, /* these count downwards */
    LEGACY_SHORT_CUSTOM_VERSIONS = -6,
    LEGACY_UE5 = -8,
    LEGACY_LAST = -9,
    UE4_FIRST = 214,

    UE4_NAME_HASHES = 504,
    UE4_SEARCHABLE_NAMES = 510,
    UE4_LOCALIZATION_ID = 516,
    UE4_IMPORT_PACKAGE = 520,
    UE4_LAST = 522,
    UE5_FIRST = 1000,
    UE5_OPTIONAL_IMPORTS = 1003,
    UE5_SOFT_OBJECT_PATHS = 1008,
    UE5_METADATA = 1014,
    UE5_CELLS = 1015,
    UE5_SAVED_HASH = 1016, /* from here on, the header's size comes before the custom versions */
    /* Releases add a few versions each and seldom move these fields, so near ones are tried. */
    UE5_LAST = 1099,
    HASH_SIZE = 20,
    GUID_SIZE = 16,
    CUSTOM_VERSION_SIZE = 20,
    NAME_SIZE = 8,
    IMPORT_SIZE = 28,
    IMPORT_NAME_OFFSET = 20,
    MOST_NAME_UNITS = 1024
};

#define FLAG_COOKED 0x200U
#define FLAG_NO_EDITOR_DATA 0x80000000U

const char *gti_asset_status_text(gti_asset_status status) {
    static const char *const texts[] = {
        [GTI_ASSET_OK] = "",
        [GTI_ASSET_FOREIGN] = "it is not an Unreal asset; restore it from version control",
        [GTI_ASSET_LFS_POINTER] = "it is a Git LFS pointer; fetch the asset with `git lfs pull`",
        [GTI_ASSET_UNKNOWN_VERSION] = ("the asset is from an unknown version of Unreal; list it "
                                       "under `ignore` in gametags.ini"),
        [GTI_ASSET_COOKED] = "the asset is cooked; list its folder under `ignore` in gametags.ini",
        [GTI_ASSET_CUT_SHORT] = "the asset is cut short; restore it from version control",
        [GTI_ASSET_DAMAGED] = "the asset is damaged; restore it from version control"};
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

static inline bool skip(reader *in, uint64_t size) {
    require(in, size <= in->rest.length, GTI_ASSET_CUT_SHORT);
    if (in->status == GTI_ASSET_OK) {
        in->rest = gti_span_between(in->rest.text + size, gti_span_end(in->rest));
    }
    return in->status == GTI_ASSET_OK;
}

static inline int64_t read_i32(reader *in) {
    const char *at = in->rest.text;
    int64_t value = skip(in, 4) ? gti_asset_u32(at) : 0;
    return value > INT32_MAX ? value - ((int64_t)1 << 32) : value;
}

static uint32_t read_count(reader *in) {
    int64_t value = read_i32(in);
    require(in, value >= 0, GTI_ASSET_DAMAGED);
    return (uint32_t)value;
}

static inline gti_asset_string read_string(reader *in, int64_t most_units) {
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

/* `ue5` is 0 before Unreal 5. */
typedef struct versions {
    int64_t legacy;
    int64_t ue4;
    int64_t ue5;
} versions;

static versions read_versions(reader *in) {
    versions found = {.legacy = read_i32(in)};
    require(in, found.legacy <= LEGACY_FIRST && found.legacy >= LEGACY_LAST,
            GTI_ASSET_UNKNOWN_VERSION);
    skip(in, 4);
    found.ue4 = read_i32(in);
    require(in, found.ue4 != 0, GTI_ASSET_COOKED);
    require(in, found.ue4 >= UE4_FIRST && found.ue4 <= UE4_LAST, GTI_ASSET_UNKNOWN_VERSION);
    found.ue5 = found.legacy <= LEGACY_UE5 ? read_i32(in) : 0;
    require(in, found.ue5 == 0 || (found.ue5 >= UE5_FIRST && found.ue5 <= UE5_LAST),
            GTI_ASSET_UNKNOWN_VERSION);
    skip(in, 4);
    return found;
}

static void skip_custom_versions(reader *in, versions version) {
    uint32_t count = read_count(in);
    if (version.legacy <= LEGACY_SHORT_CUSTOM_VERSIONS) {
        skip(in, (uint64_t)count * CUSTOM_VERSION_SIZE);
        return;
    }
    for (; count > 0 && skip(in, GUID_SIZE + 4); count--) {
        read_string(in, MOST_NAME_UNITS);
    }
}

/* The fields between the list of names and the map. Nearly all are offsets of other tables. */
static void read_tables(reader *in, versions version, bool is_editor, gti_asset_header *header) {
    skip(in, version.ue5 >= UE5_SOFT_OBJECT_PATHS ? 8 : 0);
    if (is_editor && version.ue4 >= UE4_LOCALIZATION_ID) {
        read_string(in, MOST_NAME_UNITS);
    }
    skip(in, 16); /* the gatherable text, and the exports */
    header->import_count = read_count(in);
    header->import_offset = read_count(in);
    header->import_size = IMPORT_SIZE + (is_editor && version.ue4 >= UE4_IMPORT_PACKAGE ? 8U : 0) +
                          (version.ue5 >= UE5_OPTIONAL_IMPORTS ? 4U : 0);
    skip(in, version.ue5 >= UE5_CELLS ? 16 : 0);
    skip(in, version.ue5 >= UE5_METADATA ? 4 : 0);
    skip(in, 12); /* the dependencies, and the soft references to packages */
    header->map_offset = read_count(in);
    require(in,
            header->map_offset == 0 ||
                (header->map_offset >= header->name_offset && header->map_offset < header->size &&
                 header->import_offset + (uint64_t)header->import_count * header->import_size <=
                     header->size),
            GTI_ASSET_DAMAGED);
}

bool gti_is_lfs_pointer(gti_span bytes) {
    return gti_starts_with(bytes, "version https://git-lfs.");
}

gti_asset_status gti_asset_read_header(gti_span bytes, gti_asset_header *header) {
    *header = (gti_asset_header){0};
    if (!gti_starts_with(bytes, GTI_ASSET_MAGIC)) {
        return gti_is_lfs_pointer(bytes) ? GTI_ASSET_LFS_POINTER : GTI_ASSET_FOREIGN;
    }
    reader in = {bytes, GTI_ASSET_OK};
    skip(&in, 4);
    versions version = read_versions(&in);
    bool size_comes_first = version.ue5 >= UE5_SAVED_HASH;
    if (size_comes_first) {
        skip(&in, HASH_SIZE);
        header->size = read_count(&in);
    }
    skip_custom_versions(&in, version);
    if (!size_comes_first) {
        header->size = read_count(&in);
    }
    read_string(&in, INT32_MAX); /* the package's name */
    uint32_t flags = (uint32_t)read_i32(&in);
    require(&in, !(flags & FLAG_COOKED), GTI_ASSET_COOKED);
    header->name_count = read_count(&in);
    header->name_offset = read_count(&in);
    header->has_name_hashes = version.ue4 >= UE4_NAME_HASHES;
    uint64_t least_names = (uint64_t)header->name_count * (header->has_name_hashes ? 8 : 4);
    bool has_more_fields = header->name_offset > bytes.length - in.rest.length;
    if (has_more_fields && version.ue4 >= UE4_SEARCHABLE_NAMES) {
        read_tables(&in, version, !(flags & FLAG_NO_EDITOR_DATA), header);
    }
    require(&in,
            header->name_offset >= bytes.length - in.rest.length &&
                header->name_offset + least_names <= header->size,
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

gti_asset_status gti_asset_next_name(gti_span *rest, const gti_asset_header *header,
                                     gti_asset_string *name) {
    reader in = {*rest, GTI_ASSET_OK};
    *name = read_string(&in, MOST_NAME_UNITS);
    skip(&in, header->has_name_hashes ? 4 : 0);
    return commit(&in, rest);
}

static gti_asset_name read_name(reader *in, const gti_asset_header *header) {
    gti_asset_name name = {.index = read_count(in)};
    name.number = read_count(in);
    require(in, name.index < header->name_count, GTI_ASSET_DAMAGED);
    return name;
}

gti_asset_status gti_asset_read_map(gti_span map, gti_span imports, const gti_asset_header *header,
                                    gti_asset_name_fn *visit, void *user) {
    reader in = {map, GTI_ASSET_OK};
    for (uint32_t entries = read_count(&in); entries > 0 && in.status == GTI_ASSET_OK; entries--) {
        int64_t object = read_i32(&in);
        uint32_t count = read_count(&in);
        require(&in, object >= -(int64_t)header->import_count, GTI_ASSET_DAMAGED);
        if (object >= 0 || in.status != GTI_ASSET_OK) {
            skip(&in, (uint64_t)count * NAME_SIZE);
            continue;
        }
        reader row = {imports, GTI_ASSET_OK};
        skip(&row, (uint64_t)(-object - 1) * header->import_size + IMPORT_NAME_OFFSET);
        gti_asset_name import = read_name(&row, header);
        in.status = row.status;
        for (; count > 0 && in.status == GTI_ASSET_OK; count--) {
            gti_asset_name name = read_name(&in, header);
            if (in.status == GTI_ASSET_OK) {
                visit(import, name, user);
            }
        }
    }
    return in.status;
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
