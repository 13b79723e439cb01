#pragma once
#include "modules/ui/ui.h"

/// Lays out and paints what is shown, over all else.
rk_painter rk_ui_painter(rk_ui *ui);
