#include "editor/play/play_view.h"

#include "editor/commands/commands_view.h"

typedef struct client_view {
    GtkWidget *frame, *caption, *notice, *pane;
} client_view;

enum { FIELD_CLIENTS, FIELD_DELAY, FIELD_JITTER, FIELD_LOSS, FIELD_COUNT };

typedef struct game_view {
    rk_playing *playing;
    GtkWidget *idle, *grid, *waiting;
    GtkWidget *fields[FIELD_COUNT], *uses_open_scene;
    client_view clients[RK_MAX_PLAY_CLIENTS];
    uint32_t client_count;
} game_view;

static const char *notice_for(const rk_play_client *client) {
    switch (client != NULL ? client->state : RK_CLIENT_STARTING) {
    case RK_CLIENT_STARTING:
        return "Starting…";
    case RK_CLIENT_AWAY:
        return "The game has stopped. Finding out why…";
    case RK_CLIENT_RUNNING:
        return NULL;
    default:
        return "This client has ended";
    }
}

static void add_client(game_view *view, uint32_t index, uint32_t count) {
    const rk_play_network *network = &view->playing->network;
    client_view *client = &view->clients[index];
    g_autofree char *name = g_strdup_printf("game:%u", index + 1);
    g_autofree char *caption = index == 0
                                   ? g_strdup("Player 1 · host")
                                   : g_strdup_printf("Player %u · %u ± %u ms each way · %u%% loss", index + 1,
                                                     network->delay_ms, network->jitter_ms, network->loss_percent);
    client->frame = rk_column_new(0, "game-client");
    client->caption = rk_box_add(client->frame, rk_label_new(caption, "game-caption"));
    gtk_widget_set_visible(client->caption, count > 1);
    GtkOverlay *overlay = GTK_OVERLAY(rk_box_fill(client->frame, gtk_overlay_new()));
    client->pane = rk_named(rk_pane_view_new(view->playing, index), name);
    client->notice = rk_label_new(NULL, "game-notice");
    gtk_widget_set_halign(client->notice, GTK_ALIGN_CENTER);
    gtk_widget_set_valign(client->notice, GTK_ALIGN_CENTER);
    gtk_widget_set_can_target(client->notice, false);
    gtk_overlay_set_child(overlay, client->pane);
    gtk_overlay_add_overlay(overlay, client->notice);
    gtk_widget_set_hexpand(client->frame, true);
    gtk_grid_attach(GTK_GRID(view->grid), client->frame, (int)index % 2, (int)index / 2, 1, 1);
}

static void refresh(void *user) {
    game_view *view = user;
    const rk_playing *playing = view->playing;
    const uint32_t count = playing->phase == RK_PLAY_PLAYING ? playing->client_count : 0;
    gtk_widget_set_visible(view->idle, count == 0);
    gtk_widget_set_visible(view->grid, count > 0);
    const bool is_new = view->client_count == 0 && count > 0;
    while (view->client_count > count) {
        gtk_grid_remove(GTK_GRID(view->grid), view->clients[--view->client_count].frame);
    }
    while (view->client_count < count) {
        add_client(view, view->client_count, count);
        view->client_count++;
    }
    for (uint32_t i = 0; i < count; i++) {
        rk_label_set(view->clients[i].notice, notice_for(playing->clients[i]));
        gtk_widget_set_visible(view->clients[i].notice, notice_for(playing->clients[i]) != NULL);
        rk_widget_set_style(view->clients[i].frame, "chosen", i == playing->chosen);
    }
    g_autofree char *waiting = playing->awaited != NULL ? g_strdup_printf("Waiting for %s…", playing->awaited) : NULL;
    rk_label_set(view->waiting, waiting);
    if (is_new) {
        gtk_widget_grab_focus(view->clients[0].pane);
    }
}

static uint32_t value_of(const game_view *view, size_t field) {
    return (uint32_t)gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(view->fields[field]));
}

static void on_network_changed(game_view *view) {
    rk_playing_set_network(view->playing,
                           (rk_play_network){value_of(view, FIELD_CLIENTS), value_of(view, FIELD_DELAY),
                                             value_of(view, FIELD_JITTER), value_of(view, FIELD_LOSS),
                                             gtk_check_button_get_active(GTK_CHECK_BUTTON(view->uses_open_scene))});
}

static GtkWidget *build_network(game_view *view) {
    const rk_play_network *network = &view->playing->network;
    const struct {
        const char *title;
        uint32_t value, least, most, step;
    } fields[FIELD_COUNT] = {{"Clients", network->client_count, 2, RK_MAX_PLAY_CLIENTS, 1},
                             {"Delay (ms)", network->delay_ms, 0, RK_MAX_PLAY_DELAY_MS, 10},
                             {"Jitter (ms)", network->jitter_ms, 0, RK_MAX_PLAY_DELAY_MS, 5},
                             {"Loss (%)", network->loss_percent, 0, RK_MAX_PLAY_LOSS_PERCENT, 1}};
    GtkWidget *row = rk_row_new(8, NULL);
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        GtkWidget *column = rk_box_add(row, rk_column_new(2, NULL));
        GtkWidget *label = rk_box_add(column, rk_label_new(fields[i].title, "dim-label"));
        view->fields[i] = gtk_spin_button_new_with_range(fields[i].least, fields[i].most, fields[i].step);
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(view->fields[i]), fields[i].value);
        gtk_label_set_mnemonic_widget(GTK_LABEL(label), rk_box_add(column, view->fields[i]));
        g_signal_connect_swapped(view->fields[i], "value-changed", G_CALLBACK(on_network_changed), view);
    }
    return row;
}

static GtkWidget *build_idle(game_view *view) {
    GtkWidget *column = rk_column_new(10, "game-idle");
    gtk_widget_set_halign(column, GTK_ALIGN_CENTER);
    gtk_widget_set_valign(column, GTK_ALIGN_CENTER);
    GtkWidget *alone = rk_box_add(column, rk_row_new(8, NULL));
    gtk_box_set_homogeneous(GTK_BOX(alone), true);
    gtk_widget_add_css_class(
        rk_box_add(alone, rk_button_for_command(gtk_button_new_with_label("Play from the Start"), "play.start")),
        "suggested-action");
    rk_box_add(alone, rk_button_for_command(gtk_button_new_with_label("Play the Open Scene"), "play.scene"));
    view->waiting = rk_box_add(column, rk_label_new(NULL, "dim-label"));
    rk_box_add(column, build_network(view));
    GtkWidget *online = rk_box_add(column, rk_row_new(8, NULL));
    gtk_box_set_homogeneous(GTK_BOX(online), true);
    rk_box_add(online, rk_button_for_command(gtk_button_new_with_label("Play Online"), "play.online"));
    view->uses_open_scene = rk_box_add(online, gtk_check_button_new_with_label("In the open scene"));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(view->uses_open_scene), view->playing->network.uses_open_scene);
    g_signal_connect_swapped(view->uses_open_scene, "toggled", G_CALLBACK(on_network_changed), view);
    GtkWidget *scroller = rk_scroller_new(column);
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scroller), GTK_POLICY_AUTOMATIC, GTK_POLICY_AUTOMATIC);
    return scroller;
}

static GtkWidget *create_panel(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *root = rk_column_new(0, NULL);
    game_view *view = RK_WIDGET_STATE(root, game_view);
    view->playing = RK_EDITOR_SERVICE(editor, rk_playing);
    view->idle = rk_box_fill(root, build_idle(view));
    view->grid = rk_box_fill(root, gtk_grid_new());
    gtk_grid_set_row_homogeneous(GTK_GRID(view->grid), true);
    gtk_grid_set_column_homogeneous(GTK_GRID(view->grid), true);
    gtk_grid_set_column_spacing(GTK_GRID(view->grid), 2);
    RK_WIDGET_WATCH(root, editor, rk_play_changed, refresh, view);
    refresh(view);
    return root;
}

void rk_editor_add_game_panel(rk_editor *editor) {
    rk_editor_add_panel(editor,
                        &(rk_panel_desc){"game", NULL, "Game", create_panel, RK_DOCK_CENTRE, "input-gaming-symbolic"});
}
