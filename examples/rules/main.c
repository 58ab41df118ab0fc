/* `gametags check` with a studio's own rule: every Ability.X needs a Cooldown.X.
 *
 *     gametags_rules examples/rules
 */
#include <gametags/check.h>
#include <gametags/name.h>
#include <gametags/tag.h>

#include <stdio.h>

static bool has_cooldown(const gt_registry *registry, gt_tag tag, char *message, size_t capacity,
                         void *user) {
    (void)user;
    gt_tag abilities = gt_tag_find(registry, "Ability");
    if (!gt_tag_matches_exact(gt_tag_parent(registry, tag), abilities)) {
        return true;
    }
    char cooldown[sizeof "Cooldown." + GT_MAX_NAME_LENGTH];
    snprintf(cooldown, sizeof cooldown, "Cooldown.%s", gt_tag_leaf_name(registry, tag));
    if (gt_tag_is_valid(gt_tag_find(registry, cooldown))) {
        return true;
    }
    snprintf(message, capacity, "%s needs the tag %s", gt_tag_name(registry, tag), cooldown);
    return false;
}

static const gt_rule rules[] = {{"ability-cooldown", GT_SEVERITY_ERROR, has_cooldown, NULL}};

/* Returns the exit status. */
static int print_report(const gt_report *report) {
    for (size_t i = 0; i < gt_report_finding_count(report); i++) {
        char line[4096];
        gt_finding_to_text(gt_report_finding(report, i), line, sizeof line);
        puts(line);
    }
    return gt_report_error_count(report) > 0;
}

int main(int argc, char **argv) {
    gt_error error;
    gt_registry *registry = gt_registry_create(NULL, &error);
    gt_project *project =
        registry ? gt_project_load(registry, argc > 1 ? argv[1] : ".", NULL, &error) : NULL;
    gt_scan *scan = project ? gt_project_scan(registry, project, NULL, &error) : NULL;
    gt_check_desc desc = GT_DESC(gt_check_desc, .scan = scan, .rules = rules,
                                 .rule_count = sizeof rules / sizeof rules[0]);
    gt_report *report = scan ? gt_check(registry, &desc, &error) : NULL;
    if (!report) {
        fprintf(stderr, "%s\n", error.message);
    }
    int status = report ? print_report(report) : 2;
    gt_report_destroy(report);
    gt_scan_destroy(scan);
    gt_project_destroy(project);
    gt_registry_destroy(registry);
    return status;
}
