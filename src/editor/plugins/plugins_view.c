#include "editor/plugins/plugins_view.h"

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "editor/core/editor.h"
#include "editor/plugins/plugins.h"
#include "editor/plugins/roster.h"
#include "editor/project/edit_game.h"
#include "editor/widgets/choices.h"
#include "editor/widgets/dialogs.h"

#define ROW_KEY "rk-plugin"
enum { MOST_FAULTS = 5 };

static const char *const state_titles[] = {
    [RK_PLUGIN_IS_OFF] = "Off",
    [RK_PLUGIN_IS_UNTRUSTED] = "Not trusted",
    [RK_PLUGIN_IS_BUILDING] = "Building",
    [RK_PLUGIN_IS_FAULTY] = "Has faults",
    [RK_PLUGIN_IS_WAITING] = "Not loaded",
    [RK_PLUGIN_IS_RUNNING] = "Running",
};

typedef struct plugins_view {
    rk_editor *editor;
    GtkWidget *panel, *rows, *hint, *rebuild;
    guint tick;
    bool is_showing;
} plugins_view;

/// It lasts for as long as its plugin is there, so that the focus stays where it is.
typedef struct plugin_row {
    plugins_view *panel;
    char *id;
    GtkWidget *toggle, *version, *state, *description, *needs, *adds, *faults;
    uint64_t faults_hash; ///< Of those that show.
} plugin_row;

typedef struct fault_link {
    rk_editor *editor;
    rk_error fault;
} fault_link;

static void schedule(void *user);

static void open_file(rk_editor *editor, rk_place place) {
    RK_PUBLISH(editor->events, rk_file_wanted, &(rk_file_wanted){place});
}

static void follow_link(const fault_link *link) {
    const rk_error *fault = &link->fault;
    if (fault->file[0] != '\0') {
        open_file(link->editor, (rk_place){fault->file, fault->line, fault->column});
    } else {
        rk_editor_show_panel(link->editor, "console", true);
    }
}

static GtkWidget *fault_new(rk_editor *editor, const rk_error *fault) {
    g_autofree char *text = fault->line > 0
                                ? g_strdup_printf("%s:%u: %s", rk_path_name(fault->file), fault->line, fault->message)
                                : g_strdup(fault->message);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", rk_note_new(text, NULL), "name", "fault", NULL);
    gtk_widget_add_css_class(button, "fault");
    rk_widget_set_style(button, "slight", fault->severity == RK_SEVERITY_WARNING);
    fault_link *link = RK_WIDGET_STATE(button, fault_link);
    *link = (fault_link){editor, *fault};
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(follow_link), link);
    return button;
}

static void show_faults(plugin_row *row, const rk_problems *faults) {
    uint64_t hash = 0;
    for (size_t i = 0; i < faults->kept.count; i++) {
        const rk_error *at = &faults->kept.items[i];
        hash = rk_hash_combine(rk_hash_combine(hash, at->line), rk_hash_name(at->file) ^ rk_hash_name(at->message));
    }
    if (hash == row->faults_hash) {
        return;
    }
    row->faults_hash = hash;
    // A new box, since GTK remembers of one that was empty that its height does not depend on its width.
    GtkWidget *column = gtk_widget_get_parent(row->faults);
    gtk_box_remove(GTK_BOX(column), row->faults);
    row->faults = rk_box_add(column, rk_column_new(2, NULL));
    for (size_t i = 0; i < MIN(faults->kept.count, MOST_FAULTS); i++) {
        rk_box_add(row->faults, fault_new(row->panel->editor, &faults->kept.items[i]));
    }
    if (faults->kept.count > MOST_FAULTS) {
        g_autofree char *more = g_strdup_printf("%zu more are in the Console.", faults->kept.count - MOST_FAULTS);
        rk_box_add(row->faults, rk_label_new(more, "dim-label"));
    }
}

static void show_line(GtkWidget *label, const char *start, const char *text) {
    g_autofree char *line = g_strconcat(start, text, NULL);
    rk_label_set(label, line);
    gtk_widget_set_visible(label, text[0] != '\0');
}

static void show_card(plugin_row *row, const rk_plugin_card *card) {
    gtk_check_button_set_active(GTK_CHECK_BUTTON(row->toggle), card->state != RK_PLUGIN_IS_OFF);
    rk_label_set(row->version, card->version);
    rk_label_set(row->state, state_titles[card->state]);
    rk_widget_set_style(row->state, "error", card->state == RK_PLUGIN_IS_FAULTY);
    rk_widget_set_style(row->state, "dim-label", card->state != RK_PLUGIN_IS_FAULTY);
    show_line(row->description, "", card->description);
    show_line(row->needs, "Needs ", card->needs);
    show_line(row->adds, "Adds ", card->adds);
    show_faults(row, &card->faults);
}

static void on_toggle(const plugin_row *row) {
    rk_editor *editor = row->panel->editor;
    rk_error err;
    if (!row->panel->is_showing &&
        !rk_plugin_switch(editor, row->id, gtk_check_button_get_active(GTK_CHECK_BUTTON(row->toggle)), &err)) {
        rk_editor_tell(editor, &err);
        schedule(row->panel);
    }
}

static void list_files(rk_editor *editor, void *id, rk_palette *palette) {
    rk_arena arena = {0};
    rk_strings names = {0};
    const char *folder = rk_path_join(&arena, "plugins", id);
    rk_list_files(&arena, rk_editor_file(editor, &arena, folder), &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        rk_palette_offer(palette, &(rk_palette_item){rk_path_join(&arena, folder, names.items[i]), names.items[i]});
    }
    rk_array_free(&names);
    rk_arena_free(&arena);
}

static void choose_file(rk_editor *editor, void *id, const char *path) {
    (void)id;
    open_file(editor, (rk_place){path});
}

static void show_files(const plugin_row *row, GtkWidget *button) {
    rk_picker_show(button, row->panel->editor, &(rk_palette_provider_desc){"files", row->id, list_files, choose_file});
}

static GtkWidget *row_new(plugins_view *view, const char *id) {
    g_autofree char *name = g_strconcat("plugin:", id, NULL);
    GtkWidget *column = rk_named(rk_column_new(2, "plugin-row"), name);
    plugin_row *row = RK_WIDGET_STATE(column, plugin_row);
    g_object_set_data(G_OBJECT(column), ROW_KEY, row);
    *row = (plugin_row){view, memcpy(rk_widget_alloc(column, strlen(id) + 1), id, strlen(id) + 1)};
    GtkWidget *heading = rk_box_add(column, rk_row_new(6, NULL));
    row->toggle = rk_box_add(heading, g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "enabled", "child",
                                                   rk_label_new(id, "plugin-name"), NULL));
    g_signal_connect_swapped(row->toggle, "toggled", G_CALLBACK(on_toggle), row);
    row->version = rk_box_fill(heading, rk_label_new("", "dim-label"));
    row->state = rk_box_add(heading, gtk_label_new(""));
    rk_box_add(heading,
               rk_named(rk_icon_button_new("document-open-symbolic", "Open a file of it", G_CALLBACK(show_files), row),
                        "files"));
    row->description = rk_box_add(column, rk_note_new("", NULL));
    row->needs = rk_box_add(column, rk_note_new("", "dim-label"));
    row->adds = rk_box_add(column, rk_note_new("", "dim-label"));
    row->faults = rk_box_add(column, rk_column_new(2, NULL));
    return column;
}

static plugin_row *row_of(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), ROW_KEY);
}

/// Returns the row for `id`, or for NULL nothing, once all between `previous` and its place have gone.
static GtkWidget *row_after(plugins_view *view, GtkWidget *previous, const char *id) {
    for (;;) {
        GtkWidget *next =
            previous != NULL ? gtk_widget_get_next_sibling(previous) : gtk_widget_get_first_child(view->rows);
        const int order = next == NULL ? 1 : id == NULL ? -1 : strcmp(row_of(next)->id, id);
        if (order == 0 || (order > 0 && id == NULL)) {
            return next;
        }
        if (order > 0) {
            next = row_new(view, id);
            gtk_box_insert_child_after(GTK_BOX(view->rows), next, previous);
            return next;
        }
        gtk_box_remove(GTK_BOX(view->rows), next);
    }
}

static gboolean refresh(GtkWidget *panel, GdkFrameClock *clock, void *user) {
    (void)panel;
    (void)clock;
    plugins_view *view = user;
    rk_plugin_roster roster = rk_plugin_roster_read(view->editor);
    GtkWidget *row = NULL;
    view->is_showing = true;
    for (size_t i = 0; i < roster.cards.count; i++) {
        row = row_after(view, row, roster.cards.items[i].id);
        show_card(row_of(row), &roster.cards.items[i]);
    }
    view->is_showing = false;
    row_after(view, row, NULL);
    gtk_widget_set_visible(view->hint, roster.cards.count == 0);
    gtk_widget_set_sensitive(view->rebuild, view->editor->desc.is_trusted);
    rk_plugin_roster_free(&roster);
    view->tick = 0;
    return G_SOURCE_REMOVE;
}

static void schedule(void *user) {
    plugins_view *view = user;
    rk_widget_schedule(view->panel, &view->tick, refresh, view);
}

static void ask_for_plugin(rk_editor *editor, void *user) {
    (void)user;
    rk_ask_name(editor, "New Plugin", "Its id, such as day_cycle. It gets a folder under plugins/", rk_plugin_scaffold);
}

static void rebuild(rk_editor *editor) {
    rk_editor_build(editor);
    rk_editor_build_plugins(editor);
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, NULL);
    plugins_view *view = RK_WIDGET_STATE(panel, plugins_view);
    *view = (plugins_view){editor, panel};
    GtkWidget *bar = rk_box_add(panel, rk_row_new(4, "tool-row"));
    rk_box_add(bar, rk_button_new("New Plugin\u2026", G_CALLBACK(ask_for_plugin), editor));
    view->rebuild = rk_box_add(bar, rk_button_new("Rebuild", G_CALLBACK(rebuild), editor));
    gtk_widget_set_tooltip_text(view->rebuild, "Build what has changed, and start again what has failed");
    view->hint = rk_box_add(
        panel, rk_note_new("This project has no plugins. Make one, or copy one's folder into plugins/.", "panel-note"));
    view->rows = rk_column_new(0, NULL);
    rk_box_add(panel, rk_scroller_new(view->rows));
    g_signal_connect_swapped(panel, "map", G_CALLBACK(schedule), view);
    RK_WIDGET_WATCH(panel, editor, rk_editor_parts_changed, schedule, view);
    RK_WIDGET_WATCH(panel, editor, rk_code_state_changed, schedule, view);
    return panel;
}

void rk_editor_add_plugins_panel(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){"plugins", NULL, "Plugins", create, RK_DOCK_RIGHT,
                                                 "application-x-addon-symbolic", .starts_closed = true});
    rk_editor_add_command(
        editor, &(rk_editor_command_desc){"plugins.new", NULL, "New Plugin\u2026", ask_for_plugin, "Project", 20});
}
