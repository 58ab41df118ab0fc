/* Writing the envelope, the table of names, and sections. */
#include "save/save.h"

void gti_saver_name(gti_saver *saver, gti_span name) {
    if (saver->status != GT_OK) {
        return;
    }
    if (name.length == 0) {
        gti_saver_number(saver, 0);
        return;
    }
    const gt_allocator *allocator = &saver->registry->allocator;
    gti_entry *entry = gti_intern_add(allocator, &saver->places, name);
    bool is_new = entry && gti_load_u32(&entry->value) == 0;
    if (!entry || (is_new && !GTI_PUSH(allocator, &saver->names, gti_entry_text(entry)))) {
        saver->status = gti_fail_memory(saver->error);
        return;
    }
    if (is_new) {
        gti_store_u32(&entry->value, (uint32_t)saver->names.count);
    }
    gti_saver_number(saver, gti_load_u32(&entry->value));
}

void gti_saver_tag(gti_saver *saver, gt_tag tag) {
    uint16_t id = gti_tag_id(saver->registry, tag);
    if (id != tag.id && saver->status == GT_OK) {
        saver->status = gti_fail_tag(saver->registry, tag, saver->error);
    }
    gti_saver_name(saver, id != 0 ? gti_node_at(saver->registry, id)->name : gti_span_of(""));
}

size_t gti_saver_begin_section(gti_saver *saver, uint32_t id) {
    gti_saver_number(saver, id);
    gti_put_bits(&saver->out, 0, 64);
    return saver->out.bits.position;
}

void gti_saver_end_section(gti_saver *saver, size_t start) {
    gti_out length = saver->out;
    length.bits.position = start - 64;
    gti_put_bits(&length, (saver->out.bits.position - start) / 8, 64);
}

static void put_header_and_names(gti_saver *saver, gti_save_kind kind, size_t payload_size) {
    for (const char *letter = GTI_SAVE_MAGIC; *letter; letter++) {
        gti_put_bits(&saver->out, (unsigned char)*letter, 8);
    }
    gti_put_bits(&saver->out, GTI_SAVE_VERSION, 16);
    gti_put_bits(&saver->out, kind, 16);
    gti_put_bits(&saver->out, payload_size, 64);
    gti_saver_number(saver, saver->names.count);
    for (size_t i = 0; i < saver->names.count; i++) {
        gti_put_text(&saver->out, saver->names.items[i]);
    }
}

size_t gti_save(const gt_registry *registry, gti_save_kind kind, gti_save_fn *put_content,
                const void *subject, void *out, size_t capacity, gt_error *error) {
    gti_saver saver = {.out.bits.capacity = SIZE_MAX,
                       .registry = registry,
                       .places.match_case = true,
                       .error = error};
    /* Measuring goes out of order, because the content is what fills the table. */
    put_content(&saver, subject);
    put_header_and_names(&saver, kind, 0);
    gti_put_bits(&saver.out, 0, GTI_SAVE_CHECKSUM_SIZE * 8);
    if (saver.status == GT_OK && saver.out.is_full) {
        saver.status = gti_fail(error, GT_ERROR_LIMIT, "the save would pass the limit of %zu bytes",
                                (size_t)SIZE_MAX / 8);
    }
    size_t size = saver.out.bits.position / 8;
    if (saver.status == GT_OK && out && size <= capacity) {
        size_t checked = size - GTI_SAVE_CHECKSUM_SIZE;
        saver.out.bits = gt_bit_writer_over(out, size);
        put_header_and_names(&saver, kind, checked - GTI_SAVE_HEADER_SIZE);
        put_content(&saver, subject);
        gti_put_bits(&saver.out, gti_crc32(0, out, checked), GTI_SAVE_CHECKSUM_SIZE * 8);
    }
    GTI_ARRAY_FREE(&registry->allocator, &saver.names);
    gti_intern_free(&registry->allocator, &saver.places);
    return saver.status == GT_OK ? size : 0;
}
