/* Compiling a formula's numbers and operators, which bind as they do in C. */
#include "base/utf8.h"
#include "formula/compiler.h"

/* Word processors put these in place of plain signs, and they pass for letters. */
static const struct {
    const char *sign;
    const char *cause;
} lookalikes[] = {{"\xC2\xA0", "this is a no-break space; write a plain one"},
                  {"\xE2\x88\x92", "this is not a plain minus; write -"},
                  {"\xE2\x80\x93", "this is a dash; write -"},
                  {"\xC3\x97", "to multiply, write *"},
                  {"\xC3\xB7", "to divide, write /"},
                  {"\xE2\x89\xA4", "for \"at most\", write <="},
                  {"\xE2\x89\xA5", "for \"at least\", write >="},
                  {"\xE2\x89\xA0", "for \"unequal\", write !="},
                  {"\xE2\x80\x9C", "this is a curly quote; write a straight one"}};

/* If the word at a place has one of those, moves to it and returns what to say. */
static const char *find_lookalike(const char **place) {
    for (const char *at = *place; gti_is_name_start(*at) || gti_is_digit(*at); at++) {
        for (size_t i = 0; i < GTI_COUNT_OF(lookalikes); i++) {
            if (strncmp(at, lookalikes[i].sign, strlen(lookalikes[i].sign)) == 0) {
                *place = at;
                return lookalikes[i].cause;
            }
        }
    }
    return NULL;
}

void gti_compile_fail(gti_compiler *c, const char *at, gt_status status, const char *format, ...) {
    char cause[sizeof c->setup->failure.message];
    gti_text text = gti_text_over(cause, sizeof cause);
    va_list arguments;
    va_start(arguments, format);
    gti_text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *lookalike = find_lookalike(&at);
    gti_setup_fail(c->setup, c->value, status, "in the formula %s, column %zu: %s",
                   gti_quote(c->text).text, gti_utf8_count(gti_span_between(c->text.text, at)) + 1,
                   lookalike ? lookalike : gti_text_span(&text).text);
}

const char *gti_hint_for_word(gti_span word) {
    static const char *const hints[][2] = {{"and", "; write &&"},  {"or", "; write ||"},
                                           {"not", "; write !"},   {"true", "; write 1"},
                                           {"false", "; write 0"}, {"if", "; write c ? a : b"}};
    for (size_t i = 0; i < GTI_COUNT_OF(hints); i++) {
        if (gti_span_is(word, hints[i][0])) {
            return hints[i][1];
        }
    }
    return NULL;
}

char gti_compile_peek(gti_compiler *c) {
    while (gti_is_space(*c->at)) {
        c->at++;
    }
    if (!gti_setup_ok(c->setup)) {
        c->at = gti_span_end(c->text);
    }
    return *c->at;
}

bool gti_compile_accept(gti_compiler *c, const char *sign) {
    bool is_next = gti_compile_peek(c) != '\0' && strncmp(c->at, sign, strlen(sign)) == 0;
    c->at += is_next ? strlen(sign) : 0;
    return is_next;
}

static void fail_unexpected(gti_compiler *c, const char *expected) {
    static const struct {
        char sign;
        const char *hint;
    } hints[] = {{'=', "; to compare, write =="}, {'^', "; for a power, write pow(x, y)"},
                 {'%', "; write 50% as 0.5"},     {'&', "; for \"and\", write &&"},
                 {'|', "; for \"or\", write ||"}, {',', "; a number has a point, as in 1.5"}};
    const char *hint = "";
    for (size_t i = 0; i < GTI_COUNT_OF(hints); i++) {
        hint = gti_compile_peek(c) == hints[i].sign && (*c->at != ',' || gti_is_digit(c->at[1]))
                   ? hints[i].hint
                   : hint;
    }
    size_t length = 1;
    while (gti_is_name_start(*c->at) && gti_is_name_start(c->at[length])) {
        length++;
    }
    if (*c->at == '\0') {
        gti_compile_fail(c, c->at, GT_ERROR_SYNTAX, "expected %s, but the formula ends", expected);
    } else {
        const char *for_word = gti_hint_for_word((gti_span){c->at, length});
        gti_compile_fail(c, c->at, GT_ERROR_SYNTAX, "expected %s, but found %s%s", expected,
                         gti_quote((gti_span){c->at, length}).text, for_word ? for_word : hint);
    }
}

void gti_compile_expect(gti_compiler *c, const char *sign) {
    if (!gti_compile_accept(c, sign)) {
        fail_unexpected(c, (char[]){'\'', sign[0], '\'', '\0'});
    }
}

gti_operand gti_compile_step(gti_compiler *c, uint16_t out, gti_step step) {
    step.out = gti_operand_in(GTI_REGISTER_BANK, out);
    c->free_register = (uint16_t)(out + 1);
    c->open_jumps += step.op >= GTI_DO_JUMP && step.op <= GTI_DO_JUMP_UNLESS;
    gti_setup_check_memory(c->setup,
                           GTI_PUSH(&c->setup->library->registry->allocator, &c->steps, step));
    return gti_operand_in(GTI_REGISTER_BANK, out);
}

void gti_compile_land(gti_compiler *c, size_t jump) {
    c->open_jumps--;
    if (jump < c->steps.count) {
        c->steps.items[jump].b = (uint16_t)c->steps.count;
    }
}

static gti_operand add_constant(gti_compiler *c, float value) {
    gti_setup_check_memory(c->setup,
                           GTI_PUSH(&c->setup->library->registry->allocator, &c->constants, value));
    return gti_operand_in(GTI_CONSTANT_BANK, gti_max(c->constants.count, 1) - 1);
}

/* Reads digits into `digits`, and returns how many of them it took. */
static int read_digits(gti_compiler *c, double *digits) {
    int count = 0;
    for (; gti_is_digit(*c->at); c->at++, count++) {
        *digits = *digits * 10 + (*c->at - '0');
    }
    return count;
}

/* The power of ten of a unit of time that follows. */
static int read_unit(gti_compiler *c) {
    static const char *const units[] = {"s", "ms", "us"};
    const char *end = c->at;
    gti_compile_peek(c);
    gti_span word = {c->at, 0};
    while (gti_is_name_start(word.text[word.length])) {
        word.length++;
    }
    for (size_t i = 0; i < GTI_COUNT_OF(units); i++) {
        if (gti_span_is(word, units[i])) {
            c->at += word.length;
            return -3 * (int)i;
        }
    }
    if (word.length > 0 && gti_hint_for_word(word)) {
        c->at = end;
    } else if (word.length > 0) {
        gti_compile_fail(c, word.text, GT_ERROR_SYNTAX, "%s is no unit; write s, ms or us%s",
                         gti_quote(word).text,
                         end == word.text ? ", or * to multiply" : ", or an operator before it");
    }
    return 0;
}

/* Not strtod, which goes by the locale. Up to 15 digits, this rounds as that does. */
static gti_operand compile_number(gti_compiler *c) {
    const char *start = c->at;
    double digits = 0;
    read_digits(c, &digits);
    c->at += *c->at == '.';
    double power = -read_digits(c, &digits);
    if (gti_fold(*c->at) == 'e' && gti_is_digit(c->at[1 + (c->at[1] == '-' || c->at[1] == '+')])) {
        double sign = c->at[1] == '-' ? -1 : 1;
        double exponent = 0;
        c->at += 1 + !gti_is_digit(c->at[1]);
        read_digits(c, &exponent);
        power += sign * exponent;
    }
    power += read_unit(c);
    double scale = 1;
    for (int i = 0; i < 300 && (i < power || i < -power); i++) {
        scale *= 10;
    }
    double value = power < 0 ? digits / scale : digits * scale;
    if (!(value <= FLT_MAX)) {
        gti_compile_fail(c, start, GT_ERROR_NOT_FINITE, "this number does not fit a 32-bit float");
    }
    return add_constant(c, value <= FLT_MAX ? (float)value : 0);
}

static bool descend(gti_compiler *c) {
    if (++c->depth > GTI_DEEPEST_FORMULA + 1) {
        gti_compile_fail(c, c->at, GT_ERROR_LIMIT, "it is nested deeper than the limit of %d",
                         GTI_DEEPEST_FORMULA);
    }
    return gti_setup_ok(c->setup);
}

static gti_operand compile_unary(gti_compiler *c) {
    uint16_t out = c->free_register;
    char next = gti_compile_peek(c);
    if (next == '-' || next == '!' || next == '+') {
        c->at++;
        gti_operand operand = descend(c) ? compile_unary(c) : 0;
        c->depth--;
        if (next == '-' && operand >= GTI_CONSTANT_BANK && gti_setup_ok(c->setup)) {
            c->constants.items[c->constants.count - 1] *= -1;
            return operand;
        }
        return next == '+' ? operand
                           : gti_compile_step(c, out,
                                              (gti_step){next == '-' ? GTI_DO_NEGATE : GTI_DO_NOT,
                                                         .a = operand});
    }
    if (gti_compile_accept(c, "(")) {
        gti_operand inner = gti_compile_expression(c);
        gti_compile_expect(c, ")");
        return inner;
    }
    if (gti_is_digit(next) || (next == '.' && gti_is_digit(c->at[1]))) {
        return compile_number(c);
    }
    if (gti_is_name_start(next)) {
        return gti_compile_name(c);
    }
    fail_unexpected(c, "a number, a name or '('");
    return 0;
}

/* A longer sign comes before one that it starts with. */
static const struct {
    const char *sign;
    unsigned precedence;
    gti_opcode op;
} operators[] = {
    {"||", 0, GTI_DO_JUMP_IF}, {"&&", 1, GTI_DO_JUMP_UNLESS}, {"==", 2, GTI_DO_EQUAL},
    {"!=", 2, GTI_DO_UNEQUAL}, {"<=", 3, GTI_DO_AT_MOST},     {">=", 3, GTI_DO_AT_LEAST},
    {"<", 3, GTI_DO_LESS},     {">", 3, GTI_DO_GREATER},      {"+", 4, GTI_DO_ADD},
    {"-", 4, GTI_DO_SUBTRACT}, {"*", 5, GTI_DO_MULTIPLY},     {"/", 5, GTI_DO_DIVIDE}};

/* What is joined by operators of at least this precedence. */
static gti_operand compile_binary(gti_compiler *c, unsigned least) {
    uint16_t out = c->free_register;
    gti_operand left = compile_unary(c);
    for (size_t i = 0; i < GTI_COUNT_OF(operators);) {
        if (operators[i].precedence < least || !gti_compile_accept(c, operators[i].sign)) {
            i++;
            continue;
        }
        uint8_t op = (uint8_t)operators[i].op;
        if (op == GTI_DO_JUMP_IF || op == GTI_DO_JUMP_UNLESS) {
            left = gti_compile_step(c, out, (gti_step){GTI_DO_TRUTH, .a = left});
            size_t jump = c->steps.count;
            gti_compile_step(c, out, (gti_step){op, .a = left});
            gti_operand right = compile_binary(c, operators[i].precedence + 1);
            gti_compile_step(c, out, (gti_step){GTI_DO_TRUTH, .a = right});
            gti_compile_land(c, jump);
        } else {
            gti_operand right = compile_binary(c, operators[i].precedence + 1);
            left = gti_compile_step(c, out, (gti_step){op, .a = left, .b = right});
        }
        i = 0;
    }
    return left;
}

static void compile_branch(gti_compiler *c, uint16_t out) {
    c->free_register = out;
    gti_operand value = gti_compile_expression(c);
    if (value != gti_operand_in(GTI_REGISTER_BANK, out)) {
        gti_compile_step(c, out, (gti_step){GTI_DO_COPY, .a = value});
    }
}

/* A choice between two values that take no steps, as in `crit ? 2 : 1`, is one step. */
static void choose_without_jumps(gti_compiler *c, size_t first) {
    gti_step *steps =
        gti_setup_ok(c->setup) && c->steps.count == first + 4 ? &c->steps.items[first] : NULL;
    if (steps && steps[1].op == GTI_DO_COPY && steps[3].op == GTI_DO_COPY) {
        steps[0] = (gti_step){GTI_DO_CHOOSE, .out = steps[1].out, .a = steps[0].a, .b = steps[1].a,
                              .c = steps[3].a};
        c->steps.count = first + 1;
    }
}

gti_operand gti_compile_expression(gti_compiler *c) {
    uint16_t out = c->free_register;
    gti_operand result = descend(c) ? compile_binary(c, 0) : 0;
    if (gti_compile_accept(c, "?")) {
        size_t to_second = c->steps.count;
        gti_compile_step(c, out, (gti_step){GTI_DO_JUMP_UNLESS, .a = result});
        compile_branch(c, out);
        size_t to_end = c->steps.count;
        result = gti_compile_step(c, out, (gti_step){.op = GTI_DO_JUMP});
        gti_compile_expect(c, ":");
        gti_compile_land(c, to_second);
        compile_branch(c, out);
        gti_compile_land(c, to_end);
        choose_without_jumps(c, to_second);
    }
    c->depth--;
    return result;
}

static gti_operand compile_text(gti_compiler *c) {
    if (c->text.length > GTI_LONGEST_FORMULA) {
        gti_setup_fail(c->setup, c->value, GT_ERROR_LIMIT, "a formula's limit is %d bytes",
                       GTI_LONGEST_FORMULA);
    }
    gti_operand result = gti_compile_expression(c);
    if (gti_compile_peek(c) != '\0') {
        fail_unexpected(c, "an operator or the end");
    }
    return result;
}

static bool jumps(const gti_step *step) {
    return (step->op >= GTI_DO_JUMP && step->op <= GTI_DO_JUMP_UNLESS) ||
           (step->op == GTI_DO_CALLER && step->b != 0);
}

/* A step that a jump leads to cannot know the last result. */
static void choose_codes(gti_step *steps, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool has_last = i > 0 && !jumps(&steps[i - 1]);
        bool has_variants = steps[i].op < GTI_DO_POW;
        steps[i].code =
            (uint8_t)(steps[i].op + (!has_last || !has_variants       ? 0
                                     : steps[i].a == steps[i - 1].out ? GTI_A_IS_LAST
                                     : steps[i].op < GTI_DO_CHOOSE && steps[i].b == steps[i - 1].out
                                         ? GTI_B_IS_LAST
                                         : 0));
    }
    for (size_t i = 0; i < count; i++) {
        if (jumps(&steps[i])) {
            steps[steps[i].b].code = steps[steps[i].b].op;
        }
    }
}

static void finish_steps(gti_compiler *c, gti_operand result) {
    gti_compile_step(c, 0, (gti_step){GTI_DO_RETURN, .a = result});
    while (c->constants.count % 4 != 0 && gti_setup_ok(c->setup)) {
        add_constant(c, 0);
    }
    if (gti_setup_ok(c->setup)) {
        choose_codes(c->steps.items, c->steps.count);
    }
}

const gti_formula *gti_setup_formula(gt_setup *setup, const gt_value *value,
                                     const gti_formula_rules *rules) {
    if (!value || !gti_setup_ok(setup)) {
        return NULL;
    }
    char shown[32];
    gti_compiler c = {setup, value, rules, .text = gti_span_of(value->text)};
    c.at = c.text.text;
    if (value->kind == GT_VALUE_NUMBER || value->kind == GT_VALUE_BOOL) {
        float number = value->kind == GT_VALUE_BOOL ? (float)gt_setup_bool(setup, value, false)
                                                    : gt_setup_number(setup, value, 0);
        gti_text text = gti_text_over(shown, sizeof shown);
        gti_text_printf(&text, "%g", (double)number);
        c.text = gti_text_span(&text);
        finish_steps(&c, add_constant(&c, number));
    } else if (gti_setup_expect(setup, value, GT_VALUE_TEXT)) {
        finish_steps(&c, compile_text(&c));
    }
    c.formula.step_count = (uint16_t)c.steps.count;
    c.formula.reads = gti_setup_keep(setup, c.reads, c.formula.read_count * sizeof(gti_step));
    c.formula.constant_count = (uint16_t)c.constants.count;
    c.formula.leaf_count = (uint32_t)c.leaves.count;
    c.formula.steps = gti_setup_keep(setup, c.steps.items, c.steps.count * sizeof(gti_step));
    c.formula.constants =
        gti_setup_keep(setup, c.constants.items, c.constants.count * sizeof(float));
    c.formula.leaves = gti_setup_keep(setup, c.leaves.items, c.leaves.count * sizeof(gti_leaf));
    c.formula.text = gti_setup_keep_text(setup, c.text);
    const gti_formula *formula = gti_setup_keep(setup, &c.formula, sizeof c.formula);
    const gt_allocator *allocator = &setup->library->registry->allocator;
    GTI_ARRAY_FREE(allocator, &c.steps);
    GTI_ARRAY_FREE(allocator, &c.constants);
    GTI_ARRAY_FREE(allocator, &c.leaves);
    return gti_setup_ok(setup) ? formula : NULL;
}
