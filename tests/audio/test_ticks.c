// Sounds, loops, music and rumble from ticks, through rollbacks and rewinds.
#include "runtime/game.h"
#include "studio.h"

#define DRUM "{'components': {'Drum': {'sound': 'mid.wav'}}}"
#define CORRECTABLE ((rk_session_desc){.confirmation_lag = 20})

static void tap(couch *c) {
    couch_key(c, RK_KEY_SPACE, true);
    couch_key(c, RK_KEY_SPACE, false);
}

/// Learns that the button was otherwise in that tick, and runs again from there.
static void correct(couch *c, uint64_t tick, bool is_down) {
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){tick, 0, 0, is_down}, NULL));
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){tick + 1, 0, 0, 0}, NULL));
    couch_redo(c, 0);
}

/// How loud one drum is, straight ahead.
static float one_drum(couch *c) {
    studio_start(c, DRUM, NULL, (rk_session_desc){0});
    tap(c);
    const float level = level_of(studio_listen(c, 50), MID);
    assert_true(level > 0.5f);
    return level;
}

// A fault of other engines: with a little lag, sounds played twice.
static void a_sound_starts_once_however_often_its_tick_runs(void **state) {
    couch *c = *state;
    const float once = one_drum(c);
    studio_start(c, DRUM, NULL, (rk_session_desc){.sync_test = {8, true}});
    tap(c);
    assert_level(studio_listen(c, 50), MID, once);
    assert_level(studio_listen(c, 50), MID, once);
    studio_listen(c, 1);
    assert_level(studio_listen(c, 5), MID, 0);
    assert_int_equal(couch_stop(c), 0);
}

static void a_sound_that_a_correction_only_shifts_goes_on(void **state) {
    couch *c = *state;
    const float once = one_drum(c);
    studio_start(c, DRUM, NULL, CORRECTABLE);
    tap(c);
    studio_listen(c, 10);
    correct(c, 0, false);
    correct(c, 4, true);
    assert_level(studio_listen(c, 80), MID, once);
}

// Another: sounds of the corrected timeline alone were lost, and cancelled ones played on.
static void a_correction_starts_the_new_sound_and_fades_out_the_wrong_one(void **state) {
    couch *c = *state;
    const float once = one_drum(c);
    studio_start(c, "{'components': {'Drum': {'sound': 'low.wav', 'otherwise': 'mid.wav'}}}", NULL, CORRECTABLE);
    rk_game_send_gamepad(c->game, 0, true, c->now);
    studio_listen(c, 2);
    tap(c);
    assert_level(studio_listen(c, 10), LOW, once);
    assert_true(rk_game_take_rumble(c->game, 0).heavy == 0.5f);

    correct(c, 2, false);
    assert_level(studio_listen(c, 10), MID, once);
    assert_false(rk_game_take_rumble(c->game, 0).is_new);
    assert_true(largest_step(studio_listen(c, 30)) < 0.03f);
    const recording after = studio_listen(c, 10);
    assert_level(after, LOW, 0);
    assert_level(after, MID, once);
    const rk_rumble_order order = rk_game_take_rumble(c->game, 0);
    assert_true(order.is_new && order.heavy == 0);
}

static void start_song(couch *c, rk_session_desc session) {
    studio_write(c, "song.wav", (tune){TONES(HIGH, LOW, LOW, LOW, LOW), 0.1f});
    studio_start(c,
                 "{'components': {'rk_music': {'sound': 'song.wav', 'fade_seconds': 0}, 'Switch': {'to': 'mid.wav'}}}",
                 NULL, session);
}

// And a mispredicted change of music stuck.
static void mispredicted_music_goes_back_to_where_the_first_would_be(void **state) {
    couch *c = *state;
    start_song(c, CORRECTABLE);
    studio_listen(c, 2);
    tap(c);
    studio_listen(c, 5);
    const recording wrong = studio_listen(c, 8);
    assert_level(wrong, MID, 1);
    assert_level(wrong, HIGH, 0);
    correct(c, 2, false);
    studio_listen(c, 4);
    const recording right = studio_listen(c, 25);
    assert_level(right, LOW, 1);
    assert_level(right, MID, 0);
}

static void loops_and_music_are_right_after_a_rewind(void **state) {
    couch *c = *state;
    studio_start(c,
                 "{'components': {'rk_music': {'sound': 'low.wav', 'fade_seconds': 0.1}, 'Switch': {'to': 'mid.wav'}}},"
                 "{'components': {'rk_sound_loop': {'sound': 'high.wav'}, 'Switch': {}}}",
                 NULL, (rk_session_desc){0});
    studio_listen(c, 20);
    tap(c);
    studio_listen(c, 20);
    recording r = studio_listen(c, 10);
    assert_true(level_of(r, MID) > 0.95f && level_of(r, LOW) + level_of(r, HIGH) < 0.01f);
    couch_key(c, RK_KEY_R, true);
    studio_listen(c, 20);
    couch_key(c, RK_KEY_R, false);
    studio_listen(c, 20);
    r = studio_listen(c, 10);
    assert_true(level_of(r, MID) < 0.01f && level_of(r, LOW) > 0.95f && level_of(r, HIGH) > 0.95f);

    rk_game_set_paused(c->game, true);
    studio_listen(c, 20);
    r = studio_listen(c, 10);
    assert_true(level_of(r, LOW) > 0.95f && level_of(r, HIGH) < 0.01f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(a_sound_starts_once_however_often_its_tick_runs),
        TEST_ON_COUCH(a_sound_that_a_correction_only_shifts_goes_on),
        TEST_ON_COUCH(a_correction_starts_the_new_sound_and_fades_out_the_wrong_one),
        TEST_ON_COUCH(mispredicted_music_goes_back_to_where_the_first_would_be),
        TEST_ON_COUCH(loops_and_music_are_right_after_a_rewind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
