/* A program that knows only the installed project tools, and gets the rest through the package. */
#include <gametags/gametags.h>
#include <gametags/scenario.h>

int main(void) {
    gt_registry *registry = gt_registry_create(NULL, NULL);
    if (!registry) {
        return 1;
    }
    gt_error error = {0};
    gt_scenario_destroy(gt_scenario_load(registry, "absent.sim", NULL, &error));
    gt_registry_destroy(registry);
    return error.status == GT_ERROR_FILE ? 0 : 1;
}
