/* Formulas: text that is compiled once, into steps for a small register machine.
 *
 * A step has up to two operands, each a place in one frame of floats: numbers such as the level,
 * the values of `let`, facts, registers and constants. So only an operation or a look into the
 * world takes a step. This layer knows nothing of worlds: whoever runs a formula answers those
 * steps. Arithmetic is in floats, with no library call, so all platforms agree. */
#ifndef GTI_FORMULA_FORMULA_H
#define GTI_FORMULA_FORMULA_H

#include "base/text.h"
#include "library/library.h"

enum {
    GTI_LONGEST_FORMULA = 4096,
    GTI_DEEPEST_FORMULA = 64,
    GTI_MAX_LETS = 64,
    GTI_MAX_READS = 32,
    GTI_REGISTERS = 9 * (GTI_DEEPEST_FORMULA + 1) /* an operand may wait at each precedence */
};

/* In the order of their names in a formula. */
typedef enum gti_number {
    GTI_LEVEL,
    GTI_STACKS,
    GTI_AMOUNT,
    GTI_ELAPSED,
    GTI_NUMBER_COUNT
} gti_number;

/* Where the parts of the frame start. */
typedef enum gti_bank {
    GTI_NUMBER_BANK = 0,
    GTI_LET_BANK = GTI_NUMBER_COUNT,
    GTI_READ_BANK = GTI_LET_BANK + GTI_MAX_LETS,
    GTI_REGISTER_BANK = GTI_READ_BANK + GTI_MAX_READS,
    GTI_CONSTANT_BANK = GTI_REGISTER_BANK + GTI_REGISTERS,
    GTI_FRAME_SIZE = GTI_CONSTANT_BANK + GTI_LONGEST_FORMULA / 2 + 4
} gti_bank;

typedef enum gti_side {
    GTI_SOURCE,
    GTI_TARGET,
    GTI_LABELS /* of the application */
} gti_side;

typedef enum gti_opcode {
    GTI_DO_ADD,
    GTI_DO_SUBTRACT,
    GTI_DO_MULTIPLY,
    GTI_DO_DIVIDE,
    GTI_DO_LESS,
    GTI_DO_AT_MOST,
    GTI_DO_GREATER,
    GTI_DO_AT_LEAST,
    GTI_DO_EQUAL,
    GTI_DO_UNEQUAL,
    GTI_DO_MIN,
    GTI_DO_MAX,
    GTI_DO_CHOOSE, /* `b` or `c`; this and those up to the return have no other operand than `a` */
    GTI_DO_COPY,
    GTI_DO_NEGATE,
    GTI_DO_NOT,
    GTI_DO_TRUTH,
    GTI_DO_ABS,
    GTI_DO_FLOOR,
    GTI_DO_CEIL,
    GTI_DO_ROUND,
    GTI_DO_RETURN,
    GTI_DO_POW,
    GTI_DO_SQRT,
    GTI_DO_CURVE,
    GTI_DO_JUMP, /* these three go to step `b` */
    GTI_DO_JUMP_IF,
    GTI_DO_JUMP_UNLESS,
    GTI_DO_FACT,   /* this and the rest are answered by the scope */
    GTI_DO_CALLER, /* with a default, `b` is the step after that */
    GTI_DO_RANDOM, /* in this and the next, `b` counts the formula's draws */
    GTI_DO_CUSTOM,
    GTI_OPCODE_COUNT
} gti_opcode;

/* Added to an opcode where an operand is the last result, which is still at hand. */
enum {
    GTI_A_IS_LAST = GTI_OPCODE_COUNT,
    GTI_B_IS_LAST = 2 * GTI_OPCODE_COUNT
};

typedef struct gti_step {
    uint8_t op;   /* a gti_opcode */
    uint8_t code; /* the same, as it is run */
    uint8_t side; /* a gti_side */
    uint16_t out; /* a register */
    uint16_t a;
    uint16_t b;
    uint16_t attribute; /* if the fact is one's current value, or else 0 */
    union {
        uint32_t id; /* of the fact, tag, curve or host's function */
        uint16_t c;
    };
} gti_step;

/* A stretch of the text that stands for one number, which is in an operand after a step. */
typedef struct gti_leaf {
    uint16_t start;
    uint16_t end;
    uint16_t operand;
    uint16_t step; /* plus 1, or 0 if it needs none */
} gti_leaf;

/* What a formula mentions, directly or through `let`. The lowest bits are by gti_number. */
enum {
    GTI_MENTIONS_STACKS = 1 << GTI_STACKS,
    GTI_MENTIONS_AMOUNT = 1 << GTI_AMOUNT,
    GTI_MENTIONS_ELAPSED = 1 << GTI_ELAPSED,
    GTI_MENTIONS_SOURCE = 1 << GTI_NUMBER_COUNT, /* this and the next two are by gti_side */
    GTI_MENTIONS_TARGET = GTI_MENTIONS_SOURCE << GTI_TARGET,
    GTI_MENTIONS_LABELS = GTI_MENTIONS_SOURCE << GTI_LABELS,
    GTI_MENTIONS_CALLER = GTI_MENTIONS_LABELS << 1,
    GTI_MENTIONS_RANDOM = GTI_MENTIONS_LABELS << 2,
    GTI_MENTIONS_CUSTOM = GTI_MENTIONS_LABELS << 3,
    GTI_MENTIONS_CURVE = GTI_MENTIONS_LABELS << 4
};

typedef struct gti_formula {
    const gti_step *reads; /* of facts that are never skipped, which are answered first */
    const gti_step *steps;
    const float *constants;
    uint16_t read_count;
    uint16_t step_count;
    uint16_t constant_count; /* a multiple of 4 */
    uint16_t draw_count;
    uint32_t mentions;
    uint32_t leaf_count;
    uint64_t lets; /* a bit for each that it uses, directly or not */
    const gti_leaf *leaves;
    const char *text;
} gti_formula;

typedef struct gti_let {
    const char *name;
    const gti_formula *formula;
} gti_let;

/* What a formula may mention where it stands. */
typedef struct gti_formula_rules {
    const gti_let *lets;
    size_t let_count;
    uint32_t forbidden;     /* mentions */
    const char *place;      /* ends "... has no meaning" */
    const char *names_hint; /* for an unknown name, where there can be no `let`; or NULL */
    /* Fails the setup if an attribute cannot be read. */
    void (*check_attribute)(gt_setup *setup, const gt_value *value, uint32_t id);
} gti_formula_rules;

/* Compiles text, a number or a truth value. Returns NULL after a failure. */
const gti_formula *gti_setup_formula(gt_setup *setup, const gt_value *value,
                                     const gti_formula_rules *rules);

/* Whether text could be the name of a `let`. */
bool gti_is_let_name(gti_span name);

/* What a formula runs in. */
typedef struct gti_scope {
    /* The answer to a step, or gti_unset_float if there is none. */
    float (*answer)(struct gti_scope *scope, const gti_step *step);
    /* The same for several facts, or false if one has none. */
    bool (*read)(struct gti_scope *scope, const gti_step *steps, size_t count, float *answers);
    const gt_effect_library *library;
    const float *lets;
    float numbers[GTI_NUMBER_COUNT];
    const char *fault; /* of the arithmetic, after a failure; NULL if a step had no answer */
} gti_scope;

/* Gives a finite result, or returns false. */
bool gti_formula_run(const gti_formula *formula, gti_scope *scope, float *result);

/* Appends the text, with a number in place of each name that has one. */
void gti_formula_fill_in(const gti_formula *formula, gti_scope *scope, gti_text *out);

#endif
