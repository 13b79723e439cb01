#include "party_couch.h"

#include "sim/tape/blocks.h"

enum { FILE_HEADER_SIZE = 12, BLOCK_HEADER_SIZE = 12, CHECKSUM_SIZE = 8 };

/// Commands, comings and goings, a rewind over some of them, and a change of scene. Returns the last hash.
static uint64_t record(couch *c, const char *path) {
    couch_write(c, "assets/next.scene", QUEST_SCENE);
    party_start(c, (rk_session_desc){.record = path});
    rk_game_set_join_data(c->game, 1, RK_VALUE(Loadout, .style = STYLE_BOW, .level = 5));
    rk_game_send_command(c->game, 1, RK_VALUE(Pick, .card = 1));
    couch_run(c, 95);
    rk_game_send_command(c->game, 1, RK_VALUE(Pick, .card = 2));
    couch_run(c, 10);
    rk_game_send_command(c->game, 1, RK_VALUE(Pick, .card = 2));
    couch_run(c, 1);
    couch_key(c, RK_KEY_R, true);
    couch_run(c, 10);
    couch_key(c, RK_KEY_R, false);
    rk_game_join(c->game, 2);
    couch_run(c, 30);
    rk_game_send_command(c->game, 1, RK_VALUE(Pick, .card = 3));
    rk_game_leave(c->game, 0);
    couch_load(c, "next.scene");
    rk_game_send_command(c->game, 2, RK_VALUE(Wave));
    rk_game_send_command(c->game, 2, RK_VALUE(Order, .route = {{1, 2}, 2}, .motto = {"go"}));
    couch_run(c, 30);
    assert_int_equal(party_hero(c, 1).digest, 13);
    const uint64_t hash = rk_sim_hash(c->sim);
    assert_int_equal(couch_stop(c), 0);
    return hash;
}

static uint64_t play(couch *c, const char *path, bool verify) {
    rk_tape replay;
    assert_true(rk_tape_load(&replay, RK_TAPE_RECORDING, path, NULL));
    couch_start(c, &party_module, NULL, (rk_session_desc){.replay = &replay, .verify = verify});
    couch_run(c, 1);
    assert_true(rk_game_player_is_local(c->game, 1) && !rk_game_player_is_local(c->game, 2));
    assert_false(rk_game_send_command(c->game, 1, RK_VALUE(Wave)) || rk_game_join(c->game, 2));
    couch_run(c, 300);
    assert_int_equal(couch_count(c, RK_TYPE(rk_soul)), 2);
    const uint64_t hash = rk_sim_hash(c->sim);
    assert_int_equal(couch_stop(c), 0);
    rk_tape_free(&replay);
    return hash;
}

static void a_replay_has_the_commands_joins_and_leaves(void **state) {
    couch *c = *state;
    const char *path = test_path(c->space, "party.replay");
    const uint64_t hash = record(c, path);
    assert_true(play(c, path, true) == hash);
    assert_string_equal(couch_problems(c), "");
}

static void a_scene_that_stands_in_from_its_keyframe_is_not_given_the_souls_again(void **state) {
    couch *c = *state;
    const char *path = test_path(c->space, "party.replay");
    const uint64_t hash = record(c, path);
    couch_write(c, "assets/next.scene", "broken");
    assert_true(play(c, path, false) == hash);
    assert_lacks(couch_problems(c), "RK0865");
}

/// Changes one byte of a block and mends its checksum. Returns whether the recording still opens.
static bool opens_with(couch *c, rk_text file, size_t payload, uint32_t size, size_t at, char byte) {
    char *bytes = memcpy(rk_arena_alloc(&c->space->arena, 1, file.count), file.items, file.count);
    bytes[payload + at] = byte;
    const uint64_t checksum = rk_hash_bytes(bytes + payload, size);
    memcpy(bytes + payload + size, &checksum, sizeof checksum);
    const char *path = test_path(c->space, "changed.replay");
    assert_true(rk_write_file(path, bytes, file.count, NULL));
    rk_tape replay;
    rk_error err;
    if (!rk_tape_load(&replay, RK_TAPE_RECORDING, path, &err)) {
        assert_int_equal(err.code, 862);
        return false;
    }
    // The game's own assertion on a card would show in the notes.
    party_start_sim(c, 3, 1);
    for (int tick = 0; tick < 150; tick++) {
        rk_segment_feed(replay.segments.items[0], (uint64_t)tick, c->sim);
        couch_run(c, 1);
    }
    assert_lacks(couch_take_notes(c), "card");
    rk_tape_free(&replay);
    return true;
}

static void a_damaged_block_is_refused_or_harmless(void **state) {
    couch *c = *state;
    const char *path = test_path(c->space, "party.replay");
    record(c, path);
    rk_text file = {0};
    assert_true(rk_read_file(path, &file, NULL));
    rk_tape whole;
    assert_true(rk_tape_load(&whole, RK_TAPE_RECORDING, path, NULL));
    const size_t terms_size = whole.segments.items[0]->terms.size;
    rk_tape_free(&whole);
    uint32_t counts[2] = {0};
    for (size_t block = FILE_HEADER_SIZE; block < file.count;) {
        uint32_t header[2];
        memcpy(header, file.items + block, sizeof header);
        // Of the first segment's block, the part before its snapshot.
        const size_t end = header[0] == RK_BLOCK_STEPS ? header[1] : block == FILE_HEADER_SIZE ? terms_size : 0;
        for (size_t at = 0; at < end; at += header[0] == RK_BLOCK_STEPS ? 1 : 3) {
            counts[opens_with(c, file, block + BLOCK_HEADER_SIZE, header[1], at, at % 2 ? 3 : -2)]++;
        }
        block += BLOCK_HEADER_SIZE + header[1] + CHECKSUM_SIZE;
    }
    assert_true(counts[false] > 100 && counts[true] > 50);
    rk_array_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(a_replay_has_the_commands_joins_and_leaves),
        TEST_ON_COUCH(a_scene_that_stands_in_from_its_keyframe_is_not_given_the_souls_again),
        TEST_ON_COUCH(a_damaged_block_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
