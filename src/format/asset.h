/* The header and the name list of an uncooked Unreal .uasset or .umap.
 *
 * The reader allocates nothing, and needs no more of a file than it is asked about: the first
 * kilobytes for the header, and the bytes from `name_offset` on for the names. After
 * GTI_ASSET_CUT_SHORT, a caller that has read only part of the file can try again with more. */
#ifndef GTI_FORMAT_ASSET_H
#define GTI_FORMAT_ASSET_H

#include "base/text.h"

#define GTI_ASSET_MAGIC "\xC1\x83\x2A\x9E"

typedef enum gti_asset_status {
    GTI_ASSET_OK,
    GTI_ASSET_FOREIGN,
    GTI_ASSET_LFS_POINTER,
    GTI_ASSET_UNKNOWN_VERSION,
    GTI_ASSET_CUT_SHORT,
    GTI_ASSET_DAMAGED
} gti_asset_status;

/* The cause and any remedy, as static text. */
const char *gti_asset_status_text(gti_asset_status status);

/* The names lie between `name_offset` and `size`, which has room for that many. */
typedef struct gti_asset_header {
    uint32_t size; /* of the header with its tables; the objects follow */
    uint32_t name_count;
    uint32_t name_offset;
} gti_asset_header;

gti_asset_status gti_asset_read_header(gti_span bytes, gti_asset_header *header);

typedef struct gti_asset_string {
    gti_span bytes; /* in the file, without the terminator */
    bool is_utf16;
} gti_asset_string;

/* These take a string, or one entry of the name list, off the front of `rest`. If they fail, they
 * leave it as it was. */
gti_asset_status gti_asset_next_string(gti_span *rest, gti_asset_string *string);
gti_asset_status gti_asset_next_name(gti_span *rest, gti_asset_string *name);

/* Appends a string as UTF-8, and returns whether it was sound. A NUL or half a surrogate pair is
 * not, and becomes U+FFFD. */
bool gti_text_add_asset_string(gti_text *out, gti_asset_string string);

static inline uint32_t gti_asset_u32(const char *at) {
    const unsigned char *bytes = (const unsigned char *)at;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif
