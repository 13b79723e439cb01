// Sound files, whole and not.
#include "audio/blip.h"
#include "audio/clip.h"
#include "cli/cli.h"
#include "host/screen.h"
#include "render/canvas.h"
#include "studio.h"
#include <retick/asset_manager.h>

#define OGG (SF_FORMAT_OGG | SF_FORMAT_VORBIS)
#define FLAC (SF_FORMAT_FLAC | SF_FORMAT_PCM_24)
#define MP3 (SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III)

static const struct {
    const char *name;
    int format, rate;
} kinds[] = {
    {"a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 11025},
    {"b.WAV", SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, 96000},
    {"c.ogg", OGG, 44100},
    {"d.opus", SF_FORMAT_OGG | SF_FORMAT_OPUS, 48000},
    {"e.flac", FLAC, 44100},
    {"f.mp3", MP3, 44100},
};

static rk_text bytes_of(const char *path) {
    rk_text bytes = {0};
    assert_true(rk_read_file(path, &bytes, NULL));
    return bytes;
}

static void write_and_free(const char *path, rk_text *bytes) {
    assert_true(rk_write_file(path, bytes->items, bytes->count, NULL));
    rk_array_free(bytes);
}

static void write_kinds(couch *c) {
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        studio_write(c, kinds[i].name, (tune){TONES(LOW), 0.5f, kinds[i].format, kinds[i].rate});
    }
}

/// Returns no frames if it does not load, and then the couch's problems are those of this load alone.
static rk_sound_facts load(couch *c, const char *name) {
    rk_array_free(&c->problems.lines);
    rk_assets *assets = RK_SERVICE(rk_game_services(c->game), rk_assets, NULL);
    const rk_loaded_asset *loaded = rk_assets_load(assets, name, "sound", &c->problems.report);
    const rk_sound_facts facts = loaded != NULL ? ((const rk_sound_clip *)loaded->value)->facts : (rk_sound_facts){0};
    rk_asset_release(loaded);
    return facts;
}

static const char *asset_path(couch *c, const char *name) {
    return test_path(c->space, rk_arena_format(&c->space->arena, "assets/%s", name));
}

static void every_format_plays_its_tone(void **state) {
    couch *c = *state;
    write_kinds(c);
    studio_start(c, "", NULL, (rk_session_desc){0});
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        rk_audio_play(studio_audio(c), sound_at(kinds[i].name));
        assert_level(studio_listen(c, 50), LOW, 1);
        assert_level(studio_listen(c, 10), LOW, 0);
    }
    assert_string_equal(couch_problems(c), "");
}

static void a_file_that_is_cut_anywhere_is_named_with_the_cause(void **state) {
    couch *c = *state;
    write_kinds(c);
    studio_start(c, "", NULL, (rk_session_desc){0});
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        const char *path = asset_path(c, kinds[i].name);
        rk_text whole = bytes_of(path);
        for (size_t twelfths = 0; twelfths < 11; twelfths++) {
            assert_true(rk_write_file(path, whole.items, whole.count * twelfths / 12, NULL));
            if (load(c, kinds[i].name).frames != 0) {
                fail_msg("%zu twelfths of %s loaded", twelfths, kinds[i].name);
            }
            assert_contains(couch_problems(c), rk_arena_format(&c->space->arena, "%s: error RK170", kinds[i].name));
        }
        assert_contains(couch_problems(c), "cut off after");
        rk_array_free(&whole);
    }
}

static void damage_is_found_where_a_format_has_checksums_and_never_crashes(void **state) {
    couch *c = *state;
    write_kinds(c);
    studio_start(c, "", NULL, (rk_session_desc){0});
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        const char *path = asset_path(c, kinds[i].name);
        const bool has_checksums = strchr("cde", kinds[i].name[0]) != NULL;
        rk_text bytes = bytes_of(path);
        for (size_t step = 0; step < 40; step++) {
            // First through the header, then through the samples.
            const size_t at = step < 30 ? step * 2 : bytes.count * (step - 20) / 20;
            bytes.items[at] ^= 0x55;
            assert_true(rk_write_file(path, bytes.items, bytes.count, NULL));
            const bool has_loaded = load(c, kinds[i].name).frames != 0;
            assert_true(has_loaded || strstr(couch_problems(c), kinds[i].name) != NULL);
            assert_false(has_loaded && has_checksums && step >= 30);
            bytes.items[at] ^= 0x55;
        }
        rk_array_free(&bytes);
    }
}

static void limits_are_refused_from_the_header(void **state) {
    couch *c = *state;
    studio_write(c, "surround.wav", (tune){TONES(LOW), 0.1f, .channels = 6});
    studio_write(c, "slow.wav", (tune){TONES(LOW), 0.1f, .rate = 500});
    const char *path = studio_write(c, "endless.flac", (tune){TONES(LOW), 0.1f, FLAC});
    rk_text bytes = bytes_of(path);
    // The top byte but one of its count of samples.
    bytes.items[22] = 0x7f;
    write_and_free(path, &bytes);
    studio_start(c, "", NULL, (rk_session_desc){0});
    load(c, "surround.wav");
    assert_contains(couch_problems(c), "RK1703: the sound has 6 channels and the limit is 2");
    load(c, "slow.wav");
    assert_contains(couch_problems(c), "RK1703: the sound has 500 samples a second");
    load(c, "endless.flac");
    assert_contains(couch_problems(c), "seconds and the limit is 7200");
}

/// libsndfile writes no tags of one's own, so two of its are written over with ones of the same length.
static void write_with_tags(couch *c, const char *name, const char *first, const char *second) {
    const char *path = test_write(c->space, rk_arena_format(&c->space->arena, "assets/%s", name), "");
    SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){.samplerate = 8000, .channels = 1, .format = FLAC});
    sf_set_string(file, SF_STR_TITLE, first + strlen("title="));
    sf_set_string(file, SF_STR_ALBUM, second + strlen("album="));
    sf_write_float(file, (float[1000]){0}, 1000);
    sf_close(file);
    rk_text bytes = bytes_of(path);
    for (size_t at = 0; at + 6 < bytes.count; at++) {
        const char *tag = memcmp(bytes.items + at, "title=", 6) == 0   ? first
                          : memcmp(bytes.items + at, "album=", 6) == 0 ? second
                                                                       : NULL;
        for (size_t i = 0; tag != NULL && i < 6; i++) {
            bytes.items[at + i] = tag[i];
        }
    }
    write_and_free(path, &bytes);
}

static void tags_give_loop_points(void **state) {
    couch *c = *state;
    write_with_tags(c, "length.flac", "LOOPSTART=100", "LoopLength=500");
    write_with_tags(c, "beyond.flac", "LOOPSTART=100", "LOOPEND=5000");
    studio_start(c, "", NULL, (rk_session_desc){0});
    const rk_sound_facts facts = load(c, "length.flac");
    assert_true(facts.loop_start == 100 && facts.loop_end == 600);
    assert_int_equal(load(c, "beyond.flac").loop_end, 1000);
    assert_contains(couch_problems(c), "beyond.flac: warning RK1705");
}

static void the_game_goes_on_without_a_broken_sound_and_check_fails(void **state) {
    couch *c = *state;
    const char *path = studio_write(c, "song.ogg", (tune){TONES(LOW), 0.2f, OGG});
    assert_status(RETICK(c->space, "check", "."), 0);
    rk_text bytes = bytes_of(path);
    bytes.count -= 10;
    write_and_free(path, &bytes);
    const outcome checked = RETICK(c->space, "check", ".");
    assert_status(checked, 1);
    assert_contains(checked.err, "song.ogg: error RK1701: the sound is cut off");

    studio_start(c, "{'components': {'rk_music': {'sound': 'song.ogg'}}}", NULL, (rk_session_desc){0});
    rk_audio_play(studio_audio(c), sound_at("mid.wav"));
    assert_level(studio_listen(c, 30), MID, 1);
    assert_int_equal(rk_sim_now(c->sim), 30);
    assert_int_equal(c->problems.report.error_count, 1);
    assert_contains(couch_problems(c), "song.ogg: error RK1701");
}

/// How many pixels of the picture's lower half are near that colour.
static size_t count_in_picture(couch *c, rk_color color) {
    rk_image image =
        rk_render_frame_to_image(rk_screen_draw(RK_SERVICE(rk_game_services(c->game), rk_screen, NULL), c->game, 1));
    const size_t pixels = (size_t)image.width * image.height;
    size_t count = 0;
    for (size_t i = pixels / 2; i < pixels; i++) {
        const uint8_t *pixel = image.pixels + i * 4;
        count += abs(pixel[0] - color.r) + abs(pixel[1] - color.g) + abs(pixel[2] - color.b) < 200;
    }
    rk_image_free(&image);
    return count;
}

#define MAGENTA ((rk_color){255, 0, 255, 255})

static void a_broken_sound_blips_and_is_named_on_screen_for_a_while(void **state) {
    couch *c = *state;
    couch_write(c, "assets/a.wav", "RIFF");
    couch_write(c, "assets/THE_LITTLE_BELL_IN_THE_HALL.wav", "RIFF");
    studio_start(c, "", "window.width=640", (rk_session_desc){0});
    studio_show(c);
    rk_audio_play(studio_audio(c), sound_at("mid.wav"));
    studio_listen(c, 110);
    assert_int_equal(count_in_picture(c, MAGENTA), 0);

    rk_audio_play(studio_audio(c), sound_at("a.wav"));
    const recording blip = studio_listen(c, 12);
    assert_true(level_of(blip, RK_BLIP_HERTZ) > 0.1f && level_of(blip, RK_BLIP_HERTZ) < 0.5f);
    assert_true(largest_step(blip) < 0.02f);
    assert_true(largest_step(studio_listen(c, 300)) < 0.001f);
    assert_true(count_in_picture(c, MAGENTA) > 0);
    const size_t ink_of_short_name = count_in_picture(c, RK_WHITE);
    couch_run(c, 200);
    assert_int_equal(count_in_picture(c, MAGENTA), 0);

    rk_audio_play(studio_audio(c), sound_at("THE_LITTLE_BELL_IN_THE_HALL.wav"));
    couch_run(c, 1);
    assert_true(count_in_picture(c, RK_WHITE) > ink_of_short_name);
    assert_int_equal(c->problems.report.error_count, 2);
}

static void broken_music_blips_every_two_seconds_whatever_its_loop_points(void **state) {
    couch *c = *state;
    couch_write(c, "assets/song.wav", "RIFF");
    studio_start(c, "{'components': {'rk_music': {'sound': 'song.wav', 'loop_end': 0.1}}}", NULL, (rk_session_desc){0});
    studio_show(c);
    studio_listen(c, 190);
    for (int i = 0; i < 3; i++) {
        assert_true(level_of(studio_listen(c, 30), RK_BLIP_HERTZ) > 0.05f);
        assert_true(largest_step(studio_listen(c, 170)) < 0.001f);
    }
    assert_true(count_in_picture(c, MAGENTA) > 0);
}

static void the_corpus_loads_and_is_heard(void **state) {
    couch *c = *state;
    const char *const names[] = {"coin1.wav", "jump5.wav", "phaseJump1.ogg", "rockHit2.ogg"};
    for (size_t i = 0; i < RK_COUNT(names); i++) {
        const char *shared = rk_arena_format(&c->space->arena, "corpus/audio/kenney/%s", names[i]);
        rk_text bytes = bytes_of(test_shared_path(c->space, shared));
        write_and_free(asset_path(c, names[i]), &bytes);
    }
    studio_start(c, "", NULL, (rk_session_desc){0});
    for (size_t i = 0; i < RK_COUNT(names); i++) {
        const rk_voice voice = rk_audio_play(studio_audio(c), sound_at(names[i]));
        assert_true(largest_step(studio_listen(c, 40)) > 0.005f);
        rk_audio_stop(studio_audio(c), voice, 0);
        studio_listen(c, 60);
        assert_true(largest_step(studio_listen(c, 2)) < 1e-4f);
    }
    assert_string_equal(couch_problems(c), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(every_format_plays_its_tone),
        TEST_ON_COUCH(a_file_that_is_cut_anywhere_is_named_with_the_cause),
        TEST_ON_COUCH(damage_is_found_where_a_format_has_checksums_and_never_crashes),
        TEST_ON_COUCH(limits_are_refused_from_the_header),
        TEST_ON_COUCH(tags_give_loop_points),
        TEST_ON_COUCH(the_game_goes_on_without_a_broken_sound_and_check_fails),
        TEST_ON_COUCH(a_broken_sound_blips_and_is_named_on_screen_for_a_while),
        TEST_ON_COUCH(broken_music_blips_every_two_seconds_whatever_its_loop_points),
        TEST_ON_COUCH(the_corpus_loads_and_is_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
