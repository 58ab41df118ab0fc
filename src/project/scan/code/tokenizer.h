/* Tokens of C, C++, C# and AngelScript, as far as finding tags needs them.
 *
 * Comments and `#if 0` regions give none, and of the directives only `#define` does. Any text is
 * accepted: a string that never closes ends with its line. */
#ifndef GTI_PROJECT_SCAN_CODE_TOKENIZER_H
#define GTI_PROJECT_SCAN_CODE_TOKENIZER_H

#include "base/array.h"
#include "base/text.h"

typedef enum gti_language {
    GTI_LANGUAGE_C, /* and C++ */
    GTI_LANGUAGE_CSHARP,
    GTI_LANGUAGE_ANGELSCRIPT
} gti_language;

/* A sign that is one character is that character. */
enum {
    GTI_TOKEN_END = 0,
    GTI_TOKEN_WORD = 1,
    GTI_TOKEN_STRING = 2,     /* its span is what lies between the quotes */
    GTI_TOKEN_RAW_STRING = 3, /* the same, with no escapes */
    GTI_TOKEN_TEMPLATE = 4,   /* the same, for $"..." or f"..."; the code in its holes follows it */
    GTI_TOKEN_OTHER = 5,      /* a number, a character, or a sign such as == */
    GTI_TOKEN_SCOPE = 6,      /* :: */
    GTI_TOKEN_ARROW = 7,      /* -> */
    GTI_TOKEN_LAMBDA = 8,     /* => */
    GTI_TOKEN_DEFINE = 14,
    GTI_TOKEN_DEFINE_END = 15
};

typedef struct gti_token {
    uint32_t offset;
    uint32_t length : 24;
    uint32_t kind : 8;
} gti_token;

typedef GTI_ARRAY(gti_token) gti_token_list;

/* Replaces the list with the tokens of text that is under 4 GiB, and then GTI_TOKEN_END. */
bool gti_tokenize(const gt_allocator *allocator, gti_span text, gti_language language,
                  gti_token_list *tokens);

static inline bool gti_token_is_string(unsigned kind) {
    return kind >= GTI_TOKEN_STRING && kind <= GTI_TOKEN_TEMPLATE;
}

/* Appends what a string token stands for. */
void gti_text_add_literal(gti_text *out, gti_span content, unsigned kind);

#endif
