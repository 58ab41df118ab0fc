/* The scan kernels for NEON. */
#include "tag/scan.h"

#ifdef GTI_ARM64
#include <arm_neon.h>

static gti_place locate_vector(const gti_row *rows, uint16_t id, const uint16_t *ids,
                               size_t count) {
    uint16x8_t wanted = vld1q_u16(rows[id].ids);
    uint16x8_t seen = vdupq_n_u16(0);
    size_t position = count;
    for (size_t i = 0; i < count; i++) {
        position = ids[i] == id ? i : position;
        seen = vorrq_u16(seen, vceqq_u16(vld1q_u16(rows[ids[i] == id ? 0 : ids[i]].ids), wanted));
    }
    return (gti_place){(uint32_t)position, vaddvq_u16(vshrq_n_u16(vtstq_u16(seen, wanted), 15))};
}

#define SCAN(name) name##_neon
#define SCAN_TARGET

typedef const uint16_t *block_neon;

GTI_INLINE block_neon load_neon(const uint16_t *ids) {
    return ids;
}

/* Sixteen lanes as bytes, each holding its own bit of a mask byte if it has the id. */
GTI_INLINE uint8x16_t sixteen_lanes_neon(const uint16_t *ids, uint16x8_t id) {
    uint8x16_t low = vreinterpretq_u8_u16(vceqq_u16(vld1q_u16(ids), id));
    uint8x16_t high = vreinterpretq_u8_u16(vceqq_u16(vld1q_u16(ids + 8), id));
    return vandq_u8(vuzp1q_u8(low, high), vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U)));
}

GTI_INLINE uint64_t lanes_neon(block_neon block, uint16_t id) {
    uint16x8_t ids = vdupq_n_u16(id);
    uint8x16_t low = vpaddq_u8(sixteen_lanes_neon(block, ids), sixteen_lanes_neon(block + 16, ids));
    uint8x16_t high =
        vpaddq_u8(sixteen_lanes_neon(block + 32, ids), sixteen_lanes_neon(block + 48, ids));
    uint8x16_t all = vpaddq_u8(low, high);
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(all, all)), 0);
}

GTI_INLINE uint64_t half_lanes_neon(const uint16_t *ids, uint16_t id) {
    uint16x8_t wanted = vdupq_n_u16(id);
    return vmaxvq_u8(
        vorrq_u8(sixteen_lanes_neon(ids, wanted), sixteen_lanes_neon(ids + 16, wanted)));
}

#define valid_neon gti_low_bits
#define count_bits_neon gti_count_bits
#include "tag/scan_vector.inc"

#endif
