#include "io/pattern.h"

int gti_path_compare(const char *a, const char *b) {
    int order = gti_span_compare_folded(gti_span_of(a), gti_span_of(b));
    return order != 0 ? order : strcmp(a, b);
}

bool gti_folder_is_generated(gti_span name) {
    return gti_span_is(name, "Binaries") || gti_span_is(name, "DerivedDataCache") ||
           gti_span_is(name, "Intermediate") || gti_span_is(name, "Saved") ||
           gti_span_is(name, "node_modules") || gti_span_is(name, "__pycache__");
}

gti_span gti_first_name(const char *path) {
    while (path[0] == '/' || (path[0] == '.' && (path[1] == '/' || path[1] == '\0'))) {
        path++;
    }
    return (gti_span){path, strcspn(path, "/")};
}

gti_span gti_name_after(gti_span name) {
    return gti_first_name(gti_span_end(name));
}

/* Only the last star met is ever tried again, so the time is at worst quadratic. */
bool gti_name_matches(gti_span pattern, gti_span name) {
    size_t at = 0;
    size_t after_star = 0;
    size_t retry = 0;
    for (size_t i = 0; i < name.length;) {
        if (at < pattern.length && pattern.text[at] == '*') {
            after_star = ++at;
            retry = i;
        } else if (at < pattern.length && gti_fold(pattern.text[at]) == gti_fold(name.text[i])) {
            at++;
            i++;
        } else if (after_star > 0) {
            at = after_star;
            i = ++retry;
        } else {
            return false;
        }
    }
    while (at < pattern.length && pattern.text[at] == '*') {
        at++;
    }
    return at == pattern.length;
}

/* As gti_name_matches, with names for characters and `**` for the star. */
bool gti_glob_covers(const char *pattern, const char *path) {
    gti_span part = gti_first_name(pattern);
    gti_span name = gti_first_name(path);
    gti_span after_stars = {NULL, 0};
    gti_span retry = name;
    while (part.length > 0) {
        if (gti_span_is(part, "**")) {
            part = after_stars = gti_name_after(part);
            retry = name;
        } else if (name.length > 0 && gti_name_matches(part, name)) {
            part = gti_name_after(part);
            name = gti_name_after(name);
        } else if (name.length > 0 && after_stars.text) {
            part = after_stars;
            name = retry = gti_name_after(retry);
        } else {
            return false;
        }
    }
    return true;
}

bool gti_path_is_ignored(const gti_config *config, const char *path) {
    for (size_t i = 0; i < config->values.count; i++) {
        const gti_config_value *value = &config->values.items[i];
        if (value->key == GTI_KEY_IGNORE && gti_glob_covers(value->text, path)) {
            return true;
        }
    }
    return false;
}
