// Time and bounded fields through the real command.
#include "cli/cli.h"

#include <stdlib.h>

#define ACTOR                                                                                                          \
    "typedef enum Mood { CALM, WILD } Mood;\n"                                                                         \
    "RK_COMPONENT(Actor) {\n"                                                                                          \
    "    rk_sequence plot; RK_MACHINE(Mood) mood; int32_t scene; RK_BOUNDED_LIST(float, 6) marks;\n"                   \
    "    RK_BOUNDED_STRING(15) said;\n"                                                                                \
    "};\n"

#define PLAY                                                                                                           \
    ACTOR "RK_SYSTEM() void act(Actor *self, rk_entity entity, rk_commands *commands) {\n"                             \
          "    RK_SEQUENCE(&self->plot) {\n"                                                                           \
          "        for (self->scene = 0; self->scene < 3; self->scene++) {\n"                                          \
          "            RK_TWEEN(commands, entity, rk_transform, position, {self->scene * 9.0f, 1}, .seconds = 0.4f,\n" \
          "                     .easing = RK_EASE_SINE_OUT);\n"                                                        \
          "            rk_slow(commands, entity, 0.7f, 0.3f);\n"                                                       \
          "            RK_WAIT(0.5f);\n"                                                                               \
          "            RK_LIST_PUSH(&self->marks, RK_SECONDS_IN_STATE(&self->mood));\n"                                \
          "        }\n"                                                                                                \
          "        RK_GO(&self->mood, WILD);\n"                                                                        \
          "    }\n"                                                                                                    \
          "    RK_STATES(&self->mood) { RK_ENTER(WILD) { RK_STRING_SET(&self->said, \"voilà\"); } }\n"                \
          "}\n"

static const char *play(test_space *space, const char *ticks) {
    assert_status(RETICK(space, "run", "game", "--headless", "--ticks", ticks, "--sync-test", "4", "--chaos", "--dump",
                         "end.scene"),
                  0);
    return test_read(space, "end.scene");
}

static void a_dump_made_in_mid_tween_and_mid_wait_goes_on_alike_under_each_compiler(void **state) {
    write_game(*state, PLAY, "{\"components\": {\"Actor\": {}, \"rk_transform\": {}}}");
    setenv("CC", "gcc", 1);
    const char *end = play(*state, "1000");
    assert_contains(end, "\"state\": \"WILD\"");
    assert_contains(end, "\"said\": \"voilà\"");
    assert_contains(end, "\"position\": [18, 1]");
    assert_lacks(end, "rk_pace");

    setenv("CC", "clang", 1);
    const char *middle = play(*state, "400");
    assert_contains(middle, "\"field\": \"rk_transform.position\"");
    assert_contains(middle, "rk_pace");
    test_write(*state, "game/assets/main.scene", middle);
    assert_string_equal(play(*state, "600"), end);
    unsetenv("CC");
}

static const char *problems_of(test_space *space, const char *script) {
    write_game(space, script, "");
    const outcome result = RETICK(space, "check", "game");
    assert_status(result, 1);
    return result.err;
}

#define TWEENING(arguments)                                                                                            \
    ACTOR "RK_SYSTEM(with = Actor) void go(rk_entity e, rk_commands *c) { RK_TWEEN(c, e, " arguments "); }\n"

static void the_build_refuses_a_tween_or_a_default_of_the_wrong_shape(void **state) {
    assert_contains(problems_of(*state, TWEENING("Actor, scene, 3")), "give it a float, an rk_vec2 or an rk_color");
    assert_contains(problems_of(*state, TWEENING("rk_transform, scale, 2, .seconds = 1")), "braces");
    assert_contains(problems_of(*state, TWEENING("rk_transform, rotation, (rk_vec2){1, 2}")), "incompatible type");
    assert_contains(problems_of(*state, "RK_COMPONENT(A) { RK_FIELD(default = \"four\") RK_BOUNDED_STRING(3) a; };\n"),
                    "the default is longer than the string");
}

static void an_override_reaches_a_lists_items_but_not_past_them_or_its_count(void **state) {
    write_game(*state, ACTOR,
               "{\"prefab\": \"a.prefab\", \"overrides\":"
               " {\"Actor.marks[1]\": 5, \"Actor.marks[2]\": 6, \"Actor.marks.count\": 9, \"Actor.said\": \"hi\"}}");
    test_write(*state, "game/assets/a.prefab",
               "{\"root\": {\"components\": {\"Actor\": {\"marks\": [1, 2], \"said\": \"hello\"}}}}");
    const outcome result = RETICK(*state, "run", "game", "--headless", "--ticks", "0", "--dump", "end.scene");
    assert_status(result, 0);
    assert_contains(result.err, "the list has only 2 items");
    assert_contains(result.err, "there is no field 'count'");
    assert_contains(test_read(*state, "end.scene"), "\"marks\": [1, 5], \"said\": \"hi\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_dump_made_in_mid_tween_and_mid_wait_goes_on_alike_under_each_compiler),
        TEST_IN_SPACE(the_build_refuses_a_tween_or_a_default_of_the_wrong_shape),
        TEST_IN_SPACE(an_override_reaches_a_lists_items_but_not_past_them_or_its_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
