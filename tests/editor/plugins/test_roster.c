#include "desk.h"

#include "editor/core/editor.h"
#include "editor/plugins/plugins.h"
#include "editor/plugins/roster.h"
#include "editor/project/edit_game.h"

#define WIND "{\n\t\"id\":\"wind\",\n\t\"version\": \"1.2.0\",   \"engine\": \"0.1\"\n}\n"

static const char *const states[] = {"off", "untrusted", "building", "faulty", "waiting", "running"};

/// A line for each, once all is built.
static const char *roster_text(desk *d) {
    DESK_AWAIT(d, rk_editor_code_state(d->editor) != RK_CODE_IS_BUILDING && rk_editor_plugins_are_settled(d->editor));
    rk_plugin_roster roster = rk_plugin_roster_read(d->editor);
    rk_text text = {0};
    for (size_t i = 0; i < roster.cards.count; i++) {
        const rk_plugin_card *card = &roster.cards.items[i];
        rk_text_printf(&text, "%s %s %s [%s] [%s]", card->id, card->version, states[card->state], card->needs,
                       card->adds);
        for (size_t j = 0; j < card->faults.kept.count; j++) {
            rk_text_printf(&text, " %u", card->faults.kept.items[j].code);
        }
        rk_text_append(&text, "\n");
    }
    const char *kept = rk_arena_string(&d->space->arena, rk_text_string(&text));
    rk_array_free(&text);
    rk_plugin_roster_free(&roster);
    return kept;
}

static void manifests_are_listed_and_switched_without_running_anything(void **state) {
    desk *d = *state;
    test_write(d->space, "plugins/wind/plugin.json", WIND);
    test_write_quoted(d->space, "plugins/wind.mill/plugin.json",
                      "{'id': 'wind.mill', 'version': '2.0.0', 'engine': '0.1', 'dependencies': {'wind': '1.1'}}");
    test_write(d->space, "plugins/list/plugin.json", "[]");
    desk_open(d, false);
    assert_contains(roster_text(d), "list  faulty");
    assert_contains(roster_text(d), "\nwind 1.2.0 untrusted [] []\nwind.mill 2.0.0 untrusted [wind 1.1] []\n");

    rk_error err;
    assert_true(rk_plugin_switch(d->editor, "wind", false, &err));
    assert_contains(roster_text(d), "\nwind 1.2.0 off [] []\nwind.mill 2.0.0 faulty [wind 1.1] [] 1322\n");
    assert_false(rk_plugin_switch(d->editor, "list", false, &err));
    assert_false(rk_plugin_switch(d->editor, "gone", false, &err));
    assert_string_equal(test_read(d->space, "plugins/list/plugin.json"), "[]");
    assert_true(rk_editor_undo(d->editor));
    assert_string_equal(test_read(d->space, "plugins/wind/plugin.json"), WIND);

    test_write(d->space, "plugins/wind/plugin.json", "{oops");
    assert_true(rk_editor_redo(d->editor));
    assert_string_equal(test_read(d->space, "plugins/wind/plugin.json"), "{oops");
}

static void a_failed_contribution_is_on_its_card_until_a_rebuild(void **state) {
    desk *d = *state;
    test_write(d->space, "plugins/wind/plugin.json", WIND);
    test_write(d->space, "plugins/wind/src/wind.c", "#include <retick/retick.h>\nRK_TAG(Windy);\n");
    test_write(d->space, "plugins/wind/editor/wind.c",
               "#include <retick/editor.h>\n"
               "static void blow(rk_editor *editor, void *user) { rk_editor_fail(editor, \"becalmed\"); }\n"
               "RK_EDITOR_PLUGIN(editor) {\n"
               "    rk_editor_add_command(editor, &(rk_editor_command_desc){\"blow\", NULL, \"Blow\", blow});\n"
               "    return true;\n"
               "}\n");
    desk_open(d, true);
    const char *sound = "wind 1.2.0 running [] [1 component, 1 command]\n";
    assert_string_equal(roster_text(d), sound);
    rk_editor_run_command(d->editor, "blow");
    assert_contains(roster_text(d), "wind 1.2.0 faulty [] [1 component] 23");
    rk_editor_build_plugins(d->editor);
    assert_string_equal(roster_text(d), sound);

    assert_true(rk_plugin_switch(d->editor, "wind", false, NULL));
    assert_string_equal(roster_text(d), "wind 1.2.0 off [] []\n");
    assert_null(rk_editor_find_type(d->editor, "Windy"));
    assert_false(rk_editor_run_command(d->editor, "blow"));
    assert_true(rk_editor_undo(d->editor));
    assert_string_equal(roster_text(d), sound);

    test_write(d->space, "plugins/wind/src/wind.c", "oops\n");
    DESK_AWAIT(d, strstr(roster_text(d), " 1320") != NULL);
    assert_contains(roster_text(d), "faulty");
    assert_contains(roster_text(d), " 700 ");
}

static void a_new_plugin_needs_a_free_id_that_c_can_use(void **state) {
    desk *d = *state;
    test_write(d->space, "plugins/wind/plugin.json", WIND);
    desk_open(d, false);
    const char *const refused[] = {"wind", "../up", "a\"b", "Day", "9lives", "_x", ""};
    for (size_t i = 0; i < RK_COUNT(refused); i++) {
        rk_error err = {0};
        assert_false(rk_plugin_scaffold(d->editor, refused[i], &err));
        assert_contains(err.message, "; ");
    }
    assert_true(rk_plugin_scaffold(d->editor, "day_cycle", NULL));
    assert_string_equal(roster_text(d), "day_cycle 0.1.0 untrusted [] []\nwind 1.2.0 untrusted [] []\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(manifests_are_listed_and_switched_without_running_anything),
        TEST_AT_DESK(a_failed_contribution_is_on_its_card_until_a_rebuild),
        TEST_AT_DESK(a_new_plugin_needs_a_free_id_that_c_can_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
