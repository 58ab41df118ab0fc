/* Running a formula, and showing it with its numbers. */
#include "formula/curve.h"
#include "formula/formula.h"
#include "formula/maths.h"

static const char not_finite[] = "is not a finite number";

static bool fail_run(gti_scope *scope, const char *fault) {
    scope->fault = fault;
    return false;
}

/* The steps that are rare, or may fail. */
static GTI_NOINLINE bool call_function(gti_scope *scope, const gti_step *step, float a, float b,
                                       float *out) {
    if (!gti_is_finite(a) || !gti_is_finite(b)) {
        return fail_run(scope, not_finite);
    }
    switch (step->op) {
    case GTI_DO_POW:
        if (a < 0 && gti_truncate(b) != b) {
            return fail_run(scope, "raises a negative number to a power that is not whole");
        }
        *out = gti_pow(a, b);
        return a != 0 || b >= 0 || fail_run(scope, "divides by zero");
    case GTI_DO_SQRT:
        *out = gti_sqrt(gti_abs(a));
        return a >= 0 || fail_run(scope, "takes the square root of a negative number");
    default:
        *out = gti_curve_at(gti_def(scope->library, GTI_CURVES, step->id), a);
        return true;
    }
}

#define FINISH_STEP(result)                                                                        \
    last = (result);                                                                               \
    frame[step++->out] = last;                                                                     \
    continue

#define BINARY_CASE(op, code, first, second, result)                                               \
    case code: {                                                                                   \
        float a = first;                                                                           \
        float b = second;                                                                          \
        if ((op) == GTI_DO_DIVIDE && GTI_UNLIKELY(b == 0)) {                                       \
            return fail_run(scope, "divides by zero");                                             \
        }                                                                                          \
        FINISH_STEP(result);                                                                       \
    }

/* The cases of a step with two operands, which are `a` and `b` in its result. */
#define BINARY(op, result)                                                                         \
    BINARY_CASE(op, op, frame[step->a], frame[step->b], result)                                    \
    BINARY_CASE(op, (op) + GTI_A_IS_LAST, last, frame[step->b], result)                            \
    BINARY_CASE(op, (op) + GTI_B_IS_LAST, frame[step->a], last, result)

#define UNARY(op, result)                                                                          \
    BINARY_CASE(op, op, frame[step->a], 0, result)                                                 \
    BINARY_CASE(op, (op) + GTI_A_IS_LAST, last, 0, result)

static inline void fill_frame(float *frame, const gti_formula *formula, const gti_scope *scope) {
    memcpy(frame + GTI_NUMBER_BANK, scope->numbers, sizeof scope->numbers);
    for (uint64_t left = formula->lets; left != 0; left &= left - 1) {
        frame[GTI_LET_BANK + gti_lowest_bit(left)] = scope->lets[gti_lowest_bit(left)];
    }
    /* The bound keeps compilers from making a slow call of this. */
    for (size_t i = 0; i < formula->constant_count && i < GTI_FRAME_SIZE - GTI_CONSTANT_BANK;
         i += 4) {
        memcpy(frame + GTI_CONSTANT_BANK + i, formula->constants + i, 4 * sizeof *frame);
    }
}

/* Adding 0 makes -0 into 0, so that equal results have equal bits. */
static inline bool give_result(gti_scope *scope, float value, float *result) {
    if (!gti_is_finite(value)) {
        return fail_run(scope, not_finite);
    }
    *result = 0 + value;
    return true;
}

/* NOLINTNEXTLINE(readability-function-*): one case for each kind of step */
bool gti_formula_run(const gti_formula *formula, gti_scope *scope, float *result) {
    float frame[GTI_FRAME_SIZE];
    float last = 0;
    fill_frame(frame, formula, scope);
    if (formula->read_count > 0 &&
        !scope->read(scope, formula->reads, formula->read_count, frame + GTI_READ_BANK)) {
        return fail_run(scope, NULL);
    }
    for (const gti_step *step = formula->steps;;) {
        switch (step->code) {
            BINARY(GTI_DO_ADD, a + b)
            BINARY(GTI_DO_SUBTRACT, a - b)
            BINARY(GTI_DO_MULTIPLY, a * b)
            BINARY(GTI_DO_DIVIDE, a / b)
            BINARY(GTI_DO_LESS, (float)(a < b))
            BINARY(GTI_DO_AT_MOST, (float)(a <= b))
            BINARY(GTI_DO_GREATER, (float)(a > b))
            BINARY(GTI_DO_AT_LEAST, (float)(a >= b))
            BINARY(GTI_DO_EQUAL, (float)(a == b))
            BINARY(GTI_DO_UNEQUAL, (float)(a != b))
            BINARY(GTI_DO_MIN, b < a ? b : a)
            BINARY(GTI_DO_MAX, b > a ? b : a)
            UNARY(GTI_DO_CHOOSE, frame[a != 0 ? step->b : step->c])
            UNARY(GTI_DO_COPY, a)
            UNARY(GTI_DO_NEGATE, -a)
            UNARY(GTI_DO_NOT, (float)(a == 0))
            UNARY(GTI_DO_TRUTH, (float)(a != 0))
            UNARY(GTI_DO_ABS, gti_abs(a))
            UNARY(GTI_DO_FLOOR, gti_floor(a))
            UNARY(GTI_DO_CEIL, gti_ceil(a))
            UNARY(GTI_DO_ROUND, gti_round(a))
        case GTI_DO_RETURN:
            return give_result(scope, frame[step->a], result);
        case GTI_DO_RETURN + GTI_A_IS_LAST:
            return give_result(scope, last, result);
        case GTI_DO_JUMP:
            step = formula->steps + step->b;
            continue;
        case GTI_DO_JUMP_IF:
            step = frame[step->a] != 0 ? formula->steps + step->b : step + 1;
            continue;
        case GTI_DO_JUMP_UNLESS:
            step = frame[step->a] == 0 ? formula->steps + step->b : step + 1;
            continue;
        case GTI_DO_CALLER:
            frame[step->out] = last = scope->answer(scope, step);
            if (step->b == 0 && !gti_is_set(last)) {
                return fail_run(scope, NULL);
            }
            step = step->b != 0 && gti_is_set(last) ? formula->steps + step->b : step + 1;
            continue;
        case GTI_DO_FACT:
        case GTI_DO_RANDOM:
        case GTI_DO_CUSTOM:
            if (GTI_UNLIKELY(!gti_is_set(last = scope->answer(scope, step)))) {
                return fail_run(scope, NULL);
            }
            FINISH_STEP(last);
        default:
            if (!call_function(scope, step, frame[step->a],
                               step->op == GTI_DO_POW ? frame[step->b] : 0, &frame[step->out])) {
                return false;
            }
            last = frame[step++->out];
        }
    }
}

void gti_formula_fill_in(const gti_formula *formula, gti_scope *scope, gti_text *out) {
    size_t done = 0;
    for (const gti_leaf *leaf = formula->leaves; leaf < formula->leaves + formula->leaf_count;
         leaf++) {
        float value = leaf->step > 0 ? scope->answer(scope, &formula->steps[leaf->step - 1])
                      : leaf->operand >= GTI_READ_BANK
                          ? scope->answer(scope, &formula->reads[leaf->operand - GTI_READ_BANK])
                      : leaf->operand >= GTI_LET_BANK ? scope->lets[leaf->operand - GTI_LET_BANK]
                                                      : scope->numbers[leaf->operand];
        if (leaf->start >= done && gti_is_finite(value)) {
            gti_text_add_span(out, (gti_span){formula->text + done, leaf->start - done});
            gti_text_printf(out, value < 0 ? "(%g)" : "%g", (double)value);
            done = leaf->end;
        }
    }
    gti_text_add(out, formula->text + done);
}
