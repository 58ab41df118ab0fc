/* The system's converter between encodings: iconv, or Windows' own. */
#ifndef GTI_FORMAT_CONVERT_H
#define GTI_FORMAT_CONVERT_H

#include "base/text.h"

#define GTI_REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

typedef struct gti_encoding {
    const char *name;       /* as users write it */
    const char *iconv_name; /* of the variant that Windows writes */
    unsigned code_page;     /* Windows' number for it */
    size_t unit;            /* the fewest bytes in a character */
} gti_encoding;

enum {
    GTI_CODE_PAGE_UTF16_LITTLE = 1200,
    GTI_CODE_PAGE_UTF16_BIG = 1201
};

/* Appends bytes as UTF-8, with U+FFFD for each unit that is not text. Gives false if the system
 * lacks the encoding. */
bool gti_convert_to_utf8(gti_text *out, const gti_encoding *encoding, gti_span bytes);

/* Appends valid UTF-8 in an encoding, or gives false if that cannot hold it all. */
bool gti_convert_from_utf8(gti_text *out, const gti_encoding *encoding, gti_span text);

#endif
