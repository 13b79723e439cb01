#pragma once
#include <retick/assets.h>
#include <retick/effects.h>
#include <retick/marks.h>
#include <retick/math/vec2.h>

// Sound. Ticks emit one-off sounds and keep loops and music in the state; frames have the service rk_audio.
// docs/audio.md has the rules.

/// A group of sounds with one volume.
typedef enum rk_bus {
    RK_BUS_EFFECTS,
    RK_BUS_MUSIC,
    RK_BUS_AMBIENCE,
    RK_BUS_SPEECH,
    RK_BUS_UI,
    RK_BUS_MASTER, ///< Over all the others.
} rk_bus;

/// A sound that plays once: `rk_emit(commands, RK_VALUE(rk_sound, .sound = ASSET_HORN_OGG, .pitch = 1.2f))`.
RK_EFFECT(rk_sound) {
    rk_sound_ref sound;
    RK_FIELD(default = 1, min = 0, max = 1) float volume;
    /// 2 is an octave higher, and twice as fast.
    RK_FIELD(default = 1, min = 0.25, max = 4) float pitch;
    /// Without it, the sound is the same wherever the camera is.
    bool has_position;
    RK_FIELD(unit = "px") rk_vec2 position;
    /// How far outside the view it can still be heard.
    RK_FIELD(unit = "px", default = 400, min = 0) float range;
    /// When voices run out, the lowest gives way.
    int32_t priority;
    rk_bus bus;
};

/// Plays a sound at a place in the world. It plays once, however often the tick runs, and fades out if it was
/// mispredicted.
RK_ORDERED RK_INLINE void rk_play_sound(rk_commands *commands, rk_sound_ref sound, rk_vec2 position) {
    rk_emit(commands,
            RK_VALUE_OF(
                rk_sound,
                {.sound = sound, .volume = 1, .pitch = 1, .has_position = true, .position = position, .range = 400}));
}

/// Plays round and round for as long as its entity has it, at the entity's `rk_transform` if there is one.
RK_COMPONENT(rk_sound_loop) {
    rk_sound_ref sound;
    RK_FIELD(default = 1, min = 0, max = 1) float volume;
    /// 2 is an octave higher, and twice as fast.
    RK_FIELD(default = 1, min = 0.25, max = 4) float pitch;
    /// How far outside the view it can still be heard.
    RK_FIELD(unit = "px", default = 400, min = 0) float range;
    /// How long it takes to come in and to go.
    RK_FIELD(unit = "s", default = 0.1, min = 0) float fade_seconds;
    /// When voices run out, the lowest gives way.
    int32_t priority;
    rk_bus bus;
};

/// The music to play. Change `sound`, or add one of a higher priority, and the two cross-fade.
RK_COMPONENT(rk_music) {
    /// With none, it asks for silence.
    rk_sound_ref sound;
    RK_FIELD(default = 1, min = 0, max = 1) float volume;
    /// Of several the highest plays. Of equals the first does, local ones before simulated ones.
    int32_t priority;
    /// How long it takes over from the music before, and to go if none follows.
    RK_FIELD(unit = "s", default = 1, min = 0) float fade_seconds;
    RK_FIELD(default = true) bool loops;
    /// The part that repeats. With both 0 it is what the file says, or else all of it.
    RK_FIELD(unit = "s", min = 0) float loop_start;
    /// 0 means the end.
    RK_FIELD(unit = "s", min = 0) float loop_end;
};

/// The service that plays sound. One for the game; use it on the game thread.
typedef struct rk_audio rk_audio;

/// Names one playing of a sound. A stale or zero one is harmless.
typedef struct rk_voice {
    uint64_t id;
} rk_voice;

/// For menus: plays a sound on RK_BUS_UI. Returns the zero voice if it gets none.
RK_API rk_voice rk_audio_play(rk_audio *audio, rk_sound_ref sound);
/// The same with every choice: `rk_audio_play_with(audio, RK_VALUE(rk_sound, .sound = ASSET_RAIN_OGG, .volume =
/// 0.5f))`.
RK_API rk_voice rk_audio_play_with(rk_audio *audio, rk_value sound);
RK_API void rk_audio_stop(rk_audio *audio, rk_voice voice, float fade_seconds);
RK_API bool rk_audio_is_playing(const rk_audio *audio, rk_voice voice);

/// The user's own volume for a bus, from 0 to 1, which is saved for them.
RK_API float rk_audio_volume(const rk_audio *audio, rk_bus bus);
RK_API void rk_audio_set_volume(rk_audio *audio, rk_bus bus, float volume);
/// The game's level for a bus, on top of the user's: to lower the music under speech, say. It starts at 1.
RK_API void rk_audio_fade_bus(rk_audio *audio, rk_bus bus, float level, float seconds);
