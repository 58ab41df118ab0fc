/* Completions. Each shell gets a function that finds the command among the words typed so far, and
 * then an entry for each command. */
#include "cli/manual/manual.h"

#include <string.h>

static bool is_path(const char *value) {
    return value && (strcmp(value, "FILE") == 0 || strcmp(value, "PATH") == 0);
}

/* OLD and NEW are tags for rename, and projects for diff. */
static bool takes_paths(const gti_command *command) {
    return is_path(command->operands[0]) || strcmp(command->name, "diff") == 0;
}

static const char *last_word(const gti_command *command) {
    const char *space = strrchr(command->name, ' ');
    return space ? space + 1 : command->name;
}

/* The words that an option allows, between spaces; nothing if it allows any. */
static void write_choices(FILE *out, const gti_option *option) {
    for (const char *at = strchr(option->value, '|') ? option->value : ""; *at; at++) {
        fputc(*at == '|' ? ' ' : *at, out);
    }
}

/* Text inside single quotes, with a backslash before each of the `special` characters. */
static void write_quoted(FILE *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\''", out);
        } else {
            fprintf(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

/* Each command's whole name, after a space and in quotes. */
static void write_name(FILE *out, const gti_command *command) {
    if (*command->name) {
        fprintf(out, " '%s'", command->name);
    }
}

/* The options that can come before a command's name and take the next word. */
static void write_valued_globals(FILE *out) {
    for (size_t i = 0; i < GTI_GLOBAL_COUNT; i++) {
        const gti_option *option = &gti_global_options[i];
        if (option->value) {
            fprintf(out, " %s %s", option->name, option->alias ? option->alias : "");
        }
    }
}

static void write_bash_words(FILE *out, const gti_command *command) {
    fprintf(out, "    '%s') options+='", command->name);
    for (size_t i = 0; i < gti_option_count(command); i++) {
        fprintf(out, " %s", command->options[i].name);
    }
    fputs("' words='", out);
    for (size_t i = 0; command->subcommands && command->subcommands[i]; i++) {
        fprintf(out, " %s", last_word(command->subcommands[i]));
    }
    fprintf(out, "' files=%s ;;\n", takes_paths(command) ? "yes" : "''");
}

static void write_bash_values(FILE *out, const gti_command *command) {
    const char *name = command->name;
    const char *any = *name ? "" : "*";
    for (size_t i = 0; i < gti_option_count(command); i++) {
        const gti_option *option = &command->options[i];
        if (option->value) {
            fprintf(out, "    %s'%s %s'", any, name, option->name);
            if (option->alias) {
                fprintf(out, " | %s'%s %s'", any, name, option->alias);
            }
            fputs(") options='' words='", out);
            write_choices(out, option);
            fprintf(out, "' files=%s ;;\n", is_path(option->value) ? "yes" : "''");
        }
    }
}

void gti_write_bash(FILE *out) {
    fputs("# Completions of gametags for bash. This file is generated.\n"
          "_gametags_describe() {\n    case $1 in\n",
          out);
    gti_write_each_command(out, write_bash_words);
    fputs("    *) return 1 ;;\n    esac\n}\n\n"
          "_gametags() {\n"
          "    local command='' options='' words files word before=gametags i valued='",
          out);
    write_valued_globals(out);
    fputs(" '\n"
          "    _gametags_describe ''\n"
          "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
          "        word=${COMP_WORDS[i]}\n"
          "        [[ $word == = ]] && continue\n"
          "        if [[ $word && $valued != *\" $before \"* ]]; then\n"
          "            _gametags_describe \"${command:+$command }$word\" &&\n"
          "                command=${command:+$command }$word\n"
          "        fi\n"
          "        before=$word\n"
          "    done\n"
          "    case \"$command $before\" in\n",
          out);
    gti_write_each_command(out, write_bash_values);
    fputs("    esac\n"
          "    word=${COMP_WORDS[COMP_CWORD]#=}\n"
          "    if [[ $word == -* || -z $words$files ]]; then\n"
          "        words=$options\n"
          "    elif [[ $files ]]; then\n"
          "        compopt -o default 2>/dev/null\n"
          "    fi\n"
          "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
          "}\n\n"
          "complete -F _gametags gametags gametags.exe\n",
          out);
}

static void write_zsh_option(FILE *out, const gti_option *option, const char *name) {
    fprintf(out, "\n        '%s%s[", name, option->value && name[1] == '-' ? "=" : "");
    write_quoted(out, option->help, "\\[]");
    fputc(']', out);
    if (is_path(option->value)) {
        fprintf(out, ":%s:_files", option->value);
    } else if (option->value) {
        fprintf(out, ":%s:(", option->value);
        write_choices(out, option);
        fputc(')', out);
    }
    fputc('\'', out);
}

static void write_zsh_entry(FILE *out, const gti_command *command) {
    fprintf(out, "    '%s') options+=(", command->name);
    for (size_t i = 0; i < gti_option_count(command); i++) {
        const gti_option *option = &command->options[i];
        write_zsh_option(out, option, option->name);
        if (option->alias) {
            write_zsh_option(out, option, option->alias);
        }
    }
    fputs(") commands_below=(", out);
    for (size_t i = 0; command->subcommands && command->subcommands[i]; i++) {
        fprintf(out, "\n        '%s:", last_word(command->subcommands[i]));
        write_quoted(out, command->subcommands[i]->summary, "\\");
        fputc('\'', out);
    }
    fprintf(out, ") rest=%s ;;\n",
            command->subcommands   ? "'{_describe command commands_below}'"
            : takes_paths(command) ? "_files"
                                   : "'()'");
}

void gti_write_zsh(FILE *out) {
    fputs("#compdef gametags\n# This file is generated.\n"
          "_gametags_describe() {\n    case $1 in\n",
          out);
    gti_write_each_command(out, write_zsh_entry);
    fputs("    *) return 1 ;;\n    esac\n}\n\n"
          "local -a options commands_below\n"
          "local name rest i valued='",
          out);
    write_valued_globals(out);
    fputs(" '\n"
          "_gametags_describe ''\n"
          "for ((i = 2; i < CURRENT; i++)); do\n"
          "    [[ $valued == *\" $words[i-1] \"* ]] && continue\n"
          "    _gametags_describe \"${name:+$name }$words[i]\" && name=${name:+$name }$words[i]\n"
          "done\n"
          "_arguments -S $options \"*:argument:$rest\"\n",
          out);
}

static void start_fish_rule(FILE *out, const gti_command *command) {
    fprintf(out, "complete -c gametags -n '__gametags_is \"%s\"'", command->name);
}

static void end_fish_rule(FILE *out, const char *help) {
    fputs(" -d '", out);
    write_quoted(out, help, "\\");
    fputs("'\n", out);
}

static void write_fish_entry(FILE *out, const gti_command *command) {
    for (size_t i = 0; command->subcommands && command->subcommands[i]; i++) {
        start_fish_rule(out, command);
        fprintf(out, " -a %s", last_word(command->subcommands[i]));
        end_fish_rule(out, command->subcommands[i]->summary);
    }
    if (takes_paths(command)) {
        start_fish_rule(out, command);
        fputs(" -F\n", out);
    }
    for (size_t i = 0; i < gti_option_count(command); i++) {
        const gti_option *option = &command->options[i];
        if (*command->name) {
            start_fish_rule(out, command);
        } else {
            fputs("complete -c gametags", out);
        }
        fprintf(out, " -l %s", option->name + 2);
        if (option->alias) {
            fprintf(out, " -o %s", option->alias + 1);
        }
        if (is_path(option->value)) {
            fputs(" -r -F", out);
        } else if (option->value) {
            fputs(" -x -a '", out);
            write_choices(out, option);
            fputc('\'', out);
        }
        end_fish_rule(out, option->help);
    }
}

void gti_write_fish(FILE *out) {
    fputs("# Completions of gametags for fish. This file is generated.\n"
          "function __gametags_is\n    set -l names",
          out);
    gti_write_each_command(out, write_name);
    fputs("\n    set -l valued", out);
    write_valued_globals(out);
    fputs("\n    set -l found\n"
          "    set -l before gametags\n"
          "    for word in (commandline -opc)[2..-1]\n"
          "        set -l longer $found $word\n"
          "        if not contains -- $before $valued; and contains -- \"$longer\" $names\n"
          "            set found $longer\n"
          "        end\n"
          "        set before $word\n"
          "    end\n"
          "    test \"$found\" = \"$argv[1]\"\n"
          "end\n\n"
          "complete -c gametags -f\n",
          out);
    gti_write_each_command(out, write_fish_entry);
}
