/* The input is a formula. If it loads, then it runs, is explained, and is the same after a save. */
#include "effect/fight.h"
#include "fuzz.h"

static const gti_span seeds[] = {
    FUZZ_SEED("max(0, source.Power * 2.5e0 - base(target.\"Speed\") / 3s) + (has(target, A && "
              "!(B)) ? -one : level)"),
    FUZZ_SEED("clamp(pow(stacks, 2), count(source, Status), caller(Data.Damage, sqrt(9))) >= "
              "round(curve(C, 1)) || random()")};

static gt_status define_with(fight *f, const char *formula) {
    const gt_value all = GT_OBJECT(
        NULL,
        GT_OBJECT("effects",
                  GT_OBJECT("X", GT_TEXT("duration", "1s"), GT_OBJECT("let", GT_TEXT("one", "1")),
                            GT_LIST("modifiers", GT_OBJECT(NULL, GT_TEXT("attribute", "Score"),
                                                           GT_TEXT("magnitude", formula))))));
    return gt_effect_library_define(f->library, &all, NULL, &f->s.error);
}

static bool run(const gt_allocator *allocator, gti_span input) {
    fight *f = test_zeroed(1, sizeof *f);
    char *formula = test_zeroed(input.length + 1, 1);
    memcpy(formula, gti_span_n(input.text, input.length).text, input.length);
    fight_open(f, *allocator);
    assert_ok(try_define(f, "{curves: {C: [[1, 2], [3, 9]]}}"));
    bool is_defined = define_with(f, formula) == GT_OK;
    if (!is_defined) {
        fuzz_check_error(&f->s.error);
    } else if (try_apply(f, "X", HERO, ORC, NULL) != GT_OK) {
        fuzz_check_error(gt_world_error(f->world));
    } else {
        assert_true(gt_world_explain_attribute(f->world, HERO, attribute(f, "Score"), NULL, 0) > 0);
        save_and_load(f);
    }
    fight_close(f);
    free(formula);
    free(f);
    return is_defined;
}

FUZZ_TARGET(formula);
