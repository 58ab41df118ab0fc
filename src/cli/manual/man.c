/* The man page, in roff. */
#include "cli/manual/manual.h"

#include <gametags/base.h>

#include <ctype.h>
#include <string.h>

/* Characters that roff would obey, or print as typography that no shell understands. */
static const char *escape_of(char character) {
    switch (character) {
    case '\\':
        return "\\e";
    case '-':
        return "\\-";
    case '\'':
        return "\\(aq";
    case '"':
        return "\\(dq";
    default:
        return NULL;
    }
}

static void write_roff(FILE *out, const char *before, const char *text, size_t length) {
    fputs(before, out);
    for (size_t i = 0; i < length; i++) {
        const char *escape = escape_of(text[i]);
        if (escape) {
            fputs(escape, out);
        } else {
            fputc(text[i], out);
        }
    }
}

/* `before` is roff, and `text` is plain. Neither is written if `text` is NULL. */
static void write_text(FILE *out, const char *before, const char *text) {
    if (text) {
        write_roff(out, before, text, strlen(text));
    }
}

/* Indented lines keep their layout, and the others are filled. */
static void write_details(FILE *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        bool is_laid_out = text[0] == ' ';
        write_roff(out, is_laid_out ? ".nf\n\\&" : "\\&", text, length);
        fputs(is_laid_out ? "\n.fi\n" : "\n", out);
        text += length + (text[length] == '\n');
    }
}

static void write_options(FILE *out, const gti_command *command) {
    for (size_t i = 0; i < gti_option_count(command); i++) {
        const gti_option *option = &command->options[i];
        fputs(".TP\n", out);
        write_text(out, "\\fB", option->alias);
        write_text(out, option->alias ? "\\fR, \\fB" : "\\fB", option->name);
        write_text(out, " \\fI", option->value);
        write_text(out, "\\fR\n\\&", option->help);
        fputs(option->required ? " (required)\n" : "\n", out);
    }
}

static void write_section(FILE *out, const gti_command *command) {
    if (!*command->name) {
        fputs(".SH OPTIONS\nThese go before the command or after it.\n", out);
        write_options(out, command);
        fputs(".SH COMMANDS\n", out);
        return;
    }
    write_text(out, ".SS gametags ", command->name);
    for (size_t i = 0; i < GTI_MAX_OPERANDS; i++) {
        write_text(out, " ", command->operands[i]);
    }
    fprintf(out, "%s\n\\&%c", command->subcommands ? " COMMAND" : "",
            toupper((unsigned char)command->summary[0]));
    write_text(out, "", command->summary + 1);
    fputs(".\n.PP\n", out);
    write_details(out, command->details);
    write_options(out, command);
    write_text(out, ".PP\n.EX\n$ ", command->example);
    fputs("\n.EE\n", out);
}

void gti_write_man(FILE *out) {
    fprintf(out, ".TH GAMETAGS 1 \"\" \"gametags %s\" \"User Commands\"\n", gt_version());
    fputs(".nr HY 0\n.nh\n.ad l\n"
          ".SH NAME\ngametags \\- list, check and edit the gameplay tags of a project\n"
          ".SH SYNOPSIS\n\\fBgametags\\fR [\\fB\\-p\\fR \\fIPATH\\fR] \\fICOMMAND\\fR "
          "[\\fIOPTIONS\\fR]\n"
          ".SH DESCRIPTION\nA gameplay tag is a dotted name such as Status.Burning.\n"
          "\\fBgametags\\fR works with the tags that a project declares in its files and code.\n",
          out);
    gti_write_each_command(out, write_section);
    fputs(".SH EXIT STATUS\n.TP\n0\nfine, perhaps with warnings\n.TP\n1\na negative answer\n"
          ".TP\n2\nbad usage, unreadable input, or output that could not be written\n"
          ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nturns colour off\n"
          ".SH SEE ALSO\nThe manual starts at \\fIshare/doc/gametags/README.md\\fR, under the "
          "prefix where gametags is installed.\n",
          out);
}
