/* Reading a project's code in rounds. The first reads every file and notes which words it has, so
 * each later one reads only the files with a word that has just gained a meaning.
 *
 * An update learns every meaning afresh, from the few files that teach any. Of the others, it reads
 * those with a word that then means something else than before. */
#include "project/generate/names.h"
#include "project/registry_lists.h"
#include "project/scan/state.h"
#include "project/tag_names.h"

#include <gametags/tag.h>

enum {
    MOST_ROUNDS = 24,
    LEAST_NEWS_BITS = 1 << 12,
    MOST_NEWS_BITS = 1 << 23,
    NEWS_BITS_FOR_A_FILE = 1 << 10,
    COARSE_NEWS = 1 << 12,
    FILES_AHEAD = 8,
    HASHES_IN_A_LINE = 16,
    PREFETCHED_HASHES = 128
};

typedef struct learner {
    gt_scan *scan;
    uint64_t *news;                /* a bit for the hash of each word that gained a meaning */
    uint32_t news_bits;            /* a power of two */
    bool coarse_news[COARSE_NEWS]; /* the same by fewer bits, which is quicker to ask */
    bool has_news;
    gti_text identifier;
    gti_intern plain;   /* segments that name a scope as they are, which is slow to work out */
    bool is_relearning; /* the first part of an update */
} learner;

static void spread_news(learner *l, gti_span word) {
    /* Of a path, the first word is what a file is found by. */
    const char *colon = memchr(word.text, ':', word.length);
    uint32_t bit =
        gti_scan_hash(colon ? gti_span_between(word.text, colon) : word) & (l->news_bits - 1);
    l->news[bit / 64] |= (uint64_t)1 << bit % 64;
    l->coarse_news[bit % COARSE_NEWS] = true;
    l->has_news = true;
}

static void learn(learner *l, gti_word word) {
    gti_vocabulary *vocabulary = &l->scan->vocabulary;
    size_t before = vocabulary->words.count;
    l->scan->failed |= !gti_vocabulary_add(l->scan->allocator, vocabulary, word);
    bool matters = word.kind != GTI_WORD_USES && word.kind != GTI_WORD_QUERIES;
    if (vocabulary->words.count > before && (matters || !l->scan->options.declarations_only)) {
        spread_news(l, word.text);
    }
}

/* Whether generated code spells a segment as it is. */
static bool is_plain(learner *l, gti_span segment) {
    if (segment.length == 0 || gti_intern_find(&l->plain, segment)) {
        return true;
    }
    l->identifier.length = 0;
    gti_gen_add_scope_name(&l->identifier, segment);
    bool is_same = l->identifier.length == segment.length;
    l->scan->failed |= is_same && !gti_intern_add(l->scan->allocator, &l->plain, segment);
    return is_same;
}

static void learn_identifier(learner *l, gti_span tag) {
    l->scan->failed |= l->identifier.failed;
    learn(l, (gti_word){gti_text_span(&l->identifier), GTI_WORD_VARIABLE, .tag = tag,
                        .is_optional = true});
}

/* Learns what generated code would call a tag, whether or not that code is in the project. `unseen`
 * is the whole name, or its last segment if those before it are known to be plain. Returns whether
 * all are. */
static bool learn_identifiers(learner *l, gti_span tag, gti_span unseen) {
    l->identifier.length = 0;
    gti_text_add(&l->identifier, "TAG_");
    gti_gen_add_flat_name(&l->identifier, tag);
    learn_identifier(l, tag);
    bool is_escaped = false;
    for (; !is_escaped && unseen.length > 0; unseen = gti_name_below_root(unseen)) {
        gti_span segment = gti_name_root(unseen);
        is_escaped = !is_plain(l, segment);
        if (segment.text == tag.text && !is_escaped) {
            learn(l, (gti_word){segment, GTI_WORD_TREE, .tag = segment, .is_optional = true});
        }
    }
    if (!is_escaped) {
        return true;
    }
    l->identifier.length = 0;
    gti_text_add(&l->identifier, "tags");
    for (gti_span rest = tag; rest.length > 0; rest = gti_name_below_root(rest)) {
        gti_text_add(&l->identifier, "::");
        if (*rest.text != '.') {
            gti_gen_add_scope_name(&l->identifier, gti_name_root(rest));
        }
    }
    learn_identifier(l, tag);
    return false;
}

static void learn_tags(learner *l) {
    gt_scan *scan = l->scan;
    size_t size = gt_registry_count(scan->registry) + 1;
    bool *is_all_plain = gti_alloc_zeroed(scan->allocator, size); /* by id */
    gti_redirects redirects = {0};
    scan->failed |=
        !is_all_plain || !gti_list_redirects(scan->allocator, scan->registry, &redirects);
    for (gt_tag tag = {1}; is_all_plain && tag.id < size; tag.id++) {
        gti_span name = gti_span_of(gt_tag_name(scan->registry, tag));
        size_t seen = is_all_plain[gt_tag_parent(scan->registry, tag).id]
                          ? gti_name_parent(name).length + 1
                          : 0;
        is_all_plain[tag.id] =
            learn_identifiers(l, name, (gti_span){name.text + seen, name.length - seen});
    }
    for (size_t i = 0; i < redirects.count; i++) {
        gti_span name = gti_span_of(redirects.items[i].old_name);
        learn_identifiers(l, name, name);
    }
    GTI_ARRAY_FREE(scan->allocator, &redirects);
    gti_free(scan->allocator, is_all_plain, size);
}

static void learn_from_data(learner *l) {
    gt_scan *scan = l->scan;
    const gti_config *config = &scan->project->config;
    for (size_t i = 0; i < config->values.count; i++) {
        const gti_config_value *value = &config->values.items[i];
        if (value->key == GTI_KEY_DECLARED_BY || value->key == GTI_KEY_USED_BY) {
            learn(l, (gti_word){gti_span_of(value->text),
                                value->key == GTI_KEY_USED_BY ? GTI_WORD_USES : GTI_WORD_DECLARES,
                                .name = GTI_ANY_ARGUMENT, .most_arguments = GTI_MOST_ARGUMENTS});
        }
    }
    learn_tags(l);
}

static void learn_from_file(learner *l, const gti_scan_file *file) {
    for (size_t i = 0; i < file->reading.taught_count; i++) {
        learn(l, file->reading.taught[i]);
    }
    for (size_t i = 0; i < file->reading.found_count; i++) {
        const gt_reference *reference = &file->reading.found[i].reference;
        gti_span name = gti_span_of(reference->name);
        while (reference->kind == GT_REFERENCE_DECLARES && name.length > 0) {
            learn_identifiers(l, name, name);
            name = gti_name_parent(name);
        }
    }
}

static bool needs_reading(const learner *l, const gti_scan_file *file) {
    if (!file->is_read) {
        return true;
    }
    size_t count = l->has_news && (file->informs || !l->is_relearning) ? file->hash_count : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bit = file->hashes[i] & (l->news_bits - 1);
        if (l->coarse_news[bit % COARSE_NEWS] && l->news[bit / 64] >> bit % 64 & 1) {
            return true;
        }
    }
    return false;
}

/* Rivals come first. A file that has a new one's name may have taken its calls for a wrapper's, so
 * what that file taught waits for its next reading. */
static void learn_from_files(learner *l, gti_scan_file *const *files, size_t count) {
    size_t before = l->scan->vocabulary.words.count;
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < files[i]->reading.taught_count; at++) {
            if (files[i]->reading.taught[at].kind == GTI_WORD_RIVAL) {
                learn(l, files[i]->reading.taught[at]);
            }
        }
    }
    bool has_new_rival = l->scan->vocabulary.words.count > before;
    for (size_t i = 0; i < count; i++) {
        if (!has_new_rival || !needs_reading(l, files[i])) {
            learn_from_file(l, files[i]);
        }
    }
}

static void forget_news(learner *l) {
    memset(l->news, 0, l->news_bits / 8);
    memset(l->coarse_news, 0, sizeof l->coarse_news);
    l->has_news = false;
}

/* Each file's hashes are a block of their own, and waiting for it is most of the search for news.
 */
static void prefetch_hashes(const gt_scan *scan, size_t position) {
    const gti_scan_file *file = scan->sources.items[gti_min(position, scan->sources.count - 1)];
    for (size_t i = 0; i < gti_min(file->hash_count, PREFETCHED_HASHES); i += HASHES_IN_A_LINE) {
        GTI_PREFETCH(file->hashes + i);
    }
}

static void read_in_rounds(learner *l) {
    gt_scan *scan = l->scan;
    gti_scan_selection due = {0};
    scan->failed |= !GTI_RESERVE(scan->allocator, &due, scan->sources.count + 1);
    for (int round = 0; due.items && round < MOST_ROUNDS && !scan->failed; round++) {
        due.count = 0;
        for (size_t i = 0; i < scan->sources.count; i++) {
            if (l->has_news && !l->is_relearning) {
                prefetch_hashes(scan, i + FILES_AHEAD);
            }
            due.items[due.count] = scan->sources.items[i];
            due.count += needs_reading(l, scan->sources.items[i]);
        }
        if (due.count == 0) {
            break;
        }
        gti_scan_read_files(scan, due.items, due.count, gti_scan_read_source);
        scan->files_read += round == 0 ? due.count : 0;
        forget_news(l);
        learn_from_files(l, due.items, due.count);
        if (!l->has_news) {
            break;
        }
    }
    GTI_ARRAY_FREE(scan->allocator, &due);
}

static void spread_missing(learner *l, const gti_vocabulary *from, const gti_vocabulary *other) {
    for (size_t i = 0; i < from->words.count; i++) {
        if (!gti_vocabulary_has(other, &from->words.items[i])) {
            spread_news(l, from->words.items[i].text);
        }
    }
}

static void relearn(learner *l, const gti_vocabulary *earlier) {
    gt_scan *scan = l->scan;
    for (size_t i = 0; i < scan->sources.count; i++) {
        gti_scan_file *file = scan->sources.items[i];
        file->is_read &= !file->informs;
    }
    l->is_relearning = true;
    read_in_rounds(l);
    l->is_relearning = false;
    forget_news(l);
    spread_missing(l, earlier, &scan->vocabulary);
    spread_missing(l, &scan->vocabulary, earlier);
}

void gti_scan_sources(gt_scan *scan, const gti_vocabulary *earlier) {
    uint32_t bits = LEAST_NEWS_BITS;
    while (bits < MOST_NEWS_BITS && bits / NEWS_BITS_FOR_A_FILE < scan->files.count) {
        bits *= 2;
    }
    learner l = {scan, gti_alloc_zeroed(scan->allocator, bits / 8), bits,
                 .identifier = gti_text_growing(scan->allocator), .plain = {.match_case = true}};
    scan->failed |= !l.news || !gti_vocabulary_start(scan->allocator, &scan->vocabulary);
    if (l.news && !scan->failed && scan->files.count > 0) {
        learn_from_data(&l);
        if (earlier) {
            relearn(&l, earlier);
        }
        read_in_rounds(&l);
    }
    gti_free(scan->allocator, l.news, bits / 8);
    gti_text_free(&l.identifier);
    gti_intern_free(scan->allocator, &l.plain);
}
