#include "base/bits.h"

/* The table for half a byte, which is small enough to write as its definition. */
#define CRC_BIT(crc) ((crc) >> 1 ^ ((crc)&1U) * 0xEDB88320U)
#define CRC_NIBBLE(n) CRC_BIT(CRC_BIT(CRC_BIT(CRC_BIT(n))))
#define CRC_FOUR(n) CRC_NIBBLE(n), CRC_NIBBLE((n) + 1), CRC_NIBBLE((n) + 2), CRC_NIBBLE((n) + 3)

uint32_t gti_crc32(uint32_t crc, const void *bytes, size_t size) {
    static const uint32_t table[16] = {CRC_FOUR(0U), CRC_FOUR(4U), CRC_FOUR(8U), CRC_FOUR(12U)};
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= ((const uint8_t *)bytes)[i];
        crc = crc >> 4 ^ table[crc & 15];
        crc = crc >> 4 ^ table[crc & 15];
    }
    return ~crc;
}
