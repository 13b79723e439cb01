#pragma once
#include <gtk/gtk.h>

/// Opens `menu` at a point of `box`, a GtkBox whose actions it uses. The box keeps the popover for the next time.
void rk_context_menu_show(GtkWidget *box, GMenu *menu, double x, double y);
/// Whether the key press that `keys` is handling asks for a context menu.
bool rk_key_asks_for_menu(GtkEventController *keys, guint key);
