/* The C++ header, in the form that literal.hpp describes. Headers for different roots can share
 * tags, aliases and types, so there each one has a guard. */
#include "project/generate/names.h"
#include "project/generate/syntax.h"

/* The namespace of a name, from the prefix down. A segment that is a tag is spelt as that tag is,
 * because names that differ in case must reach one namespace. */
static void add_path(gti_text *out, const gti_gen_plan *plan, gti_span name) {
    gti_text_add_span(out, plan->prefix);
    for (size_t start = 0, end = 0; start < name.length; start = ++end) {
        while (end < name.length && name.text[end] != '.') {
            end++;
        }
        gt_tag tag = gt_tag_find_unredirected_n(plan->registry, name.text, end);
        gti_text_add(out, "::");
        gti_gen_add_scope_name(out, gt_tag_is_valid(tag)
                                        ? gti_span_of(gt_tag_leaf_name(plan->registry, tag))
                                        : (gti_span){name.text + start, end - start});
    }
}

static gti_span name_of(const gti_gen_plan *plan, gt_tag tag) {
    return gti_span_of(gt_tag_name(plan->registry, tag));
}

static void open_guard(gti_text *out, const gti_gen_plan *plan, const char *kind, gti_span name) {
    for (int line = 0; line < 2 && gt_tag_is_valid(plan->root); line++) {
        gti_text_printf(out, "#%s GAMETAGS_HAS_%s_%.*s_", line == 0 ? "ifndef" : "define", kind,
                        (int)plan->prefix.length, plan->prefix.text);
        gti_gen_add_flat_name(out, name);
        gti_text_add_char(out, '\n');
    }
}

static void close_guard(gti_text *out, const gti_gen_plan *plan) {
    gti_text_add(out, gt_tag_is_valid(plan->root) ? "#endif\n" : "");
}

/* A redirected tag's namespace holds its alias, and no literal. */
static bool has_literal_above(const gt_registry *registry, gt_tag tag) {
    do {
        tag = gt_tag_parent(registry, tag);
    } while (gt_tag_is_valid(tag) && gti_gen_is_redirected(registry, tag));
    return gt_tag_is_valid(tag);
}

static void write_tag(gti_text *out, const gti_gen_plan *plan, gt_tag tag) {
    const gt_registry *registry = plan->registry;
    gt_tag parent = gt_tag_parent(registry, tag);
    const char *comment = gt_tag_comment(registry, tag);
    open_guard(out, plan, "TAG", name_of(plan, tag));
    gti_text_add(out, "namespace ");
    add_path(out, plan, gt_tag_is_valid(parent) ? name_of(plan, parent) : gti_span_of(""));
    gti_text_add(out, *comment != '\0' ? " {\n" : " { ");
    gti_gen_add_doc(out, comment);
    gti_text_add(out, "namespace ");
    gti_gen_add_scope_name(out, gti_span_of(gt_tag_leaf_name(registry, tag)));
    gti_text_add(out,
                 has_literal_above(registry, tag) ? " { GT_DATA_LITERAL(" : " { GT_DATA_ROOT(");
    gti_gen_add_string(out, name_of(plan, tag));
    gti_text_add(out, "); } }\n");
    close_guard(out, plan);
}

static void write_alias(gti_text *out, const gti_gen_plan *plan, gti_gen_alias alias) {
    open_guard(out, plan, "TAG", gti_span_of(alias.name));
    gti_text_add(out, "namespace ");
    add_path(out, plan, gti_span_of(alias.name));
    gti_text_add(out, " { GT_DATA_ALIAS(::");
    add_path(out, plan, name_of(plan, alias.target));
    gti_text_add(out, ", \"use ");
    add_path(out, plan, name_of(plan, alias.target));
    gti_text_add(out, "\"); }\n");
    close_guard(out, plan);
}

/* Whether a tag or an old name starts with this segment. */
static bool is_taken(const gti_gen_plan *plan, gti_span segment) {
    for (size_t i = 0; i < plan->redirects.count; i++) {
        const char *old = plan->redirects.items[i].old_name;
        if (gti_span_equals_folded(segment, (gti_span){old, strcspn(old, ".")})) {
            return true;
        }
    }
    return gt_tag_is_valid(
        gt_tag_find_unredirected_n(plan->registry, segment.text, segment.length));
}

static void write_type(gti_text *out, const gti_gen_plan *plan, const gti_gen_type *type) {
    gti_span prefix = gti_span_of("TAG");
    open_guard(out, plan, "TYPE", type->name);
    gti_text_add(out, "namespace ");
    gti_text_add_span(out, plan->prefix);
    gti_text_add(out, " {\nnamespace types { GT_DATA_TYPE(");
    gti_gen_add_type_name(out, type->name, prefix);
    gti_text_add(out, ", ");
    gti_gen_add_string(out, type->name);
    for (size_t i = 0; i < type->root_count; i++) {
        gti_text_add(out, ", ::");
        add_path(out, plan, name_of(plan, type->roots[i]));
        gti_text_add(out, "::get()");
    }
    gti_text_add(out, "); }\n");
    if (!is_taken(plan, type->name)) {
        gti_text_add(out, "using types::");
        gti_gen_add_type_name(out, type->name, prefix);
        gti_text_add(out, ";\n");
    }
    gti_text_add(out, "}\n");
    close_guard(out, plan);
}

void gti_gen_write_cpp(gti_text *out, const gti_gen_plan *plan) {
    gti_gen_add_opening(out, plan, "CPP", "typed.hpp");
    for (size_t i = 0; i < plan->tags.count; i++) {
        if (!gti_gen_is_redirected(plan->registry, plan->tags.items[i])) {
            write_tag(out, plan, plan->tags.items[i]);
        }
    }
    for (size_t i = 0; i < plan->aliases.count; i++) {
        write_alias(out, plan, plan->aliases.items[i]);
    }
    for (size_t i = 0; i < plan->types.count; i++) {
        write_type(out, plan, &plan->types.items[i]);
    }
    gti_text_add(out, "\nnamespace ");
    gti_text_add_span(out, plan->prefix);
    gti_text_add(out, " {\n/** Declares these tags, for a game that ships no tag files. */\n"
                      "inline gt_status declare");
    if (gt_tag_is_valid(plan->root)) {
        gti_text_add_char(out, '_');
        gti_gen_add_flat_name(out, name_of(plan, plan->root));
    }
    gti_gen_add_declare_function(out, plan);
    gti_text_add(out, "}\n\n#endif\n");
}
