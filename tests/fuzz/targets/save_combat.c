/* The input changes bytes in the save of a brawl: two give a place, and the third the new value.
 * The save then loads into a world that can be played on, or changes nothing. */
#include "effect/brawl.h"
#include "fuzz.h"
#include "runtime/save_seal.h"

enum {
    HEADER_SIZE = SEAL_SIZE - 4
};

static const gti_span seeds[] = {FUZZ_SEED("")};

static void ignore_skip(const char *name, gt_skip_reason reason, void *user) {
    (void)name;
    (void)reason;
    (void)user;
}

/* However the brawl went, the save has a charge, and a run with targets and a context. */
static void add_runs(fight *f) {
    gt_ability channel = gt_ability_require(f->library, "Channel", NULL);
    uint32_t where = 7;
    gt_activate_desc desc =
        GT_DESC(gt_activate_desc, .targets = (gt_entity[]){BRAWLERS, BRAWLERS + 1},
                .target_count = 2, .context = {GT_PAYLOAD_TYPE(uint32_t), &where});
    assert_ok(gt_world_give_ability(f->world, BRAWLERS + 1, channel, 1));
    assert_ok(gt_world_give_ability(f->world, BRAWLERS, channel, 2));
    assert_ok(gt_world_activate(f->world, BRAWLERS, channel, &desc, NULL));
    assert_int_equal(gt_world_runs(f->world, BRAWLERS, NULL, 0), 1);
}

static bool run(const gt_allocator *allocator, gti_span input) {
    static uint8_t save[1 << 14];
    const uint8_t *bytes = (const uint8_t *)input.text;
    fight *f = test_zeroed(1, sizeof *f);
    fight_open(f, *allocator);
    brawl_define(f, 0);
    for (uint64_t seed = 0; seed < 90; seed++) {
        assert_ok(brawl_act(f, f->world, seed));
    }
    add_runs(f);
    size_t size = gt_world_save(f->world, save, sizeof save, NULL);
    assert_in_range(size, SEAL_SIZE + 1, sizeof save);
    for (size_t i = 0; i + 2 < input.length; i += 3) {
        save[HEADER_SIZE + (bytes[i] * 256U + bytes[i + 1]) % (size - SEAL_SIZE)] = bytes[i + 2];
    }
    uint8_t *sealed = seal_payload(2, 4, save + HEADER_SIZE, size - SEAL_SIZE);
    uint64_t hash = gt_world_hash(f->world);
    gt_status status = gt_world_load(f->world, sealed, size,
                                     &GT_DESC(gt_load_desc, .on_skip = ignore_skip), &f->s.error);
    if (status != GT_OK) {
        fuzz_check_error(&f->s.error);
    }
    assert_true(status != GT_ERROR_DAMAGED || gt_world_hash(f->world) == hash);
    for (uint64_t seed = 90; seed < 110; seed++) {
        brawl_act(f, f->world, seed);
    }
    assert_true(gt_world_save(f->world, NULL, 0, NULL) > 0);
    free(sealed);
    fight_close(f);
    free(f);
    return status == GT_OK;
}

FUZZ_TARGET(save_combat);
