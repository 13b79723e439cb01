#include "modules/sound/follow.h"

#include "base/hash.h"
#include "ecs/store.h"
#include <retick/game.h>
#include <retick/query.h>
#include <retick/sim.h>
#include <retick/transform.h>

/// Music that is wanted again this soon was left by a misprediction, and goes on as if it had never stopped.
#define MISPREDICTION_SECONDS 2.0
/// No sound takes the voice of music, whose key is its sound's id.
#define MUSIC_PRIORITY INT32_MAX

static const rk_scope scopes[] = {RK_SCOPE_LOCAL, RK_SCOPE_SIMULATED};

static void come_back(rk_mixer_voice *voice, float seconds) {
    if (voice->is_leaving && voice->fade.goal == 0) {
        voice->is_leaving = false;
        rk_ramp_to(&voice->fade, 1, seconds * (1 - voice->fade.value));
    }
}

static void follow_loop(rk_mixer *mixer, const rk_rows *rows, uint32_t row) {
    rk_sound_loop loop;
    rk_transform transform = {0};
    rk_rows_get(rows, row, RK_TYPE(rk_sound_loop), &loop);
    const bool has_position = rk_rows_get(rows, row, RK_TYPE(rk_transform), &transform);
    rk_mixer_voice wish = {.key = rk_hash_combine(rk_entity_bits(rk_rows_entity(rows, row)), loop.sound.id),
                           .sound = {loop.sound, loop.volume, loop.pitch, has_position, transform.position, loop.range,
                                     loop.priority, loop.bus},
                           .loops = true};
    if (rk_mixer_loudness(mixer, &wish.sound) == 0) {
        return;
    }
    rk_ramp_to(&wish.fade, 1, loop.fade_seconds);
    rk_mixer_voice *voice = rk_mixer_find(mixer, wish.key);
    voice = voice != NULL ? voice : rk_mixer_play(mixer, &wish);
    if (voice != NULL) {
        come_back(voice, loop.fade_seconds);
        voice->sound = wish.sound;
        voice->is_wanted = true;
        voice->fade_out_seconds = loop.fade_seconds;
    }
}

void rk_follow_loops(rk_mixer *mixer, const rk_frame *frame) {
    for (size_t i = 0; i < RK_COUNT(scopes); i++) {
        const bool stands_still =
            frame->mode == RK_MODE_EDIT || (scopes[i] == RK_SCOPE_SIMULATED && rk_game_is_paused(frame->game));
        const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_sound_loop)), .scope = scopes[i]};
        if (stands_still) {
            continue;
        }
        for (rk_rows rows = rk_query_begin(frame->world, &query); rk_query_next(&rows);) {
            for (uint32_t row = 0; row < rows.count; row++) {
                follow_loop(mixer, &rows, row);
            }
        }
    }
    for (rk_mixer_voice *voice = mixer->voices; voice < mixer->voices + mixer->channel_count; voice++) {
        if (voice->loops && voice->key != voice->sound.sound.id && !voice->is_wanted && !voice->is_leaving) {
            rk_mixer_fade_out(voice, voice->fade_out_seconds);
        }
        voice->is_wanted = false;
    }
}

static bool choose_music(const rk_frame *frame, rk_music *chosen) {
    bool has_chosen = false;
    for (size_t i = 0; i < RK_COUNT(scopes) && frame->mode != RK_MODE_EDIT; i++) {
        const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_music)), .scope = scopes[i]};
        for (rk_rows rows = rk_query_begin(frame->world, &query); rk_query_next(&rows);) {
            for (uint32_t row = 0; row < rows.count; row++) {
                rk_music music;
                rk_rows_get(&rows, row, RK_TYPE(rk_music), &music);
                *chosen = !has_chosen || music.priority > chosen->priority ? music : *chosen;
                has_chosen = true;
            }
        }
    }
    return has_chosen;
}

static uint64_t tick_of(const rk_frame *frame) {
    return rk_sim_now(rk_game_sim(frame->game));
}

/// Where a track should start: at its beginning, unless a correction or a rewind has brought it back.
static double seconds_to_skip(const rk_sound_follower *follower, rk_sound_ref sound, const rk_frame *frame) {
    for (uint32_t age = 1; age <= follower->left_count && age <= RK_REMEMBERED_TRACKS; age++) {
        const rk_left_track *left = &follower->left[(follower->left_count - age) % RK_REMEMBERED_TRACKS];
        const double since = frame->unscaled_time - left->left_at;
        if (left->sound.id == sound.id) {
            return since < MISPREDICTION_SECONDS         ? left->seconds + since
                   : tick_of(frame) < left->left_in_tick ? left->seconds
                                                         : 0;
        }
    }
    return 0;
}

static void leave_track(rk_sound_follower *follower, rk_mixer *mixer, const rk_music *next, const rk_frame *frame) {
    rk_mixer_voice *voice = follower->track.id != 0 ? rk_mixer_find(mixer, follower->track.id) : NULL;
    if (voice != NULL && !voice->is_leaving) {
        rk_mixer_fade_out(voice, next != NULL ? next->fade_seconds : voice->fade_out_seconds);
        follower->left[follower->left_count++ % RK_REMEMBERED_TRACKS] =
            (rk_left_track){follower->track, voice->seconds, frame->unscaled_time, tick_of(frame)};
    } else if (voice != NULL) {
        // It has played to its end, so there is nothing to come back to.
        voice->key = 0;
    }
    follower->track_has_started = false;
}

void rk_follow_music(rk_sound_follower *follower, rk_mixer *mixer, const rk_frame *frame) {
    rk_music music = {0};
    const bool has_music = choose_music(frame, &music);
    if (music.sound.id != follower->track.id) {
        leave_track(follower, mixer, has_music ? &music : NULL, frame);
        follower->track = music.sound;
    }
    rk_mixer_voice *voice = music.sound.id != 0 ? rk_mixer_find(mixer, music.sound.id) : NULL;
    if (voice == NULL && (music.loops || !follower->track_has_started)) {
        rk_mixer_voice wish = {.key = music.sound.id,
                               .sound = {music.sound, 1, 1, .priority = MUSIC_PRIORITY, .bus = RK_BUS_MUSIC},
                               .loops = music.loops,
                               .loop_start = music.loop_start,
                               .loop_end = music.loop_end,
                               .seconds = seconds_to_skip(follower, music.sound, frame)};
        rk_ramp_to(&wish.fade, 1, music.fade_seconds);
        voice = rk_mixer_play(mixer, &wish);
    }
    if (voice != NULL) {
        come_back(voice, music.fade_seconds);
        voice->sound.volume = music.volume;
        voice->fade_out_seconds = music.fade_seconds;
        follower->track_has_started = true;
    }
}
