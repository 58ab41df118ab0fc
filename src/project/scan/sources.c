/* Reading a project's code in rounds. The first reads every file and notes which words it has, so
 * each later one reads only the files with a word that has just gained a meaning. */
#include "project/generate/names.h"
#include "project/scan/state.h"

#include <gametags/generate.h>
#include <gametags/tag.h>

enum {
    MOST_ROUNDS = 24,
    LINE_BLOCK = 32,
    RECENT_HASHES = 1024,
    LEAST_NEWS_BITS = 1 << 12,
    MOST_NEWS_BITS = 1 << 23,
    NEWS_BITS_FOR_A_FILE = 1 << 10
};

/* Quick rather than even: two words that collide only cost a needless reading. */
static uint32_t hash_of(gti_span text) {
    uint64_t hash = text.length;
    uint64_t word = 0;
    for (size_t at = 0; at + 8 < text.length; at += 8) {
        memcpy(&word, text.text + at, 8);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    if (text.length >= 8) {
        memcpy(&word, gti_span_end(text) - 8, 8);
    } else if (text.length >= 4) {
        uint32_t ends[2];
        memcpy(&ends[0], text.text, 4);
        memcpy(&ends[1], gti_span_end(text) - 4, 4);
        word = (uint64_t)ends[0] << 32 | ends[1];
    } else if (text.length > 0) {
        const unsigned char *bytes = (const unsigned char *)text.text;
        word = (uint64_t)bytes[0] << 8 | (uint64_t)bytes[text.length / 2] << 16 |
               (uint64_t)bytes[text.length - 1] << 24;
    }
    return (uint32_t)((hash ^ word) * 0x9E3779B97F4A7C15U >> 32);
}

static void note_words(gti_scan_worker *worker, gti_span text) {
    uint32_t recent[RECENT_HASHES] = {0};
    worker->failed |= !GTI_RESERVE(worker->scan->allocator, &worker->hashes, worker->tokens.count);
    uint32_t *out = worker->hashes.items;
    size_t count = 0;
    for (size_t i = 0, total = worker->failed ? 0 : worker->tokens.count; i < total; i++) {
        gti_token token = worker->tokens.items[i];
        if (token.kind >= GTI_TOKEN_WORD && token.kind <= GTI_TOKEN_OTHER) {
            uint32_t hash = hash_of((gti_span){text.text + token.offset, token.length});
            out[count] = hash;
            count += recent[hash % RECENT_HASHES] != hash;
            recent[hash % RECENT_HASHES] = hash;
        }
    }
    worker->hashes.count = count;
}

bool gti_scan_code_has(const gt_scan *scan, gti_span text) {
    uint32_t hash = hash_of(text);
    for (size_t i = 0; i < scan->files.count; i++) {
        const gti_scan_file *file = &scan->files.items[i];
        for (size_t at = 0; file->kind == GTI_SCAN_CODE && at < file->hash_count; at++) {
            if (file->hashes[at] == hash) {
                return true;
            }
        }
    }
    return false;
}

/* As gti_cursor_place, but the lines before that of `at` are counted a block at a time. */
static gti_place place_of(gti_cursor *cursor, const char *at) {
    if (at < cursor->at) {
        *cursor = gti_cursor_over(cursor->text);
    }
    const char *line = at;
    while (line > cursor->at && line[-1] != '\n') {
        line--;
    }
    for (; line - cursor->at > LINE_BLOCK; cursor->at += LINE_BLOCK) {
        const char *block = cursor->at;
        uint8_t ends = 0;
        for (size_t i = 0; i < LINE_BLOCK; i++) {
            ends += (uint8_t)((block[i] == '\n') | ((block[i] == '\r') & (block[i + 1] != '\n')));
        }
        /* The column is set again at the line end that is still ahead. */
        cursor->place.line += ends;
    }
    return gti_cursor_place(cursor, at);
}

static bool keep_mention(const gti_mention *mention, void *user) {
    gti_scan_worker *worker = user;
    if (mention->kind == GT_REFERENCE_DECLARES || !worker->scan->options.declarations_only) {
        gti_place place = place_of(&worker->cursor, mention->at);
        gti_worker_add(
            worker, mention->name,
            (gti_found){{mention->kind, mention->flags, .line = place.line, .column = place.column},
                        gti_worker_keep(worker, mention->comment),
                        mention->declaration_flags,
                        (uint32_t)mention->needed,
                        mention->is_literal});
    }
    return !worker->failed;
}

static gti_span keep_span(gti_scan_worker *worker, gti_span text) {
    return gti_span_of(gti_worker_keep(worker, text));
}

static bool keep_word(const gti_word *word, void *user) {
    gti_scan_worker *worker = user;
    gti_word kept = *word;
    kept.text = keep_span(worker, word->text);
    kept.tag = keep_span(worker, word->tag);
    kept.owner = keep_span(worker, word->owner);
    worker->failed |= !GTI_PUSH(worker->scan->allocator, &worker->taught, kept);
    return !worker->failed;
}

void gti_scan_source_text(gti_scan_worker *worker, gti_span text) {
    const gt_scan *scan = worker->scan;
    gti_code_file file = {scan->registry,         &scan->vocabulary, worker->file->path, text,
                          worker->file->language, keep_mention,      keep_word,          worker};
    worker->cursor = gti_cursor_over(text);
    worker->failed |= !gti_scan_code(&file, &worker->tokens);
}

static gti_span token_text(gti_span text, gti_token token) {
    return (gti_span){text.text + token.offset, token.length};
}

/* An alias does not spell its old name, so that comes from its twin with the usual prefix. */
static void keep_alias(gti_scan_worker *worker, gti_span alias) {
    for (size_t at = 1; at < alias.length; at++) {
        worker->name.length = 0;
        gti_text_add(&worker->name, "TAG");
        gti_text_add_span(&worker->name, (gti_span){alias.text + at, alias.length - at});
        worker->failed |= worker->name.failed;
        const gti_word *twin =
            alias.text[at] == '_' && !worker->failed
                ? gti_vocabulary_find(&worker->scan->vocabulary, gti_text_span(&worker->name))
                : NULL;
        if (twin) {
            keep_word(&(gti_word){alias, GTI_WORD_VARIABLE, .tag = twin->tag}, worker);
            return;
        }
    }
}

/* Generated code declares and uses nothing, but it shows the prefix that was chosen. */
static void read_generated(gti_scan_worker *worker, gti_span text) {
    worker->failed |= !gti_tokenize(worker->scan->allocator, text, GTI_LANGUAGE_C, &worker->tokens);
    const gti_token *tokens = worker->tokens.items;
    for (size_t at = 0; !worker->failed && at + 6 < worker->tokens.count; at++) {
        gti_span word = token_text(text, tokens[at]);
        if (worker->file->language == GTI_LANGUAGE_CSHARP) {
            if (gti_span_is(word, "class")) {
                size_t name = at + 1 + (tokens[at + 1].kind != GTI_TOKEN_WORD);
                keep_word(&(gti_word){token_text(text, tokens[name]), .kind = GTI_WORD_CLASS},
                          worker);
                return;
            }
            continue;
        }
        if (gti_span_is(word, "namespace")) {
            keep_word(&(gti_word){token_text(text, tokens[at + 1]), .kind = GTI_WORD_TREE}, worker);
            return;
        }
        if (gti_span_is(word, "GT_DATA_TAG_ALIAS")) {
            keep_alias(worker, token_text(text, tokens[at + 2]));
        } else if (gti_span_is(word, "GT_DATA_TAG")) {
            size_t name = at + 4;
            while (name + 1 < worker->tokens.count && tokens[name].kind != GTI_TOKEN_STRING) {
                name++;
            }
            worker->name.length = 0;
            gti_text_add_literal(&worker->name, token_text(text, tokens[name]), GTI_TOKEN_STRING);
            worker->failed |= worker->name.failed;
            keep_word(&(gti_word){token_text(text, tokens[at + 2]), GTI_WORD_VARIABLE,
                                  .tag = gti_text_span(&worker->name)},
                      worker);
            at = name;
        }
    }
}

static void read_source(gti_scan_worker *worker) {
    gti_decoded decoded;
    if (gti_worker_read_text(worker, &decoded)) {
        if (gt_generate_is_marked(decoded.text.text, decoded.text.length)) {
            read_generated(worker, decoded.text);
        } else if (worker->file->kind == GTI_SCAN_CODE) {
            gti_scan_source_text(worker, decoded.text);
            if (!worker->file->hashes) {
                note_words(worker, decoded.text);
            }
        }
    }
    gti_decoded_free(&decoded);
}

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
        uint32_t bit = hash_of(colon ? gti_span_between(word.text.text, colon) : word.text) &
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
            while (--name.length > 0 && name.text[name.length] != '.') {
            }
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
        gti_scan_read_files(scan, due.items, due.count, read_source);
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
