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
 * tag's constant is a mistake only if it starts with a root. */
static void read_use(gti_reader *r, size_t at) {
    gti_span word = gti_text_at(r, at);
    gti_short_text buffer;
    gti_text name = gti_text_over(buffer.bytes, sizeof buffer.bytes);
    for (size_t i = 0; i < word.length; i++) {
        gti_text_add_span(&name, (gti_span){word.text[i] == '_' ? "." : &word.text[i], 1});
    }
    gti_mention mention = {GT_REFERENCE_USES, .comment = gti_text_span(&name),
                           .traits = GTI_MENTION_NEEDS_ROOT};
    size_t root = gti_name_root(mention.comment).length;
    bool is_csharp = r->file->language == GTI_LANGUAGE_CSHARP;
    mention.needed = is_csharp ? root : 0;
    if (gti_meaning_of(r, word, GTI_WORD_CONSTANT) || root == 0) {
        mention.comment.length = 0;
    }
    report_constant(r, at, mention);
}

/* UnrealSharp writes `FGameplayTag A_B = new("A.B");` for every tag, which is no use of it. */
static void read_definition(gti_reader *r, size_t at) {
    size_t open = at + 3 + gti_word_is(r, at + 3, "FGameplayTag");
    gti_teach(r, (gti_word){gti_text_at(r, at), .kind = GTI_WORD_CONSTANT});
    if (gti_word_is(r, at + 2, "new") && gti_kind_at(r, open) == '(' &&
        gti_kind_at(r, open + 1) == GTI_TOKEN_STRING) {
        gti_span name = gti_text_at(r, open + 1);
        gti_short_text buffer;
        gti_text constant = gti_text_over(buffer.bytes, sizeof buffer.bytes);
        gti_text_add_constant(&constant, name);
        if (gti_span_equals(gti_text_span(&constant), gti_text_at(r, at))) {
            report_constant(r, at, (gti_mention){.kind = GT_REFERENCE_MIRRORS});
            gti_report(r, (gti_mention){GT_REFERENCE_MIRRORS, .name = name, .at = name.text,
                                        .needed = name.length});
            gti_spend(r, open + 1);
            return;
        }
    }
    report_constant(r, at, (gti_mention){.kind = GT_REFERENCE_MIRRORS});
}

/* From the brace that opens the project's own class or namespace of constants. */
static void read_definitions(gti_reader *r, size_t open) {
    for (size_t at = open + 1, depth = 1; at < r->last && depth > 0; at++) {
        depth = depth + (gti_kind_at(r, at) == '{') - (gti_kind_at(r, at) == '}');
        if (depth == 1 && gti_kind_at(r, at) == GTI_TOKEN_WORD &&
            gti_kind_at(r, at - 1) == GTI_TOKEN_WORD &&
            (gti_kind_at(r, at + 1) == '=' || gti_kind_at(r, at + 1) == ';' ||
             gti_kind_at(r, at + 1) == GTI_TOKEN_LAMBDA)) {
            read_definition(r, at);
        }
        if (gti_word_is(r, at, "GameplayTags") && gti_kind_at(r, at + 1) == '{') {
            return;
        }
    }
}

void gti_read_constants(gti_reader *r) {
    unsigned member = r->file->language == GTI_LANGUAGE_CSHARP ? '.' : GTI_TOKEN_SCOPE;
    bool is_imported = false;
    for (size_t at = 0; at < r->last && !r->failed; at++) {
        unsigned next = gti_kind_at(r, at + 1);
        if (!gti_word_is(r, at, "GameplayTags")) {
            gti_span word = gti_text_at(r, at);
            if (is_imported && gti_kind_at(r, at) == GTI_TOKEN_WORD && next != '(' &&
                gti_kind_at(r, at - 1) != '.' && memchr(word.text, '_', word.length)) {
                gti_report(r, (gti_mention){GT_REFERENCE_POSSIBLY_USES, GT_REFERENCE_BY_CONSTANT,
                                            .name = word, .at = word.text});
            }
        } else if (next == member && gti_kind_at(r, at + 2) == GTI_TOKEN_WORD &&
                   gti_kind_at(r, at + 3) != '(') {
            read_use(r, at + 2);
        } else if (next == '{' && gti_word_among(r, at - 1, "class namespace")) {
            read_definitions(r, at + 1);
        } else {
            is_imported |= next == ';' && gti_word_is(r, at - 2, "using") &&
                           gti_word_among(r, at - 1, "static namespace");
        }
    }
}
