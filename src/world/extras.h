/* What the module adds to an entity in deltas. The wire carries these without looking inside. */
#ifndef GTI_WORLD_EXTRAS_H
#define GTI_WORLD_EXTRAS_H

#include "base/bits.h"
#include "world/plan.h"

enum {
    GTI_EXTRA_SIZE = 31
};

typedef struct gti_extra {
    int64_t arrival; /* this and the next are the receiving module's notes */
    uint32_t meaning;
    uint32_t slot;
    uint8_t size; /* 0 when it is gone */
    uint8_t bytes[GTI_EXTRA_SIZE];
} gti_extra;

/* The digest is not 0, and changes when the extra has to be sent again. */
typedef bool gti_extra_fn(void *user, uint64_t key, uint64_t digest);

/* None of these runs a callback. Those that return false have run out of memory. */
typedef struct gti_extras_module {
    bool (*list)(const gt_world *world, gt_entity entity, gti_extra_fn *see, void *user);
    /* Fills in the bytes of one that was listed. */
    void (*write)(const gt_world *world, gt_entity entity, uint64_t key, gti_extra *extra);
    /* Checks one that arrived, with any fault going to `in`. It empties one that means nothing
     * here. */
    bool (*read)(gt_world *world, gti_extra *extra, gti_in *in);
    /* Gets ready to make these all that a server says of an entity, once for each entity. */
    bool (*stage)(gt_world *world, gt_entity entity, const gti_extra *extras, size_t count);
    /* Makes room for what is staged, together with the plan that goes with it. */
    bool (*reserve)(gt_world *world, gti_plan *plan);
    /* Puts what is staged in place, once the plan is applied and inside the bracket, or drops it.
     */
    void (*settle)(gt_world *world, bool keep);
} gti_extras_module;

#endif
