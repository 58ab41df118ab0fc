/* A program that knows only the installed loader, and so has to get jansson through the package. */
#include <gametags/gametags.h>
#include <gametags/project.h>

int main(void) {
    static const char file[] = "[/Script/GameplayTags.GameplayTagsList]\n"
                               "GameplayTagList=(Tag=\"Status.Burning\")\n";
    gt_registry *registry = gt_registry_create(NULL, NULL);
    if (!registry) {
        return 1;
    }
    gt_project_destroy(
        gt_project_load_memory(registry, "Tags.ini", file, sizeof file - 1, NULL, NULL));
    bool loaded = gt_tag_is_valid(gt_tag_find(registry, "Status.Burning"));
    gt_registry_destroy(registry);
    return loaded ? 0 : 1;
}
