/* A tag's exact count. 0 says that it is gone. */
#include "net/records/records.h"

void gti_list_tags(gti_view *view, const gt_world *world, gt_entity entity,
                   const gti_viewer *viewer) {
    const gti_record *record = gti_record_of(world, entity);
    for (size_t i = 0; i < gti_container_explicit(&record->tags); i++) {
        uint16_t id = gti_container_ids(&record->tags)[i];
        if (gti_sees_tag(world, viewer, id)) {
            gti_view_add(view, GTI_ITEM_TAG, id, gti_holdings(record)[i].count);
        }
    }
}

void gti_put_count(const gti_putter *p, const gti_item *item) {
    gti_put_tag(p, (uint32_t)item->id);
    gti_put_number(p->out, item->presence == GTI_PRESENT ? item->small : 0, GTI_TINY_GROUP);
}
