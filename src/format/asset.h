/* The header of an uncooked Unreal .uasset or .umap: its list of names, and which of them are tags.
 *
 * The reader allocates nothing, and needs no more of a file than it is asked about. After
 * GTI_ASSET_CUT_SHORT, a caller that has read only the start of the file can try again with more.
 */
#ifndef GTI_FORMAT_ASSET_H
#define GTI_FORMAT_ASSET_H

#include "base/text.h"

#define GTI_ASSET_MAGIC "\xC1\x83\x2A\x9E"

typedef enum gti_asset_status {
    GTI_ASSET_OK,
    GTI_ASSET_FOREIGN,
    GTI_ASSET_LFS_POINTER,
    GTI_ASSET_UNKNOWN_VERSION,
    GTI_ASSET_COOKED,
    GTI_ASSET_CUT_SHORT,
    GTI_ASSET_DAMAGED
} gti_asset_status;

/* The cause and any remedy, as static text. */
const char *gti_asset_status_text(gti_asset_status status);

/* Whether this is what Git LFS leaves in place of a file that it has not fetched. */
bool gti_is_lfs_pointer(gti_span bytes);

/* The names lie between `name_offset` and `size`, which has room for that many. */
typedef struct gti_asset_header {
    uint32_t size; /* of the header with its tables; the objects follow */
    uint32_t name_count;
    uint32_t name_offset;
    bool has_name_hashes;
    /* These are 0 in an asset with no map of searchable names. */
    uint32_t map_offset;
    uint32_t import_count;
    uint32_t import_offset;
    uint32_t import_size; /* of each */
} gti_asset_header;

gti_asset_status gti_asset_read_header(gti_span bytes, gti_asset_header *header);

typedef struct gti_asset_string {
    gti_span bytes; /* in the file, without the terminator */
    bool is_utf16;
} gti_asset_string;

/* These take a string, or one entry of the name list, off the front of `rest`. If they fail, they
 * leave it as it was. */
gti_asset_status gti_asset_next_string(gti_span *rest, gti_asset_string *string);
gti_asset_status gti_asset_next_name(gti_span *rest, const gti_asset_header *header,
                                     gti_asset_string *name);

/* A name as tables store it. A number n above 0 adds `_` and n - 1 to the name in the list. */
typedef struct gti_asset_name {
    uint32_t index; /* below `name_count` */
    uint32_t number;
} gti_asset_name;

/* Hears a searchable name, and the import that it is listed under. Tags are under GameplayTag. */
typedef void gti_asset_name_fn(gti_asset_name import, gti_asset_name name, void *user);

/* Goes through the map of searchable names. `map` starts at its offset, and `imports` is the whole
 * table of imports. After a failure, what `visit` has heard counts for nothing. */
gti_asset_status gti_asset_read_map(gti_span map, gti_span imports, const gti_asset_header *header,
                                    gti_asset_name_fn *visit, void *user);

/* Appends a string as UTF-8, and returns whether it was sound. A NUL or half a surrogate pair is
 * not, and becomes U+FFFD. */
bool gti_text_add_asset_string(gti_text *out, gti_asset_string string);

static inline uint32_t gti_asset_u32(const char *at) {
    const unsigned char *bytes = (const unsigned char *)at;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif
