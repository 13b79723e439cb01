#pragma once
#include "base/array.h"
#include <retick/asset_manager.h>
#include <retick/assets.h>

typedef struct rk_shelved_sound {
    uint64_t id;
    rk_asset_request *request;    ///< NULL once it has loaded or failed.
    const rk_loaded_asset *asset; ///< NULL if it has failed.
    float notice_seconds;         ///< How much longer the screen names it as broken.
} rk_shelved_sound;

/// The sounds that have been asked for. Each loads in the background, and is reported once if it fails.
typedef struct rk_sound_shelf {
    rk_assets *assets;
    rk_report *report;
    bool waits; ///< For each to load, so that it starts in the same frame on every run.
    RK_ARRAY(rk_shelved_sound) sounds;
} rk_sound_shelf;

/// As `rk_mixer_desc.find`.
const rk_loaded_asset *rk_sound_shelf_find(void *shelf, rk_sound_ref sound, bool *has_failed);
/// Has the screen name a sound for a while from now, if it has failed.
void rk_sound_shelf_give_notice(rk_sound_shelf *shelf, uint64_t id);
void rk_sound_shelf_age_notices(rk_sound_shelf *shelf, float seconds);
/// Has a file that has changed loaded afresh when it is next asked for.
void rk_sound_shelf_forget(rk_sound_shelf *shelf, uint64_t id);
/// The same for all streamed sounds, which are large. A voice that plays one holds on to it.
void rk_sound_shelf_forget_streams(rk_sound_shelf *shelf);
void rk_sound_shelf_free(rk_sound_shelf *shelf);
