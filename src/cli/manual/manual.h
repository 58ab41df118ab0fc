/* The man page and the shells' completions, written from the commands' tables during the build. */
#ifndef GTI_CLI_MANUAL_H
#define GTI_CLI_MANUAL_H

#include "cli/args.h"

typedef void gti_command_writer(FILE *out, const gti_command *command);

/* Calls `write` for the program, as a group whose name is empty, and then for every command below
 * it. The program's options are the global ones. */
void gti_write_each_command(FILE *out, gti_command_writer *write);

size_t gti_option_count(const gti_command *command);

void gti_write_man(FILE *out);
void gti_write_bash(FILE *out);
void gti_write_zsh(FILE *out);
void gti_write_fish(FILE *out);

#endif
