#include "screen.h"

#include "editor/core/history.h"
#include "editor/hub/hub_view.h"
#include "editor/project_settings/game_settings.h"

static void edit(rk_editor *editor, int value) {
    assert_true(rk_document_set(rk_editor_active_document(editor), "format", json_integer(value), NULL));
}

static void the_hub_makes_projects_and_asks_for_trust(void **state) {
    screen *s = *state;
    assert_true(rk_hub_start(s->app, s->desk->space->folder, false, NULL));
    screen_shoot(s, "trust");
    screen_click(s, "Open Without Code");
    screen_find(s, "editor");
    assert_false(s->app->editor->desc.is_trusted);
    screen_click(s, "Trust and Reopen");
    SCREEN_AWAIT(s, s->app->editor->desc.is_trusted);
    screen_keys(s, "ctrl+shift+w");

    gtk_editable_set_text(GTK_EDITABLE(screen_find(s, "folder")), test_path(s->desk->space, "new <game>"));
    screen_click(s, "platformer");
    screen_shoot(s, "hub");
    screen_click(s, "New Project");
    screen_find(s, "main.scene");
    assert_contains(rk_editor_folder(s->app->editor), "new <game>");
    assert_true(test_exists(s->desk->space, "new <game>/assets/level.tmx"));
    screen_keys(s, "ctrl+shift+w");
    screen_click(s, s->desk->space->folder);
    screen_find(s, "editor");
    assert_true(s->app->editor->desc.is_trusted);
}

static GtkWidget *shown_chooser(void) {
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (GTK_IS_FILE_CHOOSER(window) && gtk_widget_get_mapped(window)) {
            return window;
        }
    }
    return NULL;
}

static bool has_chosen(GtkWidget *chooser, GFile *folder) {
    g_autoptr(GFile) chosen = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
    return chosen != NULL && g_file_equal(chosen, folder);
}

static void the_hub_browses_for_a_folder_without_opening_it(void **state) {
    screen *s = *state;
    assert_true(rk_hub_start(s->app, NULL, false, NULL));
    GtkWidget *field = screen_find(s, "folder");
    gtk_widget_activate(gtk_widget_get_next_sibling(field));
    SCREEN_AWAIT(s, shown_chooser() != NULL);
    g_autoptr(GFile) folder = g_file_new_for_path(s->desk->space->folder);
    assert_true(gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(shown_chooser()), folder, NULL));
    SCREEN_AWAIT(s, has_chosen(shown_chooser(), folder));
    gtk_dialog_response(GTK_DIALOG(shown_chooser()), GTK_RESPONSE_ACCEPT);
    SCREEN_AWAIT(s, strcmp(gtk_editable_get_text(GTK_EDITABLE(field)), s->desk->space->folder) == 0);
    screen_settle(s);
    assert_null(screen_peek("question"));
}

static void scenes_are_made_saved_closed_and_restored(void **state) {
    screen *s = *state;
    rk_editor *editor = screen_open(s, true);
    screen_keys(s, "ctrl+n");
    screen_type(s, "cave\n");
    screen_find(s, "cave.scene");
    edit(editor, 2);
    screen_find(s, "cave.scene \u2022");
    screen_keys(s, "ctrl+q");
    screen_click(s, "Cancel");
    screen_keys(s, "ctrl+w");
    screen_click(s, "question > Save");
    assert_contains(test_read(s->desk->space, "assets/cave.scene"), "2");
    assert_null(screen_peek("cave.scene"));

    screen_keys(s, "ctrl+p");
    screen_type(s, "#cvsc");
    screen_keys(s, "Return");
    editor = screen_open(s, true);
    assert_string_equal(rk_document_path(rk_editor_active_document(editor)), "assets/cave.scene");
    assert_non_null(rk_editor_document_at(editor, 1));

    edit(editor, 3);
    test_write(s->desk->space, "assets/cave.scene", "{}");
    screen_keys(s, "ctrl+s");
    screen_click(s, "OK");
    screen_click(s, "Overwrite");
    SCREEN_AWAIT(s, screen_peek("Overwrite") == NULL);
    assert_contains(test_read(s->desk->space, "assets/cave.scene"), "3");
    screen_click(s, "History");
    screen_click(s, "panel:history > Start");
    SCREEN_AWAIT(s, RK_EDITOR_SERVICE(editor, rk_undo_history)->done_count == 0);
    assert_int_equal(json_integer_value(rk_document_get(rk_editor_active_document(editor), "format")), 2);
}

static void edits_left_by_a_killed_editor_are_offered(void **state) {
    screen *s = *state;
    edit(screen_open(s, true), 2);
    rk_strings files = {0};
    const char *folder = test_path(s->desk->space, ".retick/editor/unsaved");
    const char *copy = test_path(s->desk->space, "left");
    uint32_t waits = 0;
    for (bool has_copy = false; !has_copy;) {
        screen_nap(s, &waits, "a copy of the edits");
        assert_true(rk_list_files(&s->desk->space->arena, folder, &files, NULL));
        for (; files.count > 0; files.count--) {
            has_copy |= rk_ends_with_ignoring_case(files.items[files.count - 1], ".json");
        }
    }
    rk_array_free(&files);
    assert_true(rk_rename(folder, copy, NULL));
    rk_app_close_project(s->app);
    assert_true(rk_remove_tree(folder, NULL) && rk_rename(copy, folder, NULL));
    assert_true(rk_app_open(s->app, s->desk->space->folder, true, NULL));
    screen_click(s, "Recover");
    screen_find(s, "main.scene \u2022");
}

static void note_line(void *line, const rk_file_wanted *event, rk_delivery *delivery) {
    *(uint32_t *)line = event->place.line;
    rk_delivery_cancel(delivery);
}

static void the_console_filters_and_jumps(void **state) {
    screen *s = *state;
    rk_editor *editor = screen_open(s, true);
    uint32_t line = 0;
    RK_SUBSCRIBE(editor->events, rk_file_wanted, note_line, .user = &line, .priority = 9);
    rk_editor_log(editor, &(rk_console_entry){RK_LOG_ERROR, "scripts", "a <b> is missing", {"scripts/a.c", 7}});
    rk_editor_toast(editor, RK_LOG_WARNING, "Mind the gap");
    rk_editor_show_progress(editor, "job", "Compiling", 0.4f);
    screen_find(s, "status > Compiling");
    screen_double_click(s, "panel:console > a <b> is missing");
    SCREEN_AWAIT(s, line == 7);
    GtkWidget *focused = screen_find(s, "console-clear");
    assert_true(gtk_widget_grab_focus(focused));
    screen_keys(s, "ctrl+p");
    screen_shoot(s, "palette");
    screen_keys(s, "Escape");
    SCREEN_AWAIT(s, gtk_widget_is_focus(focused));
    screen_click(s, "Errors");
    SCREEN_AWAIT(s, screen_peek("panel:console > a <b> is missing") == NULL);
    screen_find(s, "panel:console > Mind the gap");
    screen_click(s, "console-clear");
    SCREEN_AWAIT(s, screen_peek("panel:console > Mind the gap") == NULL);
}

static void a_shortcut_is_rebound_and_its_conflict_shown(void **state) {
    screen *s = *state;
    rk_editor *editor = screen_open(s, true);
    screen_keys(s, "ctrl+comma");
    // The focus scrolls it into view.
    gtk_widget_grab_focus(screen_find(s, "Edit: Undo > keys"));
    screen_click(s, "Edit: Undo > keys");
    screen_keys(s, "ctrl+n");
    screen_find(s, "Also Undo");
    screen_shoot(s, "settings");
    screen_keys(s, "Escape");
    edit(editor, 2);
    screen_keys(s, "ctrl+n");
    assert_false(rk_document_has_unsaved_edits(rk_editor_active_document(editor)));
}

static void project_settings_edit_game_json(void **state) {
    screen *s = *state;
    rk_editor *editor = screen_open(s, true);
    screen_keys(s, "ctrl+p");
    screen_type(s, "theme dark\n");
    screen_keys(s, "ctrl+shift+comma");
    const screen_point from = screen_place(s, "tick_rate", 0.5, 0.5);
    screen_drag(s, from, (screen_point){from.x + 30, from.y});
    const rk_document *game = rk_editor_open_document(editor, "game.json", NULL);
    assert_int_equal(json_integer_value(rk_document_get(game, "tick_rate")), 542);
    assert_int_equal(RK_EDITOR_SERVICE(editor, rk_undo_history)->steps.count, 1);
    screen_click(s, "window.width");
    screen_type(s, "640");
    screen_keys(s, "ctrl+s");
    assert_contains(test_read(s->desk->space, "game.json"), "\"width\": 640");
    screen_shoot(s, "project");
    screen_find(s, "text.strings");

    screen_click(s, "Input Actions");
    screen_click(s, "new-action");
    screen_type(s, "jump\n");
    screen_click(s, "capture:actions.jump.keys");
    screen_keys(s, "space");
    assert_string_equal(json_string_value(rk_document_get(game, "actions.jump.keys[0]")), "Space");
    screen_click(s, "jump");
    screen_keys(s, "ctrl+a");
    screen_type(s, "hop\n");
    assert_non_null(rk_document_get(game, "actions.hop.keys"));
    screen_shoot(s, "actions");
    screen_click(s, "Physics Layers");
    screen_click(s, "layers > 3");
    assert_false(rk_game_layers_collide(game, 3, 0));
    screen_keys(s, "ctrl+z");
    assert_true(rk_game_layers_collide(game, 3, 0));
}

static GObject *look_up_icon(void) {
    // Too large for the few icons that GTK holds by itself.
    enum { SIDE = 200 };
    GtkIconTheme *theme = gtk_icon_theme_get_for_display(gdk_display_get_default());
    return G_OBJECT(gtk_icon_theme_lookup_icon(theme, "edit-find-symbolic", NULL, SIDE, 1, GTK_TEXT_DIR_LTR, 0));
}

static void *let_go(void *icon) {
    g_object_unref(icon);
    return NULL;
}

static void no_other_thread_frees_an_icon_that_the_cache_can_give_out(void **state) {
    GObject *icon = look_up_icon();
    g_object_set_data(icon, "mark", state);
    g_thread_join(g_thread_new("loader", let_go, icon));
    g_autoptr(GObject) again = look_up_icon();
    assert_ptr_equal(g_object_get_data(again, "mark"), state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(scenes_are_made_saved_closed_and_restored),
        TEST_ON_SCREEN(edits_left_by_a_killed_editor_are_offered),
        TEST_ON_SCREEN(the_console_filters_and_jumps),
        TEST_ON_SCREEN(a_shortcut_is_rebound_and_its_conflict_shown),
        TEST_ON_SCREEN(project_settings_edit_game_json),
        TEST_ON_SCREEN(the_hub_makes_projects_and_asks_for_trust),
        TEST_ON_SCREEN(the_hub_browses_for_a_folder_without_opening_it),
        TEST_ON_SCREEN(no_other_thread_frees_an_icon_that_the_cache_can_give_out),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
