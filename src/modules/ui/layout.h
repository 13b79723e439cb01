#pragma once
#include "modules/ui/metrics.h"

/// Sizes and places the tree that is shown. `images` may be NULL.
void rk_ui_lay_out(rk_ui *ui, const rk_cameras *cameras, rk_sprite_images *images);
/// For input: lays out unless a picture has.
void rk_ui_ensure_layout(rk_ui *ui);
/// Scrolls lists to where the focus has gone.
void rk_ui_reveal_focus(const rk_ui *ui, const rk_widget *moved_from);
/// Returns false if the list is already at that end.
bool rk_ui_scroll(rk_ui *ui, rk_widget *list, float distance);
