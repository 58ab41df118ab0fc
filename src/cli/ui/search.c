#include "cli/ui/search.h"

#include "base/error.h"
#include "format/spans.h"

#include <gametags/tag.h>

#include <stdlib.h>

struct gti_search {
    const gt_registry *registry;
    gt_picker *picker;
    gti_old_name *old_names;
    gti_old_name *heads; /* by tag; the list starts at its `next` */
};

static bool holds_word(gti_span text, gti_span word) {
    for (size_t at = 0; at + word.length <= text.length; at++) {
        if (gti_fold(text.text[at]) == gti_fold(word.text[0]) &&
            gti_span_equals_folded((gti_span){text.text + at, word.length}, word)) {
            return true;
        }
    }
    return false;
}

/* Whether each word is in the name or in the comment. */
static bool holds_words(const char *name, const char *comment, const char *words) {
    static const char spaces[] = " \t";
    for (words += strspn(words, spaces); *words; words += strspn(words, spaces)) {
        gti_span word = {words, strcspn(words, spaces)};
        if (!holds_word(gti_span_of(name), word) && !holds_word(gti_span_of(comment), word)) {
            return false;
        }
        words = gti_span_end(word);
    }
    return true;
}

static bool holds_words_now(const gti_search *search, gt_tag tag, const char *words) {
    return holds_words(gt_tag_name(search->registry, tag), gt_tag_comment(search->registry, tag),
                       words);
}

const char *gti_search_found_old_name(const gti_search *search, gt_tag tag, const char *words) {
    const gti_old_name *old = gti_search_old_names(search, tag);
    while (old && !holds_words(old->name, gt_tag_comment(search->registry, tag), words)) {
        old = old->next;
    }
    return old && !holds_words_now(search, tag, words) ? old->name : "";
}

static bool also_finds(gt_tag tag, const char *words, void *search) {
    return holds_words_now(search, tag, words) || *gti_search_found_old_name(search, tag, words);
}

static bool list_old_names(gti_search *search) {
    size_t count = gt_registry_redirects(search->registry, NULL, 0);
    gt_redirect *redirects = calloc(count + 1, sizeof *redirects);
    search->old_names = calloc(count + 1, sizeof *search->old_names);
    search->heads = calloc(gt_registry_count(search->registry) + 1, sizeof *search->heads);
    bool has_memory = redirects && search->old_names && search->heads;
    if (has_memory) {
        gt_registry_redirects(search->registry, redirects, count);
        for (size_t i = count; i-- > 0;) {
            gti_old_name *head =
                &search->heads[gt_tag_find(search->registry, redirects[i].old_name).id];
            search->old_names[i] = (gti_old_name){redirects[i].old_name, head->next};
            head->next = &search->old_names[i];
        }
    }
    free(redirects);
    return has_memory;
}

gti_search *gti_search_create(const gt_registry *registry, gt_error *error) {
    gti_search *search = calloc(1, sizeof *search);
    if (search) {
        search->registry = registry;
        search->picker = gt_picker_create(
            registry, &GT_DESC(gt_picker_desc, .also_finds = also_finds, .user = search), NULL);
    }
    if (!search || !search->picker || !list_old_names(search)) {
        gti_search_destroy(search);
        gti_fail_memory(error);
        return NULL;
    }
    return search;
}

void gti_search_destroy(gti_search *search) {
    if (search) {
        gt_picker_destroy(search->picker);
        free(search->old_names);
        free(search->heads);
        free(search);
    }
}

gt_picker *gti_search_picker(const gti_search *search) {
    return search->picker;
}

const gti_old_name *gti_search_old_names(const gti_search *search, gt_tag tag) {
    return search->heads[tag.id].next;
}
