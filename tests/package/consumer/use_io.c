/* A program that knows only the installed loader, and so has to get jansson through the package. */
#include "main_job.h"

#include <gametags/project.h>

int main(void) {
    gt_registry *registry = gt_registry_create(NULL, NULL);
    if (!registry) {
        return 1;
    }
    gt_project_destroy(gt_project_load(registry, ".", NULL, NULL));
    bool right = selects_the_burning_entity(registry);
    gt_registry_destroy(registry);
    return right ? 0 : 1;
}
