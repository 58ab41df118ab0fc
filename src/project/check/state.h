/* A check in progress. A failure for want of memory sticks in `failed`. */
#ifndef GTI_PROJECT_CHECK_STATE_H
#define GTI_PROJECT_CHECK_STATE_H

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
    gti_intern text;               /* codes, files and lines */
};

/* What the declarations say of a tag and of those below it. */
typedef struct gti_tag_facts {
    gt_declaration origin; /* its first declaration or, if it is implied, a descendant's */
    uint32_t descendants;
    uint32_t flags;  /* of all its own declarations */
    bool is_native;  /* code declares it, or something below it */
    bool is_content; /* the same for data */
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
    bool may_lack_tags;             /* something that may declare tags could not be read */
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

/* For a tag that breaks a rule. Its descendants are counted in the message. */
bool gti_check_report_subtree(gti_checker *c, gti_sureness sureness, gt_finding finding, gt_tag tag,
                              const char *message);

/* A copy that lives in the report. `text` may be NULL. */
const char *gti_check_keep(gti_checker *c, const char *text);

/* The stages, in order. */
void gti_check_declarations(gti_checker *c);
void gti_check_rules(gti_checker *c);
void gti_check_redirects(gti_checker *c);
void gti_check_uses(gti_checker *c);
void gti_check_unused(gti_checker *c);
void gti_check_read_lines(gti_checker *c);

#endif
