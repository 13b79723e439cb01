#include "runtime/window.h"

#include "runtime/game.h"

rk_renderer rk_game_renderer(const rk_game *game) {
    return atomic_load(&game->window.renderer);
}

void rk_game_note_fallback(rk_game *game, const rk_error *failure) {
    game->window.renderer_failure = *failure;
    atomic_store(&game->window.renderer, RK_RENDERER_SOFTWARE);
    const rk_renderer_changed event = {RK_RENDERER_SOFTWARE, game->window.renderer_failure.message};
    RK_QUEUE(game->events, rk_renderer_changed, &event);
}

void rk_game_set_fullscreen(rk_game *game, bool is_fullscreen) {
    atomic_store(&game->window.is_fullscreen, is_fullscreen);
}

bool rk_game_is_fullscreen(const rk_game *game) {
    return atomic_load(&game->window.is_fullscreen);
}

float rk_game_display_scale(const rk_game *game) {
    const float scale = atomic_load(&game->window.scale);
    return scale > 0 ? scale : 1;
}
