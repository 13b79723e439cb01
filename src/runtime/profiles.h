#pragma once
#include "base/array.h"
#include "sim/profile_changes.h"
#include <retick/frame.h>

/// One RK_PROFILE struct.
typedef struct rk_profile {
    const rk_type *type;
    uint8_t *value; ///< What frames read and write.
    uint8_t *saved; ///< As it was last loaded or saved.
} rk_profile;

/// A zeroed one is empty.
typedef struct rk_profiles {
    RK_ARRAY(rk_profile) all;
    const char *path;    ///< NULL if they are not stored.
    double next_save_at; ///< By the frames' unscaled time.
    bool has_warned;     ///< That saving fails.
    rk_arena arena;
} rk_profiles;

/// Offers each profile of the game's modules as a service. Call it before services and frame systems are made.
void rk_profiles_declare(rk_game *game);
/// Call it once the game has its assets.
void rk_profiles_load(rk_game *game);
/// For a change that has just been confirmed. It is dropped unless a person at this machine is playing that seat.
void rk_profiles_take_change(rk_game *game, const rk_profile_change *change);
/// Saves what has changed.
void rk_profiles_save(rk_game *game);
void rk_profiles_free(rk_profiles *profiles);
