/* The C header. Headers for different roots can share tags, aliases and types, so there each one
 * has a guard, which is the macro that it defines. */
#include "project/generate/names.h"
#include "project/generate/syntax.h"

static void add_identifier(gti_text *out, const gti_gen_plan *plan, const char *name) {
    gti_text_add_span(out, plan->prefix);
    gti_text_add_char(out, '_');
    gti_gen_add_flat_name(out, gti_span_of(name));
}

/* A redirected tag leaves its identifier to its alias, but its children still need a parent. */
static void add_literal(gti_text *out, const gti_gen_plan *plan, gt_tag tag) {
    if (gt_tag_is_valid(tag)) {
        add_identifier(out, plan, gt_tag_name(plan->registry, tag));
        gti_text_add(out, gti_gen_is_redirected(plan->registry, tag) ? "_0x" : "");
    }
}

static void open_guard(gti_text *out, const gti_gen_plan *plan, const char *macro) {
    if (gt_tag_is_valid(plan->root)) {
        gti_text_printf(out, "#ifndef %s\n", macro);
    }
}

static void close_guard(gti_text *out, const gti_gen_plan *plan) {
    gti_text_add(out, gt_tag_is_valid(plan->root) ? "#endif\n" : "");
}

static void write_tag(gti_text *out, const gti_gen_plan *plan, const char *id, gt_tag tag) {
    open_guard(out, plan, id);
    gti_text_printf(out, "GT_DATA_TAG(%s, ", id);
    add_literal(out, plan, gt_tag_parent(plan->registry, tag));
    gti_text_add(out, ", ");
    gti_gen_add_string(out, gti_span_of(gt_tag_name(plan->registry, tag)));
    gti_text_add(out, ");\n");
    gti_gen_add_doc(out, gt_tag_comment(plan->registry, tag));
    gti_text_printf(out, "#define %s GT_TAG(%s)\n", id, id);
    close_guard(out, plan);
}

static void write_alias(gti_text *out, const gti_gen_plan *plan, const char *id, gt_tag target) {
    open_guard(out, plan, id);
    gti_text_printf(out, "GT_DATA_TAG_ALIAS(%s, ", id);
    add_literal(out, plan, target);
    gti_text_printf(out, ");\n#define %s GT_TAG(%s)\n", id, id);
    close_guard(out, plan);
}

static void write_type(gti_text *out, const gti_gen_plan *plan, const char *id,
                       const gti_gen_type *type) {
    gti_text_printf(out, "\n#if !defined(__cplusplus) && !defined(%s_of)\n", id);
    if (gti_span_equals(gti_span_of(id), type->name)) {
        gti_text_printf(out, "GT_DATA_TAG_TYPE(%s", id);
    } else {
        gti_text_printf(out, "GT_DATA_TAG_TYPE_NAMED(%s, ", id);
        gti_gen_add_string(out, type->name);
    }
    for (size_t i = 0; i < type->root_count; i++) {
        gti_text_add(out, ", GT_ROOT(");
        add_literal(out, plan, type->roots[i]);
        gti_text_add_char(out, ')');
    }
    gti_text_printf(
        out, ");\n#define %s_of(literal) GT_PRIVATE_TYPED(%s, _##literal, #literal)\n#endif\n", id,
        id);
}

void gti_gen_write_c(gti_text *out, const gti_gen_plan *plan) {
    gti_text id = gti_text_growing(out->allocator);
    gti_gen_add_opening(out, plan, "C", "typed.h");
    for (size_t i = 0; i < plan->tags.count; i++) {
        id.length = 0;
        add_literal(&id, plan, plan->tags.items[i]);
        write_tag(out, plan, gti_text_span(&id).text, plan->tags.items[i]);
    }
    for (size_t i = 0; i < plan->aliases.count; i++) {
        id.length = 0;
        add_identifier(&id, plan, plan->aliases.items[i].name);
        write_alias(out, plan, gti_text_span(&id).text, plan->aliases.items[i].target);
    }
    for (size_t i = 0; i < plan->types.count; i++) {
        id.length = 0;
        gti_gen_add_type_name(&id, plan->types.items[i].name, plan->prefix);
        write_type(out, plan, gti_text_span(&id).text, &plan->types.items[i]);
    }
    gti_text_add(out, "\n/** Declares these tags, for a game that ships no tag files. */\n"
                      "GT_PRIVATE_INLINE gt_status declare_");
    gti_gen_add_unit_name(out, plan);
    gti_gen_add_declare_function(out, plan);
    gti_text_add(out, "\n#endif\n");
    out->failed = out->failed || id.failed;
    gti_text_free(&id);
}
