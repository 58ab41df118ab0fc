/* The files that a plan reads and changes. */
#include "base/sort.h"
#include "io/system/fs.h"
#include "project/disk.h"
#include "project/edit/plan.h"

const char *gti_edit_full_path(const gt_edit *e, const char *path, gti_text *buffer) {
    return gti_path_set(buffer, e->is_single ? "" : e->path, gti_span_of(path));
}

static gti_document *add_document(gt_edit *e, const char *path) {
    gti_document *document = gti_arena_alloc(e->allocator, &e->text, sizeof *document);
    gti_entry *entry = gti_intern_add(e->allocator, &e->by_path, gti_span_of(path));
    if (!document || !entry || !GTI_RESERVE(e->allocator, &e->documents, 1)) {
        e->failed = true;
        return NULL;
    }
    *document = (gti_document){e->allocator, gti_edit_keep(e, gti_span_of(path)),
                               .bytes = gti_text_growing(e->allocator),

                               .result = gti_text_growing(e->allocator)};
    e->documents.items[e->documents.count++] = document;
    gti_store_u32(&entry->value, (uint32_t)e->documents.count);
    return document;
}

gti_document *gti_edit_create(gt_edit *e, const char *path, gti_file_format format) {
    gti_document *document = add_document(e, path);
    if (document) {
        document->format = format;
        document->is_new = true;
        e->failed |= !gti_decode(e->allocator, gti_span_of(""), e->before.project->encoding,
                                 &document->decoded);
    }
    return document;
}

gti_document *gti_edit_open(gt_edit *e, const char *path) {
    uint32_t position = gti_intern_value(&e->by_path, gti_span_of(path));
    if (position > 0) {
        return e->documents.items[position - 1];
    }
    const gti_fs *fs = e->fs;
    gti_text full = gti_text_growing(e->allocator);
    gti_text bytes = gti_text_growing(e->allocator);
    gti_file_info info;
    gt_error why;
    gt_status status = fs->inspect(fs, gti_edit_full_path(e, path, &full), &info, &why);
    gti_document *document =
        status == GT_OK ? gti_map_get_pointer(&e->by_identity, info.identity) : NULL;
    if (!document && status == GT_OK) {
        status = gti_fail(&why, GT_ERROR_FILE, "it is not a regular file, or is over 64 MiB");
        if (info.kind == GTI_FILE_REGULAR) {
            status = fs->read(fs, gti_text_span(&full).text, GT_MAX_FILE_SIZE, &bytes, &why);
        }
        document = status == GT_OK ? add_document(e, path) : NULL;
        if (document) {
            document->bytes = bytes;
            bytes = gti_text_growing(e->allocator);
            e->failed |=
                !gti_decode(e->allocator, gti_text_span(&document->bytes),
                            gti_project_encoding_of(e->before.project, path), &document->decoded) ||
                !gti_map_put(e->allocator, &e->by_identity, info.identity, (uintptr_t)document);
            document->cursor = gti_cursor_over(document->decoded.text);
        }
    }
    e->failed |= full.failed || status == GT_ERROR_MEMORY;
    if (status != GT_OK) {
        gti_edit_report(
            e,
            gti_finding(GTI_CODE_UNREADABLE_SOURCE, GT_SEVERITY_ERROR, NULL, path, GTI_WHOLE_FILE),
            "cannot be read: %s", why.message);
    }
    gti_text_free(&full);
    gti_text_free(&bytes);
    return e->failed ? NULL : document;
}

gti_document *gti_edit_main_file(gt_edit *e) {
    gti_span folder = gti_span_of("Config/");
    for (size_t i = 0; i < e->documents.count; i++) {
        gti_document *document = e->documents.items[i];
        gti_span start = {document->path, gti_min(strlen(document->path), folder.length)};
        if (document->format == GTI_FORMAT_MAIN_INI) {
            return document;
        }
        folder = gti_span_equals_folded(start, folder) ? start : folder;
    }
    gti_text *path = gti_edit_scratch(e);
    gti_text_printf(path, "%.*s%s", (int)folder.length, folder.text, &GTI_MAIN_FILE[folder.length]);
    return e->is_single ? NULL : gti_edit_create(e, gti_text_span(path).text, GTI_FORMAT_MAIN_INI);
}

static int compare_documents(const void *a, const void *b, const void *context) {
    (void)context;
    return strcmp((*(const gti_document *const *)a)->path, (*(const gti_document *const *)b)->path);
}

static gt_finding about(const gt_edit *e, const char *code, gt_severity severity,
                        const gti_document *document) {
    return gti_finding(code, severity, e->subject, document->path, GTI_WHOLE_FILE);
}

static void check_replaceable(gt_edit *e, const gti_document *document) {
    const char *path = gti_edit_full_path(e, document->path, &e->scratch);
    if (gti_disk_has_other_links(path)) {
        gti_edit_report(e, about(e, GTI_CODE_NOT_EDITABLE, GT_SEVERITY_ERROR, document),
                        "this file " GTI_HAS_HARD_LINKS);
    } else if (gti_disk_exists(path) && !gti_disk_is_writable(path)) {
        gti_edit_report(e, about(e, "read-only", GT_SEVERITY_WARNING, document),
                        "this file is read-only; check it out first");
    }
}

static void render(gt_edit *e, gti_document *document) {
    uint32_t misfit = 0;
    if (!gti_document_render(document, &misfit)) {
        gti_edit_report(e, about(e, GTI_CODE_ENCODING, GT_SEVERITY_ERROR, document),
                        "this file is in %s, which cannot hold %s; save it as UTF-8 with a "
                        "byte-order mark first",
                        document->decoded.encoding->name,
                        misfit != 0 ? gti_quote_character(misfit).text
                                    : "all of its text unchanged");
    } else if (gti_document_is_changed(document)) {
        e->failed |= !GTI_PUSH(e->allocator, &e->changed, document);
        check_replaceable(e, document);
    }
    e->failed |= document->failed;
}

void gti_edit_render(gt_edit *e) {
    for (size_t i = 0; i < e->documents.count; i++) {
        if (e->documents.items[i]->splices.count > 0) {
            render(e, e->documents.items[i]);
        }
    }
    gti_sort(e->changed.items, e->changed.count, GTI_ITEM_SIZE(&e->changed), compare_documents,
             NULL);
}
