/* The real `gametags lsp`, behind two pipes. One runs at a time, in the test's folder. */
#ifndef TEST_CLI_LSP_SERVER_H
#define TEST_CLI_LSP_SERVER_H

#include "../command.h"

/* `options` ends with NULL. */
void test_server_start(const char *const *options);

void test_server_write(const char *bytes, size_t length);

/* The next byte, or EOF. A server that hangs fails the test. */
int test_server_read(void);

/* Ends its input, and returns its exit status, or -1 if it crashed or none runs. */
int test_server_stop(void);

/* The bytes of memory that it holds, or 0 where that cannot be told. */
size_t test_server_memory(void);

/* The test's folder, as the start of a URI's path. */
const char *test_folder_path(void);

#endif
