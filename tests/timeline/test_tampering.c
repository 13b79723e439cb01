// Files whose checksums are right and whose contents are not, in a whole game.
#include "quarry_couch.h"

#include "base/hash.h"
#include "tamper.h"

enum { TRIES = 60, TRIES_WITHOUT_A_GAME = 1500 };

static void make_files(couch *c, rk_text *recording, rk_text *save) {
    const char *path = test_path(c->space, "file");
    quarry_start(c, RK_STRINGS("resources.Rules.rewind_ticks=9"), WITH_BOTS);
    couch_run(c, 40);
    couch_load(c, "next.scene");
    couch_run(c, 30);
    assert_true(rk_timeline_edit(c->game, "{\"entities\": [{\"components\": {\"Rock\": {}}}]}", &c->problems.report));
    rk_game_rewind(c->game, 5);
    couch_run(c, 20);
    assert_true(rk_timeline_save(c->game, path, NULL) && rk_read_file(path, save, NULL));
    assert_true(rk_game_write_replay(c->game, path, NULL) && rk_read_file(path, recording, NULL));
}

/// Small numbers are more often taken than others.
static void make_order(uint64_t seed, uint8_t order[4]) {
    const uint64_t bits = rk_hash_combine(3, seed);
    memcpy(order, &bits, 4);
    order[3] = bits >> 63 ? order[3] : order[3] % 4;
}

static rk_text tampered(const rk_text *file, uint64_t seed) {
    uint8_t order[4];
    make_order(seed, order);
    rk_text copy = {0};
    rk_text_append_bytes(&copy, file->items, file->count);
    tamper(&copy, order, sizeof order);
    return copy;
}

static void what_opens_can_be_written_again(void **state) {
    rk_text files[2] = {0};
    make_files(*state, &files[RK_TAPE_RECORDING], &files[RK_TAPE_SAVE]);
    for (rk_tape_kind kind = RK_TAPE_RECORDING; kind <= RK_TAPE_SAVE; kind++) {
        uint32_t opened = 0;
        for (uint64_t seed = 0; seed < TRIES_WITHOUT_A_GAME; seed++) {
            uint8_t order[4];
            make_order(seed, order);
            opened += tamper_and_read(&files[kind], kind, order, sizeof order);
        }
        assert_in_range(opened, TRIES_WITHOUT_A_GAME / 10, TRIES_WITHOUT_A_GAME * 9 / 10);
        rk_array_free(&files[kind]);
    }
}

static void a_save_is_refused_or_can_be_played_and_rewound(void **state) {
    couch *c = *state;
    rk_text recording = {0};
    rk_text save = {0};
    make_files(c, &recording, &save);
    const char *path = test_path(c->space, "tampered.save");
    uint32_t loaded = 0;
    for (uint64_t seed = 0; seed < TRIES; seed++) {
        rk_text copy = tampered(&save, seed);
        assert_true(rk_write_file(path, copy.items, copy.count, NULL));
        rk_error err = {0};
        if (rk_timeline_load(c->game, path, &err)) {
            loaded++;
            rk_game_rewind(c->game, 20);
            couch_run(c, 3);
        } else {
            assert_int_not_equal(err.code, 0);
        }
        rk_array_free(&copy);
    }
    assert_in_range(loaded, TRIES / 10, TRIES * 9 / 10);
    rk_array_free(&recording);
    rk_array_free(&save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(what_opens_can_be_written_again),
        TEST_ON_COUCH(a_save_is_refused_or_can_be_played_and_rewound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
