#include "play_desk.h"
#include "screen.h"

static void note_line(void *line, const rk_file_wanted *event, rk_delivery *delivery) {
    *(uint32_t *)line = event->place.line;
    rk_delivery_cancel(delivery);
}

static void a_game_is_played_scrubbed_taken_over_and_stopped(void **state) {
    screen *s = *state;
    desk *d = s->desk;
    play_write_project(d);
    rk_editor *editor = screen_open(s, true);
    const rk_editor_timeline *timeline = timeline_at(d);
    rk_live_want_values(live_at(d), true);
    screen_click(s, "play.start");
    SCREEN_AWAIT(s, timeline->status.end > 200);
    GtkWidget *pane = screen_find(s, "game:1");
    SCREEN_AWAIT(s, (int)playing_at(d)->clients[0]->pane->width == gtk_widget_get_width(pane));
    screen_keys(s, "space");
    SCREEN_AWAIT(s, play_presses(d, 0) == 1);
    screen_click(s, "game:1");
    SCREEN_AWAIT(s, play_presses(d, 0) == 2);

    screen_click(s, "tab:timeline");
    screen_click(s, "field-path");
    screen_type(s, "Score.presses[0]");
    screen_click(s, "Plot");
    screen_click(s, "Who Changed This?");
    uint32_t line = 0;
    RK_SUBSCRIBE(rk_editor_events(editor), rk_file_wanted, note_line, .user = &line, .priority = 100);
    screen_click(s, "game.c:6");
    SCREEN_AWAIT(s, line == 6);
    screen_click(s, "0 → 1");
    SCREEN_AWAIT(s, play_presses(d, 0) == 1);
    screen_shoot(s, "timeline");

    screen_drag(s, screen_place(s, "track", 0.6, 0.5), screen_place(s, "track", 0.001, 0.5));
    SCREEN_AWAIT(s, timeline->status.position == 0);
    screen_keys(s, "Right Right");
    SCREEN_AWAIT(s, timeline->status.position == 2);
    const uint64_t end = timeline->status.end;
    screen_click(s, "Take Control");
    SCREEN_AWAIT(s, timeline->status.position > end);
    SCREEN_AWAIT(s, play_presses(d, 0) == 0);
    screen_keys(s, "space");
    SCREEN_AWAIT(s, play_presses(d, 0) == 1);

    screen_click(s, "tab:profiler");
    screen_click(s, "panel:profiler > Name");
    screen_find(s, "panel:profiler > count");
    screen_click(s, "play.stop");
    SCREEN_AWAIT(s, !rk_editor_is_playing(editor));
    assert_null(screen_peek("game:1"));
}

static GtkWidget *create_label(rk_editor *editor, void *user) {
    (void)editor;
    (void)user;
    return gtk_label_new("covered");
}

static void each_client_has_the_keys_once_it_is_clicked(void **state) {
    screen *s = *state;
    desk *d = s->desk;
    play_write_project(d);
    rk_editor_add_panel(screen_open(s, true), &(rk_panel_desc){"other", NULL, "Other", create_label, RK_DOCK_CENTRE});
    rk_editor_show_panel(d->editor, "other", false);
    rk_live_want_values(live_at(d), true);
    screen_click(s, "play.online");
    SCREEN_AWAIT(s, playing_at(d)->clients[1] != NULL && playing_at(d)->clients[1]->status.tick > 200);
    screen_click(s, "game:2");
    SCREEN_AWAIT(s, playing_at(d)->chosen == 1);
    screen_keys(s, "space");
    SCREEN_AWAIT(s, play_presses(d, 1) > 0);
    assert_int_equal(play_presses(d, 0), 0);
    screen_keys(s, "F8");
    SCREEN_AWAIT(s, !rk_editor_is_playing(d->editor));
    screen_find(s, "covered");

    // The project closes while it plays.
    screen_keys(s, "F5");
    SCREEN_AWAIT(s, rk_editor_running_client(d->editor) != NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(a_game_is_played_scrubbed_taken_over_and_stopped),
        TEST_ON_SCREEN(each_client_has_the_keys_once_it_is_clicked),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
