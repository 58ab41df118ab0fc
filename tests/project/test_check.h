/* The tests of gt_check() are one program. */
#ifndef TEST_PROJECT_TEST_CHECK_H
#define TEST_PROJECT_TEST_CHECK_H

#include "../io/folder.h"

#include <gametags/check.h>

#define TAG(name) "+GameplayTagList=(Tag=\"" name "\")\n"
#define REDIRECT(from, to) "+GameplayTagRedirects=(OldTagName=\"" from "\",NewTagName=\"" to "\")\n"
#define USE(name) "auto t = RequestGameplayTag(\"" name "\");\n"
#define NATIVE(name) "UE_DEFINE_GAMEPLAY_TAG(Native, \"" name "\");\n"

/* A project's files. Those that are NULL are left out. */
typedef struct test_project {
    const char *tags;    /* Config/DefaultGameplayTags.ini, below its header */
    const char *config;  /* gametags.ini */
    const char *code;    /* Source/a.cpp */
    const char *effects; /* the members of "effects" in fx.json */
    const char *path;    /* of one more file */
    const char *text;
    const char *uproject; /* G.uproject */
    bool unused;
} test_project;

void test_project_write(const test_project *files);

/* Adds `severity code tag` for each finding, then `? tag` for each undecided tag, with commas. */
void test_describe_report(const gt_report *report, test_text *out);

typedef struct test_example {
    const char *findings; /* as test_describe_report gives them */
    test_project files;
} test_example;

/* Checks each in a folder of its own. */
void test_run_examples(void **state, const test_example *rows, size_t count);

#define TABLE_TEST(name, rows)                                                                     \
    static void name(void **state) {                                                               \
        test_run_examples(state, rows, TEST_COUNT(rows));                                          \
    }

/* Each returns how many of its tests failed. */
int test_check_codes(void);
int test_check_causes(void);
int test_check_unreal(void);
int test_check_abilities(void);

#endif
