/* A save's envelope, written apart from the library's, to put a right checksum around any bytes. */
#ifndef TEST_RUNTIME_SAVE_SEAL_H
#define TEST_RUNTIME_SAVE_SEAL_H

#include "support/test.h"

enum {
    SEAL_HEADER_SIZE = 16,
    SEAL_SIZE = 20
};

/* Returns `size` + SEAL_SIZE bytes, which the caller frees. */
static inline uint8_t *seal_payload(uint8_t version, uint8_t kind, const void *payload,
                                    size_t size) {
    const uint8_t start[] = {'G', 'T', 'S', 'V', version, 0, kind, 0};
    uint8_t *bytes = test_zeroed(size + SEAL_SIZE, 1);
    for (size_t i = 0; i < 8; i++) {
        bytes[i] = start[i];
        bytes[8 + i] = (uint8_t)((uint64_t)size >> i * 8);
    }
    memcpy(bytes + SEAL_HEADER_SIZE, payload, size);
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < SEAL_HEADER_SIZE + size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1) * 0xEDB88320U;
        }
    }
    for (size_t i = 0; i < 4; i++) {
        bytes[SEAL_HEADER_SIZE + size + i] = (uint8_t)(~crc >> i * 8);
    }
    return bytes;
}

#endif
