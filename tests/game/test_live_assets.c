// Files that appear, change and go while a game runs.
#include "rig.h"

#include "host/screen.h"

#define PREFAB(components) "{'root': {'components': {" components "}}}"
#define WATCHING .settings = RK_STRINGS("assets.watch=true")

static void note_reloaded(void *user, const rk_asset_reloaded *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "reloaded:%s", event->path);
}

static void note_added(void *user, const rk_asset_added *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "added:%s", event->path);
}

static rk_assets *follow_assets(rig *r) {
    RK_SUBSCRIBE(r->events, rk_asset_reloaded, note_reloaded, .user = r);
    RK_SUBSCRIBE(r->events, rk_asset_added, note_added, .user = r);
    rig_take_notes(r);
    return RK_SERVICE(rk_game_services(r->game), rk_assets, NULL);
}

static void await_note(rig *r, const char *note) {
    AWAIT(strstr(rk_text_string(&r->notes), note) != NULL, rig_frame(r, 0))
    rig_take_notes(r);
}

static void a_file_is_found_by_its_path_as_soon_as_it_is_written(void **state) {
    rig *r = *state;
    START(r);
    rk_assets *assets = follow_assets(r);
    test_write(r->space, "assets/made/cave.tmx", test_read(r->space, "assets/back.tmx"));
    const rk_loaded_asset *map = rk_assets_load(assets, "made/cave.tmx", "map", &r->problems.report);
    assert_non_null(map);
    rk_asset_release(map);
    rig_frames(r, 2, 0);
    assert_notes(r, "added:made/cave.tmx ");
}

static void the_next_scene_has_new_files_and_misses_no_renamed_ones(void **state) {
    rig *r = *state;
    START(r, WATCHING);
    follow_assets(r);
    test_write_quoted(r->space, "assets/a.prefab", PREFAB("'Newborn': {}"));
    await_note(r, "added:a.prefab");
    assert_contains(r->log.items, "[info assets] a.prefab is new; ticks get it when a scene is next loaded");
    LOAD_ROOM(r, "id=second");
    rig_finish_loading(r);

    assert_true(rk_rename(test_path(r->space, "assets/a.prefab"), test_path(r->space, "assets/b.prefab"), NULL));
    test_write_quoted(r->space, "assets/main.scene", "{'entities': [{'prefab': 'b.prefab'}]}");
    await_note(r, "added:b.prefab");
    rk_game_load_scene(r->game, &(rk_scene_request){"scene", RK_STRINGS("path=main.scene"), -1});
    rig_finish_loading(r);
    assert_string_equal(rig_problems(r), "");
    assert_true(rk_world_has(rig_world(r), rk_world_next(rig_world(r), (rk_entity){0}), RK_TYPE(Newborn)));
}

static void an_edited_sheet_says_that_its_clips_wait(void **state) {
    rig *r = *state;
    test_write(r->space, "assets/ant.png", "");
    test_write_quoted(r->space, "assets/ant.sheet", "{'image': 'ant.png', 'grid': {'size': [4, 4]}}");
    rk_builder_destroy(r->builder);
    rig_begin(r);
    START(r, WATCHING);
    follow_assets(r);
    test_write_quoted(r->space, "assets/ant.sheet", "{'image': 'ant.png', 'grid': {'size': [16, 16]}}");
    await_note(r, "reloaded:ant.sheet");
    assert_contains(r->log.items, "[info assets] ant.sheet is reloaded; ticks get it when a scene is next loaded");
}

/// Starts a game, and has its prefab name a map that is not there. Returns the version from before.
static const rk_loaded_asset *break_a_prefab(rig *r) {
    test_write_quoted(r->space, "assets/hill.prefab", PREFAB(""));
    rk_builder_destroy(r->builder);
    rig_begin(r);
    START(r, WATCHING);
    const rk_loaded_asset *held = rk_assets_load(follow_assets(r), "hill.prefab", "prefab", &r->problems.report);
    test_write_quoted(r->space, "assets/hill.prefab", PREFAB("'rk_tilemap': {'map': 'hill.tmx'}"));
    AWAIT(strstr(rig_problems(r), "hill.tmx") != NULL, rig_frame(r, 0))
    assert_false(rk_asset_refresh(&held));
    return held;
}

static void a_file_that_named_a_missing_one_is_mended_when_that_appears(void **state) {
    rig *r = *state;
    const rk_loaded_asset *held = break_a_prefab(r);
    const uint32_t first_version = held->version;
    test_write(r->space, "assets/hill.tmx", test_read(r->space, "assets/back.tmx"));
    await_note(r, "reloaded:hill.prefab");
    assert_contains(r->log.items, "[info assets] hill.prefab is reloaded; ticks get it when a scene is next loaded");
    assert_true(rk_asset_refresh(&held));
    assert_true(held->version > first_version);
    rk_asset_release(held);
    rig_stop(r);
    assert_int_equal(r->problems.report.error_count, 0);
}

static void a_file_that_is_left_broken_counts_as_an_error(void **state) {
    rig *r = *state;
    rk_asset_release(break_a_prefab(r));
    rig_stop(r);
    assert_contains(rig_problems(r), "hill.prefab: error RK1209");
    assert_int_equal(r->problems.report.error_count, 1);
}

static void a_map_that_cannot_be_drawn_counts_only_until_it_is_mended(void **state) {
    rig *r = *state;
    START(r, WATCHING);
    RK_SERVICE(rk_game_services(r->game), rk_screen, NULL)->loads_images = true;
    rk_game_load_scene(r->game, &(rk_scene_request){"map", RK_STRINGS("map=back.tmx"), -1});
    rig_finish_loading(r);
    follow_assets(r);
    const char *good = test_read(r->space, "assets/back.tmx");
    test_write_quoted(r->space, "assets/back.tmx",
                      "<map orientation='orthogonal' width='1' height='1' tilewidth='4' tileheight='4'>"
                      "<imagelayer><image source='slip.png'/></imagelayer></map>");
    await_note(r, "reloaded:back.tmx");
    assert_contains(rig_problems(r), "slip.png");
    assert_int_equal(r->problems.report.error_count, 1);
    test_write(r->space, "assets/back.tmx", good);
    await_note(r, "reloaded:back.tmx");
    rig_stop(r);
    assert_int_equal(r->problems.report.error_count, 0);
}

static void what_failed_to_load_can_be_refreshed(void **state) {
    (void)state;
    const rk_loaded_asset *none = NULL;
    assert_false(rk_asset_refresh(&none));
    assert_null(none);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(a_file_is_found_by_its_path_as_soon_as_it_is_written),
        TEST_IN_RIG(the_next_scene_has_new_files_and_misses_no_renamed_ones),
        TEST_IN_RIG(an_edited_sheet_says_that_its_clips_wait),
        TEST_IN_RIG(a_file_that_named_a_missing_one_is_mended_when_that_appears),
        TEST_IN_RIG(a_file_that_is_left_broken_counts_as_an_error),
        TEST_IN_RIG(a_map_that_cannot_be_drawn_counts_only_until_it_is_mended),
        cmocka_unit_test(what_failed_to_load_can_be_refreshed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
