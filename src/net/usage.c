/* Counting sends, and working out the settings that would make them smallest. */
#include "base/sort.h"
#include "net/table.h"
#include "tag/tag_text.h"

/* Counts stop here, so that no sum of bits can overflow. */
#define MOST_SENDS ((uint64_t)1 << 42)

struct gt_net_usage {
    const gt_net_table *table;
    uint64_t sends[]; /* by index, and then for none */
};

static size_t usage_size(const gt_net_table *table) {
    return sizeof(gt_net_usage) + (table->count + 1) * sizeof(uint64_t);
}

gt_net_usage *gt_net_usage_create(const gt_net_table *table, gt_error *error) {
    gt_net_usage *usage = gti_alloc_zeroed(&table->registry->allocator, usage_size(table));
    if (!usage) {
        gti_fail_memory(error);
        return NULL;
    }
    usage->table = table;
    return usage;
}

void gt_net_usage_destroy(gt_net_usage *usage) {
    if (usage) {
        gti_free(&usage->table->registry->allocator, usage, usage_size(usage->table));
    }
}

void gt_net_usage_add(gt_net_usage *usage, gt_tag tag, uint64_t sends) {
    size_t index = gt_net_table_index(usage->table, tag);
    if (index < usage->table->count || tag.id == 0) {
        uint64_t room = MOST_SENDS - usage->sends[index];
        usage->sends[index] += sends < room ? sends : room;
    }
}

uint64_t gt_net_usage_sends(const gt_net_usage *usage, gt_tag tag) {
    size_t index = gt_net_table_index(usage->table, tag);
    return index < usage->table->count || tag.id == 0 ? usage->sends[index] : 0;
}

static const char *name_at(const gt_net_table *table, size_t index) {
    return gt_tag_name(table->registry, gt_net_table_tag(table, index));
}

size_t gt_net_usage_to_text(const gt_net_usage *usage, char *out, size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    for (size_t index = 0; index <= usage->table->count; index++) {
        if (usage->sends[index] > 0) {
            gti_text_printf(&text, "%llu\t%s\n", (unsigned long long)usage->sends[index],
                            name_at(usage->table, index));
        }
    }
    return gti_text_finish(&text);
}

static int compare_sends(const void *a, const void *b, const void *context) {
    const gt_net_usage *usage = context;
    size_t x = *(const uint16_t *)a;
    size_t y = *(const uint16_t *)b;
    if (usage->sends[x] != usage->sends[y]) {
        return usage->sends[x] > usage->sends[y] ? -1 : 1;
    }
    return gt_tag_compare(usage->table->registry, gt_net_table_tag(usage->table, x),
                          gt_net_table_tag(usage->table, y));
}

/* The bits for all sends with this first segment, if `ranked` were the start of the table. With
 * NULL, the table is as it is. */
static uint64_t total_bits(const gt_net_usage *usage, const gti_id_list *ranked,
                           unsigned first_segment_bits) {
    const gt_net_table *table = usage->table;
    uint64_t bits = usage->sends[table->count] *
                    gti_index_cost(table->none_index, table->index_bits, first_segment_bits);
    for (size_t place = 0; place < (ranked ? ranked->count : table->count); place++) {
        bits += usage->sends[ranked ? ranked->items[place] : place] *
                gti_index_cost(place, table->index_bits, first_segment_bits);
    }
    return bits;
}

/* For any first segment it is best to put the most sent tags in it, so only its size is searched.
 * `ranked` gets the indices that were sent, most sent first. */
static bool find_advice(const gt_net_usage *usage, gt_net_advice *advice, gti_id_list *ranked) {
    const gt_net_table *table = usage->table;
    uint64_t sends = usage->sends[table->count];
    for (size_t index = 0; index < table->count; index++) {
        sends += usage->sends[index];
        if (usage->sends[index] > 0 &&
            !GTI_PUSH(&table->registry->allocator, ranked, (uint16_t)index)) {
            return false;
        }
    }
    gti_sort(ranked->items, ranked->count, sizeof *ranked->items, compare_sends, usage);
    *advice = (gt_net_advice){sends, total_bits(usage, NULL, table->first_segment_bits),
                              total_bits(usage, ranked, 0), 0, 0};
    for (unsigned segment = 1; segment < table->index_bits; segment++) {
        uint64_t bits = total_bits(usage, ranked, segment);
        if (bits < advice->bits_advised) {
            advice->bits_advised = bits;
            advice->first_segment_bits = segment;
            advice->common_tag_count = (uint32_t)gti_min((size_t)1 << segment, ranked->count);
        }
    }
    return true;
}

gt_status gt_net_usage_advise(const gt_net_usage *usage, gt_net_advice *advice, gt_tag *common_tags,
                              size_t capacity, gt_error *error) {
    gti_id_list ranked = {0};
    bool ok = find_advice(usage, advice, &ranked);
    for (size_t i = 0; ok && i < gti_min(gti_min(advice->common_tag_count, ranked.count), capacity);
         i++) {
        common_tags[i] = gt_net_table_tag(usage->table, ranked.items[i]);
    }
    GTI_ARRAY_FREE(&usage->table->registry->allocator, &ranked);
    return ok ? GT_OK : gti_fail_memory(error);
}

/* In hundredths, since printf's decimal point follows the locale. */
static void add_ratio(gti_text *text, uint64_t part, uint64_t whole, double scale) {
    unsigned hundredths =
        whole > 0 ? (unsigned)((double)part / (double)whole * scale * 100 + 0.5) : 0;
    gti_text_printf(text, "%u.%02u", hundredths / 100, hundredths % 100);
}

static void add_report(gti_text *text, const gt_net_usage *usage, const gt_net_advice *advice,
                       const gti_id_list *ranked) {
    gti_text_printf(text, "; %llu sends of %zu of the table's %zu tags.\n; Now:     ",
                    (unsigned long long)advice->sends, ranked->count, usage->table->count);
    add_ratio(text, advice->bits_now, advice->sends, 1);
    gti_text_printf(text,
                    " bits a tag, %llu in all.\n; Advised: ", (unsigned long long)advice->bits_now);
    add_ratio(text, advice->bits_advised, advice->sends, 1);
    gti_text_printf(text, " bits a tag, %llu in all, which saves ",
                    (unsigned long long)advice->bits_advised);
    add_ratio(text, advice->bits_now - advice->bits_advised, advice->bits_now, 100);
    gti_text_add(
        text,
        "%.\n; Put these lines in DefaultGameplayTags.ini, in place of any with the same keys.\n");
    gti_text_printf(text, "NetIndexFirstBitSegment=%u\n",
                    advice->first_segment_bits > 0 ? (unsigned)advice->first_segment_bits : 16U);
    for (size_t i = 0; i < gti_min(advice->common_tag_count, ranked->count); i++) {
        gti_text_add(text, "+CommonlyReplicatedTags=");
        gti_text_add_tag(text, usage->table->registry,
                         gt_net_table_tag(usage->table, ranked->items[i]), "\";(/\\");
        gti_text_add_char(text, '\n');
    }
}

size_t gt_net_usage_report(const gt_net_usage *usage, char *out, size_t capacity, gt_error *error) {
    gti_text text = gti_text_over(out, capacity);
    gti_id_list ranked = {0};
    gt_net_advice advice;
    if (find_advice(usage, &advice, &ranked)) {
        add_report(&text, usage, &advice, &ranked);
    } else {
        gti_fail_memory(error);
    }
    GTI_ARRAY_FREE(&usage->table->registry->allocator, &ranked);
    return gti_text_finish(&text);
}
