/* Which vector code this process uses. */
#ifndef GTI_BASE_CPU_H
#define GTI_BASE_CPU_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define GTI_X86_64 1
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define GTI_ARM64 1
#endif

/* The features that each path is compiled for, and that gti_simd_in_use checks. Asking for VBMI2
 * also leaves out the first AVX-512 CPUs, which lower their clock for wide instructions. */
#define GTI_AVX2_FEATURES "avx2,bmi,bmi2,popcnt"
#define GTI_AVX512_FEATURES GTI_AVX2_FEATURES ",avx512f,avx512bw,avx512vbmi2,avx512vpopcntdq"

typedef enum gti_simd {
    GTI_SIMD_PORTABLE,
    GTI_SIMD_SSE2,
    GTI_SIMD_AVX2,
    GTI_SIMD_AVX512,
    GTI_SIMD_NEON
} gti_simd;

/* The best that the CPU has and GAMETAGS_SIMD allows. The answer never changes. */
gti_simd gti_simd_in_use(void);

/* Valgrind reports a read past the end of a block even when it stays in the page. */
bool gti_is_under_valgrind(void);

const char *gti_simd_name(gti_simd simd);

/* For each byte, the positions of its set bits, lowest first, one in each byte of the word. */
extern const uint64_t gti_bit_positions[256];

/* The address of `name_portable`, `name_sse2` and so on, whichever is in use. */
#if defined(GTI_X86_64)
#define GTI_SIMD_CHOOSE(name)                                                                      \
    (gti_simd_in_use() == GTI_SIMD_AVX512 ? &name##_avx512                                         \
     : gti_simd_in_use() == GTI_SIMD_AVX2 ? &name##_avx2                                           \
     : gti_simd_in_use() == GTI_SIMD_SSE2 ? &name##_sse2                                           \
                                          : &name##_portable)
#elif defined(GTI_ARM64)
#define GTI_SIMD_CHOOSE(name) (gti_simd_in_use() == GTI_SIMD_NEON ? &name##_neon : &name##_portable)
#else
#define GTI_SIMD_CHOOSE(name) (&name##_portable)
#endif

#endif
