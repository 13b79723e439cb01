// The command palette is a picker that asks every provider.
#include "editor/core/editor.h"
#include "editor/palette/palette.h"
#include "editor/shell/shell.h"

typedef struct picker {
    rk_editor *editor;
    rk_palette_provider_desc source; ///< Zero for the palette.
    const char *plugin;              ///< That has given `source`.
    rk_palette palette;
    GtkWidget *popover, *entry, *list;
    GtkWidget *earlier_focus; ///< Weak.
} picker;

static void setup_row(picker *self, GtkListItem *item) {
    (void)self;
    GtkWidget *row = rk_row_new(8, NULL);
    rk_box_add(row, gtk_image_new());
    rk_box_fill(row, rk_label_new("", NULL));
    rk_box_add(row, rk_label_new("", "dim-label"));
    gtk_list_item_set_child(item, row);
}

static void bind_row(picker *self, GtkListItem *item) {
    const rk_palette_item *shown = &self->palette.results.items[gtk_list_item_get_position(item)].item;
    GtkWidget *icon = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), shown->icon);
    rk_label_set(gtk_widget_get_next_sibling(icon), shown->title);
    rk_label_set(gtk_widget_get_last_child(gtk_list_item_get_child(item)), shown->detail);
}

static void search(picker *self) {
    rk_list_splice(self->list, 0, rk_list_count(self->list), 0);
    const char *outer = rk_editor_act_as(self->editor, self->plugin);
    rk_palette_search(&self->palette, self->editor, self->source.list != NULL ? &self->source : NULL,
                      gtk_editable_get_text(GTK_EDITABLE(self->entry)));
    rk_editor_act_as(self->editor, outer);
    rk_list_splice(self->list, 0, 0, self->palette.results.count);
    rk_list_select(self->list, 0);
}

static void choose(picker *self, guint index) {
    if (index >= self->palette.results.count) {
        return;
    }
    const rk_palette_result result = self->palette.results.items[index];
    g_autoptr(GtkWidget) held = g_object_ref(self->popover);
    g_autofree char *key = g_strdup(result.item.key);
    gtk_popover_popdown(GTK_POPOVER(held));
    if (self->source.choose != NULL) {
        const char *outer = rk_editor_act_as(self->editor, self->plugin);
        self->source.choose(self->editor, self->source.user, key);
        rk_editor_act_as(self->editor, outer);
    } else if (rk_extension_is_live(result.provider)) {
        const rk_extension_call call = rk_extension_enter(self->editor, result.provider);
        result.provider->choose(self->editor, result.provider->user, key);
        rk_extension_leave(self->editor, call);
    }
}

static gboolean on_key(picker *self, guint key) {
    const bool moves = key == GDK_KEY_Down || key == GDK_KEY_Up;
    const bool chooses = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    if (moves) {
        rk_list_select(self->list, rk_list_selected(self->list) + (key == GDK_KEY_Down ? 1 : SIZE_MAX));
    } else if (chooses) {
        choose(self, (guint)rk_list_selected(self->list));
    }
    return moves || chooses;
}

static void remove_popover(GtkWidget *popover) {
    g_autoptr(GtkWidget) held = g_object_ref(popover);
    gtk_popover_popdown(GTK_POPOVER(held));
    if (gtk_widget_get_parent(held) != NULL) {
        gtk_widget_unparent(held);
    }
}

/// GTK would pass the focus on to a neighbour of the anchor, such as Undo, which the next Space or Enter would press.
static void on_closed(picker *self) {
    g_autoptr(GtkWidget) held = g_object_ref(self->popover);
    gtk_widget_unparent(held);
    if (self->earlier_focus != NULL && gtk_widget_get_mapped(self->earlier_focus)) {
        gtk_root_set_focus(gtk_widget_get_root(self->earlier_focus), self->earlier_focus);
    }
}

static void free_picker(void *state) {
    picker *self = state;
    g_clear_weak_pointer(&self->earlier_focus);
    rk_palette_free(&self->palette);
    free(self);
}

static picker *create(GtkWidget *anchor, rk_editor *editor, int width) {
    picker *self = RK_NEW(picker, 1);
    self->editor = editor;
    GtkRoot *root = gtk_widget_get_root(anchor);
    g_set_weak_pointer(&self->earlier_focus, root != NULL ? gtk_root_get_focus(root) : NULL);
    self->popover = rk_named(gtk_popover_new(), "picker");
    g_object_set_data_full(G_OBJECT(self->popover), "rk-picker", self, free_picker);
    GtkWidget *column = rk_column_new(6, "picker");
    self->entry = rk_box_add(column, gtk_entry_new());
    self->list = rk_list_new(G_CALLBACK(setup_row), G_CALLBACK(bind_row), self);
    g_object_set(self->entry, "primary-icon-name", "edit-find-symbolic", NULL);
    gtk_list_view_set_single_click_activate(GTK_LIST_VIEW(self->list), true);
    gtk_widget_set_size_request(rk_box_add(column, rk_scroller_new(self->list)), width, 300);
    g_object_set(self->popover, "child", column, "has-arrow", false, NULL);
    gtk_widget_set_parent(self->popover, anchor);
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(search), self);
    g_signal_connect_swapped(self->list, "activate", G_CALLBACK(choose), self);
    g_signal_connect_swapped(self->popover, "closed", G_CALLBACK(on_closed), self);
    g_signal_connect_object(anchor, "unrealize", G_CALLBACK(remove_popover), self->popover, G_CONNECT_SWAPPED);
    rk_widget_on_key(self->popover, G_CALLBACK(on_key), self);
    return self;
}

void rk_picker_show(GtkWidget *anchor, rk_editor *editor, const rk_palette_provider_desc *source) {
    picker *self = create(anchor, editor, 280);
    self->source = *source;
    self->plugin = editor->extensions.acting;
    search(self);
    gtk_popover_popup(GTK_POPOVER(self->popover));
}

static void show_palette(rk_editor *editor, void *user) {
    (void)user;
    picker *self = create(RK_EDITOR_SERVICE(editor, rk_shell)->palette_anchor, editor, 560);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->entry), "Search commands (>), assets (#) and entities");
    search(self);
    gtk_popover_popup(GTK_POPOVER(self->popover));
}

void rk_editor_add_palette_view(rk_editor *editor) {
    rk_editor_add_command(editor,
                          &(rk_editor_command_desc){"view.palette", NULL, "Command Palette", show_palette, "View", 0,
                                                    "Ctrl+Shift+P Ctrl+P Ctrl+K", "edit-find-symbolic", true, true});
}
