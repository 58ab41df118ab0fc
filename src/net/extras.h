/* Attributes and effects as the extras of a delta. docs/formats.md has the layout. */
#ifndef GTI_NET_EXTRAS_H
#define GTI_NET_EXTRAS_H

#include "base/bits.h"
#include "effect/run/running.h"

enum {
    GTI_EXTRA_SIZE = 31
};

typedef struct gti_extra {
    /* The receiver's notes. */
    gt_active_effect replica;
    gti_running *staged;
    uint32_t id; /* of the attribute or effect here */
    bool is_new; /* it came with the delta that is being read */

    uint32_t slot;
    uint8_t size; /* 0 when it is gone */
    uint8_t bytes[GTI_EXTRA_SIZE];
} gti_extra;

typedef GTI_ARRAY(gti_extra) gti_extra_list;

/* The digest is not 0, and changes when the extra has to be sent again. */
typedef bool gti_extra_fn(void *user, uint64_t key, uint64_t digest);

/* These need a world with effects, and run no callback. Those that return false have run out of
 * memory. */

bool gti_extras_list(const gt_world *world, gt_entity entity, gti_extra_fn *see, void *user);

/* Fills in the bytes of one that was listed. */
void gti_extra_write(const gt_world *world, gt_entity entity, uint64_t key, gti_extra *extra);

/* Checks one that arrived, with any fault going to `in`. It empties one that means nothing here. */
void gti_extra_read(const gt_world *world, gti_extra *extra, gti_in *in);

/* Makes room for these to be all that a server says of a living entity, in place of `old`, which
 * may be NULL. `staged_count` goes up by what it made. Then commit or cancel. */
bool gti_extras_stage(gt_world *world, gt_entity entity, gti_extra_list *extras,
                      const gti_extra_list *old, size_t *staged_count);
void gti_extras_commit(gt_world *world, gt_entity entity, gti_extra_list *extras,
                       const gti_extra_list *old);
void gti_extras_cancel(gt_world *world, gti_extra_list *extras);

#endif
