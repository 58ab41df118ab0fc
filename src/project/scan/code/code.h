/* What one source file says about tags, given what the identifiers in it are known to mean.
 *
 * A file can also teach new meanings: wrappers, variables and trees. So a project's files are read
 * until they teach nothing more, and only the mentions of the last reading count. */
#ifndef GTI_PROJECT_SCAN_CODE_CODE_H
#define GTI_PROJECT_SCAN_CODE_CODE_H

#include "project/scan/code/tokenizer.h"
#include "project/scan/code/vocabulary.h"

#include <gametags/scan.h>

/* What the scan needs to know of a mention, beyond its flags. */
enum {
    GTI_MENTION_LITERAL =
        1, /* a declaration in one of our own trees, which gives it an identifier */
    GTI_MENTION_NEEDS_ROOT = 2, /* it is only inferred, unless its root is one of the project's */
    GTI_MENTION_UNREAD_DECLARATION = 4, /* its name is only how the tag's ends, or is empty */
    GTI_MENTION_NOT_TEXT = 8,           /* its name holds bytes that could not be decoded */
    GTI_MENTION_UNSURE_IF_UNKNOWN = 16, /* it is only inferred, unless it is a tag's constant */
    GTI_MENTION_AWAITED = 32,           /* an event that the ability in its comment waits for */
    GTI_MENTION_MAY_SEND = 64, /* an action sends it, or a step or component of the game's may */
    GTI_MENTION_FACT = 128,    /* no tag, but what godot/godot.h calls a fact */
    GTI_MENTION_NAME = 256, /* no tag, but a name of the gti_term_kind in its declaration's flags */
    GTI_MENTION_MAY_BE_NAME = 512 /* it is at most a possible use if an effect file defines it */
};

/* Its spans last for the call that hears it. */
typedef struct gti_mention {
    gt_reference_kind kind;
    uint32_t flags;             /* gt_reference_flags */
    uint32_t declaration_flags; /* gt_declaration_flags */
    gti_span name;
    gti_span comment; /* or for a constant, the name to report if it is that of no tag */

    const char *at; /* in the text; mentions come in nearly rising order */
    /* If not 0, the mention counts only if this many bytes of its name turn out to be a tag. */
    size_t needed;
    const char *end; /* or NULL if the name, or else one word, stands at `at` */
    uint32_t traits;
} gti_mention;

typedef struct gti_code_file {
    const gt_registry *registry; /* for its allocator, and to parse queries */
    const gti_vocabulary *vocabulary;
    const char *path; /* the same pointer for every reading of this file */
    gti_span text;
    gti_language language;
    bool in_lumina; /* the project has Lumina's tag file */

    /* These return false when memory is exhausted. A word's spans last for the call. */
    bool (*on_mention)(const gti_mention *mention, void *user);
    bool (*on_word)(const gti_word *word, void *user);
    void *user;
} gti_code_file;

/* `tokens` is scratch, to be reused. Gives false when memory is exhausted. */
bool gti_scan_code(const gti_code_file *file, gti_token_list *tokens);

#endif
