/* One way to save, load and describe each of the four kinds. */
#ifndef TEST_RUNTIME_SAVE_SUPPORT_H
#define TEST_RUNTIME_SAVE_SUPPORT_H

#include "scene.h"

typedef enum save_kind {
    SAVE_TAG = 1,
    SAVE_CONTAINER,
    SAVE_QUERY,
    SAVE_WORLD
} save_kind;

/* In a block of the exact size, which the caller frees. */
typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

/* A scene with one thing of each kind, and a record of what it heard. */
typedef struct game {
    scene scene;
    gt_tag tag;
    gt_container container;
    gt_query *query;
    test_text heard;
} game;

/* An empty game on its own heap. Freeing it fails if anything leaked. */
game *game_make(void);
void game_free(game *g);

/* For a game on some other heap. */
void game_open(game *g, gt_allocator allocator);
void game_close(game *g);

/* Gives it what the golden files hold. */
void game_fill(game *g);

/* Gives it other things, with the same tags in another order, and listens to everything. */
void game_fill_otherwise(game *g);

void game_redirect(game *g, const char *old_name, const char *new_name);

/* Appends each event to `heard`, as `3 A.B 0>1; `. */
gt_listener game_listen(game *g, gt_entity entity);

size_t game_write(game *g, save_kind kind, void *out, size_t capacity);
saved game_save(game *g, save_kind kind);

/* Appends each skipped name to `heard`, as `unknown A; ` or `wrong root A; `. */
gt_status game_load(game *g, save_kind kind, saved save, const gt_container *roots);

/* Saves one game's thing, and loads it into the other. */
void game_transfer(game *from, game *to, save_kind kind, const gt_container *roots);

/* A world is `3: A.B+ 2, D 1; `, with + for added and the exact count. */
void game_describe(const game *g, save_kind kind, test_text *out);
void assert_game(const game *g, save_kind kind, const char *expected);

/* What it heard since the last call. */
void assert_heard(game *g, const char *expected);

#endif
