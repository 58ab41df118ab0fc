/* What gametags.ini says, checked and with its places. */
#ifndef GTI_IO_CONFIG_H
#define GTI_IO_CONFIG_H

#include "base/array.h"
#include "format/decode.h"

typedef enum gti_section_kind {
    GTI_SECTION_PROJECT,
    GTI_SECTION_RULES,
    GTI_SECTION_TAG,
    GTI_SECTION_TYPE,
    GTI_SECTION_COUNT
} gti_section_kind;

typedef struct gti_config_section {
    gti_section_kind kind;
    const char *subject; /* the tag or the type, or empty text */
    gti_place place;
} gti_config_section;

/* A comment says what the value's number is. */
typedef enum gti_config_key {
    GTI_KEY_TABLES,
    GTI_KEY_EFFECTS,
    GTI_KEY_IGNORE,
    GTI_KEY_EXTERNAL,
    GTI_KEY_DECLARED_BY,
    GTI_KEY_USED_BY,
    GTI_KEY_ENCODING, /* as for gti_encoding_at */

    GTI_KEY_MAX_DEPTH,    /* levels */
    GTI_KEY_NATIVE_ROOTS, /* 0 or 1 */
    GTI_KEY_STYLE,        /* 0 PascalCase, 1 snake_case, 2 camelCase */
    GTI_KEY_NUMBER,       /* 0 singular, 1 plural */
    GTI_KEY_EXCEPT,
    GTI_KEY_REQUIRE_COMMENTS, /* 0 or 1 */
    GTI_KEY_WARN_ONLY,
    GTI_KEY_OWNER,
    GTI_KEY_DECLARED_IN,
    GTI_KEY_CONTENT_CHILDREN, /* levels */
    GTI_KEY_PATTERN,
    GTI_KEY_ROOTS,
    GTI_KEY_SEVERITY /* 0 for off, or a gt_severity; the key is a finding's code */
} gti_config_key;

/* A key's value, or one item of its list. Of two values for a key that takes one, the later counts.
 */
typedef struct gti_config_value {
    size_t section; /* its index */
    gti_config_key key;
    const char *name; /* the key in its usual spelling */
    const char *text; /* a path has `/` between folders */
    uint32_t number;
    const char *file;
    gti_place place;
} gti_config_value;

/* Both lists are in the order of the file. All zero is empty. */
typedef struct gti_config {
    GTI_ARRAY(gti_config_section) sections;
    GTI_ARRAY(gti_config_value) values;
} gti_config;

#endif
