#include "screen.h"

#include "editor/dock/dock.h"

static GtkWidget *create_entry(rk_editor *editor, void *made) {
    (void)editor;
    ++*(int *)made;
    return gtk_entry_new();
}

static void add_panel(rk_editor *editor, const char *id, rk_dock_side side, int *made) {
    rk_editor_add_panel(editor, &(rk_panel_desc){id, made, id, create_entry, side});
}

static rk_dock_node *group_of(const screen *s, const char *panel) {
    return rk_layout_find(RK_EDITOR_SERVICE(s->app->editor, rk_dock)->root, panel, &(size_t){0});
}

static void a_panel_is_made_when_first_shown_and_goes_with_its_plugin(void **state) {
    screen *s = *state;
    rk_editor *editor = screen_open(s, false);
    int made = 0;
    add_panel(editor, "one", RK_DOCK_BOTTOM, &(int){0});
    rk_editor_show_panel(editor, "one", false);
    rk_editor_act_as(editor, "plugin");
    add_panel(editor, "two", RK_DOCK_BOTTOM, &made);
    rk_editor_act_as(editor, NULL);
    screen_find(s, "tab:two");
    assert_int_equal(made, 0);

    screen_click(s, "tab:two");
    GtkWidget *entry = screen_find(s, "panel:two > GtkEntry");
    screen_click(s, "close:two");
    assert_null(screen_peek("tab:two"));
    screen_click(s, "View");
    screen_click(s, "Panels");
    screen_click(s, "two");
    assert_ptr_equal(screen_find(s, "panel:two > GtkEntry"), entry);
    assert_int_equal(made, 1);

    g_object_add_weak_pointer(G_OBJECT(entry), (void **)&entry);
    rk_editor_remove_plugin(editor, "plugin");
    assert_null(entry);
    assert_null(screen_peek("tab:two"));
}

static void tabs_are_dragged_to_groups_and_edges_and_stay_there(void **state) {
    screen *s = *state;
    int made = 0;
    rk_editor *editor = screen_open(s, false);
    add_panel(editor, "one", RK_DOCK_LEFT, &made);
    add_panel(editor, "two", RK_DOCK_RIGHT, &made);
    rk_editor_show_panel(editor, "two", false);

    screen_drag(s, screen_place(s, "tab:one", 0.2, 0.5), screen_place(s, "panel:two", 0.5, 0.5));
    assert_ptr_equal(group_of(s, "one"), group_of(s, "two"));
    screen_drag(s, screen_place(s, "tab:one", 0.2, 0.5), screen_place(s, "panel:one", 0.5, 0.9));
    assert_true(screen_place(s, "panel:one", 0, 0).y > screen_place(s, "panel:two", 0, 0.9).y);

    screen_double_click(s, "tab:one");
    assert_null(screen_peek("tab:two"));
    screen_keys(s, "ctrl+m");
    screen_find(s, "tab:two");

    screen_open(s, false);
    assert_ptr_equal(group_of(s, "one")->parent->parts[0], group_of(s, "two"));
}

static void count(rk_editor *editor, void *runs) {
    (void)editor;
    ++*(int *)runs;
}

static void shortcuts_leave_keys_to_text_and_to_games(void **state) {
    screen *s = *state;
    rk_editor *editor = screen_open(s, false);
    int runs[3] = {0};
    add_panel(editor, "one", RK_DOCK_LEFT, &(int){0});
    rk_editor_add_command(editor, &(rk_editor_command_desc){"plain", &runs[0], "", count, .shortcut = "J"});
    rk_editor_add_command(editor, &(rk_editor_command_desc){"held", &runs[1], "", count, .shortcut = "Shift+Ctrl+7"});
    rk_editor_add_command(
        editor, &(rk_editor_command_desc){"global", &runs[2], "", count, .shortcut = "F12", .is_global = true});
    screen_keys(s, "j");
    assert_int_equal(runs[0], 1);

    rk_editor_show_panel(editor, "one", true);
    screen_keys(s, "j ctrl+shift+7 F12");
    GtkWidget *entry = screen_find(s, "panel:one > GtkEntry");
    assert_string_equal(gtk_editable_get_text(GTK_EDITABLE(entry)), "j");
    assert_memory_equal(runs, ((int[]){1, 1, 1}), sizeof runs);

    rk_widget_keep_keys(entry);
    screen_keys(s, "ctrl+shift+7 F12");
    assert_memory_equal(runs, ((int[]){1, 1, 2}), sizeof runs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(a_panel_is_made_when_first_shown_and_goes_with_its_plugin),
        TEST_ON_SCREEN(tabs_are_dragged_to_groups_and_edges_and_stay_there),
        TEST_ON_SCREEN(shortcuts_leave_keys_to_text_and_to_games),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
