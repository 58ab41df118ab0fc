/* Unreal's ways of declaring a tag other than by its macros and its manager. */
#include "project/scan/code/reader.h"

#include "format/spans.h"

enum {
    NATIVE_ARGUMENTS = 5, /* a plugin, a module, the name, a comment, and a token */
    LONGEST_VARIABLE = 8  /* in tokens, as in `Scope::TAG_##Name =` */
};

void gti_read_native_type(gti_reader *r, size_t word) {
    size_t last = word;
    while (last - word < LONGEST_VARIABLE && !gti_word_is(r, last + 1, "FNativeGameplayTag") &&
           (gti_kind_at(r, last + 1) == GTI_TOKEN_WORD ||
            gti_kind_at(r, last + 1) == GTI_TOKEN_SCOPE || gti_kind_at(r, last + 1) == '#' ||
            gti_kind_at(r, last + 1) == '=')) {
        last++;
    }
    gti_code_call call;
    if (gti_read_call(r, last, &call) && call.count == NATIVE_ARGUMENTS &&
        gti_word_is(r, call.end - 2, "PRIVATE_USE_MACRO_INSTEAD")) {
        gti_word callee = {.kind = GTI_WORD_DECLARES,
                           .name = 3,
                           .comment = 4,
                           .variable = last > word ? GTI_WORD_BEFORE : 0,
                           .may_repeat = gti_word_is(r, word - 1, "static")};
        gti_read_tag_call(r, &callee, &call, GTI_IS);
    }
}

/* A comment on the line says that the tags are declared where the scan can see them too. */
void gti_report_unread_declaration(gti_reader *r, const gti_code_call *call, gti_span ending) {
    const char *at = gti_text_at(r, call->word).text;
    gti_span rest = gti_span_between(at, gti_span_end(r->file->text));
    rest.length = gti_min(rest.length, GT_MAX_NAME_LENGTH);
    if (!gti_span_find(gti_take_line(&rest), "gametags-ignore")) {
        gti_report(r, (gti_mention){GT_REFERENCE_BUILDS, .name = ending, .at = at,
                                    .end = gti_span_end(gti_text_at(r, call->word)),
                                    .traits = GTI_MENTION_UNREAD_DECLARATION});
    }
}

/* The root is in a macro within the type, and only that of CommonUI's own type is known. */
void gti_read_typed_declaration(gti_reader *r, const gti_code_call *call) {
    gti_short_text buffers[2];
    gti_tokens argument = gti_unwrap(r, gti_argument_of(call, 1));
    gti_span ending = gti_literal_of(r, argument, &buffers[0]);
    if (gti_kind_at(r, call->word - 1) != GTI_TOKEN_SCOPE || ending.length == 0) {
        return;
    }
    if (gti_word_is(r, call->word - 2, "FUIActionTag")) {
        gti_text name = gti_text_over(buffers[1].bytes, sizeof buffers[1].bytes);
        gti_text_printf(&name, "UI.Action.%.*s", (int)ending.length, ending.text);
        gti_report(r, (gti_mention){GT_REFERENCE_DECLARES, .name = gti_text_span(&name),
                                    .at = gti_text_at(r, argument.first).text,
                                    .end = gti_span_end(gti_text_at(r, argument.end - 1))});
    } else {
        gti_report_unread_declaration(r, call, ending);
    }
    gti_spend(r, argument.first);
}
