#include "library/facts.h"

#include "base/digest.h"
#include "base/text.h"
#include "library/setup.h"

/* Its kind as a digit, and then its id or its query. The caller frees it. */
static gti_text key_of_fact(const gt_effect_library *library, gti_fact fact) {
    gti_text key = gti_text_growing(&library->registry->allocator);
    size_t length = fact.query ? gt_query_to_text(fact.query, NULL, 0) : 0;
    if (fact.query) {
        gti_text_printf(&key, "%d%*s", (int)fact.kind, (int)length, "");
    } else {
        gti_text_printf(&key, "%d%u", (int)fact.kind, (unsigned)fact.id);
    }
    if (fact.query && !key.failed) {
        gt_query_to_text(fact.query, key.data + 1, length + 1);
    }
    return key;
}

uint32_t gti_setup_fact(gt_setup *setup, gti_fact fact) {
    gt_effect_library *library = setup->library;
    const gt_allocator *allocator = &library->registry->allocator;
    if (!gti_setup_ok(setup)) {
        return 0;
    }
    gti_text key = key_of_fact(library, fact);
    gti_entry *entry = key.failed || !GTI_RESERVE(allocator, &library->facts, 1)
                           ? NULL
                           : gti_intern_add(allocator, &library->fact_keys, gti_text_span(&key));
    gti_text_free(&key);
    if (!gti_setup_check_memory(setup, entry != NULL) || !entry) {
        return 0;
    }
    if (gti_load_u32(&entry->value) == 0) {
        fact.query = fact.query ? gt_query_retain(fact.query) : NULL;
        fact.query_text = entry->text + 1;
        fact.query_digest = gti_digest_bytes(0, gti_span_of(fact.query_text), true);
        library->facts.items[library->facts.count++] = fact;
        gti_store_u32(&entry->value, (uint32_t)library->facts.count);
    }
    return gti_load_u32(&entry->value);
}

uint32_t gti_fact_find(const gt_effect_library *library, gti_fact fact, bool *lacks_memory) {
    gti_text key = key_of_fact(library, fact);
    uint32_t number = key.failed ? 0 : gti_intern_value(&library->fact_keys, gti_text_span(&key));
    *lacks_memory = *lacks_memory || key.failed;
    gti_text_free(&key);
    return number;
}

const char *gti_fact_name(const gt_effect_library *library, const gti_fact *fact) {
    return fact->kind == GTI_FACT_MATCH ? fact->query_text
           : fact->kind == GTI_FACT_COUNT
               ? gti_node_at(library->registry, (uint16_t)fact->id)->name.text
               : gti_def_name(library, GTI_ATTRIBUTES, fact->id);
}

uint64_t gti_fact_digest(const gt_effect_library *library, const gti_fact *fact) {
    return gti_digest(fact->kind,
                      fact->kind == GTI_FACT_MATCH ? fact->query_digest
                      : fact->kind == GTI_FACT_COUNT
                          ? gti_node_at(library->registry, (uint16_t)fact->id)->digest
                          : ((const gti_named *)gti_def(library, GTI_ATTRIBUTES, fact->id))->hash);
}
