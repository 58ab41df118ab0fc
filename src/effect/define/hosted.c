/* What the host adds to a library, and what it can ask of an effect's definition. */
#include "effect/define/effect.h"

enum {
    LARGEST_STATE = 4096
};

gt_status gt_effect_library_add_component(gt_effect_library *library, const gt_component_desc *desc,
                                          gt_error *error) {
    gti_host_def def = {0};
    gt_status status = GTI_DESC_READ(gt_component_desc, &def.desc, desc, error);
    if (status != GT_OK) {
        return status;
    }
    if (def.desc.state_size > LARGEST_STATE) {
        return gti_fail(error, GT_ERROR_LIMIT, "state_size is %zu; the limit is %d bytes",
                        def.desc.state_size, LARGEST_STATE);
    }
    def.hosted = (gti_hosted){{.name = def.desc.name}, def.desc.user, def.desc.release};
    def.desc.name = NULL;
    return gti_library_add_hosted(library, GTI_COMPONENTS, &def.hosted, sizeof def, error);
}

static gt_status add_function(gt_effect_library *library, gti_catalog_kind kind, gti_host_def def,
                              gt_error *error) {
    if (!def.predicate && !def.magnitude) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "a %s needs a function, but it is NULL",
                        library->catalogs[kind].kind);
    }
    return gti_library_add_hosted(library, kind, &def.hosted, sizeof def, error);
}

gt_status gt_effect_library_add_predicate(gt_effect_library *library, const char *name,
                                          gt_predicate_fn *fn, void *user, gt_release_fn *release,
                                          gt_error *error) {
    return add_function(library, GTI_PREDICATES,
                        (gti_host_def){{{.name = name}, user, release}, .predicate = fn}, error);
}

gt_status gt_effect_library_add_magnitude(gt_effect_library *library, const char *name,
                                          gt_magnitude_fn *fn, void *user, gt_release_fn *release,
                                          gt_error *error) {
    return add_function(library, GTI_MAGNITUDES,
                        (gti_host_def){{{.name = name}, user, release}, .magnitude = fn}, error);
}

size_t gt_effect_library_effect_count(const gt_effect_library *library) {
    return gti_catalog_count(library, GTI_EFFECTS);
}

gt_effect gt_effect_require_n(const gt_effect_library *library, const char *name, size_t length,
                              gt_error *error) {
    return (gt_effect){
        gti_catalog_require(&library->catalogs[GTI_EFFECTS], gti_span_n(name, length), error)};
}

gt_effect gt_effect_require(const gt_effect_library *library, const char *name, gt_error *error) {
    return gt_effect_require_n(library, name, gti_span_of(name).length, error);
}

static const gti_effect_def *effect_or_none(const gt_effect_library *library, gt_effect effect) {
    static const gt_container no_tags = {0};
    static const gti_effect_def none = {
        .named.name = "None", .asset_tags = &no_tags, .target_tags = &no_tags};
    const gti_effect_def *def = gti_def_or_null(library, GTI_EFFECTS, effect.id);
    return def ? def : &none;
}

const char *gt_effect_name(const gt_effect_library *library, gt_effect effect) {
    return effect_or_none(library, effect)->named.name;
}

bool gt_effect_modifies(const gt_effect_library *library, gt_effect effect, gt_attribute attribute,
                        bool *follows) {
    const gti_effect_def *def = effect_or_none(library, effect);
    bool modifies = false;
    bool can_change = false;
    for (size_t i = 0; i < def->modifier_count; i++) {
        const gti_modifier *modifier = &def->modifiers[i];
        if (modifier->attribute == attribute.id) {
            modifies = true;
            can_change = can_change || modifier->when || modifier->magnitude.follows;
        }
    }
    if (follows) {
        *follows = can_change;
    }
    return modifies;
}

gt_time gt_effect_duration(const gt_effect_library *library, gt_effect effect) {
    return effect_or_none(library, effect)->duration;
}

gt_time gt_effect_period(const gt_effect_library *library, gt_effect effect) {
    return effect_or_none(library, effect)->period;
}

const gt_container *gt_effect_asset_tags(const gt_effect_library *library, gt_effect effect) {
    return effect_or_none(library, effect)->asset_tags;
}

const gt_container *gt_effect_target_tags(const gt_effect_library *library, gt_effect effect) {
    return effect_or_none(library, effect)->target_tags;
}
