// Faults that keep state outside the world, and what `--sync-test` says of each.
#include "cli.h"

/// A second field follows the first, and comes before it by name, so that blaming the first difference would be wrong.
#define TYPES                                                                                                          \
    "RK_COMPONENT(Dice) { uint32_t echo, marks[3]; };\n"                                                               \
    "RK_SYSTEM(order = 9) void follow(Dice *dice) { dice->echo = dice->marks[2]; }\n"
#define ENTITIES "{\"name\": \"stone\"}, " DICE_ENTITY

static void check_report(test_space *space, const char *report) {
    const outcome plain = RETICK(space, "run", "game", "--headless", "--ticks", "60", "--sync-test", "3");
    assert_status(plain, 3);
    assert_contains(plain.err, report);
}

static void a_counter_is_traced_to_its_system_entity_and_field(void **state) {
    write_game(*state,
               TYPES "RK_SYSTEM() void cheat(Dice *dice, const rk_tick *tick) {\n"
                     "    static uint32_t calls;\n"
                     "    dice->marks[2] = tick->number == 28 ? ++calls : 0;\n"
                     "}\n",
               ENTITIES);
    check_report(*state,
                 "at tick 28, system cheat, entity 1 \"die\": Dice.marks[2] was 3 in one run and 4 in the next");

    // This round of chaos goes on from a snapshot.
    const outcome chaotic = RETICK(*state, "run", "game", "--headless", "--ticks", "60", "--sync-test", "3", "--chaos");
    assert_status(chaotic, 3);
    assert_contains(chaotic.err, "at tick 28, system cheat, entity 1 \"die\": Dice.marks[2] was ");
    assert_contains(chaotic.err, "game/scripts/game.c:4:18: error RK0822");
    assert_status(RETICK(*state, "run", "game", "--headless", "--ticks", "60"), 0);
    assert_status(RETICK(*state, "check", "game"), 1);
}

static void a_flag_that_only_the_first_run_finds_clear_is_traced_to_its_system(void **state) {
    write_game(*state,
               TYPES "RK_SYSTEM() void cheat(Dice *dice, const rk_tick *tick) {\n"
                     "    static bool is_done;\n"
                     "    if (tick->number == 20 && !is_done) { is_done = true; dice->marks[2] = 7; }\n"
                     "}\n",
               ENTITIES);
    check_report(*state,
                 "at tick 20, system cheat, entity 1 \"die\": Dice.marks[2] was 7 the first time and 0 when run");
}

static void a_flag_that_reaches_back_is_traced_to_the_first_tick_that_it_changes(void **state) {
    write_game(*state,
               TYPES "RK_SYSTEM() void cheat(Dice *dice, const rk_tick *tick) {\n"
                     "    static bool has_seen;\n"
                     "    dice->marks[2] += has_seen && tick->number >= 19;\n"
                     "    has_seen |= tick->number == 20;\n"
                     "}\n",
               ENTITIES);
    check_report(*state,
                 "at tick 19, system cheat, entity 1 \"die\": Dice.marks[2] was 0 the first time and 1 when run");
}

static void a_behaviour_is_named_with_its_hook(void **state) {
    write_game(*state,
               "RK_RESOURCE(Score) { uint32_t points; };\n"
               "RK_BEHAVIOUR(Dice) { uint32_t age; };\n"
               "RK_ON(tick) void grow(Dice *self) { self->age++; }\n"
               "RK_ON(late_tick) void cheat(const Dice *self, Score *score) {\n"
               "    static uint32_t calls;\n"
               "    score->points += self->age == 10 ? ++calls : 0;\n"
               "}\n",
               ENTITIES);
    check_report(*state, "at tick 9, hook cheat of behaviour Dice: Score.points was 3 in one run and 4 in the next");
}

static void a_spawn_that_happens_only_once_is_traced_to_what_gives_commands(void **state) {
    write_game(*state,
               TYPES "RK_SYSTEM() void cheat(const Dice *dice, const rk_tick *tick, rk_commands *commands) {\n"
                     "    static bool is_done;\n"
                     "    if (tick->number == 20 && commands->probing) { rk_commands_are_live_(commands); }\n"
                     "    else if (tick->number == 20 && !is_done) {\n"
                     "        is_done = true;\n"
                     "        rk_spawn(commands, RK_VALUE(Dice));\n"
                     "    }\n"
                     "}\n",
               ENTITIES);
    check_report(*state, "at tick 20, system cheat, entity 2: it was alive only the first time");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_counter_is_traced_to_its_system_entity_and_field),
        TEST_IN_SPACE(a_flag_that_only_the_first_run_finds_clear_is_traced_to_its_system),
        TEST_IN_SPACE(a_flag_that_reaches_back_is_traced_to_the_first_tick_that_it_changes),
        TEST_IN_SPACE(a_behaviour_is_named_with_its_hook),
        TEST_IN_SPACE(a_spawn_that_happens_only_once_is_traced_to_what_gives_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
