#include "project/generate/syntax.h"

#include "base/utf8.h"
#include "project/generate/names.h"

void gti_gen_add_string(gti_text *out, gti_span text) {
    gti_text_add_char(out, '"');
    for (size_t i = 0; i < text.length; i++) {
        char c = text.text[i];
        unsigned byte = (unsigned char)c;
        if (byte < ' ' || byte > '~') {
            gti_text_printf(out, "\\%03o", byte);
            continue;
        }
        if (c == '"' || c == '\\' || (c == '?' && i > 0 && text.text[i - 1] == '?')) {
            gti_text_add_char(out, '\\');
        }
        gti_text_add_char(out, c);
    }
    gti_text_add_char(out, '"');
}

/* Controls, line separators, and the marks that reorder text on screen. */
static bool is_invisible(uint32_t c) {
    return gti_is_control(c) || c == 0x061C || c == 0x200E || c == 0x200F || c == 0xFEFF ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

/* Whether it would open or close a comment, form a trigraph, or start Doxygen's markup. */
static bool is_markup(char before, char c, char after) {
    return c == '\\' || c == '@' || (c == '<' && after != ' ' && after != '=') ||
           (c == '/' && (before == '*' || after == '*')) || (c == '?' && before == '?');
}

static bool is_xml_markup(char c) {
    return c == '<' || c == '>' || c == '&';
}

static void add_doc_text(gti_text *out, gti_span text, bool is_xml) {
    char before = ' ';
    for (size_t offset = 0; offset < text.length;) {
        const char *at = text.text + offset;
        uint32_t character = gti_utf8_next(text, &offset);
        if (gti_is_space(*at)) {
            gti_text_add(out, gti_is_space(before) ? "" : " ");
        } else if (character == GTI_UTF8_INVALID || is_invisible(character) ||
                   (is_xml && (character == 0xFFFE || character == 0xFFFF))) {
            gti_text_printf(out, "[U+%04X]", character == GTI_UTF8_INVALID ? 0xFFFDU : character);
        } else if (is_xml ? is_xml_markup(*at) : is_markup(before, *at, at[1])) {
            gti_text_printf(out, "&#%u;", character);
        } else {
            gti_text_add_span(out, gti_span_between(at, text.text + offset));
        }
        before = *at;
    }
}

void gti_gen_add_doc(gti_text *out, const char *comment) {
    gti_span text = gti_span_trim(gti_span_of(comment));
    if (text.length > 0) {
        gti_text_add(out, "/** ");
        add_doc_text(out, text, false);
        gti_text_add(out, " */\n");
    }
}

void gti_gen_add_xml_doc(gti_text *out, const char *comment) {
    gti_span text = gti_span_trim(gti_span_of(comment));
    if (text.length > 0) {
        gti_text_add(out, "    /// <summary>");
        add_doc_text(out, text, true);
        gti_text_add(out, "</summary>\n");
    }
}

void gti_gen_add_csharp_string(gti_text *out, gti_span text) {
    gti_text_add_char(out, '"');
    for (size_t offset = 0; offset < text.length;) {
        uint32_t c = gti_utf8_next(text, &offset);
        c = c == GTI_UTF8_INVALID ? 0xFFFDU : c;
        if (c < ' ' || c > '~') {
            gti_text_printf(out, c > 0xFFFF ? "\\U%08X" : "\\u%04X", c);
        } else {
            gti_text_add(out, c == '"' || c == '\\' ? "\\" : "");
            gti_text_add_char(out, (char)c);
        }
    }
    gti_text_add_char(out, '"');
}

void gti_gen_add_unit_name(gti_text *out, const gti_gen_plan *plan) {
    gti_text_add_span(out, plan->prefix);
    if (gt_tag_is_valid(plan->root)) {
        gti_text_add_char(out, '_');
        gti_gen_add_flat_name(out, gti_span_of(gt_tag_name(plan->registry, plan->root)));
    }
}

void gti_gen_add_opening(gti_text *out, const gti_gen_plan *plan, const char *language,
                         const char *header) {
    gti_text_printf(out, GTI_GEN_MARK "\n/* clang-format off */\n#ifndef GAMETAGS_GENERATED_%s_",
                    language);
    gti_gen_add_unit_name(out, plan);
    gti_text_printf(out, "\n#define GAMETAGS_GENERATED_%s_", language);
    gti_gen_add_unit_name(out, plan);
    gti_text_printf(out, "\n\n#include <gametags/%s>\n\n", header);
}

static void add_row_start(gti_text *out, const char *first, const char *second) {
    gti_text_add(out, "        {");
    gti_gen_add_string(out, gti_span_of(first));
    gti_text_add(out, ", ");
    gti_gen_add_string(out, gti_span_of(second));
}

/* One row stands for all of a tag's declarations, and is not native. */
static uint32_t merged_flags(const gti_declarations *list) {
    uint32_t flags = 0;
    for (size_t i = 0; i < list->count; i++) {
        flags |= list->items[i].flags;
    }
    return flags & ~(uint32_t)GT_DECLARED_IN_CODE;
}

static size_t add_declarations(gti_text *out, const gti_gen_plan *plan) {
    size_t count = 0;
    gti_declarations list = {0};
    for (size_t i = 0; i < plan->tags.count; i++) {
        gt_tag tag = plan->tags.items[i];
        if (!gti_gen_plan_covers(plan, tag) || !gt_tag_is_explicit(plan->registry, tag)) {
            continue;
        }
        out->failed |= !gti_list_declarations(out->allocator, plan->registry, tag, &list);
        gti_text_add(out, count++ == 0 ? "    static const gt_declaration gt_tags[] = {\n" : "");
        add_row_start(out, gt_tag_name(plan->registry, tag), gt_tag_comment(plan->registry, tag));
        gti_text_add(out, ", \"\", ");
        gti_gen_add_string(out, gti_span_of(gt_tag_owner(plan->registry, tag)));
        gti_text_printf(out, ", 0, 0, %u},\n", (unsigned)merged_flags(&list));
    }
    GTI_ARRAY_FREE(out->allocator, &list);
    gti_text_add(out, count > 0 ? "    };\n" : "");
    return count;
}

static void add_redirects(gti_text *out, const gti_gen_plan *plan) {
    gti_text_add(out, "    static const gt_redirect gt_redirects[] = {\n");
    for (size_t i = 0; i < plan->redirects.count; i++) {
        add_row_start(out, plan->redirects.items[i].old_name, plan->redirects.items[i].new_name);
        gti_text_add(out, ", \"\", 0, 0},\n");
    }
    gti_text_printf(out,
                    "    };\n    gt_desc.redirects = gt_redirects;\n"
                    "    gt_desc.redirect_count = %zu;\n",
                    plan->redirects.count);
}

static void add_categories(gti_text *out, const gti_gen_plan *plan) {
    gti_text_add(out, "    static const gt_category gt_categories[] = {\n");
    for (size_t i = 0; i < plan->categories.count; i++) {
        add_row_start(out, plan->categories.items[i].name, plan->categories.items[i].root);
        gti_text_add(out, "},\n");
    }
    gti_text_printf(out,
                    "    };\n    gt_desc.categories = gt_categories;\n"
                    "    gt_desc.category_count = %zu;\n",
                    plan->categories.count);
}

/* A comment can be longer than the 4,095 bytes that -Wpedantic allows a string. */
static void allow_long_strings(gti_text *out, bool is_allowed) {
    gti_text_printf(out, "#if defined(__GNUC__) || defined(__clang__)\n%s#endif\n",
                    is_allowed ? "#pragma GCC diagnostic push\n"
                                 "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
                               : "#pragma GCC diagnostic pop\n");
}

void gti_gen_add_declare_function(gti_text *out, const gti_gen_plan *plan) {
    gti_text_add(out, "(gt_registry *gt_into, gt_error *gt_failure) {\n"
                      "    gt_declare_desc gt_desc = GT_DESC(gt_declare_desc);\n");
    allow_long_strings(out, true);
    size_t count = add_declarations(out, plan);
    if (count > 0) {
        gti_text_printf(
            out, "    gt_desc.declarations = gt_tags;\n    gt_desc.declaration_count = %zu;\n",
            count);
    }
    if (plan->redirects.count > 0) {
        add_redirects(out, plan);
    }
    if (plan->categories.count > 0) {
        add_categories(out, plan);
    }
    allow_long_strings(out, false);
    gti_text_add(out, "    gt_desc.invalid_characters = ");
    gti_gen_add_string(out, gti_span_of(gt_registry_invalid_characters(plan->registry)));
    gti_text_add(out, ";\n    gt_desc.group = \"generated ");
    gti_gen_add_unit_name(out, plan);
    gti_text_add(out, "\";\n    return gt_registry_declare(gt_into, &gt_desc, gt_failure);\n}\n");
}
