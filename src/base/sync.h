/* A lock, and words that one writer publishes to readers that take no lock.
 *
 * Loads acquire and stores release. They are built on compiler intrinsics because MSVC has no
 * dependable <stdatomic.h>. */
#ifndef GTI_BASE_SYNC_H
#define GTI_BASE_SYNC_H

#include <stdbool.h>
#include <stdint.h>

#if defined(_WIN32) || defined(__wasi__)
typedef struct gti_lock {
    void *state;
} gti_lock;
#define GTI_STATIC_LOCK                                                                            \
    { 0 }
#else
#include <pthread.h>
typedef struct gti_lock {
    pthread_mutex_t state;
} gti_lock;
#define GTI_STATIC_LOCK                                                                            \
    { PTHREAD_MUTEX_INITIALIZER }
#endif

bool gti_lock_init(gti_lock *lock);
void gti_lock_free(gti_lock *lock);
void gti_lock_enter(gti_lock *lock);
void gti_lock_leave(gti_lock *lock);

typedef struct gti_shared_u32 {
    uint32_t value;
} gti_shared_u32;

typedef struct gti_shared_u64 {
    _Alignas(8) uint64_t value;
} gti_shared_u64;

typedef struct gti_shared_ptr {
    void *value;
} gti_shared_ptr;

#if defined(__GNUC__) || defined(__clang__)
#define GTI_ACQUIRE(type, place) type loaded = __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define GTI_RELEASE(type, place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
#else
#include <intrin.h>
#ifdef _M_ARM64
#define GTI_FENCE() __dmb(_ARM64_BARRIER_ISH)
#else
#define GTI_FENCE() _ReadWriteBarrier()
#endif
#define GTI_ACQUIRE(type, place)                                                                   \
    type loaded = *(type const volatile *)(place);                                                 \
    GTI_FENCE()
#define GTI_RELEASE(type, place, value) (GTI_FENCE(), *(type volatile *)(place) = (value))
#endif

static inline uint32_t gti_load_u32(const gti_shared_u32 *shared) {
    GTI_ACQUIRE(uint32_t, &shared->value);
    return loaded;
}

static inline void gti_store_u32(gti_shared_u32 *shared, uint32_t value) {
    GTI_RELEASE(uint32_t, &shared->value, value);
}

/* Adds, from any thread, and returns the sum. */
static inline uint32_t gti_add_u32(gti_shared_u32 *shared, int32_t amount) {
#if defined(__GNUC__) || defined(__clang__)
    return __atomic_add_fetch(&shared->value, (uint32_t)amount, __ATOMIC_ACQ_REL);
#else
    return (uint32_t)(_InterlockedExchangeAdd((volatile long *)&shared->value, amount) + amount);
#endif
}

/* Sets bits, from any thread. */
static inline void gti_or_u32(gti_shared_u32 *shared, uint32_t bits) {
#if defined(__GNUC__) || defined(__clang__)
    __atomic_or_fetch(&shared->value, bits, __ATOMIC_ACQ_REL);
#else
    _InterlockedOr((volatile long *)&shared->value, (long)bits);
#endif
}

static inline uint64_t gti_load_u64(const gti_shared_u64 *shared) {
    GTI_ACQUIRE(uint64_t, &shared->value);
    return loaded;
}

static inline void gti_store_u64(gti_shared_u64 *shared, uint64_t value) {
    GTI_RELEASE(uint64_t, &shared->value, value);
}

static inline void *gti_load_ptr(const gti_shared_ptr *shared) {
    GTI_ACQUIRE(void *, &shared->value);
    return loaded;
}

static inline void gti_store_ptr(gti_shared_ptr *shared, const void *value) {
    GTI_RELEASE(void *, &shared->value, (void *)value);
}

#endif
