/* Fuzz targets, and the properties that several of them check. A broken property fails as a test
 * does, which libFuzzer sees as a crash. */
#ifndef TEST_FUZZ_FUZZ_H
#define TEST_FUZZ_FUZZ_H

#include "base/span.h"
#include "support/allocator.h"
#include "support/test.h"

#include <gametags/project.h>

/* A string literal, which may hold NULs. */
#define FUZZ_SEED(literal)                                                                         \
    { literal, sizeof(literal) - 1 }

/* Defines the target of a file that has `run` and `seeds`. */
#define FUZZ_TARGET(name) const fuzz_target fuzz_##name = {#name, run, seeds, TEST_COUNT(seeds)}

typedef struct fuzz_target {
    const char *name;
    /* The input is not terminated. Returns whether it was read without fault, as seeds must be. */
    bool (*run)(const gt_allocator *allocator, gti_span input);
    const gti_span *seeds;
    size_t seed_count;
} fuzz_target;

/* Ends with NULL. */
extern const fuzz_target *const fuzz_targets[];

/* Runs a target on a copy of the exact size, and checks that nothing leaks. */
bool fuzz_run(const fuzz_target *target, gti_span input);

/* Has A, A.B, A.B.C, D and `E F`; redirects Old to A.B and Gone to nothing; and the filter Both. */
gt_registry *fuzz_registry(const gt_allocator *allocator);

/* The message is one line of UTF-8, whatever the input was. */
void fuzz_check_error(const gt_error *error);

/* As fuzz_check_error(), and the error has a place that `text` has room for. */
void fuzz_check_error_in(const gt_error *error, gti_span text);

/* Loads one tag file and checks the outcome. Returns whether it gave tags and no findings. */
bool fuzz_load(const gt_allocator *allocator, gti_span bytes);

/* The same for a load from files of `size` bytes at most. It destroys both objects. */
bool fuzz_check_load(gt_registry *registry, gt_project *project, const gt_error *error,
                     size_t size);

/* Scans a project with A.B, D.Hit_1 and this file. Returns whether it gave references and no
 * findings. */
bool fuzz_scan(const gt_allocator *allocator, const char *path, gti_span bytes);

/* Each form that the query is written in reads back with the same meaning. */
void fuzz_check_query(const gt_registry *registry, const gt_query *query);

#endif
