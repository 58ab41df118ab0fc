/* The constant that a script has for each tag: `GameplayTags::A_B` in Unreal's AngelScript, and
 * `GameplayTags.A_B` in UnrealSharp. Which tag one stands for is worked out after the reading. */
#include "project/scan/code/reader.h"
#include "project/tag_names.h"

static void report_constant(gti_reader *r, size_t at, gti_mention mention) {
    mention.flags = GT_REFERENCE_BY_CONSTANT;
    mention.name = gti_text_at(r, at);
    mention.at = mention.name.text;
    gti_report(r, mention);
    gti_spend(r, at);
}

/* Other libraries have a class of this name too, and so has our binding. So in C# a word that is no
 * tag's constant is a mistake only if it starts with a root, and surely one only in UnrealSharp. */
static void read_use(gti_reader *r, size_t at, bool is_engines) {
    gti_span word = gti_text_at(r, at);
    gti_short_text buffer;
    gti_text name = gti_text_over(buffer.bytes, sizeof buffer.bytes);
    for (size_t i = 0; i < word.length; i++) {
        gti_text_add_span(&name, (gti_span){word.text[i] == '_' ? "." : &word.text[i], 1});
    }
    gti_mention mention = {GT_REFERENCE_USES, .comment = gti_text_span(&name),
                           .traits =
                               is_engines ? GTI_MENTION_NEEDS_ROOT : GTI_MENTION_UNSURE_IF_UNKNOWN};
    size_t root = gti_name_root(mention.comment).length;
    bool is_csharp = r->file->language == GTI_LANGUAGE_CSHARP;
    mention.needed = is_csharp ? root : 0;
    if (gti_meaning_of(r, word, GTI_WORD_CONSTANT) || root == 0) {
        mention.comment.length = 0;
    }
    report_constant(r, at, mention);
}

/* The position of the string in `A_B = "..."` or `A_B = new("...")`, or that of no token. */
static size_t value_of(const gti_reader *r, size_t at) {
    size_t value = at + 2;
    if (gti_word_is(r, value, "new")) {
        value += 1 + gti_word_is(r, value + 1, "FGameplayTag");
        value = gti_kind_at(r, value) == '(' ? value + 1 : r->last;
    }
    bool is_value = gti_kind_at(r, at + 1) == '=' || gti_kind_at(r, at + 1) == GTI_TOKEN_LAMBDA;
    return is_value && gti_kind_at(r, value) == GTI_TOKEN_STRING ? value : r->last;
}

/* UnrealSharp writes `FGameplayTag A_B = new("A.B");` for every tag, which is no use of it. */
static void read_definition(gti_reader *r, size_t at) {
    size_t value = value_of(r, at);
    gti_span name = gti_text_at(r, value);
    gti_short_text buffer;
    gti_text constant = gti_text_over(buffer.bytes, sizeof buffer.bytes);
    gti_text_add_constant(&constant, name);
    gti_teach(r, (gti_word){gti_text_at(r, at), .kind = GTI_WORD_CONSTANT});
    report_constant(r, at, (gti_mention){.kind = GT_REFERENCE_MIRRORS});
    if (gti_span_equals(gti_text_span(&constant), gti_text_at(r, at))) {
        gti_report(r, (gti_mention){GT_REFERENCE_MIRRORS, .name = name, .at = name.text,
                                    .needed = name.length});
        gti_spend(r, value);
    }
}

static bool is_definition(const gti_reader *r, size_t at, bool in_enum) {
    unsigned before = gti_kind_at(r, at - 1);
    unsigned after = gti_kind_at(r, at + 1);
    if (in_enum) {
        return before == '{' || before == ',' || before == ']';
    }
    return before == GTI_TOKEN_WORD && (after == '=' || after == ';' || after == GTI_TOKEN_LAMBDA ||
                                        (after == '{' && gti_word_is(r, at + 2, "get")));
}

/* From the brace that opens the project's own class, enum or namespace of constants. */
static void read_definitions(gti_reader *r, size_t open, bool in_enum) {
    for (size_t at = open + 1, depth = 1; at < r->last && depth > 0; at++) {
        depth = depth + (gti_kind_at(r, at) == '{') - (gti_kind_at(r, at) == '}');
        if (gti_word_is(r, at, "GameplayTags") && gti_kind_at(r, at + 1) == '{') {
            return;
        }
        if (depth == 1 && gti_kind_at(r, at) == GTI_TOKEN_WORD && is_definition(r, at, in_enum)) {
            read_definition(r, at);
        }
    }
}

/* Whether a word may be a constant that does without its scope, or has `alias` for it. */
static bool may_be_constant(const gti_reader *r, size_t at, bool is_imported, gti_span alias) {
    gti_span word = gti_text_at(r, at);
    if (gti_kind_at(r, at) != GTI_TOKEN_WORD || gti_kind_at(r, at + 1) == '(') {
        return false;
    }
    return gti_kind_at(r, at - 1) == '.'
               ? alias.length > 0 && gti_span_equals(gti_text_at(r, at - 2), alias)
               : is_imported && memchr(word.text, '_', word.length);
}

/* From the last word of `A.B.C` to its first. */
static size_t start_of_path(const gti_reader *r, size_t at) {
    while (gti_kind_at(r, at - 1) == '.') {
        at -= 2;
    }
    return at;
}

void gti_read_constants(gti_reader *r) {
    bool is_csharp = r->file->language == GTI_LANGUAGE_CSHARP;
    bool is_engines = !is_csharp || gti_has_word(r, gti_span_of("UnrealSharp"));
    bool is_imported = false;
    gti_span alias = gti_span_of("");
    for (size_t at = 0; at < r->last && !r->failed; at++) {
        unsigned next = gti_kind_at(r, at + 1);
        if (!gti_word_is(r, at, "GameplayTags")) {
            if (may_be_constant(r, at, is_imported, alias)) {
                gti_span word = gti_text_at(r, at);
                gti_report(r, (gti_mention){GT_REFERENCE_POSSIBLY_USES, GT_REFERENCE_BY_CONSTANT,
                                            .name = word, .at = word.text});
            }
        } else if (next == (is_csharp ? '.' : GTI_TOKEN_SCOPE)) {
            if (gti_kind_at(r, at + 2) == GTI_TOKEN_WORD && gti_kind_at(r, at + 3) != '(' &&
                !gti_word_is(r, at + 2, "GameplayTags")) {
                read_use(r, at + 2, is_engines);
            }
        } else if (next == '{' && gti_word_among(r, at - 1, "class struct enum namespace")) {
            read_definitions(r, at + 1, gti_word_is(r, at - 1, "enum"));
            is_imported = true;
        } else if (next == ';') {
            size_t first = start_of_path(r, at);
            is_imported |= gti_word_is(r, first - 2, "using") &&
                           gti_word_among(r, first - 1, "static namespace");
            if (gti_word_is(r, first - 3, "using") && gti_kind_at(r, first - 1) == '=') {
                alias = gti_text_at(r, first - 2);
            }
        }
    }
}
