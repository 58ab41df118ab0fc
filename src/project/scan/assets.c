/* The tags in assets' lists of names. A file is read only as far as its list goes. */
#include "format/asset.h"
#include "project/scan/state.h"

#include <gametags/tag.h>

enum {
    FIRST_READ = 4096,
    SIEVE_SHIFT = 20,
    SIEVE_SIZE = (1 << SIEVE_SHIFT) / 8
};

/* Nearly all names in assets are no tags, and a sieve says so without hashing them. It has this bit
 * for each name that could count, in any case. `name` is not empty. */
static size_t sieve_bit(gti_span name) {
    const unsigned char *bytes = (const unsigned char *)name.text;
    uint64_t mixed = name.length;
    for (size_t quarter = 0; quarter <= 4; quarter++) {
        mixed = mixed << 8 | (bytes[(name.length - 1) * quarter / 4] | 32U);
    }
    return (size_t)(mixed * 0x9E3779B97F4A7C15U >> (64 - SIEVE_SHIFT));
}

static void add_to_sieve(uint8_t *sieve, gti_span name) {
    if (name.length > 0) {
        size_t bit = sieve_bit(name);
        sieve[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
}

static bool passes_sieve(const uint8_t *sieve, gti_span name) {
    size_t bit = name.length > 0 ? sieve_bit(name) : 0;
    return sieve[bit / 8] >> bit % 8 & 1;
}

static void add_use(gti_scan_worker *worker, gti_span name, gt_reference_kind kind) {
    gti_worker_add(worker, name, (gti_found){.reference = {kind, .flags = GT_REFERENCE_IN_ASSET}});
}

static void read_name(gti_scan_worker *worker, gti_asset_string string) {
    const gt_scan *scan = worker->scan;
    gti_span name = string.bytes;
    if (string.is_utf16) {
        worker->name.length = 0;
        gti_text_add_asset_string(&worker->name, string);
        worker->failed |= worker->name.failed;
        name = gti_text_span(&worker->name);
    }
    if (!passes_sieve(scan->stage, name)) {
        return;
    }
    if (gti_scan_knows_name(scan, name)) {
        /* A name with no dot may as well be a property's or a bone's. */
        add_use(worker, name,
                memchr(name.text, '.', name.length) ? GT_REFERENCE_USES
                                                    : GT_REFERENCE_POSSIBLY_USES);
    }
    for (gt_tag tag = {gti_intern_value(&scan->numbered, name)}; tag.id != 0;
         tag.id = scan->next_numbered.items[tag.id]) {
        add_use(worker, gti_span_of(gt_tag_name(scan->registry, tag)), GT_REFERENCE_POSSIBLY_USES);
    }
}

/* Appends up to `length` more bytes of the file, and returns whether there were any. */
static bool read_more(gti_scan_worker *worker, size_t start, size_t length) {
    const gti_fs *fs = worker->scan->fs;
    size_t before = worker->bytes.length;
    gt_error error;
    gt_status status =
        fs->read_part(fs, gti_worker_path(worker), start + before, length, &worker->bytes, &error);
    if (status != GT_OK) {
        gti_worker_fail(worker, status, error.message);
    }
    return status == GT_OK && worker->bytes.length > before;
}

static gti_asset_status read_names(gti_scan_worker *worker, gti_asset_header header) {
    size_t start = 0; /* the place in the file of the bytes at hand */
    if (header.name_offset > worker->bytes.length) {
        start = header.name_offset;
        worker->bytes.length = 0;
    }
    size_t at = header.name_offset - start;
    for (uint32_t left = header.name_count; left > 0;) {
        gti_span held = gti_text_span(&worker->bytes);
        held.length = gti_min(held.length, header.size - start);
        gti_span rest = {held.text + at, held.length - at};
        gti_asset_string name;
        gti_asset_status status = GTI_ASSET_OK;
        for (; left > 0 && (status = gti_asset_next_name(&rest, &name)) == GTI_ASSET_OK; left--) {
            read_name(worker, name);
        }
        at = held.length - rest.length;
        size_t more = gti_min(gti_max(held.length, FIRST_READ), header.size - start - held.length);
        if (left > 0 && (status != GTI_ASSET_CUT_SHORT || held.length > GT_MAX_FILE_SIZE ||
                         !read_more(worker, start, more))) {
            return status;
        }
    }
    return GTI_ASSET_OK;
}

static void read_asset(gti_scan_worker *worker) {
    gti_asset_header header = {0};
    gti_asset_status status = GTI_ASSET_CUT_SHORT;
    worker->bytes.length = 0;
    while (status == GTI_ASSET_CUT_SHORT && worker->bytes.length < GT_MAX_FILE_SIZE &&
           read_more(worker, 0, gti_max(worker->bytes.length, FIRST_READ))) {
        status = gti_asset_read_header(gti_text_span(&worker->bytes), &header);
    }
    status = status == GTI_ASSET_OK ? read_names(worker, header) : status;
    if (status != GTI_ASSET_OK && !worker->file->failure) {
        worker->file->failure = gti_asset_status_text(status);
    }
}

static void index_tags(gt_scan *scan, uint8_t *sieve) {
    size_t count = gt_registry_count(scan->registry);
    scan->failed |= !GTI_RESERVE(scan->allocator, &scan->next_numbered, count + 1);
    for (gt_tag tag = {1}; tag.id <= count && !scan->failed; tag.id++) {
        gti_span name = gti_span_of(gt_tag_name(scan->registry, tag));
        add_to_sieve(sieve, name);
        size_t digits = name.length;
        while (digits > 0 && gti_is_digit(name.text[digits - 1])) {
            digits--;
        }
        if (digits > 1 && digits < name.length && name.text[digits - 1] == '_') {
            gti_span listed = {name.text, digits - 1};
            add_to_sieve(sieve, listed);
            gti_entry *entry = gti_intern_add(scan->allocator, &scan->numbered, listed);
            scan->failed |= !entry;
            if (entry) {
                scan->next_numbered.items[tag.id] = gti_load_u32(&entry->value);
                gti_store_u32(&entry->value, tag.id);
            }
        }
    }
}

static void sieve_old_name(gti_span name, void *sieve) {
    add_to_sieve(sieve, name);
}

void gti_scan_assets(gt_scan *scan) {
    gti_scan_selection assets = {0};
    gti_scan_select(scan, GTI_SCAN_ASSET, &assets);
    uint8_t *sieve = assets.count > 0 ? gti_alloc_zeroed(scan->allocator, SIEVE_SIZE) : NULL;
    scan->failed |= assets.count > 0 && !sieve;
    if (sieve) {
        index_tags(scan, sieve);
        gti_scan_each_old_name(scan, sieve_old_name, sieve);
        scan->stage = sieve;
        gti_scan_read_files(scan, assets.items, assets.count, read_asset);
        scan->files_read += assets.count;
        scan->stage = NULL;
        gti_free(scan->allocator, sieve, SIEVE_SIZE);
    }
    GTI_ARRAY_FREE(scan->allocator, &assets);
}
