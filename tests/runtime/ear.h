/* Listeners that write down what they hear, and then do what a test asks. */
#ifndef TEST_RUNTIME_EAR_H
#define TEST_RUNTIME_EAR_H

#include "scene.h"

typedef struct ear ear;

struct ear {
    scene *s;
    const char *name;      /* Starts each of its notes. Without one it makes none. */
    void (*then)(ear *me); /* Optional. */
    bool stops;            /* What it returns as a handler. */
    gt_listener handle;
    gt_listener other; /* For `then`. */
    int calls;
    int releases;
};

/* These note `a:7 A.B 0>1`, `a:7 matches` or `a:7 stops`, and `a:7 A.B` or `a A.B`. */
void ear_on_tag(const gt_tag_event *event, void *user);
void ear_on_watch(const gt_watch_event *event, void *user);
bool ear_on_message(const gt_message *message, void *user);
void ear_release(void *user);

/* These must succeed. A NULL tag is any, and GT_ENTITY_NONE subscribes to broadcasts. */
void ear_listen(ear *e, gt_entity entity, const char *name, bool every_change);
void ear_watch(ear *e, gt_entity entity, const char *text);
void ear_subscribe(ear *e, gt_entity entity, const char *channel);

/* Checks the notes since the last check, joined by `, `. */
#define assert_heard(expected) assert_string_equal(ear_take_notes(), expected)
const char *ear_take_notes(void);

/* Makes 0 the parent of 1 and 2, 1 of 3 and 4, and so on, for the entities below `*count`. */
void ear_set_tree(scene *s, gt_entity *count);

#endif
