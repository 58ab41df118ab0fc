/* Adding a tag, and changing its comment. */
#include "base/utf8.h"
#include "io/pattern.h"
#include "io/system/fs.h"
#include "project/edit/tag_file.h"

/* A copy with LF for each line end, as every reader gives, or NULL after refusing the edit. */
static const char *checked_comment(gt_edit *e, const char *comment) {
    gti_span text = gti_span_of(comment);
    gti_text *out = gti_edit_scratch(e);
    for (size_t offset = 0; offset < text.length;) {
        size_t start = offset;
        uint32_t character = gti_utf8_next(text, &offset);
        if (character == GTI_UTF8_INVALID || (gti_is_control(character) && character != '\n' &&
                                              character != '\r' && character != '\t')) {
            gti_edit_report(e, gti_edit_error("invalid-comment", e->subject),
                            "a comment cannot hold %s",
                            character == GTI_UTF8_INVALID ? "bytes that are not UTF-8"
                                                          : gti_quote_character(character).text);
            return NULL;
        }
        offset += character == '\r' && text.text[offset] == '\n';
        gti_text_add_span(out, character == '\r' ? gti_span_of("\n")
                                                 : (gti_span){text.text + start, offset - start});
    }
    return gti_edit_keep(e, gti_text_span(out));
}

/* A file in a form that the engine may not read gets a new tag only if it is named. */
static bool takes_new_tags(const gti_document *file) {
    return file->format != GTI_FORMAT_OTHER && file->format != GTI_FORMAT_ASSET &&
           file->format != GTI_FORMAT_RESTRICTED_INI && file->format != GTI_FORMAT_ENGINE_INI &&
           !file->is_unusual && !gti_path_is_outside(file->path);
}

static void warn_if_unusual(gt_edit *e, const gti_document *file) {
    if (file->is_unusual) {
        gti_edit_report(
            e,
            gti_finding(GTI_CODE_UNUSUAL_FORM, GT_SEVERITY_WARNING, e->subject, file->path,
                        GTI_WHOLE_FILE),
            "the engine may not read this file, and would then lack %s; check says how to mend it",
            gti_quote_text(e->subject).text);
    }
}

/* Nearest relatives count first. With none, the main file wins if it is in use. */
static uint64_t fitness_of(const gt_edit *e, const gti_document *file, size_t *next) {
    size_t nearest = 0;
    size_t count = 0;
    for (; *next < e->declared.count && strcmp(e->declared.items[*next].at.file, file->path) == 0;
         ++*next) {
        size_t shared = gti_shared_segments(gti_span_of(e->declared.items[*next].at.name),
                                            gti_span_of(e->subject));
        count = shared > nearest ? 1 : count + (shared == nearest);
        nearest = gti_max(nearest, shared);
    }
    bool is_main = nearest == 0 && file->format == GTI_FORMAT_MAIN_INI;
    return (uint64_t)nearest << 33 | (uint64_t)is_main << 32 | count;
}

static gti_document *default_file(gt_edit *e) {
    gti_document *best = NULL;
    uint64_t most = 0;
    for (size_t next = 0; next < e->declared.count;) {
        const gt_declaration *at = &e->declared.items[next].at;
        gti_document *file = at->flags & GT_DECLARED_IN_CODE ? NULL : gti_edit_open(e, at->file);
        size_t first = next;
        uint64_t fitness = file && takes_new_tags(file) ? fitness_of(e, file, &next) : 0;
        best = fitness > most ? file : best;
        most = fitness > most ? fitness : most;
        next += next == first;
    }
    for (size_t i = 0; !best && i < e->documents.count; i++) {
        best = takes_new_tags(e->documents.items[i]) ? e->documents.items[i] : NULL;
    }
    return best || e->is_single ? best : gti_edit_main_file(e);
}

/* A path with `/` between its names and no `.`, or NULL if it leaves the project. */
static const char *plain_path(gt_edit *e, const char *given) {
    gti_text *out = gti_edit_scratch(e);
    for (const char *c = given; *c; c += *c != '\0') {
        gti_span name = {c, strcspn(c, "/\\")};
        if (gti_span_is(name, "..") || (name.length == 0 && c == given) ||
            memchr(c, ':', name.length)) {
            return NULL;
        }
        gti_path_add(out, gti_span_is(name, ".") ? gti_span_of("") : name);
        c += name.length;
    }
    return gti_edit_keep(e, gti_text_span(out));
}

static gti_document *tag_file_at(gt_edit *e, const char *path, bool *exists) {
    const gti_fs *fs = e->fs;
    gti_file_info info;
    *exists = fs->inspect(fs, path, &info, NULL) == GT_OK;
    gti_document *file = *exists ? gti_map_get_pointer(&e->by_identity, info.identity) : NULL;
    return file && file->format != GTI_FORMAT_OTHER && file->format != GTI_FORMAT_ENGINE_INI ? file
                                                                                             : NULL;
}

static gti_document *named_file(gt_edit *e, const char *given) {
    const char *path = plain_path(e, given);
    bool exists = false;
    bool exists_from_here = false;
    gti_document *file =
        path ? tag_file_at(e, gti_edit_full_path(e, path, &e->scratch), &exists) : NULL;
    file = file || exists ? file : tag_file_at(e, given, &exists_from_here);
    if (!file && !exists && path && !e->is_single) {
        if (gti_span_is(gti_span_of(path), GTI_MAIN_FILE)) {
            return gti_edit_main_file(e);
        }
        if (gti_path_has_extension(gti_span_of(path), ".ini") &&
            (gti_glob_covers("Config/Tags", path) ||
             gti_glob_covers("Plugins/**/Config/Tags", path))) {
            return gti_edit_create(e, path, GTI_FORMAT_LIST_INI);
        }
    }
    if (!file) {
        gti_edit_report(e, gti_edit_error(GTI_CODE_NOT_EDITABLE, e->subject),
                        "%s is neither one of the project's tag files nor a new .ini file in a "
                        "Config/Tags",
                        gti_quote_text(given).text);
    }
    return file;
}

static bool is_taken(gt_edit *e, const char *name) {
    const gt_registry *registry = e->before.registry;
    gt_declaration first;
    const char *target = gt_tag_redirect_target(registry, name);
    if (gt_tag_declarations(registry, gt_tag_find_unredirected(registry, name), &first, 1) > 0) {
        gti_edit_report(e, gti_edit_at(e, GTI_CODE_NAME_TAKEN, GT_SEVERITY_ERROR, &first),
                        "%s is declared already", gti_quote_text(first.name).text);
    } else if (target) {
        gti_edit_refuse_old_name(e, name, target);
    }
    return gti_edit_is_stopped(e);
}

static void plan_add(gt_edit *e, const char *name, const char *unused) {
    (void)unused;
    e->subject = gti_edit_new_name(e, name);
    if (!e->subject || is_taken(e, e->subject)) {
        return;
    }
    gt_tag implied = gt_tag_find_unredirected(e->before.registry, e->subject);
    if (gt_tag_is_valid(implied)) {
        e->subject = gt_tag_name(e->before.registry, implied);
    }
    e->comment = checked_comment(e, e->options.comment);
    const char *path = e->options.file;
    gti_document *file = path && *path ? named_file(e, path) : default_file(e);
    if (!file && !gti_edit_is_stopped(e)) {
        file = e->documents.items[0]; /* a binary table, which will say so */
    }
    if (file && e->comment) {
        gti_edit_note(e, &e->arriving, e->subject);
        gti_edit_warn_of_old_parents(e, e->subject);
        warn_if_unusual(e, file);
        gti_tag_file_add(e, file, e->subject, e->comment);
    }
}

/* Every comment that data gives it is replaced. If there is none, its first declaration gets it. */
static void plan_comment(gt_edit *e, const char *name, const char *comment) {
    gt_tag tag = gti_edit_find(e, name);
    e->subject = gt_tag_name(e->before.registry, tag);
    e->comment = checked_comment(e, comment);
    const char *current = gt_tag_comment(e->before.registry, tag);
    if (!gti_edit_is_stopped(e) && e->options.previous_comment &&
        strcmp(current, e->options.previous_comment) != 0) {
        gti_edit_report(e, gti_edit_error("comment-changed", e->subject),
                        "the comment has been changed meanwhile, to %s",
                        gti_quote_text(current).text);
    }
    const gt_declaration *first = NULL;
    const gt_declaration *in_code = NULL;
    bool is_set = false;
    for (size_t i = 0; i < e->declared.count && !gti_edit_is_stopped(e); i++) {
        const gt_declaration *at = &e->declared.items[i].at;
        if (e->declared.items[i].tag.id != tag.id) {
            continue;
        }
        if (at->flags & GT_DECLARED_IN_CODE) {
            in_code = in_code && !*at->comment ? in_code : at;
        } else if (*at->comment) {
            gti_declaration_set_comment(e, at, e->comment);
            is_set = true;
        } else if (!first || gti_path_has_extension(gti_span_of(at->file), ".ini")) {
            first = at;
        }
    }
    if (gti_edit_is_stopped(e)) {
        return;
    }
    if (!is_set && !first && !in_code) {
        gti_edit_report(e, gti_edit_error(GTI_CODE_NOT_EDITABLE, name),
                        "%s is only implied by the tags below it; add it, with the comment",
                        gti_quote_text(e->subject).text);
    } else if (in_code && ((!is_set && !first) || (*in_code->comment && !*e->comment))) {
        gti_edit_report(e, gti_edit_at(e, GTI_CODE_NOT_EDITABLE, GT_SEVERITY_ERROR, in_code),
                        "%s gets its comment from code; change it there",
                        gti_quote_text(e->subject).text);
    } else if (!is_set && *e->comment) {
        gti_declaration_set_comment(e, first, e->comment);
    }
}

gt_edit *gt_edit_add(const gt_project *project, const char *name, const gt_edit_desc *desc,
                     gt_error *error) {
    return gti_edit_plan(project, plan_add, name, NULL, false, desc, error);
}

gt_edit *gt_edit_comment(const gt_project *project, const char *name, const char *comment,
                         const gt_edit_desc *desc, gt_error *error) {
    return gti_edit_plan(project, plan_comment, name, comment, false, desc, error);
}
