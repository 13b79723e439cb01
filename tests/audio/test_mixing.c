// Voices, buses, places and music, as frames and scenes ask for them.
#include "base/os/clock.h"
#include "studio.h"
#include <math.h>
#include <retick/asset_manager.h>
#include <retick/hierarchy.h>
#include <retick/transform.h>
#include <rk_core_module.h>
#include <rk_sound_module.h>

#define PLAY(c, path, ...) rk_audio_play_with(studio_audio(c), RK_VALUE(rk_sound, .sound = sound_at(path), __VA_ARGS__))
/// The 400 Hz tone's own largest step is 0.0105.
#define SMOOTH 0.02f

static void start(couch *c, const char *entities, const char *setting) {
    studio_start(c, entities, setting, (rk_session_desc){0});
}

static void a_sound_plays_to_its_end_on_the_silent_output_too(void **state) {
    couch *c = *state;
    for (int is_heard = 0; is_heard < 2; is_heard++) {
        start(c, "", is_heard ? NULL : "audio.output=silent");
        const rk_voice voice = rk_audio_play(studio_audio(c), sound_at("mid.wav"));
        const rk_voice quick = PLAY(c, "low.wav", .pitch = 2, .volume = 0.5f);
        const recording first = studio_listen(c, 50);
        assert_level(first, MID, (float)is_heard);
        assert_level(first, 2 * LOW, 0.5f * (float)is_heard);
        assert_level(studio_listen(c, 48), MID, (float)is_heard);
        assert_true(rk_audio_is_playing(studio_audio(c), voice) && !rk_audio_is_playing(studio_audio(c), quick));
        studio_listen(c, 4);
        assert_false(rk_audio_is_playing(studio_audio(c), voice));
        assert_true(largest_step(studio_listen(c, 10)) < 1e-4f);
    }
}

static void buses_multiply_and_fades_do_not_click(void **state) {
    couch *c = *state;
    start(c, "", NULL);
    rk_audio *audio = studio_audio(c);
    rk_audio_set_volume(audio, RK_BUS_MASTER, 0.8f);
    rk_audio_set_volume(audio, RK_BUS_SPEECH, 0.5f);
    const rk_voice low = PLAY(c, "low.wav", .bus = RK_BUS_SPEECH);
    PLAY(c, "high.wav", .bus = RK_BUS_AMBIENCE);
    const recording both = studio_listen(c, 10);
    assert_level(both, LOW, 0.4f);
    assert_level(both, HIGH, 0.8f);
    rk_audio_fade_bus(audio, RK_BUS_AMBIENCE, 0, 0.2f);
    assert_level(studio_listen(c, 20), HIGH, 0.4f);
    studio_listen(c, 2);
    rk_audio_stop(audio, low, 0.2f);
    const recording fading = studio_listen(c, 25);
    assert_true(level_of(fading, LOW) > 0.15f && level_of(fading, LOW) < 0.3f && largest_step(fading) < SMOOTH);
    assert_true(largest_step(studio_listen(c, 5)) < 1e-4f);
}

static void the_lowest_priority_and_then_the_quietest_gives_way(void **state) {
    couch *c = *state;
    start(c, "", "audio.voices=2");
    PLAY(c, "low.wav", .priority = 1, .volume = 0.3f);
    PLAY(c, "mid.wav", .volume = 0.6f);
    studio_listen(c, 5);
    assert_int_equal(PLAY(c, "high.wav", .priority = -1).id, 0);
    assert_int_equal(PLAY(c, "high.wav", .volume = 0.5f).id, 0);
    assert_int_not_equal(PLAY(c, "high.wav", .volume = 0.7f).id, 0);
    studio_listen(c, 6);
    const recording r = studio_listen(c, 10);
    assert_level(r, LOW, 0.3f);
    assert_level(r, MID, 0);
    assert_level(r, HIGH, 0.7f);
}

static void a_flood_of_one_sound_takes_only_its_share(void **state) {
    couch *c = *state;
    start(c, "", NULL);
    PLAY(c, "low.wav", .volume = 0.1f);
    for (int i = 0; i < 1000; i++) {
        PLAY(c, "mid.wav", .volume = 0.2f);
    }
    const recording r = studio_listen(c, 20);
    assert_level(r, LOW, 0.1f);
    assert_level(r, MID, sqrtf(8) * 0.2f);
}

static void the_listener_follows_the_camera(void **state) {
    couch *c = *state;
    start(c,
          "{'name': 'eye', 'local': true, 'components': {'rk_transform': {'position': [1000, 0]}, 'rk_camera': {}}},"
          "{'components': {'rk_transform': {'position': [1032, 0]}, 'rk_sound_loop': {'sound': 'mid.wav'}}}",
          NULL);
    studio_show(c);
    studio_listen(c, 15);
    recording r = studio_listen(c, 10);
    assert_true(level_on(r, MID, 1) > 2.5f * level_on(r, MID, 0));
    const float in_view = level_on(r, MID, 1);

    const rk_entity eye = rk_world_find(c->world, "eye");
    assert_true(rk_world_set(c->world, eye, RK_VALUE(rk_transform, .position = {1032 + 32 + 200, 0}), NULL));
    studio_listen(c, 3);
    r = studio_listen(c, 10);
    assert_float_equal(level_on(r, MID, 0), in_view / 4, 0.02f);
    const rk_voice far_off = PLAY(c, "low.wav", .has_position = true, .position = {0, 0});
    studio_listen(c, 1);
    assert_false(rk_audio_is_playing(studio_audio(c), far_off));
}

static void long_music_is_streamed_round_its_loop_points_without_a_gap(void **state) {
    couch *c = *state;
    // So fast a rate makes it long enough to be streamed, yet quick to hear out.
    studio_write(c, "song.flac", (tune){TONES(HIGH, LOW, MID), 0.5f, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 384000, 2});
    start(c,
          "{'components': {'rk_music': {'sound': 'song.flac', 'fade_seconds': 0, 'loop_start': 0.5, 'loop_end': 1}}}",
          NULL);
    assert_level(studio_listen(c, 50), HIGH, 1);
    studio_listen(c, 2);
    const recording r = studio_listen(c, 200);
    assert_level(r, LOW, 1);
    assert_true(largest_step(r) < SMOOTH);
}

static void a_wav_brings_its_own_loop_points_and_a_jingle_plays_once(void **state) {
    couch *c = *state;
    studio_write(c, "engine.wav", (tune){TONES(HIGH, LOW, MID), 0.1f, .loop_start = 4800, .loop_end = 9600});
    start(
        c,
        "{'components': {'rk_sound_loop': {'sound': 'engine.wav'}, 'rk_music': {'sound': 'high.wav', 'loops': false}}}",
        NULL);
    assert_true(level_of(studio_listen(c, 110), HIGH) > 0.5f);
    const recording r = studio_listen(c, 100);
    assert_level(r, LOW, 1);
    assert_true(largest_step(r) < SMOOTH);
}

static void music_goes_on_into_a_scene_that_has_it_and_cross_fades_into_another(void **state) {
    couch *c = *state;
    studio_write(c, "song.wav", (tune){TONES(HIGH, LOW, LOW, LOW, LOW), 0.3f});
    couch_write(c, "assets/other.scene",
                "{'entities': [{'components': {'rk_music': {'sound': 'mid.wav', 'fade_seconds': 0.4}}}]}");
    start(c, "{'components': {'rk_music': {'sound': 'song.wav', 'fade_seconds': 0}}}", NULL);
    studio_listen(c, 32);
    couch_load(c, "main.scene");
    assert_level(studio_listen(c, 20), LOW, 1);
    couch_load(c, "other.scene");
    studio_listen(c, 17);
    const recording half_way = studio_listen(c, 5);
    assert_level(half_way, LOW, 0.707f);
    assert_level(half_way, MID, 0.707f);
    studio_listen(c, 20);
    const recording after = studio_listen(c, 10);
    assert_level(after, LOW, 0);
    assert_level(after, MID, 1);
}

static void a_loop_whose_file_changes_plays_the_new_one(void **state) {
    couch *c = *state;
    start(c, "{'components': {'rk_sound_loop': {'sound': 'low.wav'}}}", NULL);
    studio_write(c, "low.wav", (tune){TONES(HIGH), 0.1f});
    rk_assets_reload(RK_SERVICE(rk_game_services(c->game), rk_assets, NULL), sound_at("low.wav").id);
    for (int waits = 0; waits < 3000 && level_of(studio_listen(c, 1), HIGH) < 0.9f; waits++) {
        rk_sleep_ns(10000000);
    }
    const recording r = studio_listen(c, 20);
    assert_level(r, HIGH, 1);
    assert_level(r, LOW, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(a_sound_plays_to_its_end_on_the_silent_output_too),
        TEST_ON_COUCH(buses_multiply_and_fades_do_not_click),
        TEST_ON_COUCH(the_lowest_priority_and_then_the_quietest_gives_way),
        TEST_ON_COUCH(a_flood_of_one_sound_takes_only_its_share),
        TEST_ON_COUCH(the_listener_follows_the_camera),
        TEST_ON_COUCH(long_music_is_streamed_round_its_loop_points_without_a_gap),
        TEST_ON_COUCH(a_wav_brings_its_own_loop_points_and_a_jingle_plays_once),
        TEST_ON_COUCH(music_goes_on_into_a_scene_that_has_it_and_cross_fades_into_another),
        TEST_ON_COUCH(a_loop_whose_file_changes_plays_the_new_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
