#include "cli/output.h"

#include "format/printable.h"

#include <errno.h>
#include <stdlib.h>

static bool wants_colour(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    return !(no_colour && *no_colour) && gti_takes_escapes(stream);
}

void gti_print_span(FILE *stream, gti_span text) {
    enum {
        PIECE = 256,
        LONGEST_ESCAPE = 4
    };
    char buffer[PIECE * LONGEST_ESCAPE + 1];
    while (text.length > 0) {
        gti_span piece = text;
        if (piece.length > PIECE) {
            piece.length = gti_utf8_whole_length((gti_span){text.text, PIECE});
        }
        gti_text out = gti_text_over(buffer, sizeof buffer);
        gti_text_add_printable(&out, piece);
        fwrite(buffer, 1, gti_text_finish(&out), stream);
        text = gti_span_between(gti_span_end(piece), gti_span_end(text));
    }
}

void gti_print_styled(FILE *stream, gti_style style, const char *text) {
    static const char *const codes[] = {[GTI_STYLE_STRONG] = "1",
                                        [GTI_STYLE_FAINT] = "2",
                                        [GTI_STYLE_GOOD] = "32",
                                        [GTI_STYLE_WARNING] = "33",
                                        [GTI_STYLE_BAD] = "31"};
    bool coloured = style != GTI_STYLE_PLAIN && wants_colour(stream);
    if (coloured) {
        fprintf(stream, "\033[%sm", codes[style]);
    }
    gti_print_span(stream, gti_span_of(text));
    if (coloured) {
        fputs("\033[0m", stream);
    }
}

void gti_print_line(gti_style style, const char *text) {
    gti_print_styled(stdout, style, text);
    putchar('\n');
}

void gti_print_lines(char *text) {
    for (const char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        gti_print_line(GTI_STYLE_PLAIN, line);
    }
}

void gti_print_error(const char *format, ...) {
    char message[2 * sizeof(gt_error)];
    gti_text text = gti_text_over(message, sizeof message);
    va_list arguments;
    va_start(arguments, format);
    gti_text_vprintf(&text, format, arguments);
    va_end(arguments);
    fputs("gametags: ", stderr);
    gti_print_styled(stderr, GTI_STYLE_BAD, "error: ");
    gti_print_span(stderr, gti_text_span(&text));
    fputc('\n', stderr);
}

/* How many cells of a terminal a character takes. It covers the common blocks only. */
static int cells_of(uint32_t character) {
    static const uint32_t wide[][2] = {{0x1100, 0x115F},   {0x2E80, 0xA4CF},  {0xAC00, 0xD7A3},
                                       {0xF900, 0xFAFF},   {0xFF01, 0xFF60},  {0xFFE0, 0xFFE6},
                                       {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};
    for (size_t i = 0; i < GTI_COUNT_OF(wide); i++) {
        if (character >= wide[i][0] && character <= wide[i][1]) {
            return 2;
        }
    }
    bool combines = character >= 0x300 && character <= 0x36F;
    return combines ? 0 : 1;
}

size_t gti_printed_width(const char *text) {
    gti_span span = gti_span_of(text);
    size_t width = 0;
    for (size_t offset = 0; offset < span.length;) {
        width += (size_t)cells_of(gti_utf8_next(span, &offset));
    }
    return width;
}

void gti_print_error_in(const char *what, const char *text, const gt_error *error) {
    gti_print_error("in %s: %s", what, error->message);
    if (error->column == 0) {
        return;
    }
    for (uint32_t number = 1; number < error->line && strchr(text, '\n'); number++) {
        text = strchr(text, '\n') + 1;
    }
    gti_print_caret(stderr, (gti_span){text, strcspn(text, "\n")}, error->column);
}

void gti_print_caret(FILE *stream, gti_span line, uint32_t at) {
    int indent = 0;
    fputs("  ", stream);
    /* Each character keeps one place, so that the caret stays true. */
    for (size_t offset = 0, column = 1; offset < line.length; column++) {
        size_t start = offset;
        uint32_t character = gti_utf8_next(line, &offset);
        if (character == GTI_UTF8_INVALID || gti_is_control(character)) {
            fputc(gti_is_space(line.text[start]) ? ' ' : '?', stream);
        } else {
            fwrite(line.text + start, 1, offset - start, stream);
        }
        indent += column < at ? cells_of(character) : 0;
    }
    fprintf(stream, "\n  %*s", indent, "");
    gti_print_styled(stream, GTI_STYLE_BAD, "^");
    fputc('\n', stream);
}

void gti_print_finding(FILE *stream, const gt_finding *finding) {
    char line[8192];
    gt_finding_to_text(finding, line, sizeof line);
    gti_print_styled(
        stream, finding->severity == GT_SEVERITY_ERROR ? GTI_STYLE_BAD : GTI_STYLE_WARNING, line);
    fputc('\n', stream);
}

gti_exit gti_exit_out_of_memory(void) {
    gti_print_error("out of memory");
    return GTI_EXIT_ERROR;
}

gti_exit gti_output_finish(gti_exit status) {
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return status;
    }
    gti_print_error("cannot write to standard output: %s",
                    errno != 0 ? strerror(errno) : "the output is incomplete");
    return GTI_EXIT_ERROR;
}
