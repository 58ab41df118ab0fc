/* What the lines of Unreal's tag ini files mean. */
#include "base/error.h"
#include "base/nearest.h"
#include "base/props.h"
#include "io/tags/ini_arrays.h"
#include "io/tags/readers.h"

typedef enum section {
    SECTION_NONE, /* before the first header */
    SECTION_SETTINGS,
    SECTION_LIST,
    SECTION_RESTRICTED,
    SECTION_FOREIGN
} section;

typedef struct reader {
    gti_ini_file file;
    gti_source_role role;
    section section;
    bool section_mentions_tags;

    bool warned_of_section;
    bool warned_of_setting;
} reader;

static bool mentions(gti_span text, const char *word) {
    size_t length = strlen(word);
    for (size_t i = 0; i + length <= text.length; i++) {
        if (gti_span_is((gti_span){text.text + i, length}, word)) {
            return true;
        }
    }
    return false;
}

static section section_named(gti_span name) {
    if (gti_span_is(name, "/Script/GameplayTags.GameplayTagsSettings")) {
        return SECTION_SETTINGS;
    }
    if (gti_span_is(name, "/Script/GameplayTags.GameplayTagsList") ||
        gti_span_is(name, "UserTags")) {
        return SECTION_LIST;
    }
    return gti_span_is(name, "/Script/GameplayTags.RestrictedGameplayTagsList") ? SECTION_RESTRICTED
                                                                                : SECTION_FOREIGN;
}

static void warn(reader *in, const gti_ini_line *line, const char *message) {
    gti_load_report(
        in->file.load,
        gti_load_warning(GTI_CODE_UNUSUAL_FORM, gti_cursor_range(&in->file.cursor, line->content)),
        "%s", message);
}

/* Once for a file, since every line of it is usually the same. */
static void warn_of_form(reader *in, const gti_ini_line *line, const char *message) {
    if (!in->file.load->facts.is_unusual) {
        in->file.load->facts.is_unusual = true;
        warn(in, line, message);
    }
}

/* Whether this file may hold a setting that is for the whole project. */
static bool allows_setting(reader *in, const gti_ini_line *line) {
    if (in->role == GTI_SOURCE_MAIN || in->role == GTI_SOURCE_SINGLE) {
        return true;
    }
    if (!in->warned_of_setting) {
        in->warned_of_setting = true;
        warn(in, line,
             "this setting, and any like it below, is ignored: it counts only in "
             "Config/DefaultGameplayTags.ini, so move it there");
    }
    return false;
}

static void read_array_line(reader *in, const gti_ini_line *line, gti_ini_array array) {
    bool declares = array <= GTI_ARRAY_RESTRICTED_TAGS;
    if (declares && in->section == SECTION_NONE) {
        warn_of_form(
            in, line,
            "there is no section header above this tag, so the engine does not read it; add one");
    } else if (in->role == GTI_SOURCE_LIST && array == GTI_ARRAY_RESTRICTED_TAGS) {
        warn_of_form(in, line,
                     "RestrictedConfigFiles does not name this file, so its restricted tags have "
                     "no owner; name it there");
    } else if (declares && in->role == GTI_SOURCE_LIST && line->op == GTI_INI_ADD_UNIQUE) {
        warn_of_form(in, line,
                     "a file in Config/Tags usually has no plus signs, and the engine may not read "
                     "lines that have one; remove them");
    }
    bool is_setting = array == GTI_ARRAY_COMMON_TAGS || array == GTI_ARRAY_RESTRICTED_FILES;
    if (!is_setting || allows_setting(in, line)) {
        gti_ini_array_read(&in->file, line, array);
    }
}

/* Whether the line gives a setting of one value a new one, which is then in `value`. */
static bool read_value(reader *in, const gti_ini_line *line, gti_span *value) {
    if (line->op == GTI_INI_REMOVE || line->op == GTI_INI_CLEAR || !allows_setting(in, line) ||
        !gti_ini_check_text(&in->file, line->value)) {
        return false;
    }
    *value = gti_ini_unquote(&in->file, line->value);
    return true;
}

typedef struct setting_form {
    const char *key;
    gti_setting *setting;
    uint32_t least;
    uint32_t most; /* 1 for a switch */
    const char *expected;
    const char *code;
} setting_form;

static void read_number_setting(reader *in, const gti_ini_line *line, const setting_form *form) {
    gti_load *load = in->file.load;
    gti_span value;
    if (!read_value(in, line, &value)) {
        return;
    }
    /* Unlike a name, a number or a switch cannot hold `#`, so it needs no spaces around it. */
    const char *comment = memchr(value.text, '#', value.length);
    value = comment ? gti_span_trim(gti_span_between(value.text, comment)) : value;
    gti_place place = gti_cursor_place(&in->file.cursor, line->value.text);
    uint32_t number = 0;
    bool on = false;
    if (form->most == 1 ? gti_ini_to_bool(value, &on)
                        : gti_span_to_u32(value, form->most, &number) && number >= form->least) {
        *form->setting = (gti_setting){gti_load_copy(load, &load->project->text, value),
                                       on ? 1 : number, load->file, place};
    } else {
        gti_load_report(load, gti_load_warning(form->code, gti_range_of(place, value)),
                        "%s must be %s, not %s, so this line is ignored", form->key, form->expected,
                        gti_quote(value).text);
    }
}

/* The settings of one value, with those that only the engine reads. */
static const char *const other_keys[] = {"AllowEditorTagUnloading", "AllowGameTagUnloading",
                                         "bDynamicReplication",     "ClearInvalidTags",
                                         "FastReplication",         "ImportTagsFromConfig",
                                         "InvalidTagCharacters",    "NetIndexFirstBitSegment",
                                         "NumBitsForContainerSize", "WarnOnInvalidTags"};

/* The key that a line with an unknown one was probably meant to have, or NULL. */
static const char *likely_key(const gti_ini_line *line) {
    gti_props props = gti_props_open(line->value);
    for (gti_prop prop; gti_props_next(&props, &prop);) {
        if (gti_span_is(prop.key, "Tag")) {
            return gti_ini_array_key(GTI_ARRAY_TAGS);
        }
        if (gti_span_is(prop.key, "OldTagName")) {
            return gti_ini_array_key(GTI_ARRAY_REDIRECTS);
        }
    }
    gti_nearest nearest = gti_nearest_to(line->key);
    for (int array = 0; array < GTI_ARRAY_COUNT; array++) {
        gti_nearest_offer(&nearest, gti_span_of(gti_ini_array_key((gti_ini_array)array)));
    }
    for (size_t i = 0; i < GTI_COUNT_OF(other_keys); i++) {
        gti_nearest_offer(&nearest, gti_span_of(other_keys[i]));
    }
    return nearest.distance > 0 ? nearest.best.text : NULL;
}

/* Unknown keys are ignored, but never in silence if they look as if they bring tags. */
static void read_setting(reader *in, const gti_ini_line *line) {
    gti_load *load = in->file.load;
    gti_net_settings *net = &load->project->net;
    const setting_form forms[] = {
        {"FastReplication", &net->fast_replication, 0, 1, "True or False", GTI_CODE_NET_SETTING},
        {"ImportTagsFromConfig", &load->import_from_config, 0, 1, "True or False",
         GTI_CODE_UNUSUAL_FORM},
        {"NumBitsForContainerSize", &net->container_size_bits, 1, 16, "a number from 1 to 16",
         GTI_CODE_NET_SETTING},
        {"NetIndexFirstBitSegment", &net->first_segment_bits, 0, 32, "a number from 0 to 32",
         GTI_CODE_NET_SETTING}};
    for (size_t i = 0; i < GTI_COUNT_OF(forms); i++) {
        /* The editor writes ImportTagsFromConfig into other files too, where it does no harm. */
        bool is_harmless = forms[i].setting == &load->import_from_config &&
                           in->role != GTI_SOURCE_MAIN && in->role != GTI_SOURCE_SINGLE;
        if (gti_span_is(line->key, forms[i].key) && !is_harmless) {
            read_number_setting(in, line, &forms[i]);
            return;
        }
    }
    if (gti_span_is(line->key, "InvalidTagCharacters")) {
        gti_span value;
        if (read_value(in, line, &value)) {
            load->invalid_characters = value.text;
        }
        return;
    }
    const char *meant = likely_key(line);
    if (meant) {
        gti_load_report_misspelt(load, "key", line->key,
                                 gti_cursor_range(&in->file.cursor, line->key), meant);
    }
}

static void read_header(reader *in, const gti_ini_line *line) {
    in->section = section_named(line->key);
    in->section_mentions_tags = mentions(line->content, "GameplayTag");
    in->warned_of_section = false;
    in->file.load->facts.has_other_data |= in->section == SECTION_FOREIGN;
    if (in->role == GTI_SOURCE_LIST && in->section == SECTION_SETTINGS) {
        warn_of_form(in, line,
                     "the engine does not read this section in a file of Config/Tags; change it to "
                     "[/Script/GameplayTags.GameplayTagsList]");
    }
    if (line->fault && (in->section != SECTION_FOREIGN || in->section_mentions_tags)) {
        gti_ini_fail(&in->file, line->fault_at, "%s", line->fault);
    }
}

static void read_faulty_line(reader *in, const gti_ini_line *line) {
    if (line->op != GTI_INI_SET || mentions(line->content, "Tag") ||
        memchr(line->content.text, '\0', line->content.length)) {
        gti_ini_fail(&in->file, line->fault_at, "%s", line->fault);
    } else {
        warn(in, line,
             "this line is not a section, a setting or a comment, and is ignored; put a ; before "
             "it");
    }
}

static void read_line(reader *in, const gti_ini_line *line) {
    gti_ini_array array = gti_ini_array_named(line->key);
    if (line->is_section) {
        read_header(in, line);
    } else if (in->section == SECTION_FOREIGN) {
        if (!in->warned_of_section && array != GTI_ARRAY_COUNT &&
            (array != GTI_ARRAY_NAMES || in->section_mentions_tags)) {
            in->warned_of_section = true;
            warn(in, line,
                 "this section is ignored, since it is neither "
                 "[/Script/GameplayTags.GameplayTagsSettings] nor "
                 "[/Script/GameplayTags.GameplayTagsList]");
        }
    } else if (line->fault) {
        read_faulty_line(in, line);
    } else if (array != GTI_ARRAY_COUNT) {
        read_array_line(in, line, array);
    } else {
        read_setting(in, line);
    }
}

/* Asked first, so that a file of another kind gets one answer and not one for each line. */
static const char *why_no_tag_file(gti_span text, gti_source_role role) {
    gti_span rest = text;
    bool is_empty = true;
    for (gti_ini_line line; gti_ini_next(&rest, &line); is_empty = false) {
        if (line.is_section ? section_named(line.key) != SECTION_FOREIGN
                            : gti_span_is(line.key, "GameplayTagList") ||
                                  (!line.fault && gti_span_is(line.key, "GameplayTags"))) {
            return NULL;
        }
    }
    if (is_empty) {
        return role == GTI_SOURCE_SINGLE ? "it is empty" : NULL;
    }
    return memchr(text.text, '\0', text.length)
               ? "it is not text; " GTI_ENCODING_REMEDIES
               : "it has no [/Script/GameplayTags...] section and no GameplayTagList line";
}

const char *gti_read_tag_ini(gti_load *load, gti_span text, gti_source_role role) {
    const char *refusal = why_no_tag_file(text, role);
    if (refusal) {
        return refusal;
    }
    reader in = {.file = gti_ini_file_open(load, text), .role = role};
    gti_ini_file_expect(&in.file, gti_likely_tag_count(text));
    for (gti_ini_line line; load->status == GT_OK && gti_ini_next(&text, &line);) {
        read_line(&in, &line);
    }
    gti_ini_file_close(&in.file);
    return NULL;
}

bool gti_read_engine_ini(gti_load *load, gti_span text) {
    gti_ini_file file = gti_ini_file_open(load, text);
    bool is_in_engine = false;
    bool has_redirects = false;
    for (gti_ini_line line; load->status == GT_OK && gti_ini_next(&text, &line);) {
        if (line.is_section) {
            is_in_engine = gti_span_is(line.key, "/Script/Engine.Engine");
        } else if (is_in_engine && gti_ini_array_named(line.key) == GTI_ARRAY_REDIRECTS) {
            has_redirects = true;
            if (line.fault) {
                gti_ini_fail(&file, line.fault_at, "%s", line.fault);
            } else {
                gti_ini_array_read(&file, &line, GTI_ARRAY_REDIRECTS);
            }
        }
    }
    gti_ini_file_close(&file);
    load->facts.has_other_data = true;
    return has_redirects;
}
