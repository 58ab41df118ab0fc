/* The index kernels for NEON. */
#include "world/index/kernels.h"

#ifdef GTI_ARM64
#include <arm_neon.h>
#include <string.h>

#define KERNEL(name) name##_neon
#define KERNEL_TARGET
typedef uint64x2_t vector_neon;
#define or_neon vorrq_u64
#define and_neon vandq_u64
#define and_not_neon vbicq_u64

static size_t count_neon(const gti_page *page) {
    uint16x8_t total = vdupq_n_u16(0);
    for (size_t i = 0; i < GTI_PAGE_WORDS; i += 2) {
        total = vpadalq_u8(total, vcntq_u8(vreinterpretq_u8_u64(vld1q_u64(&page->words[i]))));
    }
    return vaddvq_u16(total);
}

GTI_INLINE uint32_t *store_word_neon(uint32_t *out, const uint64_t *word, uint32_t base) {
    uint32x4_t bases = vdupq_n_u32(base);
    uint64_t counts = gti_count_bits_by_byte(*word);
    for (size_t i = 0; i < sizeof *word; i++, counts >>= 8) {
        const uint64_t *positions = &gti_bit_positions[((const uint8_t *)word)[i]];
        uint16x8_t wide = vmovl_u8(vreinterpret_u8_u64(vld1_u64(positions)));
        vst1q_u32(out, vaddw_u16(bases, vget_low_u16(wide)));
        vst1q_u32(out + 4, vaddw_high_u16(bases, wide));
        bases = vaddq_u32(bases, vdupq_n_u32(8));
        out += counts & 255;
    }
    return out;
}

#include "world/index/kernels_vector.inc"

#endif
