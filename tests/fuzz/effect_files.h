/* What holds for a load of any effect file and any curve table. */
#ifndef TEST_FUZZ_EFFECT_FILES_H
#define TEST_FUZZ_EFFECT_FILES_H

#include "fuzz.h"

/* Loads `file`, beside which is only `table`, named `t`. Returns whether it loaded. */
bool fuzz_load_effects(const gt_allocator *allocator, gti_span file, gti_span table);

/* The same for a file that only names the table. */
bool fuzz_load_curves(const gt_allocator *allocator, gti_span table);

#endif
