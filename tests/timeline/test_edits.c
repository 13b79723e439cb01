// Live edits, as steps of the tape.
#include "quarry_couch.h"

static bool edit(couch *c, const char *text) {
    couch_write(c, "edit.json", text);
    return rk_timeline_edit(c->game, test_read(c->space, test_path(c->space, "edit.json")), &c->problems.report);
}

static void an_edit_changes_what_it_names_and_is_played_again(void **state) {
    couch *c = *state;
    const char *path = test_path(c->space, "a.replay");
    quarry_start(c, NULL, (rk_session_desc){.record = path, .sync_test.depth = 4});
    couch_run(c, 10);
    const uint64_t before = quarry_hash(c);

    assert_true(edit(c, "{'resources': {'Tally': {'gifts': 7}}, 'entities': ["
                        "{'id': 1, 'components': {'rk_transform': {'rotation': 0.5}}, 'remove': ['rk_collider']},"
                        "{'name': 'flint', 'components': {'Rock': {'age': 100}}}]}"));
    assert_true(quarry_tick(c) == 10 && quarry_position(c) == 11);
    couch_run(c, 10);

    const rk_entity floor = rk_world_next(c->world, rk_world_find(c->world, "clerk"));
    assert_true(GET(c, floor, rk_transform).rotation == 0.5f && GET(c, floor, rk_transform).position.x == 20);
    assert_false(rk_world_has(c->world, floor, RK_TYPE(rk_collider)));
    assert_int_equal(GET(c, rk_world_find(c->world, "flint"), Rock).age, 110);
    assert_true(quarry_tally(c).gifts == 7 && quarry_tally(c).ticks == 20);
    assert_true(edit(c, "{'entities': [{'id': 2, 'despawn': true}]}"));
    assert_int_equal(couch_count(c, RK_TYPE(Rock)), 0);

    const uint64_t after = quarry_hash(c);
    rk_game_seek(c->game, 10);
    assert_int_equal(quarry_hash(c), before);
    rk_game_seek(c->game, UINT64_MAX);
    assert_int_equal(quarry_hash(c), after);
    assert_int_equal(quarry_verify(c, path), after);
}

static void a_rewind_takes_an_edit_back_only_if_it_goes_behind_it(void **state) {
    couch *c = *state;
    quarry_start(c, NULL, (rk_session_desc){0});
    couch_run(c, 13);
    assert_true(edit(c, "{'resources': {'Tally': {'gifts': 7}}}"));
    couch_run(c, 100);

    rk_game_rewind(c->game, 100);
    assert_int_equal(quarry_tally(c).gifts, 7);
    rk_game_rewind(c->game, 1);
    assert_int_equal(quarry_tally(c).gifts, 0);
}

static void an_edit_with_any_mistake_changes_nothing(void **state) {
    couch *c = *state;
    quarry_start(c, NULL, (rk_session_desc){0});
    couch_run(c, 10);
    const uint64_t hash = quarry_hash(c);
    const char *const mistakes[][2] = {
        {"{'id': 9}", "no entity has the id 9"},
        {"{'id': 0, 'components': {'Rokc': {}}}", "did you mean 'Rock'?"},
        {"{'id': 0, 'components': {'Rock': {'aeg': 1}}}", "aeg"},
        {"{'id': 0, 'components': {'Rock': {'age': 'old'}}}", "Rock.age"},
        {"{'id': 0, 'remove': ['Tally']}", "no simulated component named 'Tally'"},
        {"{'id': 0, 'remove': [null]}", "is null"},
        {"{'id': null, 'despawn': true}", "is null"},
        {"{'id': 0, 'despwan': true}", "despwan"},
        {"{", "edit:1:"},
    };

    for (size_t i = 0; i < RK_COUNT(mistakes); i++) {
        rk_array_free(&c->problems.lines);
        assert_false(
            edit(c, rk_arena_format(&c->space->arena, "{'resources': {'Tally': {'gifts': 7}}, 'entities': [%s]}",
                                    mistakes[i][0])));
        assert_contains(couch_problems(c), mistakes[i][1]);
    }

    assert_true(quarry_hash(c) == hash && quarry_position(c) == 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(an_edit_changes_what_it_names_and_is_played_again),
        TEST_ON_COUCH(a_rewind_takes_an_edit_back_only_if_it_goes_behind_it),
        TEST_ON_COUCH(an_edit_with_any_mistake_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
