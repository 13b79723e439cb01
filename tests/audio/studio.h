#pragma once
#include "players/couch.h"
#include <retick/sound.h>
#include <sndfile.h>

// A game on the couch, whose sound is listened to on OpenAL's loopback device. A tick is 10 ms.

#define WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
/// The tones of low.wav, mid.wav and high.wav, which last a second.
enum { LOW = 400, MID = 1000, HIGH = 2500 };
/// Every tone's amplitude.
#define TONE 0.2f

/// A file of tones, one after another, each as long as the others. `hertz` ends with 0.
typedef struct tune {
    const int *hertz;
    float seconds;
    int format, rate, channels; ///< 0 means WAV, 48000 and 2.
    uint32_t loop_start, loop_end;
} tune;
#define TONES(...) ((const int[]){__VA_ARGS__, 0})

/// Writes it under assets/, and returns its path.
const char *studio_write(couch *c, const char *name, tune t);
/// Starts a game with the three tones, on a scene of `entities`, which may use ' for ". `setting` may be NULL.
void studio_start(couch *c, const char *entities, const char *setting, rk_session_desc session);
/// Starts the scene again as a window would show it, so that its cameras are aimed.
void studio_show(couch *c);
rk_audio *studio_audio(const couch *c);
rk_sound_ref sound_at(const char *path);

/// What came out while some ticks ran. It lasts as long as the test.
typedef struct recording {
    float *samples; ///< Left and right.
    uint32_t frames;
} recording;

recording studio_listen(couch *c, uint32_t ticks);
/// The amplitude of one tone on one side, 0 or 1, as a share of TONE.
float level_on(recording r, int hertz, int side);
/// The same for the two together: 1 for a stereo tone in full.
float level_of(recording r, int hertz);
/// The largest step from one sample to the next, which a click makes large.
float largest_step(recording r);
#define assert_level(r, hertz, expected) assert_float_equal(level_of((r), (hertz)), (expected), 0.04f)
