/* What each value of an effect file may be: the library's tables of keys, joined into one tree. */
#ifndef GTI_PROJECT_OUTLINE_SHAPES_H
#define GTI_PROJECT_OUTLINE_SHAPES_H

#include "project/outline/outline.h"

/* The installed schema. A file whose `$schema` ends so is an effect file. */
#define GTI_SCHEMA_NAME "gametags-effects.schema.json"

typedef enum gti_shape_kind {
    GTI_SHAPE_NUMBER,
    GTI_SHAPE_TRUTH,
    /* Strings. */
    GTI_SHAPE_TEXT,
    GTI_SHAPE_CHOICE,
    GTI_SHAPE_NAME,
    GTI_SHAPE_QUERY,
    GTI_SHAPE_FORMULA,
    /* Lists and objects. */
    GTI_SHAPE_LIST,
    GTI_SHAPE_OBJECT,
    GTI_SHAPE_MAP, /* an object whose keys are names */
    GTI_SHAPE_EITHER
} gti_shape_kind;

typedef struct gti_shape gti_shape;

typedef struct gti_key {
    const char *name;
    const gti_shape *shape;
    const char *help;
} gti_key;

struct gti_shape {
    gti_shape_kind kind;
    const char *title;  /* of one that is shared or holds itself, or NULL */
    gti_term_kind term; /* of a name, or of a map's keys */
    bool defines;       /* a map's keys do */
    bool is_open;       /* an object may have keys that the game adds */
    /* A choice's; or the keys that an object needs, of which the first tells it from others. */
    const char *words;
    const gti_key *keys;           /* up to one with no name */
    const gti_shape *item;         /* of a list or a map */
    const gti_shape *const *forms; /* of an "either", up to a NULL */
};

enum {
    GTI_MOST_FORMS = 32
};

typedef struct gti_forms {
    const gti_shape *items[GTI_MOST_FORMS];
    size_t count;
} gti_forms;

const gti_shape *gti_effect_file_shape(void);

/* All that a shape may be, with no "either" among them. NULL has none. */
gti_forms gti_forms_of(const gti_shape *shape);

/* The key that tells an object from other forms, or empty text. */
static inline gti_span gti_leading_key(const gti_shape *shape) {
    const char *words = shape->kind == GTI_SHAPE_OBJECT && shape->words ? shape->words : "";
    return gti_take_word(&words);
}

#endif
