#include "archetype/archetype.h"
#include "library/setup.h"

static void read_starts(gt_setup *setup, const gt_value *object, gti_starts_def *starts) {
    if (!gti_setup_expect(setup, object, GT_VALUE_OBJECT)) {
        return;
    }
    gt_attribute_value *values = gt_setup_allocate(setup, object->count * sizeof *values);
    uint64_t seen[GT_MAX_ATTRIBUTES / 64 + 1] = {0};
    starts->values = values;
    for (; gti_setup_ok(setup) && starts->count < object->count; starts->count++) {
        const gt_value *item = &object->items[starts->count];
        gt_value name = gti_key_as_text(item);
        uint32_t id = gt_setup_attribute(setup, &name).id;
        if (seen[id / 64] >> id % 64 & 1) {
            gti_setup_fail(setup, item, GT_ERROR_SYNTAX, "%s is given twice",
                           gti_quote(gti_span_of(item->key)).text);
        }
        seen[id / 64] |= (uint64_t)1 << id % 64;
        values[starts->count] = (gt_attribute_value){{id}, gt_setup_number(setup, item, 0)};
    }
}

void gti_define_archetype(gt_setup *setup, const gt_value *value, gti_named *def) {
    gti_archetype_def *archetype = (gti_archetype_def *)def;
    gt_setup_object(setup, value, GTI_KEYS(GTI_ARCHETYPE_KEYS));
    archetype->starts.extends =
        gti_setup_name(setup, gt_value_get(value, "extends"), GTI_ARCHETYPES);
    read_starts(setup, gt_value_get(value, "attributes"), &archetype->starts);
    archetype->tags = gt_setup_tags(setup, gt_value_get(value, "tags"));
    archetype->effects = gti_setup_names(setup, gt_value_get(value, "effects"), GTI_EFFECTS,
                                         &archetype->effect_count);
    archetype->abilities = gti_setup_names(setup, gt_value_get(value, "abilities"), GTI_ABILITIES,
                                           &archetype->ability_count);
    if (def->id > GT_MAX_ARCHETYPES) {
        gti_setup_fail(setup, value, GT_ERROR_LIMIT, "the limit is %u archetypes",
                       GT_MAX_ARCHETYPES);
    }
}

static void check_archetype(gt_setup *setup, const gti_starts_def *def, const gt_value *section) {
    const gti_starts_def *above = def;
    size_t depth = 0;
    while (depth <= GTI_DEEPEST_ARCHETYPE &&
           (above = gti_def_or_null(setup->library, GTI_ARCHETYPES, above->extends)) != NULL &&
           above != def) {
        depth++;
    }
    if (above) {
        gti_setup_fail(setup, gti_setup_blame(setup, GTI_ARCHETYPES, &def->named, section),
                       above == def ? GT_ERROR_LOOP : GT_ERROR_LIMIT,
                       above == def
                           ? "it extends itself"
                           : "it extends one that extends itself, or more than 64 in a row");
    }
    for (size_t i = 0; i < def->count && gti_setup_ok(setup); i++) {
        const gti_attribute_def *attribute =
            gti_def(setup->library, GTI_ATTRIBUTES, def->values[i].attribute.id);
        if (attribute->handler != 0) {
            gti_setup_fail_handled(
                setup, gti_setup_blame(setup, GTI_ARCHETYPES, &def->named, section), attribute);
        }
    }
}

void gti_check_archetypes(gt_setup *setup, const gt_value *definitions) {
    const gt_value *section = gt_value_get(definitions, "archetypes");
    size_t count = section || gt_value_get(definitions, "attributes")
                       ? gti_catalog_count(setup->library, GTI_ARCHETYPES)
                       : 0;
    for (uint32_t id = 1; id <= count && gti_setup_ok(setup); id++) {
        check_archetype(setup, gti_def(setup->library, GTI_ARCHETYPES, id), section);
    }
}

size_t gt_effect_library_archetype_count(const gt_effect_library *library) {
    return gti_catalog_count(library, GTI_ARCHETYPES);
}

gt_archetype gt_archetype_require_n(const gt_effect_library *library, const char *name,
                                    size_t length, gt_error *error) {
    return (gt_archetype){
        gti_catalog_require(&library->catalogs[GTI_ARCHETYPES], gti_span_n(name, length), error)};
}

gt_archetype gt_archetype_require(const gt_effect_library *library, const char *name,
                                  gt_error *error) {
    return gt_archetype_require_n(library, name, gti_span_of(name).length, error);
}

const char *gt_archetype_name(const gt_effect_library *library, gt_archetype archetype) {
    return gti_def_name(library, GTI_ARCHETYPES, archetype.id);
}

bool gt_archetype_has_ability(const gt_effect_library *library, gt_archetype archetype,
                              gt_ability ability) {
    for (const gti_archetype_def *def = gti_def_or_null(library, GTI_ARCHETYPES, archetype.id); def;
         def = gti_def_or_null(library, GTI_ARCHETYPES, def->starts.extends)) {
        for (size_t i = 0; i < def->ability_count; i++) {
            if (def->abilities[i] == ability.id) {
                return true;
            }
        }
    }
    return false;
}
