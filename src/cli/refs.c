/* gametags refs */
#include "cli/commands.h"
#include "cli/json_output.h"
#include "cli/output.h"
#include "cli/workspace.h"

#include <gametags/tag.h>

#include <stdlib.h>

enum {
    OPTION_SUBTREE,
    OPTION_FORMAT
};

typedef enum group {
    DECLARED,
    USED,
    POSSIBLY_USED,
    GROUP_COUNT
} group;

typedef struct search {
    const gt_registry *registry;
    const char *name;
    bool is_subtree;
    bool is_json;
    json_t *groups[GROUP_COUNT];
    size_t count;
} search;

static bool starts_with(const char *text, const char *start) {
    return strlen(text) >= strlen(start) && gti_span_is((gti_span){text, strlen(start)}, start);
}

static bool is_wanted(const search *s, const char *name) {
    if (!name || !starts_with(name, s->name)) {
        return false;
    }
    char next = name[strlen(s->name)];
    return next == '\0' || (s->is_subtree && next == '.');
}

static void show(search *s, group in, const gt_reference *at) {
    static const char *const words[GROUP_COUNT] = {"declared", "used", "possibly used"};
    s->count++;
    if (s->is_json) {
        s->groups[in] = gti_json_append(
            s->groups[in],
            json_pack("{s:o, s:o, s:I, s:I, s:b}", "tag", gti_json_from_bytes(at->name), "file",
                      gti_json_from_bytes(at->file), "line", (json_int_t)at->line, "column",
                      (json_int_t)at->column, "prefix", at->kind == GT_REFERENCE_BUILDS));
        return;
    }
    gti_print_styled(stdout, GTI_STYLE_PLAIN, at->file);
    if (at->line > 0) {
        printf(":%u", (unsigned)at->line);
    }
    printf(": %s: ", words[in]);
    gti_print_styled(stdout, GTI_STYLE_STRONG, at->name);
    puts(at->kind == GT_REFERENCE_BUILDS ? "*" : "");
}

static bool show_declarations(search *s, gt_tag tag) {
    size_t count = gt_tag_declarations(s->registry, tag, NULL, 0);
    gt_declaration *list = calloc(count + 1, sizeof *list);
    for (size_t i = 0, n = list ? gt_tag_declarations(s->registry, tag, list, count) : 0; i < n;
         i++) {
        show(s, DECLARED,
             &(gt_reference){GT_REFERENCE_DECLARES, 0, list[i].name, list[i].file, list[i].line,
                             list[i].column});
    }
    bool is_shown = list != NULL;
    free(list);
    return is_shown;
}

/* A use of an old name is a use of the tag that it became. */
static group group_of(const search *s, const gt_reference *at) {
    if (at->kind == GT_REFERENCE_BUILDS) {
        return starts_with(s->name, at->name) || (s->is_subtree && is_wanted(s, at->name))
                   ? POSSIBLY_USED
                   : GROUP_COUNT;
    }
    if (at->kind == GT_REFERENCE_DECLARES ||
        !(is_wanted(s, at->name) || is_wanted(s, gt_tag_redirect_target(s->registry, at->name)))) {
        return GROUP_COUNT;
    }
    return at->kind == GT_REFERENCE_POSSIBLY_USES ? POSSIBLY_USED : USED;
}

static gti_exit find_references(const gti_workspace *workspace, const gti_args *args) {
    search s = {workspace->registry, args->operands[0], args->options[OPTION_SUBTREE] != NULL,
                gti_format_is_json(args->options[OPTION_FORMAT]),
                .groups = {json_array(), json_array(), json_array()}};
    bool is_whole = true;
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(s.registry); tag.id++) {
        is_whole &= !is_wanted(&s, gt_tag_name(s.registry, tag)) || show_declarations(&s, tag);
    }
    for (group in = USED; in < GROUP_COUNT; in++) {
        for (size_t i = 0; i < gt_scan_reference_count(workspace->scan); i++) {
            if (group_of(&s, gt_scan_reference(workspace->scan, i)) == in) {
                show(&s, in, gt_scan_reference(workspace->scan, i));
            }
        }
    }
    json_t *document = json_pack("{s:o, s:o, s:o}", "declared", s.groups[DECLARED], "used",
                                 s.groups[USED], "possibly_used", s.groups[POSSIBLY_USED]);
    gt_error error;
    if (s.count == 0 && !gt_tag_is_valid(gt_tag_require(s.registry, s.name, &error))) {
        json_decref(document);
        gti_print_error_in("the tag", s.name, &error);
        return GTI_EXIT_ERROR;
    }
    gti_exit status = s.is_json ? gti_json_print(json_incref(document)) : GTI_EXIT_OK;
    json_decref(document);
    if (!is_whole) {
        return gti_exit_out_of_memory();
    }
    return status == GTI_EXIT_OK && s.count == 0 ? GTI_EXIT_NO : status;
}

static gti_exit run(const gti_args *args) {
    return gti_workspace_run(args, GTI_PROJECT_USES, find_references);
}

const gti_command gti_refs_command = {
    .name = "refs",
    .summary = "print where a tag is declared, used and possibly used",
    .details = "A name that ends in * is the start of one that is built at run time.\n"
               "Exits with 1 if nothing refers to the tag.",
    .example = "gametags -p MyGame refs Status --subtree",
    .operands = {"TAG"},
    .options = {[OPTION_SUBTREE] = {"--subtree", NULL, NULL, "also the tags below it", false},
                [OPTION_FORMAT] = GTI_FORMAT_OPTION},
    .run = run};
