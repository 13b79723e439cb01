#include "party_couch.h"

#include "runtime/game.h"
#include "runtime/scene.h"

#define PETS_SCENE                                                                                                     \
    "{'entities': [{'id': 'rat', 'components': {}},"                                                                   \
    " {'name': 'keeper', 'components': {'rk_persistent': {}, 'Hero': {'picks': 4, 'pet': 'cat', 'rival': 'rat'},"      \
    "  'rk_transform': {'position': [5, 0]}}, 'children': ["                                                           \
    "   {'id': 'cat', 'name': 'cat', 'components': {'rk_persistent': {}, 'rk_transform': {'position': [0, 2]}}},"      \
    "   {'name': 'hat', 'components': {}}]},"                                                                          \
    " {'name': 'box', 'active': false, 'components': {}, 'children': ["                                                \
    "   {'name': 'key', 'components': {'rk_persistent': {}, 'Body': {'ticks_firing': 3}}}]},"                          \
    " {'name': 'sleeper', 'active': false, 'components': {'rk_persistent': {}}}]}"

static void persistent_entities_come_along_with_their_references(void **state) {
    couch *c = *state;
    couch_write(c, "assets/main.scene", PETS_SCENE);
    couch_write(c, "assets/next.scene", "{'entities': [{}, {}, {}, {}, {}, {}, {}]}");
    couch_start(c, &party_module, RK_STRINGS("players.local=0"), (rk_session_desc){.sync_test = {8, true}});
    couch_run(c, 5);
    assert_true(rk_world_set_enabled(c->world, rk_world_find(c->world, "key"), RK_TYPE(Body), false, NULL));
    couch_load(c, "next.scene");
    couch_run(c, 40);

    assert_int_equal(rk_world_count(c->world), 7 + 4);
    const rk_entity cat = rk_world_find(c->world, "keeper/cat");
    const Hero keeper = GET(c, rk_world_find(c->world, "keeper"), Hero);
    assert_int_equal(keeper.picks, 4);
    assert_same_entity(keeper.pet, cat);
    assert_true(rk_entity_is_none(keeper.rival));
    assert_true(GET(c, cat, rk_transform).position.x == 5 && GET(c, cat, rk_transform).position.y == 2);
    const rk_entity key = rk_world_find(c->world, "key");
    assert_int_equal(GET(c, key, Body).ticks_firing, 3);
    assert_false(rk_world_has_enabled(c->world, key, RK_TYPE(Body)));
    assert_false(rk_world_has(c->world, key, RK_TYPE(rk_under_inactive)));
    assert_true(rk_world_has(c->world, rk_world_find(c->world, "sleeper"), RK_TYPE(rk_inactive)));
    assert_int_equal(couch_stop(c), 0);
}

static void entering_a_scene_again_warns_of_the_persistent_entity_that_it_doubles(void **state) {
    couch *c = *state;
    couch_write(c, "assets/main.scene", "{'entities': [{'name': 'purse', 'components': {'rk_persistent': {}}}]}");
    couch_write(c, "assets/next.scene", "{'entities': [{'name': 'purse'}]}");
    couch_start(c, &party_module, RK_STRINGS("players.local=0"), (rk_session_desc){0});
    couch_load(c, "next.scene");
    couch_run(c, 2);
    assert_string_equal(couch_problems(c), "");
    assert_notes(c, "");

    couch_load(c, "main.scene");
    couch_run(c, 2);
    assert_contains(couch_take_notes(c), "persistent entity \"purse\"");
    assert_int_equal(couch_count(c, RK_TYPE(rk_persistent)), 2);
}

static void a_soul_is_welcomed_once_and_gets_a_body_in_each_level(void **state) {
    couch *c = *state;
    couch_write(c, "assets/level.scene", QUEST_SCENE);
    couch_start(c, &party_module, RK_STRINGS("players.local=2"), (rk_session_desc){.sync_test = {8, true}});
    rk_game_set_join_data(c->game, 1, RK_VALUE(Loadout, .level = 6));
    couch_run(c, 5);
    assert_notes(c, "");
    couch_load(c, "level.scene");
    rk_game_send_command(c->game, 1, RK_VALUE(Pick, .card = 2));
    rk_game_send_command(c->game, 1, RK_VALUE(Fall, .seconds = 0.2f));
    couch_run(c, 5);
    assert_notes(c, "joined0/level1 joined1/level6 spawn0@5 spawn1@5 ");

    couch_load(c, "main.scene");
    couch_run(c, 5);
    assert_true(rk_entity_is_none(rk_game_player_body(c->game, 0)));
    couch_load(c, "level.scene");
    couch_run(c, 40);
    assert_notes(c, "spawn0@15 spawn1@15 ");
    assert_int_equal(party_hero(c, 1).digest, 2);
    assert_int_equal(couch_count(c, RK_TYPE(rk_soul)), 2);
    assert_int_equal(couch_stop(c), 0);
}

static void a_command_that_crosses_a_scene_change_keeps_only_what_came_along(void **state) {
    couch *c = *state;
    couch_write(c, "assets/next.scene", "{'entities': [{}, {}, {}, {}, {}, {}, {'components': {'Quest': {}}}]}");
    party_start(c, (rk_session_desc){0});
    couch_run(c, 5);
    rk_game_send_command(c->game, 0, RK_VALUE(Order, .target = rk_game_player_soul(c->game, 1)));
    couch_load(c, "next.scene");
    couch_run(c, 1);
    assert_same_entity(party_board(c).last_order.target, rk_game_player_soul(c->game, 1));

    rk_game_send_command(c->game, 0, RK_VALUE(Order, .squad = 9, .target = rk_game_player_body(c->game, 1)));
    couch_load(c, "next.scene");
    couch_run(c, 1);
    assert_int_equal(party_board(c).last_order.squad, 9);
    assert_true(rk_entity_is_none(party_board(c).last_order.target));
}

static void a_dump_loaded_as_a_scene_never_gives_a_player_two_souls(void **state) {
    couch *c = *state;
    party_start(c, (rk_session_desc){0});
    rk_game_send_command(c->game, 1, RK_VALUE(Pick, .card = 3));
    couch_run(c, 5);
    const char *path = test_path(c->space, "assets/main.scene");
    assert_true(rk_scene_save(c->world, &c->game->parts->project.catalog, path, NULL));
    couch_take_notes(c);

    couch_start(c, &party_module, RK_STRINGS("players.local=2"), (rk_session_desc){0});
    rk_game_send_command(c->game, 1, RK_VALUE(Pick, .card = 1));
    couch_run(c, 5);
    assert_notes(c, "");
    assert_int_equal(party_hero(c, 1).digest, 31);
    assert_int_equal(rk_world_count(c->world), 5);

    couch_load(c, "main.scene");
    couch_run(c, 5);
    assert_notes(c, "spawn0@5 spawn1@5 ");
    assert_int_equal(party_hero(c, 1).digest, 31);
    assert_int_equal(rk_world_count(c->world), 5);
    assert_string_equal(couch_problems(c), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(persistent_entities_come_along_with_their_references),
        TEST_ON_COUCH(entering_a_scene_again_warns_of_the_persistent_entity_that_it_doubles),
        TEST_ON_COUCH(a_soul_is_welcomed_once_and_gets_a_body_in_each_level),
        TEST_ON_COUCH(a_command_that_crosses_a_scene_change_keeps_only_what_came_along),
        TEST_ON_COUCH(a_dump_loaded_as_a_scene_never_gives_a_player_two_souls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
