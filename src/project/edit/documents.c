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
                               .decoded = {.text = gti_span_of(""), .bytes = gti_span_of("")},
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
    }
    return document;
}

/* Replacing a file parts it from its other hard links, which would keep the old text. */
static void refuse_hard_link(gt_edit *e, const gti_document *document, const char *path) {
    const gti_fs *fs = gti_fs_native();
    char resolved[2][GTI_MAX_PATH];
    if (fs->resolve(fs, gti_edit_full_path(e, document->path, &e->scratch), resolved[0]) &&
        fs->resolve(fs, gti_edit_full_path(e, path, &e->scratch), resolved[1]) &&
        strcmp(resolved[0], resolved[1]) != 0) {
        gti_edit_report(e, (gt_finding){GTI_CODE_NOT_EDITABLE, GT_SEVERITY_ERROR, .file = path},
                        "this is a hard link to %s; make it a copy or a symbolic link first",
                        gti_quote_text(document->path).text);
    }
}

gti_document *gti_edit_open(gt_edit *e, const char *path) {
    uint32_t position = gti_intern_value(&e->by_path, gti_span_of(path));
    if (position > 0) {
        return e->documents.items[position - 1];
    }
    const gti_fs *fs = gti_fs_native();
    gti_text full = gti_text_growing(e->allocator);
    gti_text bytes = gti_text_growing(e->allocator);
    gti_file_info info;
    gt_error why;
    gt_status status = fs->inspect(fs, gti_edit_full_path(e, path, &full), &info, &why);
    gti_document *document =
        status == GT_OK ? gti_map_get_pointer(&e->by_identity, info.identity) : NULL;
    if (document) {
        refuse_hard_link(e, document, path);
    } else if (status == GT_OK) {
        status = gti_fail(&why, GT_ERROR_FILE, "it is not a regular file, or is over 64 MiB");
        if (info.kind == GTI_FILE_REGULAR) {
            status = fs->read(fs, gti_text_span(&full).text, GT_MAX_FILE_SIZE, &bytes, &why);
        }
        document = status == GT_OK ? add_document(e, path) : NULL;
        if (document) {
            document->bytes = bytes;
            bytes = gti_text_growing(e->allocator);
            e->failed |=
                !gti_decode(e->allocator, gti_text_span(&document->bytes), &document->decoded) ||
                !gti_map_put(e->allocator, &e->by_identity, info.identity, (uintptr_t)document);
            document->cursor = gti_cursor_over(document->decoded.text);
        }
    }
    e->failed |= full.failed || status == GT_ERROR_MEMORY;
    if (status != GT_OK) {
        gti_edit_report(e,
                        (gt_finding){GTI_CODE_UNREADABLE_SOURCE, GT_SEVERITY_ERROR, .file = path},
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

static void render(gt_edit *e, gti_document *document) {
    uint32_t misfit = gti_document_render(document);
    gt_finding finding = {"encoding", GT_SEVERITY_ERROR, e->subject, .file = document->path};
    if (misfit != 0) {
        gti_edit_report(
            e, finding,
            "this file is in Windows-1252, which cannot hold %s; save it as UTF-8 first",
            gti_quote_character(misfit).text);
    } else if (gti_document_is_changed(document)) {
        e->failed |= !GTI_PUSH(e->allocator, &e->changed, document);
        if (!document->is_new &&
            !gti_disk_is_writable(gti_edit_full_path(e, document->path, &e->scratch))) {
            finding.code = "read-only";
            finding.severity = GT_SEVERITY_WARNING;
            gti_edit_report(e, finding, "this file is read-only; check it out first");
        }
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
