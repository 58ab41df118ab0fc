/* Help, written from the commands' tables. */
#include "cli/args.h"
#include "cli/output.h"

enum {
    HELP_COLUMN = 24
};

static void print_heading(const char *heading) {
    putchar('\n');
    gti_print_line(GTI_STYLE_STRONG, heading);
}

static void print_options(const gti_option *options, size_t most) {
    for (size_t i = 0; i < most && options[i].name; i++) {
        const gti_option *option = &options[i];
        int width =
            printf("  %s%s%s %s", option->alias ? option->alias : "", option->alias ? ", " : "",
                   option->name, option->value ? option->value : "");
        bool fits = width < HELP_COLUMN;
        printf("%s%*s%s\n", fits ? "" : "\n", HELP_COLUMN - (fits ? width : 0), "", option->help);
    }
}

static void print_usage(const gti_command *command) {
    printf("Usage: gametags %s%s", command->name, command->subcommands ? " COMMAND" : "");
    for (size_t i = 0; i < GTI_MAX_OPERANDS && command->operands[i]; i++) {
        printf(" %s", command->operands[i]);
    }
    for (size_t i = 0; i < GTI_MAX_OPTIONS; i++) {
        if (command->options[i].required) {
            printf(" %s %s", command->options[i].name, command->options[i].value);
        }
    }
    printf(" [OPTIONS]\n\n%s\n", command->details);
}

void gti_print_commands(FILE *stream, const gti_command *const *commands) {
    for (size_t i = 0; commands[i]; i++) {
        fprintf(stream, "  %-*s%s\n", HELP_COLUMN - 2, commands[i]->name, commands[i]->summary);
    }
}

void gti_print_help(const gti_command *const *commands, const gti_command *command) {
    if (command) {
        print_usage(command);
    } else {
        puts("Usage: gametags [-p PATH] COMMAND [OPTIONS]\n\n"
             "Works with the gameplay tags of a project. 'gametags COMMAND --help' says more.\n"
             "Exit status: 0 fine, 1 a negative answer, 2 bad usage or unreadable input.");
    }
    if (!command || command->subcommands) {
        print_heading("Commands:");
        gti_print_commands(stdout, command ? command->subcommands : commands);
    }
    print_heading("Options:");
    if (command) {
        print_options(command->options, GTI_MAX_OPTIONS);
    }
    print_options(gti_global_options, GTI_GLOBAL_COUNT);
    print_heading("Example:");
    printf("  %s\n", command ? command->example : "gametags -p MyGame list");
}
