#include "net/records/records.h"

const gti_record_type *gti_record_type_of(unsigned kind) {
    static const gti_record_type *const types[GTI_ITEM_KINDS] = {
        [GTI_ITEM_ARCHETYPE] = &gti_archetype_record, [GTI_ITEM_PACE] = &gti_pace_record,
        [GTI_ITEM_GRANTS] = &gti_grants_record,       [GTI_ITEM_CHARGES] = &gti_charges_record,
        [GTI_ITEM_TIES] = &gti_ties_record,           [GTI_ITEM_EFFECT] = &gti_effect_record_type,
        [GTI_ITEM_RUN] = &gti_run_record_type,        [GTI_ITEM_CUE] = &gti_cue_record,
        [GTI_ITEM_ENDING] = &gti_ending_record};
    return types[kind];
}
