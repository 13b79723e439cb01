#pragma once
#include "modules/ui/ui.h"

void rk_ui_listen_to_pointer(rk_ui *ui);
/// The innermost shown widget there. NULL if there is none, or a menu covers it.
rk_widget *rk_ui_under_pointer(rk_ui *ui);
/// The control or card that this is or lies in, unless that is disabled. Otherwise NULL.
rk_widget *rk_ui_control_under_pointer(rk_ui *ui);
