#include "cli.h"

#define GUID "0123456789abcdef0123456789abcdef"

static void write_armed_game(test_space *space, const char *reference) {
    write_game(space,
               "RK_DATA(Weapon) { RK_LIST(int32_t) shots; Weapon_ref next; };\n"
               "RK_COMPONENT(Gun) { Weapon_ref weapon; int32_t dealt; };\n"
               "RK_SYSTEM() void shoot(Gun *gun, const rk_tick *tick) {\n"
               "    const Weapon *weapon = RK_READ(tick, Weapon, gun->weapon);\n"
               "    for (uint32_t i = 0; i < weapon->shots.count; i++) { gun->dealt += weapon->shots.items[i]; }\n"
               "    gun->weapon = weapon->next.id != 0 ? weapon->next : ASSET_SLING_DATA;\n"
               "}\n",
               rk_arena_format(&space->arena, "{\"components\": {\"Gun\": {\"weapon\": \"%s\"}}}", reference));
    test_write(space, "game/assets/bow.data", "{\"type\": \"Weapon\", \"fields\": {\"shots\": [1, 2]}}");
    test_write(space, "game/assets/sling.data",
               "{\"type\": \"Weapon\", \"fields\": {\"shots\": [10], \"next\": \"bow.data\"}}");
}

static void data_gives_one_hash_through_rollbacks_and_with_or_without_metas(void **state) {
    test_space *space = *state;
    write_armed_game(space, "bow.data");
    const outcome plain = RETICK(space, "run", "game", "--headless", "--ticks=100", "--hash", "--dump=end.scene");
    assert_status(plain, 0);
    assert_contains(test_read(space, "end.scene"), "\"dealt\": 650");
    assert_int_equal(rk_path_kind_of(test_path(space, "game/assets/bow.data.meta")), RK_PATH_MISSING);

    write_armed_game(space, "guid://" GUID);
    test_write(space, "game/assets/bow.data.meta", "{\"guid\": \"" GUID "\"}");
    const outcome repaired = RETICK(space, "assets", "game");
    assert_status(repaired, 0);
    assert_contains(repaired.out, "bow.data: updated its meta (guid://" GUID ")\n");
    assert_contains(repaired.out, "Assets: 3. Metas changed: 3.\n");
    const outcome tested =
        RETICK(space, "run", "game", "--headless", "--ticks=100", "--hash", "--sync-test=7", "--chaos");
    assert_status(tested, 0);
    assert_string_equal(tested.out, plain.out);
}

static void check_says_what_assets_then_repairs(void **state) {
    test_space *space = *state;
    write_game(space, DICE_SCRIPT, DICE_ENTITY);
    test_write(space, "game/assets/notes.txt", "words");
    assert_status(RETICK(space, "assets", "game"), 0);
    assert_true(rk_rename(test_path(space, "game/assets/notes.txt"), test_path(space, "game/assets/moved.txt"), NULL));
    assert_contains(RETICK(space, "check", "game").err, "notes.txt.meta: warning RK1223");
    assert_contains(RETICK(space, "assets", "game").out, "moved.txt: moved its meta from notes.txt");
    assert_contains(RETICK(space, "check", "game").err, "Errors: 0. Warnings: 0.");
    assert_status(RETICK(space, "assets", "nowhere"), 1);
    assert_status(RETICK(space, "assets"), 2);
}

static void dependencies_are_listed_both_ways_and_nothing_is_written(void **state) {
    test_space *space = *state;
    write_game(space,
               "static void list(rk_import *import, void *user) { rk_import_depend(import, \"cave.tmx\"); }\n"
               "static const char *const endings[] = {\".quest\", NULL};\n"
               "RK_SETUP bool set_up(rk_builder *builder, rk_error *err) {\n"
               "    rk_builder_add_importer(builder, &(rk_importer){\"quest\", endings, .list_dependencies = list});\n"
               "    return true;\n}\n",
               "{\"components\": {\"rk_tilemap\": {\"map\": \"cave.tmx\"}}}");
    test_write(space, "game/assets/first.quest", "");
    test_write(space, "game/assets/foes/bat.prefab", "{\"root\": {}}");
    test_write(space, "game/assets/chest.prefab", "{\"root\": {}}");
    test_write(space, "game/assets/box.tx", "<template><object type='chest'/></template>");
    test_write(space, "game/assets/cave.tmx",
               "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>"
               "<object id='1' type='bat'/><object id='2' template='box.tx'/><object id='3' type='spawn point'/>"
               "<object id='4' type='gone.prefab'/></objectgroup></map>");
    const outcome used = RETICK(space, "assets", "game", "--dependencies", "cave.tmx");
    assert_status(used, 0);
    assert_string_equal(used.out, "box.tx\nfoes/bat.prefab\nchest.prefab\ngone.prefab (missing)\n");
    assert_string_equal(RETICK(space, "assets", "game", "--dependants=cave.tmx").out, "first.quest\nmain.scene\n");
    assert_string_equal(RETICK(space, "assets", "game", "--dependants=gone.prefab").out, "cave.tmx\n");
    assert_int_equal(rk_path_kind_of(test_path(space, "game/assets/cave.tmx.meta")), RK_PATH_MISSING);

    const outcome misspelt = RETICK(space, "assets", "game", "--dependants=cav.tmx");
    assert_status(misspelt, 1);
    assert_contains(misspelt.err, "did you mean 'cave.tmx'");
    assert_status(RETICK(space, "assets", "game", "--dependants=cave.tmx", "--watch"), 2);

    test_write(space, "game/scripts/broken.c", "not C");
    const outcome partial = RETICK(space, "assets", "game", "--dependants=cave.tmx");
    assert_status(partial, 0);
    assert_string_equal(partial.out, "main.scene\n");
    assert_contains(partial.err, "warning RK1208");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(data_gives_one_hash_through_rollbacks_and_with_or_without_metas),
        TEST_IN_SPACE(check_says_what_assets_then_repairs),
        TEST_IN_SPACE(dependencies_are_listed_both_ways_and_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
