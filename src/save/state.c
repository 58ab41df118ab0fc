/* What subsystems' sections are made of: floats, entities, times and described fields. */
#include "base/floats.h"
#include "save/save.h"

/* The latest that gti_time_after gives. */
#define LAST_LOADED_TIME (3 * GT_MAX_TIME)

void gti_saver_float(gti_saver *saver, float value) {
    gti_put_bits(&saver->out, gti_float_bits(value), 32);
}

float gti_loader_float(gti_loader *loader) {
    float value = gti_float_of((uint32_t)gti_get_bits(&loader->in, 32));
    return gti_in_expect(&loader->in, gti_is_finite(value), "a value is not a finite number")
               ? value
               : 0;
}

void gti_saver_entity(gti_saver *saver, gt_entity entity, gt_entity *next) {
    gti_saver_number(saver, entity - *next);
    *next = entity + 1;
}

gt_entity gti_loader_entity(gti_loader *loader, gt_entity *next) {
    gt_entity entity = *next + (gt_entity)gti_loader_number(loader, GT_MAX_ENTITIES);
    bool lives = gti_sparse_get(&loader->staged->images, entity) != NULL;
    *next = entity + 1;
    return gti_in_expect(&loader->in, lives, "an entity has state, but does not live") ? entity : 0;
}

gti_reference gti_loader_reference(gti_loader *loader) {
    gt_entity saved = (gt_entity)gti_loader_number(loader, GT_MAX_ENTITIES);
    const gti_entity_image *image =
        saved > 0 ? gti_snapshot_image(loader->staged, saved - 1) : NULL;
    gti_in_expect(&loader->in, saved == 0 || image, "it names an entity that does not live");
    return image ? (gti_reference){saved - 1, image->birth} : (gti_reference){0};
}

gt_time gti_loader_time(gti_loader *loader, gt_time now) {
    uint64_t saved = gti_loader_number(loader, (uint64_t)(LAST_LOADED_TIME - now) + 1);
    return saved == 0 ? GT_TIME_NEVER : now + (gt_time)(saved - 1);
}

void gti_loader_put_image(gti_loader *loader, gt_entity entity, gti_subsystem_id id) {
    if (gti_loader_is_ok(loader)) {
        gti_loader_check_memory(loader, gti_snapshot_put_scratch(loader->staged, entity, id));
    }
    gti_bytes_clear(&loader->staged->scratch);
}

void gti_saver_fields(gti_saver *saver, const gt_world *world, gti_fields fields,
                      const void *record, gt_time now) {
    gti_saver_number(saver, fields.count);
    for (const gti_field *field = fields.items; field < fields.items + fields.count; field++) {
        uint64_t value = gti_field_value(world, field, record);
        if (field->kind == GTI_FIELD_FLOAT) {
            gti_put_bits(&saver->out, value, 32);
        } else if (field->kind == GTI_FIELD_TIME) {
            gti_saver_number(saver, value == GT_TIME_NEVER
                                        ? 0
                                        : (uint64_t)gti_time_until(now, (gt_time)value) + 1);
        } else {
            gti_saver_number(saver, value);
        }
    }
}

static void load_field(gti_loader *loader, const gti_field *field, void *at, gt_time now) {
    if (field->kind == GTI_FIELD_FLOAT) {
        *(float *)at = gti_loader_float(loader);
    } else if (field->kind == GTI_FIELD_TIME) {
        *(gt_time *)at = gti_loader_time(loader, now);
    } else if (field->kind == GTI_FIELD_ENTITY) {
        *(gti_reference *)at = gti_loader_reference(loader);
    } else {
        uint64_t value = gti_loader_number(loader, field->most);
        gti_in_expect(&loader->in, value >= field->least, "a number is out of range");
        if (field->kind == GTI_FIELD_ID) {
            *(uint64_t *)at = value;
        } else {
            *(uint32_t *)at = (uint32_t)value;
        }
    }
}

void gti_loader_fields(gti_loader *loader, gti_fields fields, void *record, gt_time now) {
    size_t count = (size_t)gti_loader_number(loader, fields.count);
    for (size_t i = 0; i < fields.count; i++) {
        if (i < count) {
            load_field(loader, &fields.items[i], (char *)record + fields.items[i].offset, now);
        }
        gti_in_expect(&loader->in, i < count || fields.items[i].least == 0, "a field is missing");
    }
}
