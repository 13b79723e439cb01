#pragma once
#include "modules/ui/metrics.h"

/// Gives an outermost widget and all that it holds their sizes, within `room`. `images` may be NULL.
void rk_ui_size_widgets(const rk_ui *ui, rk_widget *root, rk_vec2 room, rk_sprite_images *images);
/// How many children stand side by side in a container.
uint32_t rk_widget_columns(const rk_widget *container);
