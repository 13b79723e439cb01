#include "cli.h"

/// Past the first keyframe after the start, which comes at 30 seconds.
#define TICKS "16000"

static const char *record(test_space *space) {
    write_game(space, DICE_SCRIPT, DICE_ENTITY);
    const outcome result = RETICK(space, "run", "game", "--headless", "--ticks", TICKS, "--bots", "2", "--seed", "77",
                                  "--record", "a.replay", "--hash", "--dump", "recorded.scene");
    assert_status(result, 0);
    assert_lacks(test_read(space, "recorded.scene"), "\"jumps\": 0");
    return result.out;
}

static void a_recording_verifies_and_ends_in_the_same_state(void **state) {
    const char *hash_line = record(*state);

    const outcome result = RETICK(*state, "replay", "a.replay", "--project", "game", "--verify", "--hash", "--no-simd",
                                  "--dump", "replayed.scene");

    assert_status(result, 0);
    assert_lacks(result.err, "warning");
    assert_string_equal(result.out, hash_line);
    assert_string_equal(test_read(*state, "replayed.scene"), test_read(*state, "recorded.scene"));
    assert_contains(
        RETICK(*state, "replay", "a.replay", "--project", "game", "--headless", "--ticks", "5", "--hash").out,
        "tick 5 ");
}

static void after_a_change_to_the_game_verify_fails_and_plain_play_goes_on_from_keyframes(void **state) {
    record(*state);
    const outcome at_keyframe =
        RETICK(*state, "replay", "a.replay", "--project", "game", "--headless", "--ticks", "15360", "--hash");
    write_game(*state, DICE_SCRIPT "RK_SYSTEM() void load_dice(Dice *dice) { dice->total++; }\n", DICE_ENTITY);

    const outcome verified = RETICK(*state, "replay", "a.replay", "--project", "game", "--verify");
    const outcome played =
        RETICK(*state, "replay", "a.replay", "--project", "game", "--headless", "--ticks", "15360", "--hash");

    assert_status(verified, 3);
    assert_contains(verified.err, "a.replay: warning RK0864");
    assert_contains(verified.err, "a.replay: error RK0865: at tick 64 ");
    assert_status(played, 0);
    assert_contains(played.err, "a.replay: warning RK0865");
    assert_string_equal(played.out, at_keyframe.out);
}

static void a_recording_outlives_its_scene(void **state) {
    const char *hash_line = record(*state);
    assert_true(
        rk_rename(test_path(*state, "game/assets/main.scene"), test_path(*state, "game/assets/new.scene"), NULL));
    test_write(*state, "game/game.json",
               "{\"name\": \"game\", \"start_scene\": \"new.scene\", \"actions\": {\"jump\": {\"type\": \"button\"}}}");

    assert_string_equal(RETICK(*state, "replay", "a.replay", "--project", "game", "--headless", "--hash").out,
                        hash_line);
}

static void a_cut_or_foreign_recording_is_never_called_verified(void **state) {
    record(*state);
    rk_text bytes = {0};
    assert_true(rk_read_file(test_path(*state, "a.replay"), &bytes, NULL));
    assert_true(rk_write_file(test_path(*state, "cut.replay"), bytes.items, bytes.count / 2, NULL));
    rk_array_free(&bytes);

    const outcome cut = RETICK(*state, "replay", "cut.replay", "--project", "game", "--verify");
    const outcome foreign = RETICK(*state, "replay", "recorded.scene", "--project", "game", "--verify");

    assert_status(cut, 1);
    assert_contains(cut.err, "cut.replay: error RK0863: the recording is cut off after tick ");
    assert_status(foreign, 1);
    assert_contains(foreign.err, "recorded.scene: error RK0860");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_recording_verifies_and_ends_in_the_same_state),
        TEST_IN_SPACE(after_a_change_to_the_game_verify_fails_and_plain_play_goes_on_from_keyframes),
        TEST_IN_SPACE(a_recording_outlives_its_scene),
        TEST_IN_SPACE(a_cut_or_foreign_recording_is_never_called_verified),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
