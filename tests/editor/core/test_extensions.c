#include "desk.h"

static const char *object(rk_editor *editor, void *user) {
    if (strcmp(user, "broken") == 0) {
        rk_editor_fail(editor, "no %s", "luck");
    }
    return user;
}

static void add_guard(desk *d, const char *plugin, const char *id, const char *objection) {
    const char *outer = rk_editor_act_as(d->editor, plugin);
    rk_editor_add_close_guard(d->editor,
                              &(rk_close_guard_desc){id, rk_arena_string(&d->space->arena, objection), object});
    rk_editor_act_as(d->editor, outer);
}

static const char *objections(desk *d) {
    const char *joined = "";
    for (const char *const *each = rk_editor_objections(d->editor, &d->space->arena); *each != NULL; each++) {
        joined = rk_arena_format(&d->space->arena, "%s%s ", joined, *each);
    }
    return joined;
}

static void a_plugin_replaces_what_has_its_id_until_it_is_removed(void **state) {
    desk *d = *state;
    desk_open(d, false);
    add_guard(d, NULL, "test", "own");
    add_guard(d, "weather", "test", "rain");
    add_guard(d, "weather", "other", "wind");
    assert_string_equal(objections(d), "rain wind ");

    rk_editor_remove_plugin(d->editor, "weather");

    assert_string_equal(objections(d), "own ");
}

static void a_contribution_that_fails_is_reported_once_and_skipped(void **state) {
    desk *d = *state;
    desk_open(d, false);
    add_guard(d, "weather", "frost", "broken");
    add_guard(d, "weather", "other", "wind");

    assert_string_equal(objections(d), "wind ");
    const char *console = desk_console(d);
    assert_contains(console, "RK2304: 'frost' of the plugin 'weather' has failed, and is skipped from now on: no luck");

    assert_string_equal(objections(d), "wind ");
    assert_string_equal(desk_console(d), console);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(a_plugin_replaces_what_has_its_id_until_it_is_removed),
        TEST_AT_DESK(a_contribution_that_fails_is_reported_once_and_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
