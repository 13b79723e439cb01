#include "support.h"

#include "assets/reach.h"
#include "assets/retarget.h"

static void scan(test_space *space, rk_catalog *catalog) {
    assert_true(rk_catalog_scan(catalog, test_path(space, "assets"), NULL));
}

static void scenes_scripts_and_settings_reach_what_they_name_and_no_more(void **state) {
    test_space *space = *state;
    static const char *const files[][2] = {
        {"game.json", "{\"icon\": \"icon.png\"}"},
        {"scripts/game.c", "// ASSET_SPARE_PNG\nint a = ASSET_COIN_WAV; char *b = \"music/theme.ogg\";"},
        {"assets/main.scene", "{\"entities\": [{\"name\": \"spare.png\", \"map\": \"maps/one.tmx\"}]}"},
        {"assets/maps/one.tmx", "<map><tileset source='../t.tsx'/><object type='Crate'/></map>"},
        {"assets/t.tsx", "<tileset><image source='a&amp;b.png'/></tileset>"},
        {"assets/things/crate.prefab", "{}"},
        {"assets/spare.prefab", "{\"image\": \"spare.png\"}"},
        {"assets/a&b.png", ""},
        {"assets/coin.wav", ""},
        {"assets/icon.png", ""},
        {"assets/music/theme.ogg", ""},
        {"assets/spare.png", ""},
    };
    for (size_t i = 0; i < RK_COUNT(files); i++) {
        test_write(space, files[i][0], files[i][1]);
    }
    rk_catalog catalog;
    rk_asset_graph graph = {0};
    rk_map reached = {0};
    scan(space, &catalog);

    rk_usage_build(&graph, &(rk_usage_desc){&catalog});
    rk_usage_reach(&graph, &catalog, &reached);

    assert_int_equal(catalog.assets.count, 10);
    for (size_t i = 0; i < catalog.assets.count; i++) {
        const rk_asset *asset = &catalog.assets.items[i];
        assert_int_equal(rk_map_get(&reached, asset->id, NULL), !rk_starts_with(asset->path, "spare"));
    }
    rk_map_free(&reached);
    rk_asset_graph_free(&graph);
    rk_catalog_free(&catalog);
}

/// What the text of `source` becomes, or the error's message.
static const char *after_move(test_space *space, const char *from, const char *to, const char *source,
                              const char *before) {
    rk_catalog catalog;
    rk_path_changes moves = {0};
    rk_retargeting work;
    rk_text text = {0};
    rk_text out = {0};
    rk_error err;
    scan(space, &catalog);
    rk_path_changes_add(&moves, from, to);
    rk_retargeting_init(&work, &catalog, &moves, true);
    rk_text_append(&text, before);
    const bool ok = rk_retarget(&work, source, &text, &out, &err);
    const char *result = rk_arena_string(&space->arena, ok ? rk_text_string(&out) : err.message);
    rk_array_free(&out);
    rk_array_free(&text);
    rk_retargeting_free(&work);
    rk_path_changes_free(&moves);
    rk_catalog_free(&catalog);
    return result;
}

static void references_follow_a_move_and_no_other_byte_changes(void **state) {
    test_space *space = *state;
    static const char *const cases[][5] = {
        {"art", "new art", "a.scene", "{ \"image\":\"art/a.png\" ,\r\n}", "{ \"image\":\"new art/a.png\" ,\r\n}"},
        {"art/a.png", "b&\"c.png", "maps/m.tmx", "<image source=\"../art/a.png\"/>",
         "<image source=\"../b&amp;&#34;c.png\"/>"},
        {"maps/m.tmx", "m.tmx", "maps/m.tmx", "<property type='file' value='../art/a.png'/><!-- source='x' -->",
         "<property type='file' value='art/a.png'/><!-- source='x' -->"},
        {"art", "maps/art", "maps/m.tmj", "{\"image\":\"..\\/art\\/a.png\"}", "{\"image\":\"art/a.png\"}"},
        {"art", "b", "maps/w.ldtk", "{\"relPath\":\"../art/a.png\"}", "{\"relPath\":\"../b/a.png\"}"},
        {"crate.prefab", "art/box.prefab", "maps/m.tmx", "<object class='Crate'/>", "<object class='box'/>"},
        {"crate.prefab", "art/crate.prefab", "maps/m.tmx", "<object class='Crate'/>", "<object class='Crate'/>"},
        {"art/a.png", "b.png", "../scripts/a.c", "f(ASSET_ART_A_PNG, \"art/a.png\"); // art/a.png",
         "f(ASSET_B_PNG, \"b.png\"); // art/a.png"},
        {"art/a.png", "b.png", "../scripts/a.c", "f(\"sky=art/a.png\");", "f(\"sky=b.png\");"},
    };
    test_write(space, "assets/art/a.png", "");
    test_write(space, "assets/crate.prefab", "{}");
    test_write(space, "assets/maps/m.tmx", "");
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        assert_string_equal(after_move(space, cases[i][0], cases[i][1], cases[i][2], cases[i][3]), cases[i][4]);
    }
}

static void a_move_that_would_make_a_scripts_constant_ambiguous_is_refused(void **state) {
    test_space *space = *state;
    test_write(space, "assets/a.png", "");
    test_write(space, "assets/b_c.png", "");
    assert_contains(after_move(space, "a.png", "b-c.png", "../scripts/a.c", "ASSET_A_PNG"), "share its constant");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(scenes_scripts_and_settings_reach_what_they_name_and_no_more),
        TEST_IN_SPACE(references_follow_a_move_and_no_other_byte_changes),
        TEST_IN_SPACE(a_move_that_would_make_a_scripts_constant_ambiguous_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
