/* The bytes of saves: golden files, and everything that is refused. */
#include "save_seal.h"
#include "save_support.h"

static saved read_golden(const char *name, int version) {
    test_text path = {0};
    test_text_add(&path, "%s/%s.v%d.gtsave", TEST_GOLDEN_DIR, name, version);
    FILE *file = fopen(test_text_get(&path), "rb");
    assert_that(file, "cannot open %s", test_text_get(&path));
    saved save = {test_zeroed(1024, 1), 0};
    save.size = fread(save.bytes, 1, 1024, file);
    assert_int_equal(fclose(file), 0);
    test_text_free(&path);
    return save;
}

static void golden_files_open_and_the_latest_are_what_is_written_today(void **state) {
    (void)state;
    static const char *const files[][2] = {{"tag", "A.B"},
                                           {"container", "D, A.B, \xC3\x89.F"},
                                           {"query", "5(1(A.B,D),3(A),8(D)) [A.B, D, A] Can act"},
                                           {"world", "0: D 300, A.B+ 2; 1:; 67108863: A.B+ 1; "}};
    game *writer = game_make();
    game_fill(writer);
    for (int version = 1; version <= 2; version++) {
        game *reader = game_make();
        game_fill_otherwise(reader);
        for (save_kind kind = SAVE_TAG; kind <= SAVE_WORLD; kind++) {
            saved golden = read_golden(files[kind - 1][0], version);
            assert_ok(game_load(reader, kind, golden, NULL));
            assert_game(reader, kind, files[kind - 1][1]);
            free(golden.bytes);
        }
        game_free(reader);
    }
    for (save_kind kind = SAVE_TAG; kind <= SAVE_WORLD; kind++) {
        saved today = game_save(writer, kind);
        saved golden = read_golden(files[kind - 1][0], 2);
        assert_int_equal(today.size, golden.size);
        assert_memory_equal(today.bytes, golden.bytes, golden.size);
        free(golden.bytes);
        free(today.bytes);
    }
    game_free(writer);
}

/* It is refused in these words, nothing changes, and nothing is heard. */
static void assert_refused(game *g, save_kind kind, saved save, const char *words) {
    test_text before = {0};
    game_describe(g, kind, &before);
    saved exact = {save.size > 0 ? memcpy(test_zeroed(save.size, 1), save.bytes, save.size) : NULL,
                   save.size};
    gt_status status = game_load(g, kind, exact, NULL);
    free(exact.bytes);
    assert_that(status == GT_ERROR_DAMAGED, "status %d where \"%s\" was due", (int)status, words);
    assert_error(&g->scene.error, GT_ERROR_DAMAGED, words);
    assert_game(g, kind, test_text_get(&before));
    assert_heard(g, "");
    test_text_free(&before);
}

static void every_cut_and_flipped_bit_and_other_kind_is_refused(void **state) {
    game *reader = *state;
    game *writer = game_make();
    game_fill(writer);
    for (save_kind kind = SAVE_TAG; kind <= SAVE_WORLD; kind++) {
        saved save = game_save(writer, kind);
        for (size_t size = 0; size < save.size; size++) {
            assert_refused(reader, kind, (saved){save.bytes, size}, "cut short");
        }
        for (size_t bit = 0; bit < save.size * 8; bit++) {
            size_t at = bit / 8;
            save.bytes[at] ^= (uint8_t)(1U << bit % 8);
            const char *words = at >= 8 && at < 16 ? "its header gives" : "checksum is wrong";
            assert_refused(reader, kind, save, at < 4 ? "not a save" : words);
            save.bytes[at] ^= (uint8_t)(1U << bit % 8);
        }
        assert_refused(reader, (save_kind)(kind % 4 + 1), save, "of another kind");
        saved longer = {memcpy(test_zeroed(save.size + 1, 1), save.bytes, save.size),
                        save.size + 1};
        assert_refused(reader, kind, longer, "other bytes follow");
        free(longer.bytes);
        free(save.bytes);
    }
    game_free(writer);
}

static saved seal(uint8_t version, unsigned kind, const void *payload, size_t size) {
    return (saved){seal_payload(version, (uint8_t)kind, payload, size), size + SEAL_SIZE};
}

static void assert_sealed_refused(game *g, save_kind kind, saved save, const char *words) {
    assert_refused(g, kind, save, words);
    free(save.bytes);
}

static void a_later_version_or_kind_says_so(void **state) {
    assert_sealed_refused(*state, SAVE_TAG, seal(3, SAVE_TAG, "\0\0", 2), "a later release");
    assert_sealed_refused(*state, SAVE_TAG, seal(1, 5, "\0\0", 2), "a later release");
    assert_sealed_refused(*state, SAVE_TAG, seal(0, SAVE_TAG, "\0\0", 2), "corrupt");
}

#define BYTES(literal) literal, sizeof(literal) - 1
#define NAMES "\2\1D\1Q" /* one that is known, and one that is not */
#define SECTION(id, length) id length "\0\0\0\0\0\0\0"

static void a_right_checksum_around_bad_content_is_refused(void **state) {
    static const struct {
        save_kind kind;
        const char *payload;
        size_t size;
        const char *words;
    } cases[] = {
        {SAVE_TAG, BYTES(""), "at byte 16: it ends too soon"},
        {SAVE_TAG, BYTES("\377\377\377\377\17\1D\1"), "more than the bytes"},
        {SAVE_TAG, BYTES("\200\0\0"), "overlong"},
        {SAVE_TAG, BYTES("\1\0\1"), "a name is empty"},
        {SAVE_TAG, BYTES("\1\1\377\1"), "not text"},
        {SAVE_TAG, BYTES("\1\2D\0\1"), "not text"},
        {SAVE_TAG, BYTES("\3\1D\1Q\1D\1"), "in the table twice"},
        {SAVE_TAG, BYTES(NAMES "\3"), "not in its table"},
        {SAVE_TAG, BYTES(NAMES "\2\0"), "bytes follow"},
        {SAVE_CONTAINER, BYTES(NAMES "\3\1\2"), "more than the bytes"},
        {SAVE_CONTAINER, BYTES(NAMES "\2\2\0"), "holds none"},
        {SAVE_CONTAINER, BYTES(NAMES "\3\1\2\1"), "listed twice"},
        {SAVE_QUERY, BYTES(NAMES "\1\0\0\1"), "NUL"},
        {SAVE_QUERY, BYTES(NAMES "\77x\0\1"), "more than the bytes"},
        {SAVE_QUERY, BYTES(NAMES "\0\1\2\3"), "out of range"},
        {SAVE_QUERY, BYTES(NAMES "\0\1\2\2\0\0"), "type is 0"},
        {SAVE_QUERY, BYTES(NAMES "\0\1\2\2\11\0"), "out of range"},
        {SAVE_QUERY, BYTES(NAMES "\0\1\2\2\1\1\1"), "not in the dictionary"},
        {SAVE_QUERY, BYTES(NAMES "\0\1\2\2\1\0\1\0"), "bytes follow"},
        {SAVE_WORLD, BYTES(NAMES), "no section of entities"},
        {SAVE_WORLD, BYTES(NAMES SECTION("\0", "\0")), "ascending"},
        {SAVE_WORLD, BYTES(NAMES SECTION("\1", "\0") SECTION("\1", "\0")), "ascending"},
        {SAVE_WORLD, BYTES(NAMES SECTION("\1", "\0") SECTION("\177", "\0")), "a later release"},
        {SAVE_WORLD, BYTES(NAMES SECTION("\1", "\3") "\0\0"), "runs past the end"},
        {SAVE_WORLD, BYTES(NAMES SECTION("\1", "\3") "\0\1\1\1"), "ends too soon"},
        {SAVE_WORLD, BYTES(NAMES SECTION("\1", "\4") "\0\1\2\0"), "neither added nor granted"},
        {SAVE_WORLD, BYTES(NAMES SECTION("\1", "\6") "\0\1\1\377\377\7"), "out of range"},
        {SAVE_WORLD, BYTES(NAMES SECTION("\1", "\6") "\0\2\1\1\1\2"), "listed twice"},
        {SAVE_WORLD, BYTES(NAMES SECTION("\1", "\7") "\377\377\377\37\0\0\0"), "past the limit"}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_sealed_refused(*state, cases[i].kind,
                              seal(1, cases[i].kind, cases[i].payload, cases[i].size),
                              cases[i].words);
    }
}

static void every_cut_of_a_payload_is_refused_under_a_right_checksum(void **state) {
    game *writer = game_make();
    game_fill(writer);
    for (save_kind kind = SAVE_TAG; kind <= SAVE_WORLD; kind++) {
        saved save = game_save(writer, kind);
        for (size_t size = 0; size < save.size - SEAL_SIZE; size++) {
            assert_sealed_refused(*state, kind, seal(2, kind, save.bytes + SEAL_HEADER_SIZE, size),
                                  "corrupt at byte");
        }
        free(save.bytes);
    }
    game_free(writer);
}

static saved nested_query(size_t depth) {
    uint8_t payload[4 + (GT_MAX_DEPTH + 1) * 2] = {0, 0, 0, 2};
    for (size_t level = 0; level < depth; level++) {
        payload[4 + level * 2] = GT_QUERY_NO_EXPRS;
        payload[5 + level * 2] = level + 1 < depth;
    }
    return seal(1, SAVE_QUERY, payload, 4 + depth * 2);
}

static void a_query_nests_up_to_the_limit(void **state) {
    game *g = *state;
    assert_sealed_refused(g, SAVE_QUERY, nested_query(GT_MAX_DEPTH + 1), "too deeply");
    saved save = nested_query(GT_MAX_DEPTH);
    assert_ok(game_load(g, SAVE_QUERY, save, NULL));
    assert_int_equal(gt_query_nodes(g->query, NULL, 0), GT_MAX_DEPTH);
    free(save.bytes);
}

static int set_up(void **state) {
    *state = game_make();
    game_fill_otherwise(*state);
    return 0;
}

static int tear_down(void **state) {
    game_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(golden_files_open_and_the_latest_are_what_is_written_today),
        cmocka_unit_test(every_cut_and_flipped_bit_and_other_kind_is_refused),
        cmocka_unit_test(a_later_version_or_kind_says_so),
        cmocka_unit_test(a_right_checksum_around_bad_content_is_refused),
        cmocka_unit_test(every_cut_of_a_payload_is_refused_under_a_right_checksum),
        cmocka_unit_test(a_query_nests_up_to_the_limit)};
    return TEST_RUN(tests, set_up, tear_down);
}
