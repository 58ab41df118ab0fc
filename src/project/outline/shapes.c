#include "project/outline/shapes.h"

#include "syntax/keys.h"

#define AS_KEY(key, shape, help) {#key, &(shape), help},
#define KEYS(TABLE) .keys = ((const gti_key[]){TABLE(AS_KEY){0}})
#define FORMS(...) GTI_SHAPE_EITHER, .forms = ((const gti_shape *const[]){__VA_ARGS__, NULL})

#define SHAPE(...) ((const gti_shape){.kind = __VA_ARGS__})
#define ONE_OF(choices) SHAPE(GTI_SHAPE_CHOICE, .words = (choices))
#define LIST_OF(shape) SHAPE(GTI_SHAPE_LIST, .item = &(shape))
#define OBJECT(TABLE, needed) SHAPE(GTI_SHAPE_OBJECT, KEYS(TABLE), .words = (needed))
#define ONE_OR_MORE(shape) FORMS(&(shape), &LIST_OF(shape))
#define DEFINITIONS(kind, shape) GTI_SHAPE_MAP, .term = (kind), .defines = true, .item = &(shape)

static const gti_shape number = {.kind = GTI_SHAPE_NUMBER};
static const gti_shape truth = {.kind = GTI_SHAPE_TRUTH};
static const gti_shape text = {.kind = GTI_SHAPE_TEXT};
static const gti_shape query = {.kind = GTI_SHAPE_QUERY};
static const gti_shape formula_text = {.kind = GTI_SHAPE_FORMULA};

static const gti_shape tag = {GTI_SHAPE_NAME, .term = GTI_TERM_TAG};
static const gti_shape attribute_name = {GTI_SHAPE_NAME, .term = GTI_TERM_ATTRIBUTE};
static const gti_shape curve_name = {GTI_SHAPE_NAME, .term = GTI_TERM_CURVE};
static const gti_shape effect_name = {GTI_SHAPE_NAME, .term = GTI_TERM_EFFECT};
static const gti_shape ability_name = {GTI_SHAPE_NAME, .term = GTI_TERM_ABILITY};
static const gti_shape archetype_name = {GTI_SHAPE_NAME, .term = GTI_TERM_ARCHETYPE};
static const gti_shape curve_file = {GTI_SHAPE_NAME, .term = GTI_TERM_CURVE_FILE};

static const gti_shape texts = {ONE_OR_MORE(text), .title = "names"};
static const gti_shape tags = {ONE_OR_MORE(tag), .title = "tags"};
static const gti_shape effect_names = {ONE_OR_MORE(effect_name)};
static const gti_shape ability_names = {ONE_OR_MORE(ability_name)};

static const gti_shape formula = {FORMS(&formula_text, &number, &truth), .title = "formula"};
static const gti_shape magnitude_object = {
    FORMS(&OBJECT(GTI_CURVE_MAGNITUDE_KEYS, "curve"),
          &OBJECT(GTI_ATTRIBUTE_MAGNITUDE_KEYS, "attribute"),
          &OBJECT(GTI_CALLER_MAGNITUDE_KEYS, "set_by_caller"),
          &OBJECT(GTI_CUSTOM_MAGNITUDE_KEYS, "custom")),
    .title = "magnitude_object"};
static const gti_shape magnitude = {FORMS(&number, &formula_text, &magnitude_object),
                                    .title = "magnitude"};
static const gti_shape timing = {FORMS(&formula_text, &magnitude_object), .title = "time"};
static const gti_shape endless_time = {FORMS(&ONE_OF("infinite"), &timing)};

static const gti_shape limit = {FORMS(&number, &attribute_name)};
static const gti_shape attributes = {
    DEFINITIONS(GTI_TERM_ATTRIBUTE, OBJECT(GTI_ATTRIBUTE_KEYS, NULL))};

static const gti_shape curve_keys = {GTI_SHAPE_LIST, .item = &LIST_OF(number)};
static const gti_shape curve = {FORMS(&curve_keys, &OBJECT(GTI_CURVE_KEYS, "keys"))};
static const gti_shape curve_table = {FORMS(&curve_file, &OBJECT(GTI_CURVE_TABLE_KEYS, "file")),
                                      .title = "curve_table"};
static const gti_shape curves = {
    FORMS(&curve_table, &LIST_OF(curve_table), &SHAPE(DEFINITIONS(GTI_TERM_CURVE, curve)))};

static const gti_shape match = {GTI_SHAPE_OBJECT, "match", KEYS(GTI_MATCH_KEYS)};
static const gti_shape matches = {ONE_OR_MORE(match)};
static const gti_shape caller_values = {GTI_SHAPE_MAP, .term = GTI_TERM_TAG, .item = &magnitude};
static const gti_shape action = {FORMS(&effect_name, &OBJECT(GTI_APPLY_KEYS, "apply"),
                                       &OBJECT(GTI_REMOVE_KEYS, "remove"),
                                       &OBJECT(GTI_SEND_KEYS, "send"), &OBJECT(GTI_CUE_KEYS, "cue"),
                                       &OBJECT(GTI_SHORTEN_KEYS, "shorten by")),
                                 .title = "action"};
static const gti_shape actions = {ONE_OR_MORE(action), .title = "actions"};

static const gti_shape moments = {GTI_SHAPE_OBJECT, KEYS(GTI_MOMENT_KEYS)};
static const gti_shape conditions = {GTI_SHAPE_OBJECT, KEYS(GTI_CONDITION_KEYS)};
static const gti_shape source_needs = {GTI_SHAPE_OBJECT, KEYS(GTI_SOURCE_NEED_KEYS)};
static const gti_shape target_needs = {GTI_SHAPE_OBJECT, KEYS(GTI_TARGET_NEED_KEYS)};
static const gti_shape components = {GTI_SHAPE_OBJECT, KEYS(GTI_COMPONENT_KEYS), .is_open = true};

static const gti_shape lets = {DEFINITIONS(GTI_TERM_LET, formula)};
static const gti_shape modifiers = {GTI_SHAPE_LIST,
                                    .item = &OBJECT(GTI_MODIFIER_KEYS, "attribute magnitude")};
static const gti_shape overflow = {GTI_SHAPE_OBJECT, KEYS(GTI_OVERFLOW_KEYS)};
static const gti_shape stacking = {GTI_SHAPE_OBJECT, KEYS(GTI_STACKING_KEYS)};
static const gti_shape effects = {DEFINITIONS(GTI_TERM_EFFECT, OBJECT(GTI_EFFECT_KEYS, NULL))};

static const gti_shape steps;
static const gti_shape rounds = {FORMS(&ONE_OF(GTI_UNTIL_RELEASE), &magnitude)};
static const gti_shape games_step = {GTI_SHAPE_OBJECT, KEYS(GTI_WHEN_KEY), .is_open = true};
static const gti_shape step = {
    FORMS(&OBJECT(GTI_WAIT_KEYS, "wait"), &OBJECT(GTI_WAIT_FOR_KEYS, "wait_for"),
          &OBJECT(GTI_COMMIT_KEYS, "commit"), &OBJECT(GTI_REPEAT_KEYS, "repeat steps"), &action,
          &games_step),
    .title = "step"};
static const gti_shape steps = {ONE_OR_MORE(step), .title = "steps"};

static const gti_shape costs = {GTI_SHAPE_MAP, .term = GTI_TERM_ATTRIBUTE, .item = &magnitude};
static const gti_shape trigger = {
    FORMS(&ONE_OF(GTI_TRIGGER_WORDS), &OBJECT(GTI_TRIGGER_KEYS, NULL))};
static const gti_shape abilities = {DEFINITIONS(GTI_TERM_ABILITY, OBJECT(GTI_ABILITY_KEYS, NULL))};

static const gti_shape starts = {GTI_SHAPE_MAP, .term = GTI_TERM_ATTRIBUTE, .item = &number};
static const gti_shape archetypes = {
    DEFINITIONS(GTI_TERM_ARCHETYPE, OBJECT(GTI_ARCHETYPE_KEYS, NULL))};

static const gti_key file_keys[] = {
    GTI_SECTION_KEYS(AS_KEY){"$schema", &text, "The path of this file's JSON Schema."}, {0}};

const gti_shape *gti_effect_file_shape(void) {
    static const gti_shape file = {GTI_SHAPE_OBJECT, .keys = file_keys};
    return &file;
}

static void add_forms(gti_forms *forms, const gti_shape *shape) {
    if (shape->kind == GTI_SHAPE_EITHER) {
        for (const gti_shape *const *form = shape->forms; *form; form++) {
            add_forms(forms, *form);
        }
    } else if (forms->count < GTI_MOST_FORMS) {
        forms->items[forms->count++] = shape;
    }
}

gti_forms gti_forms_of(const gti_shape *shape) {
    gti_forms forms = {0};
    if (shape) {
        add_forms(&forms, shape);
    }
    return forms;
}
