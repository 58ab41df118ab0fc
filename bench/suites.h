/* The suites. Each has a file in suites/ and a line in main.c's table, and runs once for each data
 * set. */
#ifndef BENCH_SUITES_H
#define BENCH_SUITES_H

#include "data.h"

typedef void bench_suite_fn(const bench_data *data);

bench_suite_fn bench_match, bench_has, bench_churn, bench_query, bench_select, bench_frame,
    bench_name, bench_load, bench_memory, bench_size, bench_effects, bench_broadcast, bench_net,
    bench_compile, bench_check_project, bench_changes, bench_apply, bench_damage_formula,
    bench_handler, bench_ability, bench_rollback, bench_deltas, bench_prediction;

#endif
