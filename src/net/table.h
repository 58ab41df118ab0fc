/* The net table's layout. */
#ifndef GTI_NET_TABLE_H
#define GTI_NET_TABLE_H

#include "base/bits.h"
#include "tag/container.h"
#include "tag/tag_name.h"

#include <gametags/name.h>
#include <gametags/net.h>

struct gt_net_table {
    const gt_registry *registry;
    size_t count;
    size_t id_count;   /* the ids that existed when it was made, 0 included */
    uint16_t *ids;     /* by index */
    uint16_t *indices; /* by id; `count` for a tag that is not in it */
    uint32_t hash;
    uint32_t none_index;
    unsigned index_bits;
    unsigned first_segment_bits; /* 0 for plain indices */
    unsigned container_size_bits;
    uint16_t storage[];
};

/* How many bits an index takes in a table of this width, with this first segment. */
static inline unsigned gti_index_cost(size_t index, unsigned index_bits,
                                      unsigned first_segment_bits) {
    if (first_segment_bits == 0) {
        return index_bits;
    }
    return (index >> first_segment_bits == 0 ? first_segment_bits : index_bits) + 1;
}

#endif
