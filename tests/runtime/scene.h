/* A registry and a world on a counting heap, with short ways to make things from text. */
#ifndef TEST_RUNTIME_SCENE_H
#define TEST_RUNTIME_SCENE_H

#include "support/allocator.h"
#include "support/test.h"
#include "support/text.h"

#define SCENE_MAX_OBJECTS 128

typedef struct scene {
    test_heap heap;
    gt_registry *registry;
    gt_world *world;
    gt_error error;
    gt_container containers[SCENE_MAX_OBJECTS];
    size_t container_count;
    gt_query *queries[SCENE_MAX_OBJECTS];
    size_t query_count;
} scene;

/* A test whose state is a fresh scene. It fails if anything leaks. */
#define SCENE_TEST(test) cmocka_unit_test_setup_teardown(test, scene_set_up, scene_tear_down)

int scene_set_up(void **state);
int scene_tear_down(void **state);

/* For a scene on some other heap. */
void scene_open(scene *s, gt_allocator allocator);
void scene_close(scene *s);

/* These register the tags that they meet, and the scene owns what they return. */
gt_tag tag(scene *s, const char *name);
gt_tag numbered_tag(scene *s, const char *prefix, size_t number);
gt_container *set(scene *s, const char *text);
gt_container *numbered_set(scene *s, const char *prefix, size_t count);
gt_query *query(scene *s, const char *text);

/* Hands a query, which must not be NULL, to the scene. */
gt_query *keep(scene *s, gt_query *made);

/* Handles that a small registry never gave out. Cut to 16 bits, some are its first tags. */
#define FOREIGN_TAG_COUNT 8
extern const gt_tag foreign_tags[FOREIGN_TAG_COUNT];

/* Appends `A.B, C`. */
void describe_tags(const scene *s, const gt_tag *tags, size_t count, test_text *out);
void describe_container(const scene *s, const gt_container *container, test_text *out);

/* Appends each expression as its type and items: `5(1(A,B),3(C))`. */
void describe_query(const scene *s, const gt_query *described, test_text *out);

void assert_tags(const scene *s, const gt_tag *tags, size_t count, const char *expected);
void assert_holds(const scene *s, const gt_container *container, const char *expected);
void assert_shape(const scene *s, const gt_query *actual, const char *expected);

#endif
