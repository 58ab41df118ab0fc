/* A formula that is being compiled. parse.c reads its operators, and names.c its names and calls.
 *
 * Steps come out as the text is read. Each function returns the operand that has its result. If
 * that is a register, it is the first that was free when the function began. */
#ifndef GTI_FORMULA_COMPILER_H
#define GTI_FORMULA_COMPILER_H

#include "formula/formula.h"
#include "library/setup.h"

typedef uint16_t gti_operand;

typedef struct gti_compiler {
    gt_setup *setup;
    const gt_value *value;
    const gti_formula_rules *rules;
    gti_span text;
    const char *at;
    unsigned depth;
    uint16_t free_register;
    unsigned open_jumps; /* that may skip what is being read */
    gti_formula formula;
    gti_step reads[GTI_MAX_READS];
    GTI_ARRAY(gti_step) steps;
    GTI_ARRAY(float) constants;
    GTI_ARRAY(gti_leaf) leaves;
} gti_compiler;

static inline gti_operand gti_operand_in(gti_bank bank, size_t place) {
    return (gti_operand)((size_t)bank + place);
}

/* Fails at a place in the text. After a failure the text seems to have ended. */
GTI_PRINTF(4, 5)
void gti_compile_fail(gti_compiler *c, const char *at, gt_status status, const char *format, ...);

/* Passes over spaces, and returns the next character, or 0 at the end. */
char gti_compile_peek(gti_compiler *c);

bool gti_compile_accept(gti_compiler *c, const char *sign);
void gti_compile_expect(gti_compiler *c, const char *sign);

/* Adds a step whose result goes to a register, frees those above that, and returns it. */
gti_operand gti_compile_step(gti_compiler *c, uint16_t out, gti_step step);

/* Makes the step at this position jump to the next that is added. */
void gti_compile_land(gti_compiler *c, size_t jump);

gti_operand gti_compile_expression(gti_compiler *c);

/* What starts with a letter. */
gti_operand gti_compile_name(gti_compiler *c);

/* How to write what other languages say with this word, to follow a message; or NULL. */
const char *gti_hint_for_word(gti_span word);

static inline bool gti_is_name_start(char c) {
    return (gti_fold(c) >= 'a' && gti_fold(c) <= 'z') || c == '_' || (unsigned char)c >= 0x80;
}

#endif
