/* A small editor that talks to the real server. It counts positions by itself, so it shows whether
 * the server's are right.
 *
 * Paths are relative to the test's folder. A place is text of the file with a `|` for the cursor.
 * Values and text that are returned last until the test ends. */
#ifndef TEST_CLI_LSP_EDITOR_H
#define TEST_CLI_LSP_EDITOR_H

#include "server.h"

#include <jansson.h>

#define TEST_IN_EDITOR(test) cmocka_unit_test_setup_teardown(test, test_folder_enter, editor_leave)

#define MAIN "Config/DefaultGameplayTags.ini"
#define TAG(name) "+GameplayTagList=(Tag=\"" name "\")\n"
#define REDIRECT(from, to) "+GameplayTagRedirects=(OldTagName=\"" from "\",NewTagName=\"" to "\")\n"
#define USE(name) "auto t = RequestGameplayTag(\"" name "\");\n"

typedef struct editor_setup {
    const char *folder;   /* that it has open; by default the test's own */
    const char *encoding; /* the one that it offers, or NULL */
    bool is_plain;        /* it has no optional capability */
    bool watches;         /* it says that it will tell of changes on the disk */
    const char *options[4];
} editor_setup;

#define START_EDITOR(...) editor_start((editor_setup){__VA_ARGS__})
void editor_start(editor_setup setup);

/* The server must then end well, which under a sanitizer includes having no leak. */
void editor_stop(void);
int editor_leave(void **state);

/* Frames any bytes, and reads the next message. */
void editor_send(const char *body);
json_t *editor_receive(void);

/* They take the parameters. A request returns the whole response, after taking in what came first.
 */
void editor_notify(const char *method, json_t *params);
json_t *editor_request(const char *method, json_t *params);

const char *editor_uri(const char *path);

/* Opens a file with this text or, with NULL, the disk's; or changes one that is open. */
void editor_type(const char *path, const char *text);
void editor_close(const char *path);
const char *editor_text(const char *path);

/* Tells of a file that was made, changed or deleted, by the protocol's number for that. */
void editor_saw(const char *path, int change);

/* The parameters of a request about a place, with these too, which may be NULL. */
json_t *editor_at(const char *path, const char *place, json_t *more);

/* The result of such a request, which must not fail. */
json_t *editor_ask(const char *method, const char *path, const char *place);

/* A range as `2:text`, with its line from 1. The second gives a line for each location. */
const char *editor_show_range(const char *path, const json_t *range);
const char *editor_show_locations(const json_t *locations);

/* Once the server has settled: a file's diagnostics, and the same as lines of `error code 2:text`.
 */
json_t *editor_diagnostics(const char *path);
const char *editor_show_diagnostics(const char *path);

/* Waits, with no request, until that is what they are. */
void editor_await_diagnostics(const char *path, const char *expected);

/* The labels of the completions at a place, with spaces between them, or "null". */
const char *editor_complete(const char *path, const char *place);

/* Takes the completion with this label. */
void editor_accept(const char *path, const char *place, const char *label);

/* The quick fixes at a place, and their titles as lines. */
json_t *editor_fixes(const char *path, const char *place);
const char *editor_show_fixes(const char *path, const char *place);

/* Carries out a workspace edit, opening its files. */
void editor_apply(const json_t *edit);

/* That the server holds hardly more than it did. A sanitizer keeps what is freed, so is let off. */
void editor_assert_memory_is_still(size_t early);

/* What the server has shown or logged so far, a line each. */
const char *editor_messages(void);

/* A value by a path such as "error.message", where a list's items are "0", "1" and so on. */
json_t *json_at(const json_t *value, const char *path);

/* Text as it is, and any other value as JSON. */
const char *text_at(const json_t *value, const char *path);

#endif
