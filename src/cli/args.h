/* The command line: each command describes itself in a table, and parsing and help follow it. */
#ifndef GTI_CLI_ARGS_H
#define GTI_CLI_ARGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef enum gti_exit {
    GTI_EXIT_OK = 0,
    GTI_EXIT_NO = 1,   /* a negative answer */
    GTI_EXIT_ERROR = 2 /* bad usage, or input that cannot be read */
} gti_exit;

enum {
    GTI_MAX_OPTIONS = 8,
    GTI_MAX_OPERANDS = 2
};

typedef struct gti_option {
    const char *name;  /* with its dashes */
    const char *alias; /* such as "-p", or NULL */
    const char *value; /* its name in help, or NULL for a switch; "a|b" allows only those words */
    const char *help;
    bool required;
} gti_option;

typedef struct gti_args gti_args;

/* Both lists end at their first NULL name. */
typedef struct gti_command {
    const char *name;
    const char *summary; /* one line */
    const char *details;
    const char *example;
    const char *operands[GTI_MAX_OPERANDS]; /* all are required */
    gti_option options[GTI_MAX_OPTIONS];
    gti_exit (*run)(const gti_args *args);
    /* In place of `run`, ending with NULL. Each has its whole name, such as "net table". */
    const struct gti_command *const *subcommands;
} gti_command;

/* The options that every command takes, before its name or after it. */
typedef enum gti_global {
    GTI_GLOBAL_PROJECT,
    GTI_GLOBAL_HELP,
    GTI_GLOBAL_VERSION,
    GTI_GLOBAL_COUNT
} gti_global;

extern const gti_option gti_global_options[GTI_GLOBAL_COUNT];

/* An option's slot has the index of its entry in the table, and is NULL if it was not given. */
struct gti_args {
    const gti_command *command; /* or NULL */
    const char *operands[GTI_MAX_OPERANDS];
    const char *options[GTI_MAX_OPTIONS];
    const char *globals[GTI_GLOBAL_COUNT];
};

/* `commands` and `words` end with NULL. Gives false after saying what is wrong. */
bool gti_args_parse(const gti_command *const *commands, char **words, gti_args *args);

/* Prints a line for each command, with its summary. */
void gti_print_commands(FILE *stream, const gti_command *const *commands);

/* Prints the help of one command or, with NULL, of the program. */
void gti_print_help(const gti_command *const *commands, const gti_command *command);

#endif
