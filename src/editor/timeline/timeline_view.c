#include "editor/timeline/timeline_view.h"

#include "editor/commands/commands_view.h"
#include "editor/play/play.h"

enum { PATH_LETTERS = 24, CLOCK_LETTERS = 20 };

typedef struct timeline_view {
    rk_editor_timeline *timeline;
    GtkWidget *pause, *clock, *path, *why, *crash, *plots;
} timeline_view;

static void show_crash(const timeline_view *view, const rk_error *crash) {
    GtkWidget *message = rk_box_fill(view->crash, rk_label_new(NULL, NULL));
    // The Console has the replay's long path.
    const char *replay = strstr(crash->message, ". Replay: ");
    g_autofree char *text = g_strdup_printf(
        "Crashed %.*s. Save a fix, and the game goes on.",
        (int)(replay != NULL ? (size_t)(replay - crash->message) : strlen(crash->message)), crash->message);
    rk_label_set(message, text);
    gtk_label_set_wrap(GTK_LABEL(message), true);
    gtk_label_set_lines(GTK_LABEL(message), 3);
    if (crash->file[0] != '\0') {
        rk_box_add(view->crash, rk_source_button_new(view->timeline->editor, (rk_place){crash->file, crash->line}));
    }
}

static void refresh(void *user) {
    const timeline_view *view = user;
    const rk_play_status *status = &view->timeline->status;
    const rk_play_client *client = rk_editor_offline_client(view->timeline->editor);
    g_autofree char *clock = g_strdup_printf("Tick %llu · %.2f s", (unsigned long long)status->tick,
                                             (double)status->tick / MAX(status->tick_rate, 1));
    rk_label_set(view->clock, client != NULL ? clock : NULL);
    const char *icon = status->is_paused ? "media-playback-start-symbolic" : "media-playback-pause-symbolic";
    if (g_strcmp0(icon, gtk_button_get_icon_name(GTK_BUTTON(view->pause))) != 0) {
        gtk_button_set_icon_name(GTK_BUTTON(view->pause), icon);
    }
    gtk_widget_set_sensitive(view->why, client != NULL);
    const bool has_crashed = client != NULL && client->status.has_crashed;
    if (has_crashed && !gtk_widget_get_visible(view->crash)) {
        rk_box_clear(view->crash);
        show_crash(view, &client->crash);
    }
    gtk_widget_set_visible(view->crash, has_crashed);
}

static void remove_plot(const timeline_view *view, GtkWidget *button) {
    size_t index = 0;
    while ((button = gtk_widget_get_prev_sibling(button)) != NULL) {
        index++;
    }
    rk_editor_timeline_remove_plot(view->timeline, index);
}

/// A button at the side of each lane.
static void list_plots(void *user) {
    timeline_view *view = user;
    rk_box_clear(view->plots);
    for (size_t i = 0; i < view->timeline->plots.count; i++) {
        GtkWidget *button =
            rk_icon_button_new("window-close-symbolic", "Remove the plot", G_CALLBACK(remove_plot), view);
        gtk_widget_set_valign(rk_box_add(view->plots, button), GTK_ALIGN_START);
    }
}

static void plot(const timeline_view *view) {
    rk_editor_timeline_plot(view->timeline, gtk_editable_get_text(GTK_EDITABLE(view->path)));
}

static void ask_why(const timeline_view *view) {
    rk_editor_timeline_ask_why(view->timeline, gtk_editable_get_text(GTK_EDITABLE(view->path)));
}

static GtkWidget *add_tool(GtkWidget *row, const char *command, const char *icon, const char *tooltip) {
    GtkWidget *button = rk_box_add(row, rk_button_for_command(gtk_button_new(), command));
    gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip, -1);
    gtk_widget_add_css_class(button, "flat");
    return button;
}

static GtkWidget *build_tools(timeline_view *view) {
    GtkWidget *row = rk_row_new(3, "tool-row");
    add_tool(row, "timeline.start", "media-skip-backward-symbolic", "To the start");
    add_tool(row, "timeline.step_back", "pan-start-symbolic", "A tick back");
    view->pause = add_tool(row, "play.pause", "media-playback-pause-symbolic", "Pause, or play the tape");
    add_tool(row, "play.step", "pan-end-symbolic", "A tick on");
    add_tool(row, "timeline.end", "media-skip-forward-symbolic", "To the end");
    GtkWidget *loop = rk_box_add(row, rk_button_for_command(gtk_toggle_button_new(), "timeline.loop"));
    gtk_button_set_icon_name(GTK_BUTTON(loop), "media-playlist-repeat-symbolic");
    gtk_widget_set_tooltip_text(loop, "Loop five seconds. Drag with Shift for any stretch");
    gtk_widget_add_css_class(loop, "flat");
    gtk_widget_set_tooltip_text(
        rk_box_add(row, rk_button_for_command(gtk_button_new_with_label("Take Control"), "timeline.take_control")),
        "Drop the rest of the tape, and play on from here");
    view->clock = rk_box_fill(row, rk_label_new(NULL, "timeline-clock"));
    gtk_label_set_max_width_chars(GTK_LABEL(view->clock), CLOCK_LETTERS);
    view->path = rk_box_add(row, rk_named(gtk_entry_new(), "field-path"));
    gtk_entry_set_placeholder_text(GTK_ENTRY(view->path), "entity.Component.field");
    gtk_editable_set_max_width_chars(GTK_EDITABLE(view->path), PATH_LETTERS);
    g_signal_connect_swapped(view->path, "activate", G_CALLBACK(plot), view);
    rk_box_add(row, rk_button_new("Plot", G_CALLBACK(plot), view));
    view->why = rk_box_add(row, rk_button_new("Who Changed This?", G_CALLBACK(ask_why), view));
    return row;
}

static GtkWidget *create_panel(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *root = rk_column_new(0, NULL);
    timeline_view *view = RK_WIDGET_STATE(root, timeline_view);
    view->timeline = RK_EDITOR_SERVICE(editor, rk_editor_timeline);
    rk_box_add(root, build_tools(view));
    view->crash = rk_box_add(root, rk_named(rk_row_new(8, "timeline-crash"), "crash"));
    gtk_widget_set_visible(view->crash, false);
    GtkWidget *body = rk_box_fill(root, rk_row_new(0, NULL));
    rk_box_fill(body, rk_track_view_new(view->timeline));
    view->plots = rk_box_add(body, rk_column_new(0, "timeline-plots"));
    gtk_box_set_homogeneous(GTK_BOX(view->plots), true);
    rk_box_add(body, rk_changes_view_new(view->timeline));
    RK_WIDGET_WATCH(root, editor, rk_timeline_moved, refresh, view);
    RK_WIDGET_WATCH(root, editor, rk_plots_changed, list_plots, view);
    refresh(view);
    list_plots(view);
    return root;
}

void rk_editor_add_timeline_panel(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){"timeline", NULL, "Timeline", create_panel, RK_DOCK_BOTTOM,
                                                 "document-open-recent-symbolic"});
}
