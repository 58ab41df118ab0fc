/* Writing a query as text. */
#include "query/query.h"
#include "syntax/query.h"
#include "tag/tag_text.h"

const char *gti_type_word(unsigned type) {
    static const char *const words[] = {"",    "ANY",  "ALL",       "NONE",     "ANY",
                                        "ALL", "NONE", "ANY_EXACT", "ALL_EXACT"};
    return words[type];
}

/* How tightly the place that an expression is written in binds. */
typedef enum binding {
    BINDS_NOT_AT_ALL,
    BINDS_AS_OR,
    BINDS_AS_AND,
    BINDS_AS_NOT
} binding;

typedef struct printer {
    gti_text text;
    const gt_query *query;
    bool use_operators;
} printer;

static void print_expr(printer *p, uint32_t at, binding place);

static void print_items(printer *p, uint32_t list, const char *separator, binding place) {
    GTI_FOR_ITEMS (item, p->query->exprs.items, list) {
        gti_text_add(&p->text, item > list + 1 ? separator : "");
        print_expr(p, item, place);
    }
}

static void print_tag(printer *p, const gti_expr *tag) {
    if (tag->id == 0) {
        gti_text_add(&p->text, p->use_operators ? "ANY()" : "None");
        return;
    }
    gti_text_add(&p->text, tag->exact && p->use_operators ? "=" : "");
    gti_text_add_tag(&p->text, p->query->registry, (gt_tag){tag->id}, GTI_QUERY_SPECIAL);
}

static void print_expr(printer *p, uint32_t at, binding place) {
    const gti_expr *expr = &p->query->exprs.items[at];
    if (expr->type == GT_QUERY_TAG) {
        print_tag(p, expr);
        return;
    }
    if (expr->item_count == 0 || !p->use_operators) {
        gti_text_printf(&p->text, "%s(", gti_type_word(expr->type));
        print_items(p, at, ", ", BINDS_NOT_AT_ALL);
        gti_text_add_char(&p->text, ')');
        return;
    }
    gti_logic logic = gti_logic_of(expr);
    if (logic == GTI_NONE) {
        gti_text_add_char(&p->text, '!');
        place = BINDS_AS_NOT;
    }
    if (expr->item_count == 1) {
        print_items(p, at, "", place);
        return;
    }
    binding own = logic == GTI_ALL ? BINDS_AS_AND : BINDS_AS_OR;
    gti_text_add(&p->text, place > own ? "(" : "");
    print_items(p, at, logic == GTI_ALL ? " && " : " || ", own);
    gti_text_add(&p->text, place > own ? ")" : "");
}

size_t gt_query_to_text(const gt_query *query, char *out, size_t capacity) {
    printer p = {gti_text_over(out, capacity), query, true};
    /* `!(A || B)` reads back as two levels, so a very deep query is written as its lists. */
    for (size_t i = 0; i < query->exprs.count; i++) {
        p.use_operators = p.use_operators && query->exprs.items[i].depth < GT_MAX_DEPTH / 2;
    }
    if (!gt_query_is_empty(query)) {
        print_expr(&p, 0, BINDS_NOT_AT_ALL);
    }
    return gti_text_finish(&p.text);
}

static void describe_expr(gti_text *out, const gt_query *query, uint32_t at,
                          void (*add_name)(gti_text *, gti_span)) {
    const gti_expr *exprs = query->exprs.items;
    gti_text_add_char(out, ' ');
    if (exprs[at].type == GT_QUERY_TAG) {
        add_name(out, gti_node_at(query->registry, exprs[at].id)->name);
        return;
    }
    gti_text_printf(out, "%s(", gti_type_word(exprs[at].type));
    GTI_FOR_ITEMS (item, exprs, at) {
        gti_text_add(out, item > at + 1 ? "," : "");
        gti_text_add(out, exprs[item].type != GT_QUERY_TAG ? " " : "");
        describe_expr(out, query, item, add_name);
    }
    gti_text_add(out, " )");
}

void gti_text_add_description(gti_text *out, const gt_query *query,
                              void (*add_name)(gti_text *, gti_span)) {
    if (gt_query_is_empty(query)) {
        gti_text_add(out, GTI_QUERY_UNDEFINED);
    } else {
        describe_expr(out, query, 0, add_name);
    }
}

size_t gt_query_to_description(const gt_query *query, char *out, size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    gti_text_add_description(&text, query, gti_text_add_span);
    return gti_text_finish(&text);
}

const char *gt_query_user_description(const gt_query *query) {
    return gti_span_of(query->user_description).text;
}
