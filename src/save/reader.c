/* Reading the envelope, the table of names, and sections. */
#include "save/save.h"

#include "base/sort.h"
#include "tag/aliases.h"
#include "tag/tag_name.h"

enum {
    MOST_NAMED_LOSSES = 8
};

static const char *kind_word(uint64_t kind) {
    static const char *const words[] = {"tag", "container", "query", "world"};
    return kind >= GTI_SAVE_TAG && kind <= GTI_SAVE_WORLD ? words[kind - GTI_SAVE_TAG] : NULL;
}

static uint64_t field_at(const uint8_t *bytes, size_t size) {
    gti_in in = {.bits = gt_bit_reader_over(bytes, size)};
    return gti_get_bits(&in, (unsigned)size * 8);
}

/* The checksum comes before the version and the kind, so that damage is never taken for either. */
static gt_status check_envelope(const uint8_t *bytes, size_t size, gti_save_kind wanted,
                                gt_error *error) {
    const size_t least = GTI_SAVE_HEADER_SIZE + GTI_SAVE_CHECKSUM_SIZE;
    if (size > 0 && memcmp(bytes, GTI_SAVE_MAGIC, gti_min(size, 4)) != 0) {
        return gti_fail(error, GT_ERROR_DAMAGED,
                        "this is not a save: it does not start with " GTI_SAVE_MAGIC);
    }
    if (size < least) {
        return gti_fail(error, GT_ERROR_DAMAGED,
                        "the save is cut short: it has %zu bytes, and none has fewer than %zu",
                        size, least);
    }
    uint64_t length = field_at(bytes + 8, 8);
    if (length != size - least) {
        return gti_fail(error, GT_ERROR_DAMAGED,
                        "the save is %s: its header gives a payload of %llu bytes, but it has %zu",
                        length > size - least ? "cut short" : "corrupt, or other bytes follow it",
                        (unsigned long long)length, size - least);
    }
    size_t checked = size - GTI_SAVE_CHECKSUM_SIZE;
    if (gti_crc32(0, bytes, checked) != field_at(bytes + checked, GTI_SAVE_CHECKSUM_SIZE)) {
        return gti_fail(error, GT_ERROR_DAMAGED, "the save is corrupt: its checksum is wrong");
    }
    uint64_t version = field_at(bytes + 4, 2);
    uint64_t kind = field_at(bytes + 6, 2);
    if (version == 0 || kind == 0) {
        return gti_fail(error, GT_ERROR_DAMAGED, "the save is corrupt: its version or kind is 0");
    }
    if (version > GTI_SAVE_VERSION) {
        return gti_fail(error, GT_ERROR_DAMAGED,
                        "a later release wrote the save: its format version is %u, and this "
                        "release reads up to %d",
                        (unsigned)version, GTI_SAVE_VERSION);
    }
    if (kind != (uint64_t)wanted) {
        return gti_fail(
            error, GT_ERROR_DAMAGED, "the save is of another kind: it holds a %s, not a %s",
            kind_word(kind) ? kind_word(kind) : "thing from a later release", kind_word(wanted));
    }
    if (size > SIZE_MAX / 8) {
        return gti_fail(error, GT_ERROR_LIMIT, "the save is past the limit of %zu bytes",
                        (size_t)SIZE_MAX / 8);
    }
    return GT_OK;
}

static gt_status fail_content(const gti_loader *loader, gt_error *error) {
    if (loader->lacks_memory) {
        return gti_fail_memory(error);
    }
    if (loader->unknown_section != 0) {
        return gti_fail(error, GT_ERROR_DAMAGED,
                        "a later release wrote the save: it has section %u, which this release "
                        "does not know",
                        (unsigned)loader->unknown_section);
    }
    return gti_fail(error, GT_ERROR_DAMAGED, "the %s's save is corrupt at byte %zu: %s",
                    kind_word(loader->kind), loader->in.fault_position / 8, loader->in.fault);
}

size_t gti_loader_count(gti_loader *loader) {
    uint64_t count = gti_loader_number(loader, UINT64_MAX);
    bool fits = count <= gti_in_left(&loader->in) / 8;
    return gti_in_expect(&loader->in, fits, "a count is more than the bytes that follow")
               ? (size_t)count
               : 0;
}

/* The `length` bytes that were read last. */
static gti_span text_behind(const gti_in *in, size_t length) {
    return (gti_span){(const char *)in->bits.data + in->bits.position / 8 - length, length};
}

gti_span gti_loader_text(gti_loader *loader) {
    size_t length = gti_loader_count(loader);
    loader->in.bits.position += length * 8;
    return text_behind(&loader->in, length);
}

static int compare_texts(const void *a, const void *b, const void *context) {
    (void)context;
    const gti_span *left = &((const gti_saved_name *)a)->text;
    const gti_span *right = &((const gti_saved_name *)b)->text;
    if (left->length != right->length) {
        return left->length < right->length ? -1 : 1;
    }
    return memcmp(left->text, right->text, left->length);
}

static int compare_places(const void *a, const void *b, const void *context) {
    (void)context;
    const char *left = ((const gti_saved_name *)a)->text.text;
    const char *right = ((const gti_saved_name *)b)->text.text;
    return (left > right) - (left < right);
}

/* By sorting, since the names could be chosen to collide in a hash table. */
static bool are_distinct(gti_saved_name *names, size_t count) {
    bool distinct = true;
    gti_sort(names, count, sizeof *names, compare_texts, NULL);
    for (size_t i = 1; i < count; i++) {
        distinct = distinct && !gti_span_equals(names[i - 1].text, names[i].text);
    }
    gti_sort(names, count, sizeof *names, compare_places, NULL);
    return distinct;
}

static gt_status read_names(gti_loader *loader, gt_error *error) {
    gti_in *in = &loader->in;
    for (size_t left = gti_loader_count(loader); left > 0 && !in->fault; left--) {
        char buffer[GT_MAX_NAME_LENGTH + 1];
        size_t length = gti_get_tag_name(in, buffer).length;
        if (gti_in_expect(in, length > 0, "a name is empty") &&
            !GTI_PUSH(&loader->registry->allocator, &loader->names,
                      (gti_saved_name){.text = text_behind(in, length)})) {
            return gti_fail_memory(error);
        }
    }
    return gti_in_expect(in, are_distinct(loader->names.items, loader->names.count),
                         "a name is in the table twice")
               ? GT_OK
               : fail_content(loader, error);
}

gt_status gti_loader_open(gti_loader *loader, const gt_registry *registry, gti_save_kind kind,
                          const void *save, size_t size, const gt_load_desc *desc,
                          gt_error *error) {
    *loader = (gti_loader){.registry = registry, .kind = kind};
    if (!save && size > 0) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "the save is NULL, but its size is not 0");
    }
    gt_status status = GTI_DESC_READ(gt_load_desc, &loader->desc, desc, error);
    if (status == GT_OK) {
        status = check_envelope(save, size, kind, error);
    }
    if (status != GT_OK) {
        return status;
    }
    loader->version = (unsigned)field_at((const uint8_t *)save + 4, 2);
    loader->payload_end = (size - GTI_SAVE_CHECKSUM_SIZE) * 8;
    loader->in.bits = (gt_bit_reader){save, loader->payload_end, (size_t)GTI_SAVE_HEADER_SIZE * 8};
    return read_names(loader, error);
}

/* The reasons for which leaving a name out loses something that nobody asked to lose. */
static unsigned losses_of(const gti_loader *loader, const gti_saved_name *name) {
    unsigned wanted = 1U << GT_SKIP_WRONG_ROOT;
    if (name->skips != 0 && gti_is_deleted_by_redirect(loader->registry, name->text)) {
        wanted |= 1U << GT_SKIP_UNKNOWN_TAG;
    }
    return name->skips & ~wanted;
}

static gt_status check_losses(const gti_loader *loader, gt_error *error) {
    static const char *const words[] = {[GT_SKIP_UNKNOWN_TAG] = "the unknown tag",
                                        [GT_SKIP_UNKNOWN_ATTRIBUTE] = "the unknown attribute",
                                        [GT_SKIP_UNKNOWN_EFFECT] = "the unknown effect",
                                        [GT_SKIP_CHANGED_EFFECT] = "the changed effect",
                                        [GT_SKIP_UNKNOWN_ARCHETYPE] = "the unknown archetype",
                                        [GT_SKIP_UNKNOWN_ABILITY] = "the unknown ability"};
    gt_status status = GT_OK;
    size_t count = 0;
    for (size_t i = 0; i < loader->names.count; i++) {
        const gti_saved_name *name = &loader->names.items[i];
        for (unsigned left = losses_of(loader, name); left != 0; left &= left - 1) {
            unsigned reason = gti_lowest_bit(left);
            if (count == 0) {
                status =
                    reason == GT_SKIP_UNKNOWN_TAG ? GT_ERROR_UNKNOWN_TAG : GT_ERROR_UNKNOWN_NAME;
                gti_error_set(error, status, "loading the save would lose");
            }
            if (count++ < MOST_NAMED_LOSSES) {
                gti_error_append(error, "%s %s %s", count > 1 ? "," : "", words[reason],
                                 gti_quote(name->text).text);
            }
        }
    }
    if (count > MOST_NAMED_LOSSES) {
        gti_error_append(error, " and %zu more", count - MOST_NAMED_LOSSES);
    }
    if (count > 0) {
        gti_error_append(error, "; to load the rest, give the load an on_skip");
    }
    return status;
}

gt_status gti_loader_check(gti_loader *loader, gt_error *error) {
    if (!gti_in_expect(&loader->in, loader->in.bits.position == loader->payload_end,
                       "bytes follow the end of its content")) {
        return fail_content(loader, error);
    }
    return loader->desc.on_skip ? GT_OK : check_losses(loader, error);
}

gt_status gti_loader_close(gti_loader *loader, gt_status status) {
    for (size_t i = 0; status == GT_OK && loader->desc.on_skip && i < loader->names.count; i++) {
        const gti_saved_name *name = &loader->names.items[i];
        for (unsigned reason = 1; name->skips >> reason != 0; reason++) {
            if (name->skips >> reason & 1) {
                char text[GT_MAX_NAME_LENGTH + 1];
                memcpy(text, name->text.text, name->text.length);
                text[name->text.length] = '\0';
                loader->desc.on_skip(text, (gt_skip_reason)reason, loader->desc.user);
            }
        }
    }
    GTI_ARRAY_FREE(&loader->registry->allocator, &loader->names);
    return status;
}

gti_saved_name *gti_loader_name(gti_loader *loader) {
    uint64_t place = gti_loader_number(loader, UINT64_MAX);
    return gti_in_expect(&loader->in, place <= loader->names.count,
                         "it refers to a name that is not in its table") &&
                   place > 0
               ? &loader->names.items[place - 1]
               : NULL;
}

static uint16_t resolve_saved_name(const gti_loader *loader, gti_saved_name *name) {
    if (!name->is_resolved) {
        const gt_container *roots = loader->desc.roots;
        gt_tag tag = gt_tag_find_n(loader->registry, name->text.text, name->text.length);
        if (tag.id == 0) {
            gti_loader_skip(name, GT_SKIP_UNKNOWN_TAG);
        } else if (roots && !gt_tag_matches_any(loader->registry, tag, roots)) {
            gti_loader_skip(name, GT_SKIP_WRONG_ROOT);
        } else {
            name->id = (uint16_t)tag.id;
        }
        name->is_resolved = true;
    }
    return name->id;
}

uint16_t gti_loader_tag(gti_loader *loader) {
    gti_saved_name *name = gti_loader_name(loader);
    return name ? resolve_saved_name(loader, name) : 0;
}

uint16_t gti_loader_listed_tag(gti_loader *loader) {
    gti_saved_name *name = gti_loader_name(loader);
    if (!name) {
        gti_in_expect(&loader->in, false, "a list of tags holds none");
        return 0;
    }
    if (!gti_in_expect(&loader->in, name->last_list != loader->list, "a tag is listed twice")) {
        return 0;
    }
    name->last_list = loader->list;
    return resolve_saved_name(loader, name);
}

void gti_loader_next_section(gti_loader *loader) {
    gti_in *in = &loader->in;
    uint32_t last = loader->section;
    gti_in_expect(in, last == 0 || gti_in_left(in) == 0,
                  "bytes follow the end of a section's content");
    in->bits.length = loader->payload_end;
    loader->section = UINT32_MAX;
    if (!gti_loader_has_more(loader)) {
        return;
    }
    uint32_t id = (uint32_t)gti_loader_number(loader, UINT32_MAX);
    gti_in_expect(in, id > last, "its sections are not in ascending order");
    uint64_t size = gti_get_bits(in, 64);
    if (!gti_in_expect(in, size <= gti_in_left(in) / 8, "a section runs past the end")) {
        return;
    }
    in->bits.length = in->bits.position + (size_t)size * 8;
    bool is_known = loader->version == 1
                        ? id <= GTI_SECTION_VERSION_1_EFFECTS
                        : id <= GTI_LAST_SECTION && id != GTI_SECTION_VERSION_1_EFFECTS;
    loader->unknown_section = is_known ? 0 : id;
    loader->section = gti_in_expect(in, is_known, "a section is unknown") ? id : UINT32_MAX;
}
