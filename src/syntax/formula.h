/* The words of formulas, for the compiler and for the tools that complete them. */
#ifndef GTI_SYNTAX_FORMULA_H
#define GTI_SYNTAX_FORMULA_H

/* In the order of their enums. */
#define GTI_FORMULA_NUMBERS "level", "stacks", "amount", "elapsed"
#define GTI_FORMULA_SIDES "source", "target", "effect"

/* Each has its name and its form, and then what only the compiler reads. */
#define GTI_FORMULA_FUNCTIONS(FUNCTION)                                                            \
    FUNCTION("min", "min(a, b, ...)", GTI_DO_MIN, 2, 0, NULL)                                      \
    FUNCTION("max", "max(a, b, ...)", GTI_DO_MAX, 2, 0, NULL)                                      \
    FUNCTION("clamp", "clamp(x, low, high)", GTI_DO_MAX, 3, 0, NULL)                               \
    FUNCTION("pow", "pow(x, y)", GTI_DO_POW, 2, 0, NULL)                                           \
    FUNCTION("abs", "abs(x)", GTI_DO_ABS, 1, 0, NULL)                                              \
    FUNCTION("floor", "floor(x)", GTI_DO_FLOOR, 1, 0, NULL)                                        \
    FUNCTION("ceil", "ceil(x)", GTI_DO_CEIL, 1, 0, NULL)                                           \
    FUNCTION("round", "round(x)", GTI_DO_ROUND, 1, 0, NULL)                                        \
    FUNCTION("sqrt", "sqrt(x)", GTI_DO_SQRT, 1, 0, NULL)                                           \
    FUNCTION("curve", "curve(NAME, x)", GTI_DO_CURVE, 1, GTI_MENTIONS_CURVE, NULL)                 \
    FUNCTION("caller", "caller(TAG)", GTI_DO_CALLER, 0, GTI_MENTIONS_CALLER, NULL)                 \
    FUNCTION("base", "base(target.NAME)", GTI_DO_FACT, 0, 0, read_base)                            \
    FUNCTION("has", "has(target, QUERY)", GTI_DO_FACT, 0, 0, read_has)                             \
    FUNCTION("count", "count(target, TAG)", GTI_DO_FACT, 0, 0, read_count)                         \
    FUNCTION("random", "random()", GTI_DO_RANDOM, 0, GTI_MENTIONS_RANDOM, read_random)             \
    FUNCTION("custom", "custom(NAME)", GTI_DO_CUSTOM, 0, GTI_MENTIONS_CUSTOM, read_custom)

#endif
