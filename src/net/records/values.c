/* An attribute's base and current value, and the archetype that an entity starts from. */
#include "net/records/records.h"

/* What follows an attribute's name, in 2 bits. */
enum {
    IS_AT_START,
    HAS_ONE_NUMBER,
    HAS_TWO_NUMBERS
};

void gti_list_values(gti_view *view, const gt_world *world, gt_entity entity,
                     const gti_viewer *viewer) {
    const gti_attribute_plan *plan = gti_attributes_of(world)->plan;
    const gti_values *values = gti_values_of(world, entity);
    if (!values || !GTI_RESERVE(view->bodies.allocator, &view->items, values->count)) {
        view->bodies.failed = view->bodies.failed || values;
        return;
    }
    for (const gti_value *value = values->items;
         value < values->items + values->count && value->id <= plan->count; value++) {
        float start = gti_start_in(plan, values->archetype, value->id);
        if ((value->base != start || value->current != start) &&
            gti_sees(viewer, plan->rules[value->id].seen_by)) {
            view->items.items[view->items.count++] =
                (gti_item){.id = value->id,
                           .small = gti_pack_value(value->base, value->current),
                           .kind = GTI_ITEM_VALUE};
        }
    }
    if (values->archetype != 0) {
        gti_view_add(view, GTI_ITEM_ARCHETYPE, 0, values->archetype);
    }
}

void gti_put_value_numbers(gti_out *out, const gti_item *item) {
    gti_value value = gti_unpack_value(item);
    unsigned numbers = item->presence != GTI_PRESENT ? IS_AT_START
                       : value.base == value.current ? HAS_ONE_NUMBER
                                                     : HAS_TWO_NUMBERS;
    gti_put_bits(out, numbers, 2);
    if (numbers != IS_AT_START) {
        gti_put_float(out, value.base);
    }
    if (numbers == HAS_TWO_NUMBERS) {
        gti_put_float(out, value.current);
    }
}

bool gti_get_value(gti_in *in, uint64_t *packed) {
    uint64_t numbers = gti_get_bits(in, 2);
    gti_in_expect(in, numbers <= HAS_TWO_NUMBERS, "a value has three numbers");
    float base = numbers != IS_AT_START ? gti_get_float(in) : 0;
    *packed = gti_pack_value(base, numbers == HAS_TWO_NUMBERS ? gti_get_float(in) : base);
    return numbers != IS_AT_START;
}

static void put_archetype(const gti_putter *p, const gti_item *item, const void *body) {
    (void)body;
    gti_put_name(p, GTI_NAME_OF_ARCHETYPE, (uint32_t)item->small);
}

static void get_archetype(gti_getter *g, gti_view *view, uint64_t number) {
    (void)number;
    gti_view_add(view, GTI_ITEM_ARCHETYPE, 0, gti_get_name(g, GTI_NAME_OF_ARCHETYPE));
}

const gti_record_type gti_archetype_record = {put_archetype, get_archetype, false};
