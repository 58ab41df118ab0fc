/* What the targets for saves share. */
#ifndef TEST_FUZZ_SAVES_H
#define TEST_FUZZ_SAVES_H

#include "fuzz.h"

/* A table of names for seeds: a tag, a redirect to it, one that is deleted, and another tag. */
#define FUZZ_SAVED_NAMES "\4\3A.B\3Old\4Gone\1D"

/* Loads a save, and if that succeeds saves the result again. Returns as the `save` calls do. */
typedef size_t fuzz_resave_fn(gt_registry *registry, gti_span save, void *out, size_t capacity,
                              gt_error *error);

/* Tries the input as a whole save, and then as the payload in a sound envelope, so that it gets
 * past the checksum. What loads must come back unchanged from a second round. */
bool fuzz_save(const gt_allocator *allocator, gti_span input, uint8_t kind, fuzz_resave_fn *resave);

#endif
