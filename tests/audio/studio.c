#include "studio.h"

#include "base/hash.h"
#include "host/screen.h"
#include "modules/sound/service.h"
#include <band_module.h>
#include <math.h>

#define FRAMES_PER_TICK (RK_LOOPBACK_RATE / 100)
#define FULL_TURN 6.283185307179586

const char *studio_write(couch *c, const char *name, tune t) {
    SF_INFO info = {.samplerate = t.rate != 0 ? t.rate : RK_LOOPBACK_RATE,
                    .channels = t.channels != 0 ? t.channels : 2,
                    .format = t.format != 0 ? t.format : WAV};
    const char *path = test_write(c->space, rk_arena_format(&c->space->arena, "assets/%s", name), "");
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    SF_INSTRUMENT sampler = {.loop_count = 1, .loops = {{SF_LOOP_FORWARD, t.loop_start, t.loop_end}}};
    assert_true(t.loop_end == 0 || sf_command(file, SFC_SET_INSTRUMENT, &sampler, sizeof sampler));
    const int count = (int)lround((double)t.seconds * info.samplerate) * info.channels;
    float *samples = RK_ARENA_NEW(&c->space->arena, float, (size_t)count + 1);
    for (const int *hertz = t.hertz; *hertz != 0; hertz++) {
        for (int i = 0; i < count; i++) {
            const int frame = i / info.channels;
            samples[i] = TONE * (float)sin(FULL_TURN * *hertz * frame / info.samplerate);
        }
        assert_int_equal(sf_write_float(file, samples, count), count);
    }
    sf_close(file);
    return path;
}

void studio_start(couch *c, const char *entities, const char *setting, rk_session_desc session) {
    studio_write(c, "low.wav", (tune){TONES(LOW), 1});
    studio_write(c, "mid.wav", (tune){TONES(MID), 1});
    studio_write(c, "high.wav", (tune){TONES(HIGH), 1});
    couch_write(c, "assets/main.scene", rk_arena_format(&c->space->arena, "{'entities': [%s]}", entities));
    couch_start(c, &band_module, RK_STRINGS("audio.output=loopback", setting), session);
}

void studio_show(couch *c) {
    rk_screen *screen = RK_SERVICE(rk_game_services(c->game), rk_screen, NULL);
    screen->loads_images = true;
    screen->is_watched = true;
    couch_load(c, "main.scene");
}

rk_audio *studio_audio(const couch *c) {
    return RK_SERVICE(rk_game_services(c->game), rk_audio, NULL);
}

rk_sound_ref sound_at(const char *path) {
    return (rk_sound_ref){rk_hash_name(path)};
}

recording studio_listen(couch *c, uint32_t ticks) {
    const recording r = {RK_ARENA_NEW(&c->space->arena, float, (size_t)2 * FRAMES_PER_TICK * ticks),
                         FRAMES_PER_TICK * ticks};
    for (size_t i = 0; i < ticks; i++) {
        couch_run(c, 1);
        rk_audio_render(studio_audio(c), r.samples + i * 2 * FRAMES_PER_TICK, FRAMES_PER_TICK);
    }
    return r;
}

float level_on(recording r, int hertz, int side) {
    double along = 0;
    double across = 0;
    for (size_t i = 0; i < r.frames; i++) {
        const double angle = FULL_TURN * hertz * (double)i / RK_LOOPBACK_RATE;
        along += r.samples[2 * i + (size_t)side] * cos(angle);
        across += r.samples[2 * i + (size_t)side] * sin(angle);
    }
    return (float)(2 * hypot(along, across) / r.frames / TONE);
}

float level_of(recording r, int hertz) {
    return (level_on(r, hertz, 0) + level_on(r, hertz, 1)) / 2;
}

float largest_step(recording r) {
    float largest = 0;
    for (size_t i = 2; i < (size_t)2 * r.frames; i++) {
        largest = fmaxf(largest, fabsf(r.samples[i] - r.samples[i - 2]));
    }
    return largest;
}
