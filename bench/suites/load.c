/* How loading grows: one file of many tags, against ten loads of a tenth as many. It may cost at
 * most 15 times one of those. Files are in memory, so no disk is timed. */
#include "suites.h"

#include <gametags/project.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    GROWTH = 10
};

/* A row is its three pieces, with the tag's name after the first and its number after the second.
 */
typedef struct file_form {
    const char *operation;
    const char *head, *row[3], *between, *tail;
} file_form;

static const file_form FORMS[] = {
    {"load ini, growth",
     "[/Script/GameplayTags.GameplayTagsSettings]\r\n",
     {"+GameplayTagList=(Tag=\"", "\",DevComment=\"About tag ", "\")"},
     "\r\n",
     "\r\n"},
    {"load Lumina JSON, growth",
     "{\"GameplayTagsSettings\": {\"Tags\": [\n",
     {"  \"", "\"", NULL},
     ",\n",
     "\n]}}\n"},
    {"load CSV, growth", "Tag,DevComment\r\n", {"", ",\"About tag ", "\""}, "\r\n", "\r\n"},
};

typedef struct load_state {
    char *bytes;
    size_t size;
    size_t repeats;
} load_state;

static load_state write_file(const file_form *form, const bench_data *data, size_t repeats) {
    load_state state = {.repeats = repeats};
    FILE *file = open_memstream(&state.bytes, &state.size);
    if (!file) {
        bench_fail("cannot go on", "out of memory");
    }
    fputs(form->head, file);
    for (size_t tag = 1; tag <= data->tag_count; tag++) {
        fprintf(file, "%s%s%s", form->row[0], data->names[tag], form->row[1]);
        if (form->row[2]) {
            fprintf(file, "%zu%s", tag, form->row[2]);
        }
        fputs(tag < data->tag_count ? form->between : form->tail, file);
    }
    if (fclose(file) != 0) {
        bench_fail("cannot go on", "out of memory");
    }
    return state;
}

static uint64_t run_loads(void *state) {
    const load_state *file = state;
    uint64_t tags = 0;
    for (size_t i = 0; i < file->repeats; i++) {
        gt_error error;
        gt_registry *registry = gt_registry_create(NULL, &error);
        gt_project *project =
            registry ? gt_project_load_memory(registry, "f", file->bytes, file->size, NULL, &error)
                     : NULL;
        if (!project || gt_project_finding_count(project) > 0) {
            bench_fail("a load failed",
                       project ? gt_project_finding(project, 0)->message : error.message);
        }
        tags += gt_registry_count(registry);
        gt_project_destroy(project);
        gt_registry_destroy(registry);
    }
    return tags;
}

void bench_load(const bench_data *data) {
    if (data->kind != BENCH_DATA_LARGE) {
        return;
    }
    bench_data tenth;
    bench_data_generate(&tenth, BENCH_DATA_SMALL, data->tag_count / GROWTH);
    for (size_t i = 0; i < BENCH_COUNT_OF(FORMS); i++) {
        load_state large = write_file(&FORMS[i], data, 1);
        load_state small = write_file(&FORMS[i], &tenth, GROWTH);
        bench_measure(&(bench_case){
            .operation = FORMS[i].operation,
            .data_set = data->label,
            .batch = 1,
            .ours = {.run = run_loads, .state = &large},
            .rivals = {{.name = tenth.label,
                        .run = run_loads,
                        .state = &small,
                        .must = 15,
                        .goal = GROWTH,
                        .parts = GROWTH}},
        });
        free(large.bytes);
        free(small.bytes);
    }
    bench_data_free(&tenth);
}
