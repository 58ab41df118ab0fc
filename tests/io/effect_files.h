/* A library and a world with one entity, to load effect files into. */
#ifndef TEST_IO_EFFECT_FILES_H
#define TEST_IO_EFFECT_FILES_H

#include "folder.h"

#include <gametags/effect_file.h>

typedef struct test_stage {
    gt_registry *registry; /* has Status.Burning and Status.Wet */
    gt_effect_library *library;
    gt_world *world;
    gt_entity hero;
    gt_error error;
} test_stage;

void test_stage_open(test_stage *stage, gt_allocator allocator);
void test_stage_close(test_stage *stage);

/* Loads text as `e.json`, with any error in `stage->error`. */
gt_status test_stage_load(test_stage *stage, const char *text);

/* Loads the table at `path`, and nothing else. */
gt_status test_stage_load_table(test_stage *stage, const char *path);

void test_stage_apply(test_stage *stage, const char *effect, float level);
float test_stage_value(const test_stage *stage, const char *attribute);

/* What a curve that is loaded gives at a level, seen through an effect. */
float test_stage_curve(test_stage *stage, const char *row, float level);

#define assert_same_float(actual, expected)                                                        \
    assert_that((actual) == (expected), "%s is %.9g, not %.9g", #actual, (double)(actual),         \
                (double)(expected))

#endif
