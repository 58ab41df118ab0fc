/* Printing for people. A user's text goes through these calls, which escape control characters. */
#ifndef GTI_CLI_OUTPUT_H
#define GTI_CLI_OUTPUT_H

#include "base/compiler.h"
#include "base/span.h"
#include "cli/args.h"
#include "cli/console.h"

#include <gametags/project.h>

#include <stdio.h>

typedef enum gti_style {
    GTI_STYLE_PLAIN,
    GTI_STYLE_STRONG,
    GTI_STYLE_FAINT,
    GTI_STYLE_GOOD,
    GTI_STYLE_WARNING,
    GTI_STYLE_BAD
} gti_style;

/* The style shows only on a terminal, and only without NO_COLOR. */
void gti_print_styled(FILE *stream, gti_style style, const char *text);

void gti_print_span(FILE *stream, gti_span text);

/* A line on standard output. */
void gti_print_line(gti_style style, const char *text);

/* Prints those lines of a text that are not empty, and overwrites their ends in doing so. */
void gti_print_lines(char *text);

/* How many cells of a terminal some text takes, if it has no control characters. */
size_t gti_printed_width(const char *text);

/* One line on standard error. */
GTI_PRINTF(1, 2) void gti_print_error(const char *format, ...);

/* An error in an argument: the message, then the line of `text` with a caret under the column. */
void gti_print_error_in(const char *what, const char *text, const gt_error *error);

/* A line of text, indented, and below it a caret at a column. */
void gti_print_caret(FILE *stream, gti_span line, uint32_t at);

void gti_print_finding(FILE *stream, const gt_finding *finding);

/* Says so, and gives GTI_EXIT_ERROR. */
gti_exit gti_exit_out_of_memory(void);

/* Flushes standard output. Gives `status` or, if anything was lost, says so and fails. */
gti_exit gti_output_finish(gti_exit status);

#endif
