/* One libFuzzer program for all targets. GAMETAGS_FUZZ_TARGET picks one; without it, they are
 * listed. If GAMETAGS_FUZZ_SEEDS names a folder, the target's seeds are first written there. */
#include "fuzz.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const fuzz_target *chosen;

static void write_seeds(const char *folder) {
    for (size_t i = 0; i < chosen->seed_count; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/seed-%zu", folder, i);
        gti_span seed = chosen->seeds[i];
        FILE *file = fopen(path, "wb");
        if (!file || fwrite(seed.text, 1, seed.length, file) != seed.length || fclose(file) != 0) {
            perror(path);
            exit(2);
        }
    }
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    const char *name = getenv("GAMETAGS_FUZZ_TARGET");
    for (const fuzz_target *const *target = fuzz_targets; *target; target++) {
        if (!name) {
            puts((*target)->name);
        } else if (strcmp(name, (*target)->name) == 0) {
            chosen = *target;
        }
    }
    if (!name) {
        exit(0);
    }
    if (!chosen) {
        fprintf(stderr, "No target is called %s. Unset GAMETAGS_FUZZ_TARGET to list them.\n", name);
        exit(2);
    }
    const char *folder = getenv("GAMETAGS_FUZZ_SEEDS");
    if (folder) {
        write_seeds(folder);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_run(chosen, gti_span_n((const char *)data, size));
    return 0;
}
