/* What one source file says about tags, given what the identifiers in it are known to mean.
 *
 * A file can also teach new meanings: wrappers, variables and trees. So a project's files are read
 * until they teach nothing more, and only the mentions of the last reading count. */
#ifndef GTI_PROJECT_SCAN_CODE_CODE_H
#define GTI_PROJECT_SCAN_CODE_CODE_H

#include "project/scan/code/tokenizer.h"
#include "project/scan/code/vocabulary.h"

#include <gametags/scan.h>

/* Its spans last for the call that hears it. */
typedef struct gti_mention {
    gt_reference_kind kind;
    uint32_t flags;             /* gt_reference_flags */
    uint32_t declaration_flags; /* gt_declaration_flags */
    gti_span name;
    gti_span comment;
    const char *at; /* in the text; mentions come in nearly rising order */
    /* If not 0, the mention counts only if this many bytes of its name turn out to be a tag. */
    size_t needed;
    bool is_literal; /* a declaration in one of our own trees, which gives it an identifier */
} gti_mention;

typedef struct gti_code_file {
    const gt_registry *registry; /* for its allocator, and to parse queries */
    const gti_vocabulary *vocabulary;
    const char *path; /* the same pointer for every reading of this file */
    gti_span text;
    gti_language language;
    /* These return false when memory is exhausted. A word's spans last for the call. */
    bool (*on_mention)(const gti_mention *mention, void *user);
    bool (*on_word)(const gti_word *word, void *user);
    void *user;
} gti_code_file;

/* `tokens` is scratch, to be reused. Gives false when memory is exhausted. */
bool gti_scan_code(const gti_code_file *file, gti_token_list *tokens);

#endif
