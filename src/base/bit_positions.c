#include "base/cpu.h"

/* Each step takes the next lower bit, and pushes its position in at the low end if it is set. */
#define PUSH_BIT(byte, bit, rest) ((rest) << 8 * ((byte) >> (bit)&1) | (bit) * ((byte) >> (bit)&1))
#define HIGH_BITS(b) PUSH_BIT(b, 4, PUSH_BIT(b, 5, PUSH_BIT(b, 6, PUSH_BIT(b, 7, 0ULL))))
#define POSITIONS(b) PUSH_BIT(b, 0, PUSH_BIT(b, 1, PUSH_BIT(b, 2, PUSH_BIT(b, 3, HIGH_BITS(b)))))
#define FOUR(make, b) make((b)*4), make((b)*4 + 1), make((b)*4 + 2), make((b)*4 + 3)
#define POSITIONS_4(b) FOUR(POSITIONS, b)
#define POSITIONS_16(b)                                                                            \
    POSITIONS_4((b)*4), POSITIONS_4((b)*4 + 1), POSITIONS_4((b)*4 + 2), POSITIONS_4((b)*4 + 3)
#define POSITIONS_64(b)                                                                            \
    POSITIONS_16((b)*4), POSITIONS_16((b)*4 + 1), POSITIONS_16((b)*4 + 2), POSITIONS_16((b)*4 + 3)

const uint64_t gti_bit_positions[256] = {POSITIONS_64(0ULL), POSITIONS_64(1ULL), POSITIONS_64(2ULL),
                                         POSITIONS_64(3ULL)};
