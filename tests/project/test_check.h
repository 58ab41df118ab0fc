/* The tests of gt_check() are one program. */
#ifndef TEST_PROJECT_TEST_CHECK_H
#define TEST_PROJECT_TEST_CHECK_H

#include "../io/folder.h"

#include <gametags/check.h>

#define TAG(name) "+GameplayTagList=(Tag=\"" name "\")\n"
#define REDIRECT(from, to) "+GameplayTagRedirects=(OldTagName=\"" from "\",NewTagName=\"" to "\")\n"
#define USE(name) "auto t = RequestGameplayTag(\"" name "\");\n"

/* A project's files. Those that are NULL are left out. */
typedef struct test_project {
    const char *tags;    /* Config/DefaultGameplayTags.ini, below its header */
    const char *config;  /* gametags.ini */
    const char *code;    /* Source/a.cpp */
    const char *effects; /* the members of "effects" in fx.json */
    const char *path;    /* of one more file */
    const char *text;
    bool unused;
} test_project;

void test_project_write(const test_project *files);

/* Adds `severity code tag` for each finding, then `? tag` for each undecided tag, with commas. */
void test_describe_report(const gt_report *report, test_text *out);

/* Returns how many of its tests failed. */
int test_check_codes(void);

#endif
