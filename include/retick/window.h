#pragma once
#include <retick/events.h>
#include <retick/frame.h>

// The game's window and what draws in it. Any thread may call these. docs/renderers.md has the options.

typedef enum rk_renderer { RK_RENDERER_SOFTWARE, RK_RENDERER_VULKAN } rk_renderer;

/// The one that draws the window, or else the one that was asked for screenshots.
RK_API rk_renderer rk_game_renderer(const rk_game *game);
/// Vulkan has failed, and the software renderer now draws the same window. `reason` lasts as long as the game.
RK_EVENT(rk_renderer_changed, {
    rk_renderer renderer;
    const char *reason;
});

/// Has the window cover its display, at the desktop's resolution, or go back to its own size. It follows within a few
/// frames. A game without a window only remembers the wish.
RK_API void rk_game_set_fullscreen(rk_game *game, bool is_fullscreen);
/// What was last asked for, by that call or by the option `window.fullscreen`.
RK_API bool rk_game_is_fullscreen(const rk_game *game);
/// How many pixels the display has for each one of an ordinary display: 2 on a dense one, and 1 without a window.
/// Sizes and mouse positions are always in true pixels, so multiply by this what should look equally large on both.
RK_API float rk_game_display_scale(const rk_game *game);
