/* One reading of a source file: what it mentions, what it teaches, and which words it has. */
#include "io/pattern.h"
#include "project/scan/state.h"

#include <gametags/generate.h>

enum {
    RECENT_HASHES = 1024
};

/* Quick rather than even: two words that collide only cost a needless reading. */
uint32_t gti_scan_hash(gti_span text) {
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
            uint32_t hash = gti_scan_hash((gti_span){text.text + token.offset, token.length});
            out[count] = hash;
            count += recent[hash % RECENT_HASHES] != hash;
            recent[hash % RECENT_HASHES] = hash;
        }
    }
    worker->hashes.count = count;
}

bool gti_scan_file_has(const gti_scan_file *file, uint32_t hash) {
    for (size_t at = 0; file->kind == GTI_SCAN_CODE && at < file->hash_count; at++) {
        if (file->hashes[at] == hash) {
            return true;
        }
    }
    return false;
}

bool gti_scan_code_has(const gt_scan *scan, gti_span text) {
    uint32_t hash = gti_scan_hash(text);
    for (size_t i = 0; i < scan->files.count; i++) {
        if (gti_scan_file_has(&scan->files.items[i], hash)) {
            return true;
        }
    }
    return false;
}

static gti_span source_of(gti_span text, const gti_mention *mention) {
    gti_span rest = gti_span_between(mention->at, gti_span_end(text));
    if (mention->end) {
        return gti_span_between(mention->at, mention->end);
    }
    gti_span spelt = {rest.text, gti_min(rest.length, mention->name.length)};
    if (!(mention->flags & GT_REFERENCE_BY_VARIABLE) && gti_span_equals(spelt, mention->name)) {
        return spelt;
    }
    return gti_first_word(rest);
}

static bool keep_mention(const gti_mention *mention, void *user) {
    gti_scan_worker *worker = user;
    gti_found found = {{mention->kind, .flags = mention->flags},
                       .declaration_flags = mention->declaration_flags,
                       .needed = (uint32_t)mention->needed,
                       .traits = mention->traits};
    bool is_sure = mention->kind <= GT_REFERENCE_FILTERS;
    /* Another project's code is not ours to judge or to rewrite. */
    if (is_sure && mention->kind != GT_REFERENCE_DECLARES &&
        gti_path_is_outside(worker->file->path)) {
        found.reference.kind = GT_REFERENCE_POSSIBLY_USES;
    }
    if (mention->kind == GT_REFERENCE_DECLARES || !worker->scan->options.declarations_only) {
        found.comment = gti_worker_keep(worker, mention->comment);
        gti_worker_add(worker, mention->name, source_of(worker->cursor.text, mention), found);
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

static void read_code(gti_scan_worker *worker, gti_span text) {
    const gt_scan *scan = worker->scan;
    gti_language language = worker->file->type->language;
    bool in_lumina =
        language == GTI_LANGUAGE_CSHARP && gti_project_has(scan->project, GTI_FORMAT_LUMINA);
    gti_code_file file = {scan->registry, &scan->vocabulary, worker->file->path, text,  language,
                          in_lumina,      keep_mention,      keep_word,          worker};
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
        if (worker->file->type->language == GTI_LANGUAGE_CSHARP) {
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

void gti_scan_read_source(gti_scan_worker *worker) {
    gti_decoded decoded;
    if (gti_worker_read_text(worker, &decoded)) {
        if (gt_generate_is_marked(decoded.text.text, decoded.text.length)) {
            read_generated(worker, decoded.text);
        } else if (worker->file->kind == GTI_SCAN_CODE) {
            read_code(worker, decoded.text);
            if (!worker->file->hashes) {
                note_words(worker, decoded.text);
            }
        }
    }
    gti_decoded_free(&decoded);
}
