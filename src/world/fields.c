#include "world/fields.h"

#include "base/digest.h"

uint64_t gti_field_value(const gt_world *world, const gti_field *field, const void *record) {
    const char *at = (const char *)record + field->offset;
    if (field->kind == GTI_FIELD_ENTITY) {
        gti_reference reference;
        memcpy(&reference, at, sizeof reference);
        return (gt_entity)(gti_resolve(world, reference) + 1);
    }
    if (field->kind == GTI_FIELD_COUNT || field->kind == GTI_FIELD_FLOAT) {
        uint32_t narrow = 0;
        memcpy(&narrow, at, sizeof narrow);
        return narrow;
    }
    uint64_t wide = 0;
    memcpy(&wide, at, sizeof wide);
    return wide;
}

uint64_t gti_digest_fields(const gt_world *world, uint64_t digest, gti_fields fields,
                           const void *record) {
    for (size_t i = 0; i < fields.count; i++) {
        digest = gti_digest(digest, gti_field_value(world, &fields.items[i], record));
    }
    return digest;
}

bool gti_fields_name_others(gti_fields fields, const void *record, gt_entity owner) {
    for (const gti_field *field = fields.items; field < fields.items + fields.count; field++) {
        const gti_reference *named = (const void *)((const char *)record + field->offset);
        if (field->kind == GTI_FIELD_ENTITY && named->birth != 0 && named->index != owner) {
            return true;
        }
    }
    return false;
}
