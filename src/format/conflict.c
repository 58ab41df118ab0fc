#include "format/conflict.h"

#include "base/compiler.h"
#include "format/spans.h"

size_t gti_count_conflicts(gti_span text, gti_span *first) {
    static const char *const openers[] = {"<<<<<<<", ">>>> ORIGINAL"};
    size_t count = 0;
    for (size_t i = 0; i < GTI_COUNT_OF(openers) && count == 0; i++) {
        gti_span rest = text;
        for (const char *at = NULL; (at = gti_span_find(rest, openers[i])) != NULL;) {
            rest = gti_span_between(at, gti_span_end(text));
            gti_span line = gti_take_line(&rest);
            if ((at == text.text || gti_is_line_end(at[-1])) && count++ == 0) {
                *first = line;
            }
        }
    }
    return count;
}
