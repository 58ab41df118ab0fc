/* A check in progress. A failure for want of memory sticks in `failed`. */
#ifndef GTI_PROJECT_CHECK_STATE_H
#define GTI_PROJECT_CHECK_STATE_H

#include "project/check/suggest.h"
#include "project/finding.h"
#include "project/registry_lists.h"
#include "project/scan/state.h"

#include <gametags/check.h>
#include <gametags/tag.h>

struct gt_report {
    const gt_allocator *allocator;
    gti_findings findings;
    gti_findings undecided;
    GTI_ARRAY(const char *) lines; /* by finding */
    gti_intern text;               /* of those lines */
    size_t accepted;
};

/* What the declarations say of a tag and of those below it. */
typedef struct gti_tag_facts {
    gt_declaration origin; /* its first declaration or, if it is implied, a descendant's */
    uint32_t descendants;
    uint32_t flags;  /* of all its own declarations */
    bool is_native;  /* code declares it, or something below it */
    bool is_content; /* the same for data */
    bool is_shipped; /* the same for anything but a module of the editor */
} gti_tag_facts;

/* A section of rules: its values in the configuration, and the section that it overrides. */
typedef struct gti_scope {
    size_t first;
    size_t end;
    uint32_t outer; /* plus 1, or 0 */
    uint32_t depth; /* of its tag, or 0 */
} gti_scope;

typedef struct gti_checker {
    const gt_allocator *allocator;
    const gt_registry *registry;
    gt_check_desc options;
    const gti_config *config;
    gt_report *report;
    uint32_t tag_count;
    GTI_ARRAY(gti_tag_facts) facts; /* by id */
    GTI_ARRAY(gti_scope) scopes;    /* by section */
    gti_intern subjects;            /* the value is the last section for that tag, plus 1 */
    uint32_t global_scope;          /* plus 1, or 0 */
    gti_declarations declarations;  /* scratch */
    gti_suggester suggester;
    /* Names that something may declare, with their parents; the starts of such names; and their
     * ends. A value is a position in the scan, plus 1. */
    gti_intern maybe_names;
    gti_intern maybe_starts;
    gti_intern maybe_ends;
    bool may_lack_tags; /* something that may declare tags could not be read */
    bool failed;
} gti_checker;

void gti_check_index_scopes(gti_checker *c);

/* The value of a key in the nearest section around a name that sets it, or NULL. Of a list it is
 * the last item, and the others come just before it. `code` is for GTI_KEY_SEVERITY. */
const gti_config_value *gti_check_rule(const gti_checker *c, const char *name, gti_config_key key,
                                       const char *code);

/* The item of the same list before this one, or NULL. */
const gti_config_value *gti_check_previous(const gti_checker *c, const gti_config_value *item);

/* Whether a name is declared elsewhere, according to `external`. */
bool gti_check_is_external(const gti_checker *c, const char *name);

/* An unsure finding is never an error. */
typedef enum gti_sureness {
    GTI_SURE,
    GTI_UNSURE
} gti_sureness;

/* Adds a finding at the severity that the configuration gives it, and returns whether it did. */
GTI_PRINTF(4, 5)
bool gti_check_report(gti_checker *c, gti_sureness sureness, gt_finding finding, const char *format,
                      ...);

/* For a tag that breaks a rule. Its descendants are counted after the message, and before the
 * ending. */
bool gti_check_report_subtree(gti_checker *c, gti_sureness sureness, gt_finding finding, gt_tag tag,
                              const char *message, const char *ending);

/* A finding with no message yet, about a tag, at a declaration of it or of one below it. */
static inline gt_finding gti_check_at(const gti_checker *c, const char *code, gt_severity severity,
                                      const char *tag, const gt_declaration *at) {
    gt_finding finding = gti_finding_at_declaration(code, severity, at, c->options.scan);
    finding.tag = tag;
    return finding;
}

/* Whether the options ask for the findings in this file. */
static inline bool gti_check_wants(const gti_checker *c, const char *file) {
    return !c->options.file || strcmp(c->options.file, file ? file : "") == 0;
}

/* The declared name that a misspelt one is nearest to, or empty text. */
const char *gti_check_suggest(gti_checker *c, const char *name);

/* How a message ends: with that suggestion or, if it is empty, with this remedy. */
typedef struct gti_advice {
    char text[sizeof(gti_quoted) + 32];
} gti_advice;

gti_advice gti_check_advice(const char *suggestion, const char *remedy);

/* From unreal.c. How likely it is that the engine or one of its plugins declares a name. */
typedef enum gti_engine_claim {
    GTI_NOT_THE_ENGINES,
    GTI_NAMED_LIKE_A_PLUGIN, /* its root is the name of a plugin that is not in the project */
    GTI_UNDER_AN_ENGINE_ROOT,
    GTI_THE_ENGINES
} gti_engine_claim;

gti_engine_claim gti_check_engine_claim(const gti_checker *c, const char *name);

/* The module that a source file belongs to, or NULL. */
const gti_module *gti_check_module_of(const gti_checker *c, const char *file);

/* From doubts.c. Why a name that is no tag may be declared all the same, or NULL. `source`, which
 * may be NULL, is set to the place that may declare it, or to NULL. */
void gti_check_index_doubts(gti_checker *c);
const char *gti_check_doubt_about(const gti_checker *c, const char *name,
                                  const gt_reference **source);

/* The stages, in order. */
void gti_check_declarations(gti_checker *c);
void gti_check_rules(gti_checker *c);
void gti_check_redirects(gti_checker *c);
void gti_check_uses(gti_checker *c);
void gti_check_events(gti_checker *c);
void gti_check_names(gti_checker *c);
void gti_check_unused(gti_checker *c);
void gti_check_read_lines(gti_checker *c);

#endif
