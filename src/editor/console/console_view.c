#include "base/os/path.h"
#include "editor/console/filter.h"
#include "editor/widgets/parts.h"

static const struct {
    const char *name, *icon, *style;
    uint32_t levels;
} kinds[] = {
    {"Messages", "dialog-information-symbolic", "dim-label", (1u << RK_LOG_WARNING) - 1},
    {"Warnings", "dialog-warning-symbolic", "warning", 1u << RK_LOG_WARNING},
    {"Errors", "dialog-error-symbolic", "error", 1u << RK_LOG_ERROR},
};

typedef struct console_view {
    rk_console *console;
    GtkWidget *list, *search, *sources, *toggles[RK_COUNT(kinds)];
    GArray *shown; ///< Of uint64_t: the entries' numbers, counting those that have been dropped.
    uint64_t seen, activated;
    guint tick;
} console_view;

/// NULL if it has just been dropped.
static const rk_console_entry *entry_numbered(const console_view *view, uint64_t number) {
    const uint64_t index = number - view->console->dropped;
    return index < view->console->entries.count ? view->console->entries.items[index] : NULL;
}

static const rk_console_entry *entry_at(const console_view *view, guint position) {
    return entry_numbered(view, g_array_index(view->shown, uint64_t, position));
}

static void setup_row(console_view *view, GtkListItem *item) {
    (void)view;
    GtkWidget *row = rk_row_new(8, NULL);
    rk_box_add(row, gtk_image_new());
    gtk_label_set_single_line_mode(GTK_LABEL(rk_box_fill(row, rk_label_new("", NULL))), true);
    gtk_label_set_ellipsize(GTK_LABEL(rk_box_add(row, rk_label_new("", "dim-label"))), PANGO_ELLIPSIZE_NONE);
    gtk_list_item_set_child(item, row);
}

static void bind_row(console_view *view, GtkListItem *item) {
    const rk_console_entry *entry = entry_at(view, gtk_list_item_get_position(item));
    if (entry == NULL) {
        return;
    }
    GtkWidget *row = gtk_list_item_get_child(item);
    GtkWidget *icon = gtk_widget_get_first_child(row);
    const size_t kind = (size_t)(entry->level >= RK_LOG_WARNING) + (entry->level >= RK_LOG_ERROR);
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), kinds[kind].icon);
    gtk_widget_set_css_classes(icon, (const char *[]){kinds[kind].style, NULL});
    g_autofree char *text = g_utf8_make_valid(entry->text, (gssize)MIN(strlen(entry->text), 2000));
    rk_label_set(gtk_widget_get_next_sibling(icon), text);
    gtk_widget_set_tooltip_text(row, text);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(entry->time);
    g_autofree char *clock = g_date_time_format(time, "%T");
    g_autoptr(GString) detail =
        g_string_new(entry->place.file != NULL ? rk_path_name(entry->place.file) : entry->entity);
    if (entry->place.line > 0) {
        g_string_append_printf(detail, ":%u", entry->place.line);
    }
    g_string_append_printf(detail, "   %s   %s", entry->source, clock);
    rk_label_set(gtk_widget_get_last_child(row), detail->str);
}

static void note_source(const console_view *view, const char *source) {
    GtkStringList *sources = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(view->sources)));
    guint i = 1;
    while (gtk_string_list_get_string(sources, i) != NULL &&
           strcmp(gtk_string_list_get_string(sources, i), source) != 0) {
        i++;
    }
    if (gtk_string_list_get_string(sources, i) == NULL && g_utf8_validate(source, -1, NULL)) {
        gtk_string_list_append(sources, source);
    }
}

static rk_console_filter filter_of(const console_view *view) {
    GtkDropDown *sources = GTK_DROP_DOWN(view->sources);
    rk_console_filter filter = {.text = gtk_editable_get_text(GTK_EDITABLE(view->search))};
    if (gtk_drop_down_get_selected(sources) > 0) {
        filter.source = gtk_string_object_get_string(gtk_drop_down_get_selected_item(sources));
    }
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        filter.hidden_levels |= gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(view->toggles[i])) ? 0 : kinds[i].levels;
    }
    return filter;
}

static gboolean catch_up(GtkWidget *list, GdkFrameClock *clock, void *user) {
    (void)clock;
    console_view *view = user;
    const rk_console *console = view->console;
    const rk_console_filter filter = filter_of(view);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
    const bool follows = gtk_adjustment_get_value(scroll) + gtk_adjustment_get_page_size(scroll) + 30 >=
                         gtk_adjustment_get_upper(scroll);
    guint gone = 0;
    while (gone < view->shown->len && entry_at(view, gone) == NULL) {
        gone++;
    }
    g_array_remove_range(view->shown, 0, gone);
    rk_list_splice(list, 0, gone, 0);
    const guint kept = view->shown->len;
    for (view->seen = MAX(view->seen, console->dropped); view->seen - console->dropped < console->entries.count;
         view->seen++) {
        const rk_console_entry *entry = console->entries.items[view->seen - console->dropped];
        note_source(view, entry->source);
        if (rk_console_filter_passes(&filter, entry)) {
            g_array_append_val(view->shown, view->seen);
        }
    }
    rk_list_splice(list, kept, 0, view->shown->len - kept);
    if (follows && view->shown->len > 0) {
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", view->shown->len - 1);
    }
    // Until the new rows have been measured, the scroll stops one short.
    if (follows && view->shown->len > kept) {
        return G_SOURCE_CONTINUE;
    }
    view->tick = 0;
    return G_SOURCE_REMOVE;
}

/// Once a frame at most, however many lines come.
static void schedule(void *user) {
    console_view *view = user;
    view->tick = view->tick != 0 ? view->tick : gtk_widget_add_tick_callback(view->list, catch_up, view, NULL);
}

static void refilter(console_view *view) {
    rk_list_splice(view->list, 0, view->shown->len, 0);
    g_array_set_size(view->shown, 0);
    view->seen = 0;
    schedule(view);
}

static gboolean jump(GtkWidget *list, GdkFrameClock *clock, void *user) {
    (void)list;
    (void)clock;
    const console_view *view = user;
    const rk_console_entry *entry = entry_numbered(view, view->activated);
    if (entry != NULL) {
        rk_console_jump(view->console->editor, entry);
    }
    return G_SOURCE_REMOVE;
}

/// A row takes the focus after a double click has activated it, so a jump made at once would lose the keyboard.
static void jump_soon(console_view *view, guint position) {
    view->activated = g_array_index(view->shown, uint64_t, position);
    gtk_widget_add_tick_callback(view->list, jump, view, NULL);
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, NULL);
    GtkWidget *tools = rk_box_add(panel, rk_row_new(4, "tool-row"));
    console_view *view = RK_WIDGET_STATE(panel, console_view);
    view->console = RK_EDITOR_SERVICE(editor, rk_console);
    view->shown = g_array_new(false, false, sizeof(uint64_t));
    g_object_set_data_full(G_OBJECT(panel), "rk-shown", view->shown, (GDestroyNotify)g_array_unref);
    view->search = rk_box_fill(tools, rk_named(gtk_entry_new(), "console-filter"));
    g_object_set(view->search, "placeholder-text", "Filter", "width-chars", 4, NULL);
    g_signal_connect_swapped(view->search, "changed", G_CALLBACK(refilter), view);
    view->sources = rk_box_add(tools, gtk_drop_down_new_from_strings((const char *[]){"All sources", NULL}));
    g_signal_connect_swapped(view->sources, "notify::selected", G_CALLBACK(refilter), view);
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        view->toggles[i] = rk_box_add(tools, rk_named(gtk_toggle_button_new(), kinds[i].name));
        g_object_set(view->toggles[i], "icon-name", kinds[i].icon, "tooltip-text", kinds[i].name, "active", true,
                     "has-frame", false, NULL);
        g_signal_connect_swapped(view->toggles[i], "toggled", G_CALLBACK(refilter), view);
    }
    rk_box_add(tools, rk_named(rk_icon_button_new("user-trash-symbolic", "Clear", G_CALLBACK(rk_console_clear), editor),
                               "console-clear"));
    view->list = rk_list_new(G_CALLBACK(setup_row), G_CALLBACK(bind_row), view);
    g_signal_connect_swapped(view->list, "activate", G_CALLBACK(jump_soon), view);
    rk_box_add(panel, rk_scroller_new(view->list));
    RK_WIDGET_WATCH(panel, editor, rk_console_changed, schedule, view);
    schedule(view);
    return panel;
}

void rk_editor_add_console_view(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){"console", NULL, "Console", create, RK_DOCK_BOTTOM,
                                                 "utilities-terminal-symbolic", "Ctrl+Shift+C"});
}
