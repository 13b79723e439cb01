#include "party_couch.h"

#include "sim/sim.h"
#include <math.h>

static void send(couch *c, uint64_t tick, uint32_t player, rk_value command) {
    assert_true(rk_sim_send_command(c->sim, tick, player, command, NULL));
}

static void start_quietly(couch *c) {
    party_start_sim(c, 3, 1);
    couch_run(c, 1);
    couch_take_notes(c);
}

static void commands_come_by_player_then_in_the_order_sent(void **state) {
    couch *c = *state;
    start_quietly(c);
    send(c, 2, 1, RK_VALUE(Say, .number = 1));
    send(c, 2, 0, RK_VALUE(Say, .number = 2));
    send(c, 2, 2, RK_VALUE(Say, .number = 404));
    send(c, 2, 1, RK_VALUE(Wave));
    send(c, 1, 1, RK_VALUE(Say, .number = 3));
    send(c, 2, 0, (rk_value){RK_TYPE(Say), NULL});
    couch_run(c, 3);
    assert_notes(c, "1/3@1 0/2@2 0/0@2 1/1@2 wave1 ");
}

static void a_late_command_counts_from_the_next_rollback_and_a_rewind_forgets_it(void **state) {
    couch *c = *state;
    start_quietly(c);
    send(c, 13, 1, RK_VALUE(Pick, .card = 2));
    couch_run(c, 29);
    const uint64_t with_it = rk_sim_hash(c->sim);

    start_quietly(c);
    couch_run(c, 29);
    const uint64_t without_it = rk_sim_hash(c->sim);
    send(c, 13, 1, RK_VALUE(Pick, .card = 2));
    assert_true(rk_sim_hash(c->sim) == without_it && with_it != without_it);
    assert_true(rk_sim_rollback(c->sim, 30, NULL));
    assert_true(rk_sim_hash(c->sim) == with_it);
    couch_redo(c, 0);
    assert_true(rk_sim_hash(c->sim) == with_it);

    assert_true(rk_sim_rewind(c->sim, 13, NULL));
    couch_run(c, 17);
    assert_true(rk_sim_hash(c->sim) == without_it);
}

static void old_commands_are_forgotten_and_the_rest_keep_their_values(void **state) {
    couch *c = *state;
    start_quietly(c);
    for (int32_t i = 1; i < 1000; i++) {
        send(c, (uint64_t)i + (uint64_t)(i % 3), (uint32_t)i % 2, RK_VALUE(Pick, .card = i % 3 + 1));
        couch_run(c, 1);
        const uint64_t hash = rk_sim_hash(c->sim);
        couch_redo(c, rk_sim_oldest(c->sim));
        assert_true(rk_sim_hash(c->sim) == hash);
    }
    assert_in_range(c->sim->commands.entries.count, 50, 150);
    assert_in_range(c->sim->commands.bytes.count, 50, 3000);
}

static void the_surplus_of_a_tick_waits_up_to_a_limit(void **state) {
    couch *c = *state;
    start_quietly(c);
    for (int32_t i = 0; i < RK_MAX_WAITING_COMMANDS; i++) {
        send(c, 1, 1, RK_VALUE(Say, .number = i));
    }
    rk_error err;
    assert_false(rk_sim_send_command(c->sim, 1, 1, RK_VALUE(Say), &err));
    assert_int_equal(err.code, 1563);
    send(c, 1, 0, RK_VALUE(Wave));
    couch_run(c, 1);
    assert_notes(c, "wave0 1/0@1 1/1@1 1/2@1 1/3@1 1/4@1 1/5@1 1/6@1 1/7@1 ");
    couch_run(c, 130);
    const char *notes = couch_take_notes(c);
    assert_contains(notes, "1/15@2 1/16@3");
    assert_contains(notes, "1/1023@128 ");
}

static void what_cannot_be_logged_is_refused(void **state) {
    couch *c = *state;
    start_quietly(c);
    couch_run(c, 200);
    rk_error err;
    assert_false(rk_sim_send_command(c->sim, 201, 3, RK_VALUE(Wave), &err));
    assert_contains(err.message, "there is no player 3");
    assert_false(rk_sim_send_command(c->sim, 201, 0, RK_VALUE(Hero), &err));
    assert_contains(err.message, "Hero is not a player's command");
    assert_false(rk_sim_join(c->sim, 201, 2, &RK_VALUE(Pick), 1, &err));
    assert_contains(err.message, "Pick is not join data");
    assert_false(rk_sim_leave(c->sim, 3, 0, &err));
    assert_contains(err.message, "history goes back only");
    couch_run(c, 1);
    assert_int_equal(party_board(c).present, 21);
}

static const Order *pass_through(couch *c, const Order *order) {
    send(c, rk_sim_now(c->sim), 0, (rk_value){RK_TYPE(Order), order});
    couch_run(c, 1);
    Board *board = RK_ARENA_NEW(&c->space->arena, Board, 1);
    assert_true(rk_world_get_resource(c->world, RK_TYPE(Board), board));
    return &board->last_order;
}

static void a_command_is_sanitised_down_to_its_padding(void **state) {
    couch *c = *state;
    start_quietly(c);
    Order wild;
    memset(&wild, 0xff, sizeof wild);
    wild.aim.y = 1e30f;
    wild.debt = INT64_MIN;
    wild.route.items[1] = 900;
    memcpy(wild.motto.text, "abc\xc3\xa9", sizeof wild.motto.text);
    Order tame;
    memset(&tame, 0, sizeof tame);
    tame.squad = 200;
    tame.urgent = true;
    tame.style = STYLE_BOW;
    tame.aim = (rk_vec2){0.5f, 1};
    tame.debt = -5;
    memcpy(tame.route.items, (const int16_t[]){-1, 7, -1}, sizeof tame.route.items);
    tame.route.count = 3;
    memcpy(tame.motto.text, "abc", 3);
    assert_memory_equal(pass_through(c, &wild), &tame, sizeof tame);

    tame.target = (rk_entity){7, 2};
    tame.style = STYLE_SWORD;
    tame.debt = INT64_MAX - 1;
    assert_memory_equal(pass_through(c, &tame), &tame, sizeof tame);

    tame.aim.y = -INFINITY;
    tame.route.count = 1;
    tame.target = rk_world_spawn_local(c->world, NULL, 0, NULL);
    const Order *seen = pass_through(c, &tame);
    assert_true(seen->aim.y == 0.25f && seen->route.items[1] == 0 && rk_entity_is_none(seen->target));
}

static void bots_send_the_marked_commands_about_once_a_second(void **state) {
    couch *c = *state;
    uint32_t digests[2];
    for (size_t run = 0; run < RK_COUNT(digests); run++) {
        party_start(c, (rk_session_desc){.has_bots = true});
        couch_run(c, 6000);
        assert_notes(c, "joined0/level1 joined1/level1 spawn0@0 spawn1@0 ");
        assert_in_range(party_hero(c, 0).picks, 40, 80);
        assert_int_not_equal(party_hero(c, 0).digest, party_hero(c, 1).digest);
        digests[run] = party_hero(c, 0).digest;
    }
    assert_int_equal(digests[0], digests[1]);
}

static void wrong_ticks_send_random_commands(void **state) {
    couch *c = *state;
    start_quietly(c);
    const rk_entity soul = party_board(c).soul_of_1;
    for (int i = 0; i < 40; i++) {
        rk_sim_tick_wrongly(c->sim, 99);
    }
    assert_in_range(GET(c, soul, Hero).picks, 1, 20);
    couch_redo(c, 1);
    assert_int_equal(GET(c, soul, Hero).picks, 0);
}

static void a_frame_sends_for_local_players_into_the_next_tick(void **state) {
    couch *c = *state;
    party_start(c, (rk_session_desc){0});
    assert_true(rk_game_send_command(c->game, 1, RK_VALUE(Say, .number = 5)));
    assert_false(rk_game_send_command(c->game, 2, RK_VALUE(Say)));
    assert_false(rk_game_send_command(c->game, 64, RK_VALUE(Say)));
    assert_string_equal(couch_problems(c), "");
    assert_false(rk_game_send_command(c->game, 0, RK_VALUE(Hero)));
    assert_contains(couch_problems(c), "error RK1561: Hero is not a player's command");
    couch_run(c, 2);
    assert_notes(c, "joined0/level1 joined1/level1 spawn0@0 spawn1@0 1/5@0 ");
}

static void commands_sent_in_a_pause_wait_for_its_end(void **state) {
    couch *c = *state;
    party_start(c, (rk_session_desc){0});
    couch_run(c, 5);
    rk_game_set_paused(c->game, true);
    for (int i = 0; i < RK_MAX_WAITING_COMMANDS + 2; i++) {
        assert_int_equal(rk_game_send_command(c->game, 0, RK_VALUE(Pick, .card = 1)), i < RK_MAX_WAITING_COMMANDS);
        couch_run(c, 1);
    }
    assert_contains(couch_problems(c), "warning RK1563");
    assert_int_equal(c->problems.report.warning_count, 1);
    assert_int_equal(party_hero(c, 0).picks, 0);
    rk_game_set_paused(c->game, false);
    couch_run(c, 2);
    assert_int_equal(party_hero(c, 0).picks, 2 * RK_MAX_COMMANDS_PER_TICK);
    couch_run(c, 200);
    assert_int_equal(party_hero(c, 0).picks, RK_MAX_WAITING_COMMANDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(commands_come_by_player_then_in_the_order_sent),
        TEST_ON_COUCH(a_late_command_counts_from_the_next_rollback_and_a_rewind_forgets_it),
        TEST_ON_COUCH(old_commands_are_forgotten_and_the_rest_keep_their_values),
        TEST_ON_COUCH(the_surplus_of_a_tick_waits_up_to_a_limit),
        TEST_ON_COUCH(what_cannot_be_logged_is_refused),
        TEST_ON_COUCH(a_command_is_sanitised_down_to_its_padding),
        TEST_ON_COUCH(bots_send_the_marked_commands_about_once_a_second),
        TEST_ON_COUCH(wrong_ticks_send_random_commands),
        TEST_ON_COUCH(a_frame_sends_for_local_players_into_the_next_tick),
        TEST_ON_COUCH(commands_sent_in_a_pause_wait_for_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
