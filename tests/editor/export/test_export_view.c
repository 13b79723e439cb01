#include "screen.h"

#include "base/os/lock.h"
#include "editor/export/exporting.h"

static const char *text_of(screen *s, const char *label) {
    return gtk_label_get_text(GTK_LABEL(screen_find(s, label)));
}

static void retype(screen *s, const char *field, const char *text) {
    screen_click(s, field);
    screen_keys(s, "ctrl+a BackSpace");
    screen_type(s, text);
}

static void the_dialog_builds_fails_and_is_cancelled(void **state) {
    screen *s = *state;
    test_space *space = s->desk->space;
    test_write(space, "assets/notes/one.txt", "1");
    rk_editor *editor = screen_open(s, true);
    const rk_exporting *exporting = RK_EDITOR_SERVICE(editor, rk_exporting);
    screen_keys(s, "ctrl+shift+b");
    retype(s, "export.include", "nots");
    screen_click(s, "start export");
    SCREEN_AWAIT(s, exporting->phase == RK_EXPORT_FAILED);
    assert_contains(text_of(s, "export problems"), "game.json:");
    assert_contains(desk_console(s->desk), "'nots'");
    assert_false(test_exists(space, "export/linux"));
    screen_shoot(s, "build-failed");

    retype(s, "export.include", "notes/");
    screen_click(s, "Linux server");
    retype(s, "export folder", "my server");
    screen_click(s, "start export");
    SCREEN_AWAIT(s, exporting->phase == RK_EXPORT_DONE);
    assert_contains(text_of(s, "export step"), "Assets: 2.");
    assert_string_equal(test_read(space, "my server/game-data/game.pack/project/assets/notes/one.txt"), "1");
    assert_true(test_exists(space, "my server/fleet.yaml"));
    screen_find(s, "Show Folder");
    screen_shoot(s, "build");

    // As another export would, so that this one is still running when it is cancelled.
    rk_lock *lock = rk_lock_acquire(test_path(space, ".retick/.export-lock"));
    screen_click(s, "Linux game");
    screen_click(s, "start export");
    SCREEN_AWAIT(s, strcmp(exporting->step.items, "Building the scripts") == 0);
    screen_click(s, "Cancel Build");
    rk_lock_release(lock);
    SCREEN_AWAIT(s, exporting->phase == RK_EXPORT_CANCELLED);
    assert_false(test_exists(space, "export/linux"));

    screen_click(s, "Linux server");
    screen_keys(s, "Escape");
    editor = screen_open(s, false);
    screen_keys(s, "ctrl+shift+b");
    assert_string_equal(gtk_editable_get_text(GTK_EDITABLE(screen_find(s, "export folder"))), "my server");
    assert_contains(text_of(s, "export step"), "trust");
    rk_exporting_start(RK_EDITOR_SERVICE(editor, rk_exporting));
    assert_int_equal(RK_EDITOR_SERVICE(editor, rk_exporting)->phase, RK_EXPORT_IDLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_ON_SCREEN(the_dialog_builds_fails_and_is_cancelled)};
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
