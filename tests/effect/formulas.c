/* The language of formulas: values, mistakes, limits, and agreement with a plain evaluator. */
#include "fight.h"
#include "support/random.h"

#include <float.h>
#include <math.h>

#define WITH_FORMULA                                                                               \
    "{effects: {X: {let: {two: '2', six: 'two * 3'}, modifiers: [{attribute: Score, op: "          \
    "override, magnitude: '%s'}], components: {asset_tags: Spell.Fire}}}}"

static float twice_the_level(const gt_hook *hook) {
    return 2 * hook->level;
}

static fight *prepare(fight *f) {
    assert_ok(
        gt_effect_library_add_magnitude(f->library, "Twice", twice_the_level, NULL, NULL, NULL));
    assert_ok(try_define(
        f,
        "{attributes: {'Max Mana': {base: 7}}, curves: {Venom: [[1, 10], [3, 30]],"
        "Steps: {keys: [[1, 10], [3, 30]], interpolation: step}},"
        "effects: {Haste: {duration: infinite, modifiers: [{attribute: Speed, magnitude: 50}]}}}"));
    apply(f, "Haste");
    set_base(f, ORC, "Power", 30);
    assert_ok(gt_world_grant(f->world, HERO, tag(&f->s, "Status.Wet"), 2));
    assert_ok(gt_world_add(f->world, ORC, tag(&f->s, "A")));
    return f;
}

static gt_status define_formula(fight *f, const char *formula) {
    test_text text = {0};
    test_text_add(&text, WITH_FORMULA, formula);
    gt_status status = try_define(f, test_text_get(&text));
    test_text_free(&text);
    return status;
}

static gt_status run_formula(fight *f, const char *formula) {
    assert_that(define_formula(f, formula) == GT_OK, "%s", f->s.error.message);
    gt_caller_value value = {tag(&f->s, "Data.Damage"), 12};
    return try_apply(f, "X", HERO, ORC,
                     &GT_DESC(gt_apply_desc, .level = 2, .values = &value, .value_count = 1));
}

static void each_form_has_its_value(void **state) {
    static const struct {
        const char *formula;
        float value;
    } rows[] = {{"2.5", 2.5F},
                {"3s + 250ms", 3.25F},
                {"1e3 + .5", 1000.5F},
                {"1 + 2 * 3 - 4 / 8", 6.5F},
                {"10 - 3 - 2", 5},
                {"-(1 + 2) * -two", 6},
                {"1 < 2 == 1", 1},
                {"(2 <= 2) + (2 >= 3) + (2 != 3) + (3 > 2)", 3},
                {"!0 + !7", 1},
                {"5 && 7", 1},
                {"0 || -3", 1},
                {"1 || 0 && 0", 1},
                {"0 ? 1 : 0 ? 2 : 3", 3},
                {"0 && 1 / 0", 0},
                {"1 || 1 / 0", 1},
                {"1 ? 4 : 1 / 0", 4},
                {"source.Power - target.Power", 20},
                {"TARGET.\"Max Mana\"", 7},
                {"target.Speed - base(target.Speed)", 50},
                {"level * 10 + stacks", 21},
                {"caller(Data.Damage) + caller(A, six)", 18},
                {"caller(Data.Damage, 1 / 0)", 12},
                {"curve(Venom, level) + curve(Venom, 9)", 50},
                {"curve(Steps, 2.9) + curve(Steps, 3)", 40},
                {"has(source, A && !(B || C)) + 2 * has(target, A) + 4 * has(effect, Spell)", 5},
                {"count(target, Status) + count(source, Status)", 2},
                {"min(3, 1, 2) + max(3, 9)", 10},
                {"clamp(5, 1, 3) + clamp(-5, 1, 3)", 4},
                {"abs(-2) + floor(-1.5) + ceil(1.2)", 2},
                {"round(2.5) * 10 + round(-2.5) + round(0.49999997)", 27},
                {"sqrt(16)", 4},
                {"pow(2, 10) + pow(-2, 3) + pow(0, 0)", 1017},
                {"custom(Twice)", 4},
                {"random() < 1 && random() >= 0", 1},
                {"  six\t*\n2 ", 12}};
    fight *f = prepare(*state);
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        assert_that(run_formula(f, rows[i].formula) == GT_OK, "%s",
                    gt_world_error(f->world)->message);
        assert_that(current(f, "Score") == rows[i].value, "%s gave %.9g", rows[i].formula,
                    (double)current(f, "Score"));
    }
}

static void a_mistake_is_an_error_at_load_with_its_column_and_a_suggestion(void **state) {
    static const char *const rows[][2] = {
        {"source.Powr * 2", "column 8: unknown attribute \"Powr\"; did you mean \"Power\"?"},
        {"2 * levle", "column 5: unknown name \"levle\"; did you mean \"level\"?"},
        {"sixx + 1", "did you mean \"six\"?"},
        {"Power", "Write source.Power or target.Power"},
        {"clmp(1, 2, 3)", "did you mean \"clamp\"?"},
        {"clamp(1, 2)", "write clamp(x, low, high)"},
        {"curve(Venum, 1)", "column 7: unknown curve \"Venum\"; did you mean \"Venom\"?"},
        {"has(target, A && Status.Wett)", "column 18"},
        {"caller(Data.Damag)", "did you mean \"Data.Damage\"?"},
        {"count(effect, A)", "expected source or target"},
        {"custom(Twise)", "did you mean \"Twice\"?"},
        {"(1 + 2", "column 7"},
        {"1 +", "column 4"},
        {"1 2", "column 3"},
        {"1 ? 2", "column 6"},
        {"1 = 2", "column 3"},
        {"", "column 1"},
        {"1e39", "column 1"},
        {"two > 1 and six",
         "column 9: expected an operator or the end, but found \"and\"; write &&"},
        {"two or six", "write ||"},
        {"not(two)", "column 1: unknown name \"not\"; write !"},
        {"if (two) 1", "write c ? a : b"},
        {"two == true", "write 1"},
        {"random < 0.5", "write random()"},
        {"two\xC2\xA0+ 1", "column 4: this is a no-break space"},
        {"2 \xC3\x97 two", "column 3: to multiply, write *"},
        {"\xE2\x88\x92two", "column 1: this is not a plain minus"},
        {"elapsed", "has no meaning in an effect"}};
    fight *f = prepare(*state);
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        assert_that(define_formula(f, rows[i][0]) != GT_OK, "this was defined: %s", rows[i][0]);
        assert_contains(f->s.error.message, "fx:1:");
        assert_contains(f->s.error.message, "effect \"X\"");
        assert_contains(f->s.error.message, rows[i][1]);
        assert_int_equal(gt_effect_library_effect_count(f->library), 1);
    }
    assert_not_defined(
        f, "{attributes: {'Max Mana': {}}, effects: {X: {let: {a: 'target.max mana / 2'}}}}",
        "column 8: write this name in double quotes, as \"Max Mana\"");
    assert_not_defined(f, "{effects: {X: {let: {a: b, b: '1'}}}}", "unknown name \"b\"");
    assert_not_defined(f, "{effects: {X: {let: {level: '1'}}}}", "cannot name a value");
    assert_not_defined(f, "{effects: {X: {duration: 1s, let: {a: amount}}}}",
                       "has no meaning in an effect with a duration");
}

static void a_result_that_is_no_number_names_the_effect_and_changes_nothing(void **state) {
    static const char *const formulas[] = {
        "random() / (two - 2)", "sqrt(-1)",      "pow(-8, 0.5)", "pow(0, -1)",
        "1e30 * 1e30",          "min(1, 1 / 0)", "1 / 0 > 1"};
    fight *f = prepare(*state);
    uint64_t hash = gt_world_hash(f->world);
    for (size_t i = 0; i < TEST_COUNT(formulas); i++) {
        assert_failed(f, run_formula(f, formulas[i]), GT_ERROR_NOT_FINITE, "of \"X\"");
        assert_int_equal(gt_world_hash(f->world), hash);
    }
    assert_failed(f, run_formula(f, "caller(A)"), GT_ERROR_ARGUMENT,
                  "\"X\" needs the caller to set \"A\"");
    assert_failed(f, run_formula(f, "amount"), GT_ERROR_ARGUMENT, "only run as the handler");
}

static void assert_limit(fight *f, const char *start, const char *end, int count,
                         const char *message) {
    for (int extra = 0; extra < 2; extra++) {
        test_text text = {0};
        for (int i = 0; i < 2 * (count + extra) + 1; i++) {
            test_text_add(&text, "%s", i < count + extra ? start : i == count + extra ? "1" : end);
        }
        if (extra == 0) {
            assert_ok(run_formula(f, test_text_get(&text)));
        } else {
            assert_int_equal(define_formula(f, test_text_get(&text)), GT_ERROR_LIMIT);
            assert_contains(f->s.error.message, message);
        }
        test_text_free(&text);
    }
}

static void the_limits_are_reached_and_named(void **state) {
    fight *f = prepare(*state);
    assert_limit(f, "1+", "", 2047, "4096");
    assert_limit(f, "(", ")", 64, "64");
    assert_limit(f, "0||1&&1==1<2+1*(", ")", 64, "64");
}

static void pow_is_right_to_one_part_in_a_million(void **state) {
    fight *f = define(
        *state,
        "P: {modifiers: [{attribute: Score, op: override, magnitude: 'pow(level, caller(A))'}]}");
    test_random random = test_random_seeded(3);
    for (int i = 0; i < 20000; i++) {
        float x = ldexpf(1 + (float)test_random_below(&random, 1 << 23) / (1 << 23),
                         (int)test_random_below(&random, 24) - 12);
        gt_caller_value y = {tag(&f->s, "A"), (float)test_random_below(&random, 20000) / 1000 - 10};
        double exact = pow((double)x, (double)y.value);
        assert_ok(try_apply(f, "P", HERO, HERO,
                            &GT_DESC(gt_apply_desc, .level = x, .values = &y, .value_count = 1)));
        assert_that(fabs(current(f, "Score") - exact) <= exact / 1e6, "pow(%.9g, %.9g)", (double)x,
                    (double)y.value);
    }
}

/* A random tree is written out with only the brackets that it needs, and worked out as it goes. A
 * step that is not finite makes it NaN, unless it is on a side that is skipped. */

static float checked(float value) {
    return isfinite(value) ? value : NAN;
}

static float combine(size_t op, float a, float b) {
    if (isnan(a) || (op == 0 && a != 0) || (op == 1 && a == 0)) {
        return isnan(a) ? a : (float)(op == 0);
    }
    const bool truths[] = {b != 0, b != 0, a == b, a != b, b > a, a <= b, a > b, a >= b};
    const float numbers[] = {a + b, a - b, a * b, b != 0 ? a / b : NAN};
    return isnan(b)                  ? b
           : op < TEST_COUNT(truths) ? (float)truths[op]
                                     : checked(numbers[op - TEST_COUNT(truths)]);
}

static float grow(test_random *random, test_text *out, int depth, int precedence);

static float grow_call(test_random *random, test_text *out, int depth) {
    static const char *const names[] = {"abs",  "floor", "ceil", "round",
                                        "sqrt", "min",   "max",  "clamp"};
    size_t which = test_random_below(random, TEST_COUNT(names));
    float v[3] = {0, 0, 0};
    test_text_add(out, "%s(", names[which]);
    for (size_t i = 0; i < (which < 5 ? 1U : which < 7 ? 2U : 3U); i++) {
        test_text_add(out, "%s", i > 0 ? ", " : "");
        v[i] = grow(random, out, depth - 1, 0);
    }
    test_text_add(out, ")");
    const float results[] = {fabsf(v[0]),
                             floorf(v[0]),
                             ceilf(v[0]),
                             roundf(v[0]),
                             v[0] < 0 ? NAN : sqrtf(v[0]),
                             fminf(v[0], v[1]),
                             fmaxf(v[0], v[1]),
                             fminf(fmaxf(v[0], v[1]), v[2])};
    return isnan(v[0]) || isnan(v[1]) || isnan(v[2]) ? NAN : results[which];
}

static float grow(test_random *random, test_text *out, int depth, int precedence) {
    static const char *const leaves[] = {
        "0",   "1",     "0.1",          "7.25",         "300ms",         "1e19",
        "six", "level", "source.Power", "caller(B, 3)", "has(source, A)"};
    static const float values[] = {0, 1, 0.1F, 7.25F, 0.3F, 1e19F, 6, 2, 30, 3, 1};
    static const char *const signs[] = {
        "||", "&&", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/"};
    static const int ranks[] = {1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6};
    size_t choice = depth > 0 ? test_random_below(random, 20) : 19;
    if (choice >= 15) {
        size_t leaf = test_random_below(random, TEST_COUNT(leaves));
        test_text_add(out, "%s", choice < 18 ? "" : leaves[leaf]);
        return choice < 18 ? grow_call(random, out, depth) : values[leaf];
    }
    int own = choice < 12 ? ranks[choice] : choice == 12 ? 0 : 7;
    test_text_add(out, "%s%s", own < precedence ? "(" : "",
                  choice == 13   ? "- "
                  : choice == 14 ? "!"
                                 : "");
    float result = grow(random, out, depth - 1, own > 0 ? own : 1);
    if (choice < 12) {
        test_text_add(out, " %s ", signs[choice]);
        result = combine(choice, result, grow(random, out, depth - 1, own + 1));
    } else if (choice == 12) {
        test_text_add(out, " ? ");
        float yes = grow(random, out, depth - 1, 0);
        test_text_add(out, " : ");
        float no = grow(random, out, depth - 1, 0);
        result = isnan(result) ? result : result != 0 ? yes : no;
    } else if (!isnan(result)) {
        result = choice == 13 ? -result : (float)(result == 0);
    }
    test_text_add(out, "%s", own < precedence ? ")" : "");
    return result;
}

static void any_formula_agrees_with_a_walk_of_its_tree(void **state) {
    fight *f = prepare(*state);
    test_random random = test_random_seeded(1);
    for (int i = 0; i < 6000; i++) {
        test_text text = {0};
        float expected = grow(&random, &text, 1 + i % 5, 0);
        gt_status status = run_formula(f, test_text_get(&text));
        assert_that(isnan(expected) ? status == GT_ERROR_NOT_FINITE
                                    : status == GT_OK && current(f, "Score") == expected,
                    "%s gave %.9g with status %d, not %.9g", test_text_get(&text),
                    (double)current(f, "Score"), status, (double)expected);
        test_text_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(each_form_has_its_value),
        FIGHT_TEST(a_mistake_is_an_error_at_load_with_its_column_and_a_suggestion),
        FIGHT_TEST(a_result_that_is_no_number_names_the_effect_and_changes_nothing),
        FIGHT_TEST(the_limits_are_reached_and_named),
        FIGHT_TEST(pow_is_right_to_one_part_in_a_million),
        FIGHT_TEST(any_formula_agrees_with_a_walk_of_its_tree),
    };
    return TEST_RUN(tests, NULL, NULL);
}
