/* Looking inside a query: its nodes, and how each comes out for a container. */
#include "base/text.h"
#include "query/query.h"

bool gt_query_is_empty(const gt_query *query) {
    return query->exprs.count == 0;
}

size_t gt_query_tags(const gt_query *query, gt_tag *out, size_t capacity) {
    return gti_write_tags(query->dictionary.items, query->dictionary.count, out, capacity);
}

static gt_query_node public_node(const gti_expr *expr) {
    return (gt_query_node){(gt_query_type)expr->type, expr->depth, expr->item_count, {expr->id}};
}

size_t gt_query_nodes(const gt_query *query, gt_query_node *out, size_t capacity) {
    for (size_t i = 0; i < gti_min(query->exprs.count, capacity); i++) {
        out[i] = public_node(&query->exprs.items[i]);
    }
    return query->exprs.count;
}

static gt_tag first_holder(const gt_query *query, const gti_expr *tag,
                           const gt_container *container) {
    gt_tag wanted = {tag->id};
    for (size_t i = 0; i < gt_container_count(container); i++) {
        gt_tag held = gt_container_at(container, i);
        if (tag->exact ? gt_tag_matches_exact(held, wanted)
                       : gt_tag_matches(query->registry, held, wanted)) {
            return held;
        }
    }
    return GT_TAG_NONE;
}

static gt_query_step explain_expr(const gt_query *query, uint32_t at,
                                  const gt_container *container) {
    const gti_expr *exprs = query->exprs.items;
    gt_query_step step = {.node = public_node(&exprs[at])};
    if (exprs[at].type == GT_QUERY_TAG) {
        step.decided_by = first_holder(query, &exprs[at], container);
        step.result = step.decided_by.id != 0;
        return step;
    }
    /* One false item settles ALL, and one true item the others. Failing that, all items do. */
    gti_logic logic = gti_logic_of(&exprs[at]);
    bool settling = logic != GTI_ALL;
    bool settled = false;
    gt_tag first_reason[2] = {{0}, {0}};
    GTI_FOR_ITEMS (item, exprs, at) {
        gt_query_step inner = explain_expr(query, item, container);
        settled = settled || inner.result == settling;
        if (first_reason[inner.result].id == 0) {
            first_reason[inner.result] = inner.decided_by;
        }
    }
    step.result = settled == (logic == GTI_ANY);
    step.decided_by = first_reason[settled == settling];
    return step;
}

size_t gt_query_explain(const gt_query *query, const gt_container *container, gt_query_step *out,
                        size_t capacity) {
    for (uint32_t i = 0; i < gti_min(query->exprs.count, capacity); i++) {
        out[i] = explain_expr(query, i, container);
    }
    return query->exprs.count;
}

static void add_step_line(gti_text *text, const gt_query *query, uint32_t at,
                          const gt_container *container) {
    const gti_expr *expr = &query->exprs.items[at];
    gt_query_step step = explain_expr(query, at, container);
    bool is_tag = expr->type == GT_QUERY_TAG;
    gti_text_printf(text, "%*s%s: %s", expr->depth * 2, "",
                    is_tag ? gt_tag_name(query->registry, step.node.tag)
                           : gti_type_word(expr->type),
                    step.result ? "true" : "false");
    if (is_tag && !step.result) {
        bool implied = gt_container_has(container, step.node.tag);
        gti_text_add(text, implied ? ", held only as a parent" : ", not held");
    } else if (is_tag && step.decided_by.id == expr->id) {
        gti_text_add(text, ", held");
    } else if (step.decided_by.id != 0) {
        gti_text_add(text, is_tag ? ", held through " : ", because of ");
        gti_text_add(text, gt_tag_name(query->registry, step.decided_by));
    }
    gti_text_add_char(text, '\n');
}

size_t gt_query_explain_text(const gt_query *query, const gt_container *container, char *out,
                             size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    if (gt_query_is_empty(query)) {
        gti_text_add(&text, "the empty query: false\n");
    }
    for (uint32_t i = 0; i < query->exprs.count; i++) {
        add_step_line(&text, query, i, container);
    }
    return gti_text_finish(&text);
}
