/* A custom component, added without touching the library. "charges" removes a periodic effect once
 * it has executed a number of times. Effect files can use it just as this program does. */
#include <gametags/gametags.h>

#include <stdio.h>

/* The data check. What it returns is shared by every instance of the effect. */
static const void *set_up_charges(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    float *charges = gt_setup_allocate(setup, sizeof *charges);
    gt_setup_needs_duration(setup, settings);
    if (charges && (*charges = gt_setup_number(setup, settings, 1)) < 1) {
        gt_setup_fail(setup, settings, "there must be at least one charge");
    }
    return charges;
}

/* What differs between instances lives in `state`, so snapshots and saves include it. */
static void spend_charge(const gt_hook *hook) {
    uint32_t *spent = hook->state;
    if ((float)++*spent >= *(const float *)hook->data) {
        gt_hook_explain(hook, "its charges are spent", NULL, hook->target);
        gt_hook_remove(hook);
    }
}

static void on_event(const gt_effect_event *event, void *user) {
    (void)user;
    char now[32];
    gt_time_to_text(gt_world_time(event->world), now, sizeof now);
    if (event->kind == GT_EFFECT_ATTRIBUTE_CHANGED) {
        printf("%s: health is %g\n", now, (double)event->value);
    } else if (event->kind == GT_EFFECT_REMOVED) {
        printf("%s: removed, because %s\n", now, event->reason);
    }
}

static bool define(gt_effect_library *library, gt_error *error) {
    const gt_value regrowth =
        GT_OBJECT("Regrowth", GT_TEXT("duration", "infinite"), GT_TEXT("period", "1s"),
                  GT_LIST("modifiers", GT_OBJECT(NULL, GT_TEXT("attribute", "Health"),
                                                 GT_NUMBER("magnitude", 5))),
                  GT_OBJECT("components", GT_NUMBER("charges", 3)));
    const gt_value all =
        GT_OBJECT(NULL, GT_OBJECT("attributes", GT_OBJECT("Health", GT_NUMBER("base", 50))),
                  GT_OBJECT("effects", regrowth));
    const gt_component_desc charges =
        GT_DESC(gt_component_desc, .name = "charges", .state_size = sizeof(uint32_t),
                .setup = set_up_charges, .executed = spend_charge);
    return gt_effect_library_add_component(library, &charges, error) == GT_OK &&
           gt_effect_library_define(library, &all, NULL, error) == GT_OK;
}

static bool play(gt_world *world, gt_effect_library *library, gt_error *error) {
    if (!gt_world_listen_effects(world, GT_ENTITY_ANY, NULL, on_event, NULL, error).id) {
        return false;
    }
    bool ok = gt_world_enable_effects(world, library, NULL) == GT_OK &&
              gt_world_apply_effect(world, 0, gt_effect_require(library, "Regrowth", NULL),
                                    GT_ENTITY_NONE, NULL, NULL) == GT_OK &&
              gt_world_advance(world, 10000000) == GT_OK;
    *error = *gt_world_error(world);
    return ok;
}

int main(void) {
    gt_error error;
    gt_registry *registry = gt_registry_create(NULL, &error);
    gt_effect_library *library = registry ? gt_effect_library_create(registry, &error) : NULL;
    gt_world *world = library ? gt_world_create(registry, NULL, &error) : NULL;
    bool ok = world && define(library, &error) && play(world, library, &error);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    gt_world_destroy(world);
    gt_effect_library_destroy(library);
    gt_registry_destroy(registry);
    return ok ? 0 : 1;
}
