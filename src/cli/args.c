#include "cli/args.h"

#include "base/error.h"
#include "base/nearest.h"
#include "cli/output.h"

const gti_option gti_global_options[GTI_GLOBAL_COUNT] = {
    [GTI_GLOBAL_PROJECT] = {"--project", "-p", "PATH", "a project folder, or one tag file", false},
    [GTI_GLOBAL_HELP] = {"--help", "-h", NULL, "show this help", false},
    [GTI_GLOBAL_VERSION] = {"--version", NULL, NULL, "show the version", false}};

typedef struct parser {
    const gti_command *const *commands;
    char **words; /* those not yet read */
    gti_args *args;
    size_t operand_count;
} parser;

static bool suggest_help(const parser *in) {
    const gti_command *command = in->args->command;
    if (command && command->subcommands) {
        gti_print_commands(stderr, command->subcommands);
    }
    fprintf(stderr, "Try 'gametags %s%s--help'.\n", command ? command->name : "",
            command ? " " : "");
    return false;
}

static bool fail_unknown(const parser *in, const char *kind, const gti_nearest *nearest) {
    if (nearest->best.text) {
        gti_print_error("unknown %s %s; did you mean %s?", kind, gti_quote(nearest->wanted).text,
                        gti_quote(nearest->best).text);
    } else {
        gti_print_error("unknown %s %s", kind, gti_quote(nearest->wanted).text);
    }
    return suggest_help(in);
}

static bool check_choice(const parser *in, const gti_option *option, const char *value) {
    if (!strchr(option->value, '|')) {
        return true;
    }
    for (const char *choice = option->value; *choice;) {
        size_t length = strcspn(choice, "|");
        if (gti_span_equals((gti_span){choice, length}, gti_span_of(value))) {
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    gti_print_error("%s takes %s, not %s", option->name, option->value,
                    gti_quote(gti_span_of(value)).text);
    return suggest_help(in);
}

/* `attached` is what followed an `=`, or NULL. */
static bool set_option(parser *in, const gti_option *option, const char *attached,
                       const char **slot) {
    if (!option->value && !attached) {
        *slot = option->name;
        return true;
    }
    if (!option->value) {
        gti_print_error("%s takes no value", option->name);
    } else if (*slot) {
        gti_print_error("%s is given twice", option->name);
    } else if (!attached && (!*in->words || strncmp(*in->words, "--", 2) == 0)) {
        gti_print_error("%s needs a value: %s", option->name, option->value);
    } else {
        *slot = attached ? attached : *in->words++;
        return check_choice(in, option, *slot);
    }
    return suggest_help(in);
}

/* The option that `nearest` wants, or NULL after offering it all the others. */
static const gti_option *find_option(const gti_option *options, size_t most, gti_nearest *nearest) {
    for (size_t i = 0; i < most && options[i].name; i++) {
        if (gti_span_equals(nearest->wanted, gti_span_of(options[i].name)) ||
            gti_span_equals(nearest->wanted, gti_span_of(options[i].alias))) {
            return &options[i];
        }
        gti_nearest_offer(nearest, gti_span_of(options[i].name));
    }
    return NULL;
}

static bool read_option(parser *in, const char *word) {
    gti_args *args = in->args;
    gti_span name = {word, strcspn(word, "=")};
    const char *attached = word[name.length] == '=' ? word + name.length + 1 : NULL;
    gti_nearest nearest = gti_nearest_to(name);
    const gti_option *option = find_option(gti_global_options, GTI_GLOBAL_COUNT, &nearest);
    if (option) {
        return set_option(in, option, attached, &args->globals[option - gti_global_options]);
    }
    if (!args->command || args->command->subcommands) {
        return fail_unknown(in, "option before the command:", &nearest);
    }
    option = find_option(args->command->options, GTI_MAX_OPTIONS, &nearest);
    if (option) {
        return set_option(in, option, attached, &args->options[option - args->command->options]);
    }
    return fail_unknown(in, "option", &nearest);
}

static bool read_command(parser *in, const char *word) {
    if (strcmp(word, "help") == 0) {
        in->args->globals[GTI_GLOBAL_HELP] = word;
        return true;
    }
    gti_nearest nearest = gti_nearest_to(gti_span_of(word));
    const gti_command *group = in->args->command;
    for (const gti_command *const *command = group ? group->subcommands : in->commands; *command;
         command++) {
        const char *name = (*command)->name + (group ? strlen(group->name) + 1 : 0);
        if (strcmp(word, name) == 0) {
            in->args->command = *command;
            return true;
        }
        gti_nearest_offer(&nearest, gti_span_of(name));
    }
    return fail_unknown(in, "command", &nearest);
}

static bool read_operand(parser *in, const char *word) {
    const gti_command *command = in->args->command;
    if (in->operand_count < GTI_MAX_OPERANDS && command->operands[in->operand_count]) {
        in->args->operands[in->operand_count++] = word;
        return true;
    }
    gti_print_error("unexpected argument %s; %s", gti_quote(gti_span_of(word)).text,
                    in->operand_count > 0 ? "put quotes around text that has spaces"
                                          : "a project is named with -p");
    return suggest_help(in);
}

static bool check_complete(const parser *in) {
    const gti_command *command = in->args->command;
    if (!command) {
        gti_print_error("a command is needed, as in 'gametags %s'", in->commands[0]->name);
        return suggest_help(in);
    }
    if (command->subcommands) {
        gti_print_error("%s needs one of these commands:", command->name);
        return suggest_help(in);
    }
    if (in->operand_count < GTI_MAX_OPERANDS && command->operands[in->operand_count]) {
        gti_print_error("%s needs %s", command->name, command->operands[in->operand_count]);
        return suggest_help(in);
    }
    for (size_t i = 0; i < GTI_MAX_OPTIONS; i++) {
        const gti_option *option = &command->options[i];
        if (option->required && !in->args->options[i]) {
            gti_print_error("%s needs %s %s", command->name, option->name, option->value);
            return suggest_help(in);
        }
    }
    return true;
}

bool gti_args_parse(const gti_command *const *commands, char **words, gti_args *args) {
    *args = (gti_args){0};
    parser in = {commands, words, args, 0};
    bool options_ended = false;
    bool fine = true;
    while (fine && *in.words) {
        const char *word = *in.words++;
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && word[0] == '-' && word[1] != '\0') {
            fine = read_option(&in, word);
        } else {
            bool is_named = args->command && !args->command->subcommands;
            fine = is_named ? read_operand(&in, word) : read_command(&in, word);
        }
    }
    return fine && (args->globals[GTI_GLOBAL_HELP] || args->globals[GTI_GLOBAL_VERSION] ||
                    check_complete(&in));
}
