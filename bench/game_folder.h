/* A made-up Unreal project in a temporary folder: tag files, C++ and assets. */
#ifndef BENCH_GAME_FOLDER_H
#define BENCH_GAME_FOLDER_H

#include "data.h"

typedef struct bench_game {
    char root[BENCH_LABEL_SIZE];
    size_t source_count, asset_count;
    /* What was written, which a check must find again. */
    size_t requests;   /* Lines that call RequestGameplayTag, with a literal or in the wrapper. */
    size_t code_uses;  /* By literal, wrapper or variable. */
    size_t undeclared; /* Those of them that are misspelt. */
} bench_game;

/* One tag in ten is native, and there is a misspelt use for every 60 tags. */
void bench_game_write(bench_game *game, const bench_data *data, size_t sources, size_t assets);

/* All tags have one parent, and there is a misspelt use for every 10. */
void bench_game_write_siblings(bench_game *game, size_t tags);

void bench_game_delete(const bench_game *game);

#endif
