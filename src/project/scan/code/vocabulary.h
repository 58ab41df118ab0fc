/* The identifiers that mean something to the scanner: the built-in ones, and those that it has
 * learnt from a project. Many threads may read it while none adds to it. */
#ifndef GTI_PROJECT_SCAN_CODE_VOCABULARY_H
#define GTI_PROJECT_SCAN_CODE_VOCABULARY_H

#include "base/array.h"
#include "base/intern.h"

typedef enum gti_word_kind {
    GTI_WORD_DECLARES, /* a call or macro that takes a tag's name */
    GTI_WORD_USES,
    GTI_WORD_QUERIES,  /* one that takes the text of a query, or a list of tags */
    GTI_WORD_RIVAL,    /* a function that shares a wrapper's name, and is none */
    GTI_WORD_VARIABLE, /* stands for `tag` */
    GTI_WORD_TREE,     /* `Word::A::B` stands for A.B below `tag`, which may be empty */
    GTI_WORD_CLASS,    /* in C#, `Word.A.B` stands for A.B */
    GTI_WORD_IMPORTED, /* a name of the C# binding, which a `global using` gives to every file */
    GTI_WORD_CONSTANT, /* a member that the project's own `GameplayTags` class or namespace has */
    GTI_WORD_NATIVE_TYPE,    /* its constructor declares a tag */
    GTI_WORD_TYPED_DECLARES, /* `Type::Word("B")` declares B below the type's root */
    GTI_WORD_MENTIONS,       /* a macro whose argument is a variable, and no use of it */
    GTI_WORD_META,
    GTI_WORD_TREE_START, /* these four open and continue trees; see trees.c */
    GTI_WORD_TREE_EXTENSION,
    GTI_WORD_LITERALS,
    GTI_WORD_NAMESPACES
} gti_word_kind;

/* An argument's position from 1, or 0 for none. */
typedef uint8_t gti_argument;

enum {
    GTI_ANY_ARGUMENT = 255, /* as `name`: the first that is text */
    GTI_WORD_BEFORE = 254,  /* as `variable`: the one that the brackets follow */
    GTI_MOST_ARGUMENTS = 16
};

/* One meaning of an identifier. */
typedef struct gti_word {
    gti_span text;
    gti_word_kind kind;
    gti_span tag;
    gti_span owner;   /* the class that a function is in, if that is known */
    const char *file; /* where a wrapper is defined; NULL for what is built in or configured */
    gti_argument name;
    gti_argument comment;
    gti_argument variable;
    gti_argument required; /* the use is optional unless this is absent or `true` */
    uint8_t least_arguments;
    uint8_t most_arguments;
    bool is_optional; /* of a call's use; or that a tree or a variable is only what generated code
                         would call a tag */
    bool may_repeat;  /* it declares a tag for one file */
    bool is_local;    /* only `file` can call it */
    bool quotes_name; /* a macro that takes the name bare, and applies # to it */
    uint32_t next;    /* the identifier's next meaning, plus 1 */
} gti_word;

/* All zero is empty. */
typedef struct gti_vocabulary {
    gti_intern texts; /* an entry's value is its first meaning, plus 1 */
    GTI_ARRAY(gti_word) words;
    uint64_t sieve[1024]; /* most identifiers are none of these, and this says so without hashing */
} gti_vocabulary;

/* These give false when memory is exhausted. Adding copies the word's spans, and does nothing if it
 * has that meaning already. */
bool gti_vocabulary_start(const gt_allocator *allocator, gti_vocabulary *vocabulary);
bool gti_vocabulary_add(const gt_allocator *allocator, gti_vocabulary *vocabulary, gti_word word);

/* Whether it has this very meaning, down to which argument is what. */
bool gti_vocabulary_has(const gti_vocabulary *vocabulary, const gti_word *word);

void gti_vocabulary_free(const gt_allocator *allocator, gti_vocabulary *vocabulary);

/* `text` is not empty. */
static inline size_t gti_vocabulary_bit(gti_span text) {
    const unsigned char *bytes = (const unsigned char *)text.text;
    uint32_t mixed = (uint32_t)text.length ^ (uint32_t)bytes[0] << 8 ^
                     (uint32_t)bytes[text.length / 2] << 16 ^
                     (uint32_t)bytes[text.length - 1] << 24;
    return mixed * 0x9E3779B1U >> 16;
}

/* An identifier's first meaning, or NULL. */
static inline const gti_word *gti_vocabulary_find(const gti_vocabulary *vocabulary, gti_span text) {
    size_t bit = gti_vocabulary_bit(text);
    uint32_t first = vocabulary->sieve[bit / 64] >> bit % 64 & 1
                         ? gti_intern_value(&vocabulary->texts, text)
                         : 0;
    return first > 0 ? &vocabulary->words.items[first - 1] : NULL;
}

static inline const gti_word *gti_word_next(const gti_vocabulary *vocabulary,
                                            const gti_word *word) {
    return word->next > 0 ? &vocabulary->words.items[word->next - 1] : NULL;
}

#endif
