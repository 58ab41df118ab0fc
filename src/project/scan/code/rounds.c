/* Reading a project's code in rounds. The first reads every file and notes which words it has, so
 * each later one reads only the files with a word that has just gained a meaning. */
#include "project/generate/names.h"
#include "project/scan/state.h"
#include "project/tag_names.h"

#include <gametags/tag.h>

enum {
    MOST_ROUNDS = 24,
    LEAST_NEWS_BITS = 1 << 12,
    MOST_NEWS_BITS = 1 << 23,
    NEWS_BITS_FOR_A_FILE = 1 << 10
};

typedef struct learner {
    gt_scan *scan;
    uint64_t *news;     /* a bit for the hash of each word that gained a meaning */
    uint32_t news_bits; /* a power of two */
    gti_text flat;
    gti_text path;
    gti_intern plain; /* segments that name a scope as they are, which is slow to work out */
} learner;

static void learn(learner *l, gti_word word) {
    gti_vocabulary *vocabulary = &l->scan->vocabulary;
    size_t before = vocabulary->words.count;
    l->scan->failed |= !gti_vocabulary_add(l->scan->allocator, vocabulary, word);
    bool matters = word.kind != GTI_WORD_USES && word.kind != GTI_WORD_QUERIES;
    if (vocabulary->words.count > before && (matters || !l->scan->options.declarations_only)) {
        /* Of a path, the first word is what a file is found by. */
        const char *colon = memchr(word.text.text, ':', word.text.length);
        uint32_t bit = gti_scan_hash(colon ? gti_span_between(word.text.text, colon) : word.text) &
                       (l->news_bits - 1);
        l->news[bit / 64] |= (uint64_t)1 << bit % 64;
    }
}

/* Adds a segment to the path, and returns whether it is spelt the same there. */
static bool add_scope(learner *l, gti_span segment) {
    gti_text_add(&l->path, "::");
    if (segment.length == 0 || gti_intern_find(&l->plain, segment)) {
        gti_text_add_span(&l->path, segment);
        return true;
    }
    size_t start = l->path.length;
    gti_gen_add_scope_name(&l->path, segment);
    bool is_plain = l->path.length - start == segment.length;
    l->scan->failed |= is_plain && !gti_intern_add(l->scan->allocator, &l->plain, segment);
    return is_plain;
}

/* Learns what generated code would call a tag, whether or not that code is in the project. */
static void learn_identifiers(learner *l, gti_span tag) {
    l->flat.length = l->path.length = 0;
    gti_text_add(&l->flat, "TAG_");
    gti_gen_add_flat_name(&l->flat, tag);
    learn(l, (gti_word){gti_text_span(&l->flat), GTI_WORD_VARIABLE, .tag = tag});
    gti_text_add(&l->path, "tags");
    bool is_escaped = false;
    for (gti_span rest = tag; rest.length > 0;) {
        const char *dot = memchr(rest.text, '.', rest.length);
        gti_span segment = dot ? gti_span_between(rest.text, dot) : rest;
        is_escaped |= !add_scope(l, segment);
        if (rest.text == tag.text && !is_escaped) {
            learn(l, (gti_word){segment, GTI_WORD_TREE, .tag = segment, .is_optional = true});
        }
        rest = gti_span_between(dot ? dot + 1 : gti_span_end(rest), gti_span_end(rest));
    }
    if (is_escaped) {
        learn(l, (gti_word){gti_text_span(&l->path), GTI_WORD_VARIABLE, .tag = tag});
    }
    l->scan->failed |= l->flat.failed || l->path.failed;
}

static void learn_old_name(gti_span name, void *user) {
    learn_identifiers(user, name);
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
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(scan->registry); tag.id++) {
        learn_identifiers(l, gti_span_of(gt_tag_name(scan->registry, tag)));
    }
    gti_scan_each_old_name(scan, learn_old_name, l);
}

static void learn_from_file(learner *l, const gti_scan_file *file) {
    for (size_t i = 0; i < file->taught_count; i++) {
        learn(l, file->taught[i]);
    }
    for (size_t i = 0; i < file->found_count; i++) {
        const gt_reference *reference = &file->found[i].reference;
        gti_span name = gti_span_of(reference->name);
        while (reference->kind == GT_REFERENCE_DECLARES && name.length > 0) {
            learn_identifiers(l, name);
            name = gti_name_parent(name);
        }
    }
}

static bool needs_reading(const learner *l, const gti_scan_file *file) {
    for (size_t i = 0; i < file->hash_count; i++) {
        uint32_t bit = file->hashes[i] & (l->news_bits - 1);
        if (l->news[bit / 64] >> bit % 64 & 1) {
            return !file->failure;
        }
    }
    return !file->hashes && !file->failure && file->kind < GTI_SCAN_EFFECTS;
}

/* Rivals come first. A file that has a new one's name may have taken its calls for a wrapper's, so
 * what that file taught waits for its next reading. */
static void learn_from_files(learner *l, gti_scan_file *const *files, size_t count) {
    size_t before = l->scan->vocabulary.words.count;
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < files[i]->taught_count; at++) {
            if (files[i]->taught[at].kind == GTI_WORD_RIVAL) {
                learn(l, files[i]->taught[at]);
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

void gti_scan_sources(gt_scan *scan) {
    uint32_t bits = LEAST_NEWS_BITS;
    while (bits < MOST_NEWS_BITS && bits / NEWS_BITS_FOR_A_FILE < scan->files.count) {
        bits *= 2;
    }
    learner l = {scan,
                 gti_alloc_zeroed(scan->allocator, bits / 8),
                 bits,
                 gti_text_growing(scan->allocator),
                 gti_text_growing(scan->allocator),
                 .plain = {.match_case = true}};
    GTI_ARRAY(gti_scan_file *) due = {0};
    scan->failed |= !l.news || !gti_vocabulary_start(scan->allocator, &scan->vocabulary) ||
                    !GTI_RESERVE(scan->allocator, &due, scan->files.count + 1);
    if (l.news && !scan->failed && scan->files.count > 0) {
        learn_from_data(&l);
    }
    for (int round = 0; l.news && due.items && round < MOST_ROUNDS && !scan->failed; round++) {
        due.count = 0;
        for (size_t i = 0; i < scan->files.count; i++) {
            due.items[due.count] = &scan->files.items[i];
            due.count += needs_reading(&l, &scan->files.items[i]);
        }
        if (due.count == 0) {
            break;
        }
        gti_scan_read_files(scan, due.items, due.count, gti_scan_read_source);
        scan->files_read += round == 0 ? due.count : 0;
        memset(l.news, 0, bits / 8);
        learn_from_files(&l, due.items, due.count);
    }
    gti_free(scan->allocator, l.news, bits / 8);
    gti_text_free(&l.flat);
    gti_text_free(&l.path);
    gti_intern_free(scan->allocator, &l.plain);
    GTI_ARRAY_FREE(scan->allocator, &due);
}
