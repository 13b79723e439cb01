#pragma once
#include "arena.h"

// What the frame side's files share.

#define FAINT ((rk_color){168, 186, 214, 255})
#define GOLD ((rk_color){255, 214, 90, 255})
#define INK ((rk_color){18, 26, 48, 255})

rk_color color_of(uint32_t place);
/// A player wrote it, so show it as `literal` or among the `values`. It lasts for the frame.
const char *name_of(rk_ui *ui, const rk_game *game, uint32_t place);
void show_settings(rk_ui *ui, rk_audio *audio, rk_game *game);

/// The service that keeps what the menus remember.
typedef struct Lobby Lobby;

/// Inside a menu: how others can join, and the chat. Nothing when offline.
void show_company(Lobby *lobby, rk_ui *ui, rk_game *game);
/// Goes back to the title.
void leave_match(rk_game *game);
