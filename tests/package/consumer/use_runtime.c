/* A program that knows only the installed runtime. */
#include <gametags/gametags.h>

int main(void) {
    gt_registry *registry = gt_registry_create(NULL, NULL);
    if (!registry) {
        return 1;
    }
    gt_tag burning = gt_tag_request(registry, "Status.Burning", NULL);
    bool matches = gt_tag_matches(registry, burning, gt_tag_find(registry, "Status"));
    gt_registry_destroy(registry);
    return matches ? 0 : 1;
}
