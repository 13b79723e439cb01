#include "desk.h"

#include "editor/dock/dock.h"
#include "editor/palette/palette.h"
#include "editor/project_settings/game_settings.h"
#include "editor/settings/user_settings.h"
#include "editor/shell/editing.h"

static void starts_of_words_and_runs_match_best(void **state) {
    (void)state;
    assert_true(rk_fuzzy_score("sa", "Save All") > rk_fuzzy_score("sa", "Messages"));
    assert_true(rk_fuzzy_score("save", "Save") > rk_fuzzy_score("save", "Save All"));
    assert_true(rk_fuzzy_score("ps", "maps/PlayerShip") > rk_fuzzy_score("ps", "maps/ocean"));
    assert_true(rk_fuzzy_score("vs", "Save") < 0);
}

static void damaged_state_is_set_aside_and_presets_last(void **state) {
    desk *d = *state;
    test_write(d->space, ".config/retick/editor.json", "{oops");
    test_write(d->space, ".retick/editor/layout.json", "{\"layout\": {\"parts\": [1, 2]}}");
    desk_open(d, false);
    assert_string_equal(test_read(d->space, ".config/retick/editor.json.unread"), "{oops");
    rk_editor_add_panel(d->editor, &(rk_panel_desc){"one", .side = RK_DOCK_LEFT});
    rk_dock *dock = RK_EDITOR_SERVICE(d->editor, rk_dock);
    rk_dock_move_panel(dock, "one", rk_layout_home(dock->root, RK_DOCK_BOTTOM), RK_EDGE_NONE, 0);
    rk_dock_save_preset(dock, "Mine");
    assert_true(rk_editor_run_command(d->editor, "layout.Default"));
    assert_int_equal(rk_layout_find(dock->root, "one", &(size_t){0})->side, RK_DOCK_LEFT);

    desk_open(d, false);
    assert_true(rk_editor_run_command(d->editor, "layout.own.Mine"));
    assert_int_equal(rk_layout_find(RK_EDITOR_SERVICE(d->editor, rk_dock)->root, "one", &(size_t){0})->side,
                     RK_DOCK_BOTTOM);
    assert_true(rk_editor_run_command(d->editor, "layout.delete.Mine"));
    assert_false(rk_editor_run_command(d->editor, "layout.own.Mine"));
}

static void bad_actions_and_keys_change_nothing(void **state) {
    desk *d = *state;
    rk_document *game = desk_document(d, "game.json", "{'actions': {'jump': {'type': 'button'}}}");
    rk_error err;
    assert_false(rk_game_add_action(game, "JUMP", "axis", &err));
    assert_false(rk_game_rename_action(game, "jump", "a b", &err));
    assert_false(rk_game_set_keys(game, "actions.jump.keys", "A, Spcae", &err));
    assert_contains(err.message, "Space");
    assert_false(rk_document_has_unsaved_edits(game));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starts_of_words_and_runs_match_best),
        TEST_AT_DESK(damaged_state_is_set_aside_and_presets_last),
        TEST_AT_DESK(bad_actions_and_keys_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
