#include "editor/widgets/context_menu.h"

#define MENU_KEY "rk-context-menu"

void rk_context_menu_show(GtkWidget *box, GMenu *menu, double x, double y) {
    // It cannot go when it closes: an entry's action runs after that.
    GtkWidget *previous = g_object_get_data(G_OBJECT(box), MENU_KEY);
    if (previous != NULL) {
        gtk_widget_unparent(previous);
    }
    GtkWidget *popover = gtk_popover_menu_new_from_model_full(G_MENU_MODEL(menu), GTK_POPOVER_MENU_NESTED);
    g_object_set_data(G_OBJECT(box), MENU_KEY, popover);
    g_object_set(popover, "name", "context-menu", "has-arrow", false, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent(popover, box);
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(popover));
}

bool rk_key_asks_for_menu(GtkEventController *keys, guint key) {
    return key == GDK_KEY_Menu ||
           (key == GDK_KEY_F10 && (gtk_event_controller_get_current_event_state(keys) & GDK_SHIFT_MASK));
}
