// Players and effects through the real command.
#include "cli/cli.h"

#define SHOP_HOOKS                                                                                                     \
    "#include <stdio.h>\n"                                                                                             \
    "RK_EFFECT(Sold) { int32_t count; };\n"                                                                            \
    "RK_FRAME_SYSTEM(phase = game_start) void shop(const rk_frame *frame) {\n"                                         \
    "    rk_game_set_join_data(frame->game, 0, RK_VALUE(Purse, .coins = 30));\n"                                       \
    "    rk_game_send_command(frame->game, 0, RK_VALUE(Buy, .item = BOW, .count = 3));\n"                              \
    "}\n"                                                                                                              \
    "RK_ON(command) void sell(const Buy *buy, rk_player player, const rk_tick *tick, rk_commands *commands) {\n"       \
    "    const int32_t coins = RK_MUST_GET(tick, player.soul, Purse)->coins;\n"                                        \
    "    rk_emit(commands, RK_VALUE(Sold, .count = (buy->item == BOW) * buy->count * 100 + coins + EXTRA));\n"         \
    "}\n"                                                                                                              \
    "RK_ON(effect) void tell(const Sold *sold) { printf(\"sold %d\\n\", sold->count); }\n"

static void a_replay_outlives_changes_to_the_structs(void **state) {
    test_space *space = *state;
    write_game(space,
               "typedef enum Item { AXE, BOW } Item;\n"
               "RK_PLAYER_COMMAND(Buy) { Item item; uint8_t count; float dropped; };\n"
               "RK_JOIN_DATA(Purse) { int32_t coins; };\n"
               "#define EXTRA 0\n" SHOP_HOOKS,
               "");
    outcome result = RETICK(space, "run", "game", "--headless", "--ticks", "1", "--record", "shop.replay");
    assert_status(result, 0);
    assert_string_equal(result.out, "sold 330\n");

    write_game(space,
               "typedef enum Item { BOW, CLUB, AXE } Item;\n"
               "RK_PLAYER_COMMAND(Aardvark) { bool first; };\n"
               "RK_PLAYER_COMMAND(Buy) { RK_FIELD(default = 4) int32_t gained; RK_FIELD(max = 2) int32_t count;"
               " Item item; };\n"
               "RK_JOIN_DATA(Purse) { float gems; int16_t coins; };\n"
               "#define EXTRA buy->gained\n" SHOP_HOOKS,
               "");
    result = RETICK(space, "replay", "shop.replay", "--project", "game", "--headless");
    assert_status(result, 0);
    assert_string_equal(result.out, "sold 234\n");
}

static void bots_under_chaos_deliver_what_a_plain_run_and_its_replay_do(void **state) {
    test_space *space = *state;
    write_game(space,
               "#include <stdio.h>\n"
               "RK_PLAYER_COMMAND(Pick, bots = true) { RK_FIELD(min = 0, max = 9) int32_t card; };\n"
               "RK_EFFECT(Picked) { int32_t card; uint32_t player; };\n"
               "RK_ON(command) void pick(const Pick *pick, rk_player player, rk_commands *commands) {\n"
               "    rk_emit(commands, RK_VALUE(Picked, .card = pick->card, .player = player.index));\n"
               "}\n"
               "RK_ON(effect) void tell(const Picked *picked, const rk_effect *effect) {\n"
               "    printf(\"%u picks %d in %u\\n\", picked->player, picked->card, (uint32_t)effect->tick);\n"
               "}\n",
               "");
    const outcome plain =
        RETICK(space, "run", "game", "--headless", "--ticks", "3000", "--bots", "3", "--hash", "--record", "a.replay");
    assert_status(plain, 0);
    assert_contains(plain.out, "2 picks");
    const outcome tested = RETICK(space, "run", "game", "--headless", "--ticks", "3000", "--bots", "3", "--hash",
                                  "--sync-test", "12", "--chaos");
    assert_status(tested, 0);
    assert_string_equal(tested.out, plain.out);
    const outcome replayed =
        RETICK(space, "replay", "a.replay", "--project", "game", "--headless", "--hash", "--verify");
    assert_status(replayed, 0);
    assert_string_equal(replayed.out, plain.out);
}

static void a_command_that_is_too_large_is_named_by_check(void **state) {
    test_space *space = *state;
    write_game(space, "RK_PLAYER_COMMAND(Novel) { uint8_t text[1025]; };\n", "");
    const outcome result = RETICK(space, "check", "game");
    assert_status(result, 1);
    assert_contains(result.err, ".c:2: error RK1564: Novel takes 1025 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_replay_outlives_changes_to_the_structs),
        TEST_IN_SPACE(bots_under_chaos_deliver_what_a_plain_run_and_its_replay_do),
        TEST_IN_SPACE(a_command_that_is_too_large_is_named_by_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
