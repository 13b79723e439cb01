#pragma once
#include "editor/play/play.h"
#include "editor/widgets/parts.h"

void rk_editor_add_game_panel(rk_editor *editor);
/// Shows one client's frames while there is such a client, and sends it keys, text and the mouse.
GtkWidget *rk_pane_view_new(rk_playing *playing, uint32_t client);
