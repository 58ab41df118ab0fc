/* Unreal's own text for a tag, which is a use wherever it stands. */
#include "io/pattern.h"
#include "project/scan/text/text.h"
#include "project/tag_names.h"

static const char *skip_all(const char *c, const char *end, const char *signs) {
    while (gti_is_one_of(c, end, signs)) {
        c++;
    }
    return c;
}

/* Not a sample, a packaged game's settings, `DefaultGame - Copy.ini` or one user's choices. */
static bool is_read_by_the_game(const gti_scan_file *file) {
    gti_span name = gti_span_of(gti_path_name(file->path));
    bool is_in_config = gti_glob_covers("Config", file->path) ||
                        gti_glob_covers("Plugins/**/Config", file->path) ||
                        gti_glob_covers("Platforms/*/Config", file->path);
    return is_in_config && !strpbrk(name.text, " (") &&
           gti_name_parent(name).length == gti_name_root(name).length &&
           !gti_ends_with_folded(name, "UserSettings.ini");
}

/* Unreal's settings are known to hold tags in this form. Elsewhere it may be a coincidence. */
void gti_add_tag_value(gti_scan_worker *worker, gti_span name) {
    bool is_setting = worker->file->kind == GTI_SCAN_INI;
    bool is_sure = is_setting && is_read_by_the_game(worker->file);
    if (name.length > 0 && !gti_span_is(name, "None")) {
        gti_worker_add(
            worker, name, name,
            (gti_found){{GT_REFERENCE_USES, .flags = is_sure ? 0 : GT_REFERENCE_INFERRED},
                        .needed = is_setting ? 0 : (uint32_t)gti_name_root(name).length,
                        .traits = GTI_MENTION_NEEDS_ROOT});
    }
}

/* Reads `(TagName="A.B")` or `{"TagName": "A.B"}` around this key, however its quotes are escaped.
 */
static void read_tag_struct(gti_scan_worker *worker, gti_span key) {
    static const char padding[] = "\\\"' \t\r\n";
    gti_span text = worker->cursor.text;
    const char *end = gti_span_end(text);
    const char *before = key.text;
    while (before > text.text && gti_is_one_of(before - 1, end, padding)) {
        before--;
    }
    const char *sign = skip_all(gti_span_end(key), end, padding);
    if (before == text.text || !gti_is_one_of(before - 1, end, "({") ||
        !gti_is_one_of(sign, end, "=:")) {
        return;
    }
    const char *quotes = skip_all(sign + 1, end, " \t");
    const char *start = skip_all(quotes, end, "\\\"'");
    const char *c = start;
    while (c < end && !gti_is_one_of(c, end, "\\\"',(){}\r\n")) {
        c++;
    }
    bool is_text =
        start > quotes ? gti_is_one_of(c, end, "\\\"'") : !worker->file->type->syntax.is_script;
    if (is_text && gti_is_one_of(skip_all(c, end, padding), end, ")}")) {
        gti_add_tag_value(worker, gti_span_trim(gti_span_between(start, c)));
    }
}

void gti_read_tag_structs(gti_scan_worker *worker, gti_span text) {
    static const char key[] = "TagName";
    for (const char *at; (at = gti_span_find(text, key)) != NULL;) {
        read_tag_struct(worker, (gti_span){at, strlen(key)});
        text = gti_span_between(at + strlen(key), gti_span_end(text));
    }
}
