#pragma once
#include <retick/game.h>

// Saves of the whole game, in the user's data folder. Use these on the game thread. A name is any text of up to
// RK_MAX_SAVE_NAME bytes, such as a player may type.

#define RK_MAX_SAVE_NAME 80

/// Replaces any save of that name, or leaves it whole if it fails. It fails online, and while a tape is playing back,
/// as does the next.
RK_API bool rk_game_save(rk_game *game, const char *name, rk_error *err);
/// Loads the save's scene afresh, in the saved state. Called from frame-side code, it switches before the next tick.
/// A failure changes nothing.
RK_API bool rk_game_load(rk_game *game, const char *name, rk_error *err);
/// One that is not there is no failure.
RK_API bool rk_game_delete_save(rk_game *game, const char *name, rk_error *err);

typedef struct rk_save_info {
    char name[RK_MAX_SAVE_NAME + 1];
    int64_t saved_at; ///< In seconds since 1970.
} rk_save_info;

/// Fills in up to `capacity` of them, the newest first, and returns how many there are.
RK_API size_t rk_game_list_saves(rk_game *game, rk_save_info *saves, size_t capacity);
