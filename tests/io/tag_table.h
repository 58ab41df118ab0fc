/* The tests of tag tables are one program, with a file for each form. */
#ifndef TEST_IO_TAG_TABLE_H
#define TEST_IO_TAG_TABLE_H

#include "loading.h"

/* Each returns how many of its tests failed. */
int test_asset_tables(void);
int test_csv_tables(void);
int test_json_tables(void);

/* Loads the bytes with each allocation failing in turn. */
void test_sweep_table(const void *bytes, size_t size);

#endif
