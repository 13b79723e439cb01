// OpenAL's real-time path, on its backend that writes a file, and what is saved for the user.
#include "base/os/clock.h"
#include "studio.h"
#include <retick/builder.h>
#include <retick/host.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#define SAVED_VOLUMES "config/retick/Studio/audio.json"

static void assert_song_is_heard(couch *c) {
    rk_text bytes = {0};
    const size_t wanted = sizeof(float) * 2 * 48000 * 6 / 10;
    int heard = 0;
    // All that is queued at the start lasts a quarter of a second. A busy machine may leave gaps.
    for (int waits = 0; heard == 0 && waits < 600; waits++) {
        rk_sleep_ns(50000000);
        assert_true(rk_read_file(test_path(c->space, "out/heard.wav"), &bytes, NULL));
        const size_t end = bytes.count / 8 * 8;
        heard = end > wanted && level_of((recording){(float *)(void *)(bytes.items + end) - 960, 480}, HIGH) > 0.9f;
    }
    rk_array_free(&bytes);
    assert_true(heard);
}

/// OpenAL takes a file that it cannot write for a device that is gone.
static void lose_device(couch *c) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, usual.rlim_max}), 0);
    for (int waits = 0; strstr(couch_problems(c), "is gone") == NULL && waits < 3000; waits++) {
        rk_sleep_ns(10000000);
        couch_run(c, 1);
    }
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_contains(couch_problems(c), "warning RK1710: the sound device is gone");
}

// OpenAL reads its settings once, so this is the only test here that opens a device.
static void no_device_is_a_warning_and_music_plays_on_without_frames_and_past_a_lost_one(void **state) {
    couch *c = *state;
    const char *settings = rk_arena_format(&c->space->arena,
                                           "drivers=wave\nchannels=stereo\nsample-type=float32\nfrequency=48000\n"
                                           "[wave]\nfile=%s\n",
                                           test_path(c->space, "out/heard.wav"));
    setenv("ALSOFT_CONF", test_write(c->space, "alsoft.conf", settings), 1);
    unsetenv("ALSOFT_DRIVERS");
    // The file's folder is missing, so the device does not open.
    studio_start(c, "", "audio.output=device", (rk_session_desc){0});
    assert_contains(couch_problems(c), "warning RK1710: the game is silent");
    assert_true(rk_audio_is_playing(studio_audio(c), rk_audio_play(studio_audio(c), sound_at("mid.wav"))));
    couch_run(c, 5);
    assert_int_equal(couch_stop(c), 0);

    test_write(c->space, "out/heard.wav", "");
    studio_write(c, "song.wav", (tune){TONES(HIGH), 0.2f, .rate = 192000});
    studio_start(c, "{'components': {'rk_music': {'sound': 'song.wav', 'fade_seconds': 0}}}", "audio.output=device",
                 (rk_session_desc){0});
    assert_song_is_heard(c);

    lose_device(c);
    assert_int_equal(remove(test_path(c->space, "out/heard.wav")), 0);
    assert_int_equal(remove(test_path(c->space, "out")), 0);
    couch_run(c, 30);
    test_write(c->space, "out/heard.wav", "");
    couch_run(c, 50);
    assert_song_is_heard(c);
}

static rk_audio *start_for_user(couch *c) {
    couch_stop(c);
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){c->space->folder, &c->problems.report});
    rk_builder_add_standard(builder);
    c->game = rk_builder_build(builder, &(rk_game_desc){0});
    assert_non_null(c->game);
    return studio_audio(c);
}

static void the_users_volumes_last_into_the_next_run(void **state) {
    couch *c = *state;
    setenv("XDG_CONFIG_HOME", test_path(c->space, "config"), 1);
    couch_write(c, "game.json", "{'name': 'Studio', 'start_scene': 'main.scene'}");
    couch_write(c, SAVED_VOLUMES, "{'volumes': {'ui': 0.5, 'speech': 7}}");
    rk_audio *audio = start_for_user(c);
    assert_contains(couch_problems(c), "audio.json:1:35: warning");
    rk_audio_set_volume(audio, RK_BUS_MUSIC, 0.3f);
    audio = start_for_user(c);
    assert_true(rk_audio_volume(audio, RK_BUS_MUSIC) == 0.3f && rk_audio_volume(audio, RK_BUS_UI) == 0.5f);
    assert_true(rk_audio_volume(audio, RK_BUS_SPEECH) == 1);
    assert_int_equal(c->problems.report.error_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(no_device_is_a_warning_and_music_plays_on_without_frames_and_past_a_lost_one),
        TEST_ON_COUCH(the_users_volumes_last_into_the_next_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
