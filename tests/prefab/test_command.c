#include "cli/cli.h"

#define SCRIPT                                                                                                         \
    "RK_COMPONENT(Nest) { rk_entity last; };\n"                                                                        \
    "RK_SYSTEM() void hatch(Nest *nest, rk_transform *at, rk_commands *commands, const rk_tick *tick) {\n"             \
    "    at->rotation += 0.01f;\n"                                                                                     \
    "    if (rk_button_pressed(tick, 0, ACTION_JUMP)) {\n"                                                             \
    "        rk_despawn(commands, nest->last);\n"                                                                      \
    "        nest->last = rk_instantiate(commands, ASSET_BAT_PREFAB, at->position);\n"                                 \
    "    } else if (rk_button_released(tick, 0, ACTION_JUMP)) {\n"                                                     \
    "        rk_add(commands, nest->last, RK_VALUE(rk_inactive));\n"                                                   \
    "    }\n"                                                                                                          \
    "}\n"

static void a_game_of_prefabs_passes_the_chaotic_sync_test_and_replays(void **state) {
    write_game(*state, SCRIPT, "{\"components\": {\"rk_tilemap\": {\"map\": \"a.tmx\"}}}");
    test_write(*state, "game/assets/bat.prefab", "{\"root\": {\"children\": [{\"name\": \"wing\"}]}}");
    test_write(*state, "game/assets/nest.prefab",
               "{\"root\": {\"components\": {\"Nest\": {}}, \"children\": [{\"prefab\": \"bat.prefab\"}]}}");
    test_write(*state, "game/assets/a.tmx",
               "<map orientation=\"orthogonal\" width=\"1\" height=\"1\" tilewidth=\"8\" tileheight=\"8\">"
               "<objectgroup><object id=\"1\" type=\"nest\" x=\"3\"/></objectgroup></map>");

    const outcome plain = RETICK(*state, "run", "game", "--headless", "--ticks", "1500", "--bots", "1", "--hash",
                                 "--record", "a.replay", "--dump", "end.scene");
    const outcome tested = RETICK(*state, "run", "game", "--headless", "--ticks", "1500", "--bots", "1", "--hash",
                                  "--sync-test", "8", "--chaos");

    assert_status(plain, 0);
    assert_status(tested, 0);
    assert_string_equal(tested.out, plain.out);
    assert_lacks(test_read(*state, "end.scene"), "\"last\": null");
    assert_status(RETICK(*state, "replay", "a.replay", "--project", "game", "--verify"), 0);

    // With the scene broken, the replay starts from its keyframe, which already has the map's objects.
    test_write(*state, "game/assets/main.scene", "{");
    assert_string_equal(RETICK(*state, "replay", "a.replay", "--project", "game", "--headless", "--hash").out,
                        plain.out);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_SPACE(a_game_of_prefabs_passes_the_chaotic_sync_test_and_replays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
