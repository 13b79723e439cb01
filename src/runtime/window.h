#pragma once
#include <retick/window.h>
#include <stdatomic.h>

/// What a game and its host tell each other about the window.
typedef struct rk_game_window {
    _Atomic rk_renderer renderer;
    atomic_bool is_fullscreen;
    _Atomic float scale; ///< 0 without a window.
    rk_error renderer_failure;
} rk_game_window;

/// Any thread, once. Tells the game that the software renderer has taken over.
void rk_game_note_fallback(rk_game *game, const rk_error *failure);
