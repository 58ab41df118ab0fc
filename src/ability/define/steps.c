/* Reading an ability's steps into one flat list. */
#include "ability/define/ability.h"
#include "base/digest.h"
#include "base/nearest.h"

#define BUILT_IN_KEYS " wait wait_for commit repeat"

static const struct {
    const char *key;
    const char *keys;
} step_forms[GTI_STEP_NEXT_ROUND] = {{"wait", GTI_KEYS(GTI_WAIT_KEYS)},
                                     {"wait_for", GTI_KEYS(GTI_WAIT_FOR_KEYS)},
                                     {"commit", GTI_KEYS(GTI_COMMIT_KEYS)},
                                     {"repeat", GTI_KEYS(GTI_REPEAT_KEYS)}};

typedef struct step_reader {
    gti_builder *b;
    gti_ability_def *def;
    GTI_ARRAY(gti_ability_step) steps;
    size_t written; /* steps as the file has them */
    size_t waits;   /* steps that can wait */
    size_t state_size;
} step_reader;

gti_delay gti_build_delay(gti_builder *b, const gt_value *value, unsigned allowed) {
    gti_span text =
        gti_span_trim(gti_span_of(value && value->kind == GT_VALUE_TEXT ? value->text : ""));
    bool is_formula = text.length > 0 && text.text[0] == '-';
    for (size_t i = 0; i < b->rules.let_count; i++) {
        is_formula = is_formula || gti_span_is(text, b->rules.lets[i].name);
    }
    gt_time time = is_formula ? GT_TIME_COMPUTED
                              : gti_setup_time(b->setup, value, NULL, allowed | GTI_MAY_BE_ZERO);
    return (gti_delay){time, time == GT_TIME_COMPUTED ? gt_setup_magnitude(b->setup, value) : NULL};
}

static const gti_step_type *hosted_type_of(const gt_setup *setup, const gt_value *value) {
    for (size_t i = 0; value->kind == GT_VALUE_OBJECT && i < value->count; i++) {
        uint32_t id = gti_intern_value(&setup->library->catalogs[GTI_STEPS].names,
                                       gti_span_of(value->items[i].key));
        if (id != 0) {
            return gti_def(setup->library, GTI_STEPS, id);
        }
    }
    return NULL;
}

static void read_hosted(step_reader *r, const gt_value *value, gti_ability_step *step) {
    gt_setup *setup = r->b->setup;
    const gt_step_desc *desc = &step->type->desc;
    char keys[300];
    gti_text text = gti_text_over(keys, sizeof keys);
    gti_text_printf(&text, "%s when", step->type->hosted.named.name);
    if (gt_setup_object(setup, value, gti_text_span(&text).text) && desc->setup) {
        step->data =
            desc->setup(setup, gt_value_get(value, step->type->hosted.named.name), desc->user);
    }
    r->state_size = gti_max(r->state_size, desc->state_size);
    r->waits++;
}

static void read_action(step_reader *r, const gt_value *value, gti_ability_step *step) {
    const gt_effect_library *library = r->b->setup->library;
    char keys[160];
    gti_text text = gti_text_over(keys, sizeof keys);
    gti_text_add(&text, BUILT_IN_KEYS);
    for (uint32_t id = 1; id <= gti_catalog_count(library, GTI_STEPS); id++) {
        const char *name = gti_def_name(library, GTI_STEPS, id);
        if (text.length + strlen(name) + 1 < sizeof keys) {
            gti_text_printf(&text, " %s", name);
        }
    }
    gti_setup_action(r->b->setup, value, GTI_IN_ABILITY, gti_text_span(&text).text, &step->action);
}

/* No formula comes near that word, so what does is a slip. */
static bool is_until_release(gt_setup *setup, const gt_value *count) {
    gti_span text = gti_span_trim(gti_span_of(count->kind == GT_VALUE_TEXT ? count->text : ""));
    gti_nearest nearest = gti_nearest_to(text);
    gti_nearest_offer(&nearest, gti_span_of(GTI_UNTIL_RELEASE));
    return gti_span_is(text, GTI_UNTIL_RELEASE) ||
           (nearest.best.text && gt_setup_choice(setup, count, GTI_UNTIL_RELEASE) == 0);
}

static void read_built_in_step(step_reader *r, const gt_value *value, gti_ability_step *step) {
    gt_setup *setup = r->b->setup;
    const gt_value *subject = gt_value_get(value, step_forms[step->kind].key);
    const gt_value *other = NULL;
    gt_setup_object(setup, value, step_forms[step->kind].keys);
    if (step->kind == GTI_STEP_WAIT) {
        step->delay = gti_build_delay(r->b, subject, GTI_MAY_BE_INFINITE);
        other = gt_value_get(value, "until");
        step->until_release = other && gt_setup_choice(setup, other, GTI_UNTIL_WORDS) == 0;
        r->waits += step->delay.time != 0;
    } else if (step->kind == GTI_STEP_WAIT_FOR) {
        step->channel = (uint16_t)gt_setup_tag(setup, subject).id;
        other = gt_value_get(value, "timeout");
        step->delay = other ? gti_build_delay(r->b, other, GTI_MAY_BE_INFINITE)
                            : (gti_delay){GT_TIME_NEVER, NULL};
        r->waits++;
    } else if (step->kind == GTI_STEP_COMMIT) {
        if (!gt_setup_bool(setup, subject, true)) {
            gt_setup_fail(setup, subject,
                          "\"commit\" can only be true; leave the step out instead");
        }
        r->def->has_commit_step = true;
    } else {
        step->until_release = is_until_release(setup, subject);
        step->rounds = step->until_release ? NULL : gt_setup_magnitude(setup, subject);
    }
}

static void read_steps(step_reader *r, const gt_value *list, unsigned depth);

static bool push_step(step_reader *r, gti_ability_step step) {
    gt_setup *setup = r->b->setup;
    return gti_setup_ok(setup) &&
           gti_setup_check_memory(setup,
                                  GTI_PUSH(&setup->library->registry->allocator, &r->steps, step));
}

/* The repeat itself is the last step so far. */
static void read_rounds(step_reader *r, const gt_value *value, unsigned depth) {
    gt_setup *setup = r->b->setup;
    size_t place = r->steps.count - 1;
    size_t waits = r->waits;
    if (depth == GTI_DEEPEST_REPEAT) {
        gti_setup_fail(setup, value, GT_ERROR_LIMIT, "\"repeat\" is nested past its limit of %d",
                       GTI_DEEPEST_REPEAT);
        return;
    }
    r->def->depth = (uint32_t)gti_max(r->def->depth, depth + 1);
    read_steps(r, gti_setup_need(setup, value, "steps"), depth + 1);
    if (r->steps.items[place].until_release && r->waits == waits) {
        gti_setup_fail(setup, value, GT_ERROR_LOOP,
                       "this repeats until it is released, but never waits; add a \"wait\" to its "
                       "steps");
    }
    r->steps.items[place].other = (uint16_t)r->steps.count;
    push_step(r, (gti_ability_step){GTI_STEP_NEXT_ROUND, .other = (uint16_t)place});
}

static void read_step(step_reader *r, const gt_value *value, unsigned depth) {
    gt_setup *setup = r->b->setup;
    gti_ability_step step = {.depth = (uint8_t)depth};
    if (++r->written > GT_MAX_STEPS) {
        gti_setup_fail(setup, value, GT_ERROR_LIMIT, "an ability's limit is %u steps",
                       GT_MAX_STEPS);
    }
    while (step.kind < GTI_STEP_NEXT_ROUND && !gt_value_get(value, step_forms[step.kind].key)) {
        step.kind++;
    }
    r->b->reads_target = false;
    if (step.kind < GTI_STEP_NEXT_ROUND) {
        read_built_in_step(r, value, &step);
    } else if ((step.type = hosted_type_of(setup, value)) != NULL) {
        step.kind = GTI_STEP_HOSTED;
        read_hosted(r, value, &step);
    } else {
        step.kind = GTI_STEP_ACTION;
        read_action(r, value, &step);
    }
    if (step.kind != GTI_STEP_ACTION) {
        step.when = gt_setup_formula(setup, gt_value_get(value, "when"));
    }
    step.needs_target = r->b->reads_target;
    if (push_step(r, step) && step.kind == GTI_STEP_REPEAT) {
        read_rounds(r, value, depth);
    }
}

static void read_steps(step_reader *r, const gt_value *list, unsigned depth) {
    gti_value_list items = gti_setup_items(
        r->b->setup, list, list && list->kind == GT_VALUE_OBJECT ? GT_VALUE_OBJECT : GT_VALUE_TEXT);
    for (size_t i = 0; i < items.count && gti_setup_ok(r->b->setup); i++) {
        read_step(r, &items.items[i], depth);
    }
}

/* It is stored in saves. The order of an object's keys does not count, nor what lies deeper than
 * any step can. */
static uint64_t digest_value(const gt_value *value, unsigned depth) {
    uint64_t digest = value->kind;
    if (value->kind == GT_VALUE_TEXT) {
        return gti_digest_bytes(digest, gti_span_of(value->text), false);
    }
    if (value->kind != GT_VALUE_LIST && value->kind != GT_VALUE_OBJECT) {
        return gti_digest(digest, gti_float_bits((float)value->number));
    }
    for (size_t i = 0; i < value->count && depth < 4 * GTI_DEEPEST_REPEAT; i++) {
        const gt_value *item = &value->items[i];
        uint64_t own = digest_value(item, depth + 1);
        digest = value->kind == GT_VALUE_LIST
                     ? gti_digest(digest, own)
                     : digest + gti_digest_bytes(own, gti_span_of(item->key), false);
    }
    return digest;
}

void gti_build_steps(gti_builder *b, const gt_value *steps, gti_ability_def *def) {
    step_reader r = {.b = b, .def = def};
    read_steps(&r, steps, 0);
    if (gti_setup_ok(b->setup) && r.steps.count > 0) {
        def->steps = gti_setup_keep(b->setup, r.steps.items, r.steps.count * sizeof *def->steps);
        def->step_count = (uint32_t)r.steps.count;
        def->fingerprint = (uint32_t)digest_value(steps, 0);
        def->data_size = (uint32_t)(gti_step_state_offset(def) + gti_round_to_8(r.state_size));
    }
    GTI_ARRAY_FREE(&b->setup->library->registry->allocator, &r.steps);
}

static bool is_built_in_key(const gt_effect_library *library, gti_span name) {
    static const char *const keys[] = {"wait",  "wait_for", "commit", "repeat", "steps",
                                       "until", "timeout",  "apply",  "remove", "send",
                                       "cue",   "when",     "to",     "from",   "level",
                                       "with",  "stacks",   "amount", "by",     "until_end"};
    bool is_key = gti_intern_value(&library->catalogs[GTI_ACTIONS].names, name) != 0;
    for (size_t i = 0; i < GTI_COUNT_OF(keys); i++) {
        is_key = is_key || gti_span_is(name, keys[i]);
    }
    return is_key;
}

gt_status gt_effect_library_add_step(gt_effect_library *library, const gt_step_desc *desc,
                                     gt_error *error) {
    gti_step_type type = {0};
    gt_status status = GTI_DESC_READ(gt_step_desc, &type.desc, desc, error);
    if (status != GT_OK) {
        return status;
    }
    gti_span name = gti_span_of(type.desc.name);
    if (!type.desc.run) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "a step needs a `run`, but it is NULL");
    }
    if (type.desc.state_size > GT_MAX_STEP_STATE) {
        return gti_fail(error, GT_ERROR_LIMIT, "state_size is %zu; the limit is %u bytes",
                        type.desc.state_size, GT_MAX_STEP_STATE);
    }
    if (is_built_in_key(library, name) || (name.length > 0 && strchr(name.text, ' '))) {
        return gti_fail(error, GT_ERROR_INVALID_NAME,
                        "%s cannot name a step: it has a space, or is a key of a built-in step",
                        gti_quote(name).text);
    }
    type.hosted = (gti_hosted){{.name = type.desc.name}, type.desc.user, type.desc.release};
    type.desc.name = NULL;
    return gti_library_add_hosted(library, GTI_STEPS, &type.hosted, sizeof type, error);
}
