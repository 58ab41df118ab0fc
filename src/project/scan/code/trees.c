/* Trees of tags that macros declare without spelling whole names. */
#include "project/scan/code/reader.h"

#include <gametags/registry.h>

/* A tag's name, to which segments are added and from which they are taken. */
typedef struct growing_name {
    gti_short_text buffer;
    gti_text text;
    bool is_literal; /* see GTI_MENTION_LITERAL */
} growing_name;

static void start_name(growing_name *name, gti_span start, bool is_literal) {
    name->is_literal = is_literal;
    name->text = gti_text_over(name->buffer.bytes, sizeof name->buffer.bytes);
    gti_text_add_span(&name->text, start);
}

static void add_segment(growing_name *name, const char *separator, gti_span segment) {
    gti_text_add(&name->text, name->text.length > 0 ? separator : "");
    gti_text_add_span(&name->text, segment);
}

static uint32_t flags_in(const gti_reader *r, gti_tokens range) {
    for (size_t at = range.first; at < range.end; at++) {
        if (gti_word_among(r, at, "AllowContentChildTags GT_DECLARED_ALLOWS_CHILDREN")) {
            return GT_DECLARED_ALLOWS_CHILDREN;
        }
    }
    return 0;
}

/* Declares a tag whose comment and flags are the arguments after `position`. */
static void declare_from(gti_reader *r, growing_name *name, const gti_code_call *call,
                         gti_argument position) {
    gti_short_text comment;
    gti_tokens own = gti_argument_of(call, position);
    gti_report(r, (gti_mention){GT_REFERENCE_DECLARES, GT_REFERENCE_BY_VARIABLE,
                                flags_in(r, gti_argument_of(call, position + 2)),
                                gti_text_span(&name->text),
                                gti_literal_of(r, gti_argument_of(call, position + 1), &comment),
                                gti_text_at(r, own.first).text,
                                .traits = name->is_literal ? GTI_MENTION_LITERAL : 0});
    for (size_t at = own.first; at < call->end - 1; at++) {
        gti_spend(r, at);
    }
}

/* The root that an extension continues. Its type may be inside namespaces. */
static gti_span extended_tag(gti_reader *r, gti_tokens type, gti_short_text *buffer) {
    gti_span tag = {0};
    for (size_t at = type.first; !tag.text && at < type.end; at++) {
        tag = gti_tag_of_path(r, at, buffer);
    }
    for (size_t at = type.first; at < type.end; at++) {
        gti_spend(r, at);
    }
    return tag;
}

typedef struct tree_words {
    const char *all;
    const char *opening;
    const char *closing;
} tree_words;

/* Declares the tags and groups that follow the head of a tree, and returns where they end. */
static size_t read_items(gti_reader *r, growing_name *name, size_t at, const tree_words *words) {
    size_t lengths[GT_MAX_DEPTH];
    size_t depth = 0;
    for (gti_code_call item;; at = item.end) {
        while (gti_kind_at(r, at) == ';') {
            at++;
        }
        if (!gti_word_among(r, at, words->all) || !gti_read_call(r, at, &item)) {
            return at;
        }
        if (!gti_word_is(r, at, words->closing) && depth < GT_MAX_DEPTH) {
            lengths[depth++] = name->text.length;
            add_segment(name, ".", gti_last_word(r, gti_argument_of(&item, 1)));
            declare_from(r, name, &item, 1);
        }
        if (!gti_word_is(r, at, words->opening) && depth > 0) {
            name->text.length = lengths[--depth];
        }
    }
}

void gti_read_tree(gti_reader *r, const gti_word *word, const gti_code_call *call) {
    gti_short_text buffer;
    gti_tokens third = gti_argument_of(call, 3);
    gti_span root = word->kind == GTI_WORD_TREE_START ? gti_literal_of(r, third, &buffer)
                                                      : extended_tag(r, third, &buffer);
    if (!root.text) {
        return;
    }
    gti_tokens type = gti_argument_of(call, 2);
    gti_teach(r, (gti_word){gti_last_word(r, type), GTI_WORD_TREE, .tag = root});
    gti_spend(r, type.first);
    growing_name name;
    start_name(&name, root, false);
    if (word->kind == GTI_WORD_TREE_START) {
        declare_from(r, &name, call, 3);
    }
    static const tree_words words = {"OUU_GTAG OUU_GTAG_GROUP_START OUU_GTAG_GROUP_END",
                                     "OUU_GTAG_GROUP_START", "OUU_GTAG_GROUP_END"};
    size_t end = read_items(r, &name, call->end, &words);
    /* The closing macro names the type, which is no use of its root. */
    if (gti_word_among(r, end,
                       "OUU_DECLARE_GAMEPLAY_TAGS_END OUU_DECLARE_GAMEPLAY_TAGS_EXTENSION_END")) {
        gti_spend(r, end + 2);
    }
}

void gti_read_namespaces(gti_reader *r, const gti_code_call *call) {
    static const tree_words words = {"GT_LITERAL GT_LITERAL_GROUP GT_LITERAL_END",
                                     "GT_LITERAL_GROUP", "GT_LITERAL_END"};
    gti_short_text buffer;
    bool is_root = gti_word_is(r, call->word, "GT_LITERAL_ROOT");
    gti_tokens first = gti_argument_of(call, 1);
    gti_span root = is_root ? gti_last_word(r, first) : extended_tag(r, first, &buffer);
    if (root.length > 0) {
        growing_name name;
        start_name(&name, root, true);
        if (is_root) {
            declare_from(r, &name, call, 1);
        }
        read_items(r, &name, call->end, &words);
    }
}

static void declare_literal(gti_reader *r, gti_span parent_variable, gti_span parent,
                            const gti_code_call *fields) {
    gti_span segment = gti_last_word(r, gti_argument_of(fields, 1));
    growing_name variable;
    growing_name name;
    start_name(&variable, parent_variable, true);
    start_name(&name, parent, true);
    add_segment(&variable, "_", segment);
    add_segment(&name, ".", segment);
    if (segment.length > 0) {
        gti_teach(r, (gti_word){gti_text_span(&variable.text), GTI_WORD_VARIABLE,
                                .tag = gti_text_span(&name.text)});
        declare_from(r, &name, fields, 1);
    }
}

void gti_read_literals(gti_reader *r, const gti_code_call *call) {
    if (gti_word_is(r, call->word, "GT_ROOT_TAG")) {
        declare_literal(r, gti_span_of("TAG"), gti_span_of(""), call);
        return;
    }
    gti_short_text buffer;
    size_t first = call->word + 2;
    gti_span parent = gti_tag_of_path(r, first, &buffer);
    gti_spend(r, first);
    gti_code_call fields;
    for (size_t comma = first + 1;
         parent.text && gti_kind_at(r, comma) == ',' && gti_read_call(r, comma, &fields);
         comma = fields.end) {
        declare_literal(r, gti_text_at(r, first), parent, &fields);
    }
}
