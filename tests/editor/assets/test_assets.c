#include "asset_desk.h"
#include "maps/map_desk.h"

#include "base/hash.h"
#include "base/os/path.h"
#include "editor/assets/assets.h"
#include "editor/assets/browser.h"
#include "editor/assets/codes.h"
#include "editor/assets/file_steps.h"
#include "editor/assets/health.h"
#include "editor/assets/operations.h"
#include "editor/assets/sound_preview.h"
#include "editor/core/editor.h"
#include "editor/core/history.h"
#include "editor/documents/documents.h"
#include "editor/project/edit_game.h"
#include "host/sound.h"
#include <math.h>
#include <time.h>
#include <utime.h>

#define PATHS(...) ((rk_path_list){RK_STRINGS(__VA_ARGS__), RK_COUNT(((const char *[]){__VA_ARGS__}))})

static rk_document *open_level(desk *d) {
    write_level(d);
    desk_open(d, false);
    rk_document *scene = rk_editor_open_document(d->editor, "assets/main.scene", NULL);
    rk_document_activate(scene);
    return scene;
}

/// A line of "ailment path" for each finding.
static const char *health_of(desk *d) {
    static const char *const names[] = {"missing", "broken", "meta", "duplicate", "unused"};
    rk_health *health = RK_EDITOR_SERVICE(d->editor, rk_health);
    rk_health_watch(health, true);
    rk_editor_pump(d->editor);
    DESK_AWAIT(d, rk_health_is_settled(health));
    const char *lines = "";
    for (size_t i = 0; i < health->findings.all.count; i++) {
        const rk_finding *finding = &health->findings.all.items[i];
        lines = rk_arena_format(&d->space->arena, "%s%s %s\n", lines, names[finding->ailment], finding->path);
    }
    rk_health_watch(health, false);
    return lines;
}

static void moves_and_renames_keep_references_whole_and_undo_gives_every_byte_back(void **state) {
    desk *d = *state;
    test_write(d->space, "scripts/game.c", "int image = ASSET_ART_HERO_PNG;\n");
    rk_document *scene = open_level(d);
    assert_true(rk_asset_set_setting(d->editor, "art/hero.png", "transparent", json_string("#0000ff"), NULL));
    const char *before = project_listing(d);

    assert_true(rk_assets_move(d->editor, PATHS("art/tiles.png", "art/hero.png"), "maps", NULL));
    assert_true(rk_asset_rename(d->editor, "maps", "old & new", NULL));
    assert_true(rk_asset_rename(d->editor, "main.scene", "first", NULL));

    assert_contains(test_read(d->space, "assets/art/tiles.tsx"), "\"../old &amp; new/tiles.png\" width=\"16\"");
    assert_contains(test_read(d->space, "assets/first.scene"), "\"image\":   \"old & new/hero.png\"");
    assert_contains(test_read(d->space, "assets/old & new/hero.png.meta"), "\"old & new/hero.png\"");
    assert_contains(test_read(d->space, "game.json"), "first.scene");
    assert_lacks(test_read(d->space, "scripts/game.c"), "ASSET_ART_HERO_PNG");
    assert_string_equal(rk_document_path(scene), "assets/first.scene");
    assert_false(rk_document_has_unsaved_edits(scene));
    assert_string_equal(health_of(d), "");
    const char *after = project_listing(d);
    rk_history_go_to(d->editor, 1);
    assert_string_equal(project_listing(d), before);
    rk_history_go_to(d->editor, 4);
    assert_string_equal(project_listing(d), after);
    assert_string_equal(desk_console(d), "");
}

static void unsaved_edits_follow_a_move_and_stay_unsaved(void **state) {
    desk *d = *state;
    rk_document *scene = open_level(d);
    assert_true(rk_property_set(scene, ONE(scene, "you"), "rk_sprite.image", json_string("art/tiles.png"), NULL));

    assert_true(rk_asset_rename(d->editor, "art", "pictures", NULL));

    assert_contains(desk_text(d, scene), "'pictures/tiles.png'");
    assert_contains(test_read(d->space, "assets/main.scene"), "pictures/hero.png");
    assert_true(rk_editor_undo(d->editor));
    assert_contains(desk_text(d, scene), "'art/tiles.png'");
    assert_true(rk_editor_undo(d->editor));
    assert_false(rk_document_has_unsaved_edits(scene));
    assert_string_equal(desk_console(d), "");
}

static void a_map_that_is_being_painted_follows_its_tileset_and_its_own_move(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    const char *before = project_listing(d);
    rk_map_editing_pick_tiles(map, (rk_cell_range){3, 1, 4, 2});
    map_drag(map, (rk_coords){2, 0}, (rk_coords){4, 0}, 0);

    assert_true(rk_asset_rename(d->editor, "tiles.tsx", "ground", NULL));
    assert_true(rk_assets_move(d->editor, PATHS("level.tmx"), "maps", NULL));
    rk_map_editing_pick_tiles(map, (rk_cell_range){3, 1, 4, 2});
    map_drag(map, (rk_coords){0, 0}, (rk_coords){0, 0}, 0);

    const rk_document *document = rk_editor_find_document(d->editor, "assets/maps/level.tmx");
    assert_string_equal(map_rows(d, 1), "h.hhh...");
    assert_contains(desk_text(d, document), "'../ground.tsx'");
    rk_history_go_to(d->editor, 0);
    assert_string_equal(map_rows(d, 1), "........");
    assert_false(rk_document_has_unsaved_edits(document));
    assert_string_equal(project_listing(d), before);
    assert_string_equal(desk_console(d), "");
}

static void what_cannot_be_done_whole_changes_nothing(void **state) {
    desk *d = *state;
    test_write(d->space, "assets/maps/tiles.png", "the maker's own");
    rk_document *scene = open_level(d);
    const char *before = project_listing(d);
    rk_error err;

    assert_false(rk_assets_move(d->editor, PATHS("art/hero.png", "art/tiles.png"), "maps", &err));
    assert_int_equal(err.code, RK_CODE_ASSET_IN_THE_WAY);
    assert_false(rk_assets_move(d->editor, PATHS("art"), "art", &err));
    assert_false(rk_asset_rename(d->editor, "art/hero.png", "tiles", &err));
    assert_int_equal(err.code, RK_CODE_ASSET_IN_THE_WAY);
    assert_false(rk_asset_rename(d->editor, "art/hero.png", "../hero", &err));
    assert_int_equal(err.code, RK_CODE_BAD_ASSET_NAME);
    assert_false(rk_assets_delete(d->editor, PATHS("art"), false, &err));
    assert_int_equal(err.code, RK_CODE_ASSET_IN_USE);
    assert_false(rk_asset_replace_uses(d->editor, "art/hero.png", "foe.prefab", &err));
    assert_int_equal(err.code, RK_CODE_UNLIKE_ASSETS);
    assert_false(rk_editor_undo(d->editor));
    assert_true(rk_document_set(scene, "entities[0].name", json_string("floor"), NULL));
    assert_false(rk_assets_delete(d->editor, PATHS("main.scene"), true, &err));
    assert_int_equal(err.code, RK_CODE_ASSET_HAS_EDITS);
    assert_string_equal(project_listing(d), before);
}

static void an_undo_never_overwrites_a_file_that_has_come_since(void **state) {
    desk *d = *state;
    open_level(d);
    assert_true(rk_assets_delete(d->editor, PATHS("foe.prefab"), true, NULL));
    test_write(d->space, "assets/foe.prefab", "newer");

    rk_editor_undo(d->editor);

    assert_string_equal(test_read(d->space, "assets/foe.prefab"), "newer");
    assert_contains(desk_console(d), "RK2442");
    rk_strings trash = {0};
    assert_true(rk_list_files(&d->space->arena, test_path(d->space, ".retick/editor/trash"), &trash, NULL));
    assert_int_equal(trash.count, 1);
    rk_array_free(&trash);
}

static void any_operations_leave_no_reference_broken_and_can_all_be_undone(void **state) {
    desk *d = *state;
    open_level(d);
    const char *before = project_listing(d);
    for (uint64_t round = 0; round < 40; round++) {
        const uint64_t dice = rk_hash_combine(7, round) >> 8;
        rk_strings folders = {0};
        rk_list_asset_folders(d->editor, &d->space->arena, &folders);
        const char *folder = folders.items[dice % folders.count];
        const char *other = folders.items[dice / 64 % folders.count];
        const rk_catalog *catalog = rk_editor_catalog(d->editor);
        const char *file =
            rk_arena_string(&d->space->arena, catalog->assets.items[dice / 8 % catalog->assets.count].path);
        const char *path = dice / 512 % 3 == 0 && other[0] != '\0' ? other : file;
        const char *name = rk_arena_format(&d->space->arena, "n\u00e9 '%u'", (unsigned)round);
        rk_array_free(&folders);
        if (round % 8 == 0) {
            assert_true(rk_assets_new_folder(d->editor, folder, name, NULL));
        } else if (round % 2 == 0) {
            assert_true(rk_asset_rename(d->editor, path, name, NULL));
        } else {
            rk_assets_move(d->editor, PATHS(path), folder, NULL);
        }
    }
    assert_string_not_equal(project_listing(d), before);
    assert_string_equal(health_of(d), "");
    rk_history_go_to(d->editor, 0);
    assert_string_equal(project_listing(d), before);
    assert_string_equal(desk_console(d), "");
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at != NULL; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static void real_maps_load_as_well_as_before_once_each_of_their_files_has_moved(void **state) {
    desk *d = *state;
    const char *tiled = rk_path_absolute(&d->space->arena, test_shared_path(d->space, "corpus/tiled"));
    const char *ldtk = rk_path_absolute(&d->space->arena, test_shared_path(d->space, "corpus/ldtk"));
    desk_open(d, false);
    assert_true(rk_assets_import(d->editor, PATHS(tiled, ldtk), "", NULL));
    const char *before = project_listing(d);
    const char *findings = health_of(d);
    const rk_catalog *catalog = rk_editor_catalog(d->editor);
    rk_path_changes moves = {0};
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const char *path = catalog->assets.items[i].path;
        rk_path_changes_add(&moves, path,
                            rk_arena_format(&d->space->arena, "%sl'\u00e9t\u00e9 & %zu/%s", i % 2 ? "deeper/" : "", i,
                                            rk_path_name(path)));
    }

    assert_true(rk_file_step(d->editor, "Scatter", RK_FILES_MOVE, &moves, NULL));

    const char *scattered = health_of(d);
    assert_int_equal(count_of(scattered, "missing "), count_of(findings, "missing "));
    assert_int_equal(count_of(scattered, "broken "), count_of(findings, "broken "));
    assert_true(rk_editor_undo(d->editor));
    assert_string_equal(project_listing(d), before);
}

static void a_dropped_map_brings_its_tileset_and_a_name_that_is_taken_gets_a_number(void **state) {
    desk *d = *state;
    write_level(d);
    assert_true(rk_rename(test_path(d->space, "assets"), test_path(d->space, ".from here"), NULL));
    test_write(d->space, "assets/level/hero.png", "the maker's own");
    desk_open(d, false);
    const char *before = project_listing(d);
    const char *lines = rk_arena_format(&d->space->arena, "file://%s/.from%%20here/maps/one.tmx\r\n%s\n",
                                        d->space->folder, test_path(d->space, ".from here/art/hero.png"));

    assert_true(rk_assets_take_drop(d->editor, lines, "level", NULL));

    assert_true(exists(d, "assets/level/maps/one.tmx") && exists(d, "assets/level/art/tiles.png"));
    assert_true(exists(d, "assets/level/hero_2.png") && exists(d, ".from here/maps/one.tmx"));
    assert_lacks(health_of(d), "missing level");
    assert_true(rk_editor_undo(d->editor));
    assert_string_equal(project_listing(d), before);
}

static void a_new_data_asset_is_inspected_and_an_undo_takes_it_away(void **state) {
    desk *d = *state;
    desk_open_with_script(d);

    assert_true(rk_data_asset_create(d->editor, "Weapon", "guns/bow", NULL));

    assert_string_equal(rk_selected_asset_at(d->editor, 0), "guns/bow.data");
    assert_string_equal(rk_catalog_find_name(rk_editor_catalog(d->editor), "guns/bow.data")->kind, "data:Weapon");
    assert_lacks(health_of(d), "broken");
    assert_true(rk_editor_undo(d->editor));
    assert_false(exists(d, "assets/guns/bow.data"));
}

static void users_include_scripts_and_unsaved_edits(void **state) {
    desk *d = *state;
    test_write(d->space, "scripts/game.c", "\n  load(\"art/tiles.png\");\n");
    rk_document *scene = open_level(d);
    assert_true(rk_property_set(scene, ONE(scene, "you"), "rk_sprite.image", json_string("art/tiles.png"), NULL));
    rk_strings users = {0};

    rk_assets_list_users(d->editor, PATHS("art/tiles.png"), &d->space->arena, &users);

    assert_int_equal(users.count, 3);
    assert_string_equal(users.items[0], "../scripts/game.c");
    assert_string_equal(users.items[1], "art/tiles.tsx");
    assert_string_equal(users.items[2], "main.scene");
    assert_int_equal(rk_asset_place_of_use(d->editor, users.items[0], "art/tiles.png", &d->space->arena).line, 2);
    rk_array_free(&users);
}

static void health_finds_each_ailment_and_its_fix_ends_it(void **state) {
    desk *d = *state;
    write_level(d);
    assert_true(rk_rename(test_path(d->space, "assets/art/tiles.png"), test_path(d->space, "assets/tiles.png"), NULL));
    write_picture(d, "assets/art/hero copy.png", RK_STRINGS("rr", "rb"), 8);
    test_write(d->space, "assets/torn.png", "no picture");
    test_write(d->space, "assets/gone.png.meta", "{\"format\": 1, \"guid\": \"0123456789abcdef0123456789abcdef\"}");
    desk_open(d, false);
    const char *found = health_of(d);
    assert_contains(found, "missing art/tiles.png\n");
    assert_lacks(found, "unused tiles.png");
    assert_contains(found, "broken torn.png\n");
    assert_contains(found, "meta gone.png");
    assert_contains(found, "duplicate art/hero copy.png\n");
    assert_contains(found, "unused torn.png\n");

    const rk_findings *findings = &RK_EDITOR_SERVICE(d->editor, rk_health)->findings;
    for (int round = 0; round < 8 && health_of(d)[0] != '\0'; round++) {
        const bool skips = findings->all.items[0].ailment == RK_AILMENT_BROKEN;
        assert_true(rk_finding_fix(d->editor, &findings->all.items[skips], NULL));
    }

    assert_string_equal(health_of(d), "");
    assert_contains(test_read(d->space, "assets/art/tiles.tsx"), "\"../tiles.png\"");
    assert_true(exists(d, "assets/art/hero.png") && !exists(d, "assets/art/hero copy.png"));
}

static const char *grid_of(desk *d) {
    const rk_browser *browser = rk_browser_of(d->editor);
    const char *text = "";
    for (size_t i = 0; i < browser->items.count; i++) {
        text = rk_arena_format(&d->space->arena, "%s%s%s ", text, rk_browser_is_selected(browser, i) ? "*" : "",
                               browser->items.items[i].path);
    }
    return text;
}

static void the_browser_sorts_filters_selects_and_remembers_its_folder(void **state) {
    desk *d = *state;
    test_write(d->space, "assets/art/Hero10.png", "");
    test_write(d->space, "assets/art/hero9.png", "");
    open_level(d);
    rk_browser *browser = rk_browser_of(d->editor);
    assert_string_equal(grid_of(d), "art maps foe.prefab main.scene ");

    rk_browser_filter(browser, "png HERO", "");
    assert_string_equal(grid_of(d), "art/hero.png art/hero9.png art/Hero10.png ");
    rk_browser_step(browser, 1, false);
    rk_browser_step(browser, 1, true);
    assert_string_equal(grid_of(d), "*art/hero.png *art/hero9.png art/Hero10.png ");
    rk_browser_filter(browser, "", "map");
    assert_string_equal(grid_of(d), "maps/one.tmx ");
    rk_browser_filter(browser, "", "");
    rk_select_assets(d->editor, RK_STRINGS("maps/one.tmx"), 1, RK_SELECT_ONLY);
    assert_true(rk_asset_rename(d->editor, "maps/one.tmx", "two", NULL));
    assert_string_equal(grid_of(d), "*maps/two.tmx ");

    test_write(d->space, "assets/maps/notes.txt", "");
    DESK_AWAIT(d, strcmp(grid_of(d), "maps/notes.txt *maps/two.tmx ") == 0);
    desk_open(d, false);
    assert_string_equal(grid_of(d), "maps/notes.txt maps/two.tmx ");
}

static void note_corner(void *user, const rk_image *image) {
    *(rk_color *)user = ((const rk_color *)image->pixels)[image->width + 1];
}

static rk_color thumbnail_corner(desk *d, const char *path) {
    rk_color corner = {1, 1, 1, 1};
    assert_true(rk_thumbnail_render(d->editor, &(rk_thumbnail_order){path, 16, note_corner, &corner}));
    DESK_AWAIT(d, corner.a != 1);
    return corner;
}

static void thumbnails_come_from_the_cache_until_a_file_that_they_show_changes(void **state) {
    desk *d = *state;
    open_level(d);
    assert_int_equal(thumbnail_corner(d, "assets/maps/one.tmx").g, 255);
    rk_strings cached = {0};
    assert_true(rk_list_files(&d->space->arena, test_path(d->space, ".retick/editor/thumbnails"), &cached, NULL));
    assert_int_equal(cached.count, 1);

    write_picture(d, rk_arena_format(&d->space->arena, ".retick/editor/thumbnails/%s", cached.items[0]),
                  RK_STRINGS("b"), 16);
    assert_int_equal(thumbnail_corner(d, "assets/maps/one.tmx").b, 255);
    write_picture(d, "assets/art/tiles.png", RK_STRINGS("rr", "rb"), 8);
    assert_int_equal(thumbnail_corner(d, "assets/maps/one.tmx").r, 255);
    assert_int_equal(thumbnail_corner(d, "assets/art/tiles.tsx").r, 255);
    assert_int_equal(thumbnail_corner(d, "assets/foe.prefab").r, 255);
    assert_true(rk_asset_set_setting(d->editor, "art/hero.png", "transparent", json_string("#ff0000"), NULL));
    assert_int_equal(thumbnail_corner(d, "assets/foe.prefab").a, 0);
    test_write_quoted(d->space, "assets/hero.sheet",
                      "{'image': 'art/tiles.png', 'grid': {'size': [8, 8]},"
                      " 'clips': {'red': {'frames': [1]}, 'blue': {'frames': [3]}}}");
    test_write_quoted(d->space, "assets/blue.prefab",
                      "{'root': {'components': {'rk_animation': {'sheet': 'hero.sheet', 'clip': 'blue'}}}}");
    assert_int_equal(thumbnail_corner(d, "assets/blue.prefab").b, 255);
    rk_array_free(&cached);
}

static float loudest_of_a_tenth(const rk_sound_preview *preview) {
    float samples[2 * RK_LOOPBACK_RATE / 10];
    float loudest = 0;
    preview->backend->render(preview->output, samples, RK_LOOPBACK_RATE / 10);
    for (size_t i = 0; i < RK_COUNT(samples); i++) {
        loudest = fmaxf(loudest, fabsf(samples[i]));
    }
    return loudest;
}

static void a_sound_previews_with_the_loop_of_its_import_settings(void **state) {
    desk *d = *state;
    write_sound(d, "assets/hum.wav");
    desk_open(d, false);
    assert_true(rk_asset_set_setting(d->editor, "hum.wav", "loop_start", json_real(0.5), NULL));
    rk_sound_clip clip;
    rk_sound_preview preview = {0};
    assert_true(rk_sound_file_load(&clip, test_path(d->space, "assets/hum.wav"), rk_editor_report(d->editor)));

    assert_true(rk_sound_preview_start(&preview, &clip, true, true, NULL));

    for (int tenth = 0; tenth < 14; tenth++) {
        const float loudest = loudest_of_a_tenth(&preview);
        assert_true(tenth == 4 || (loudest > 0.1f) == (tenth > 4));
    }
    assert_float_equal(rk_sound_preview_share(&preview, preview.started_at_ns + 1250000000), 0.75, 1e-6);
    rk_sound_preview_stop(&preview);
    rk_sound_clip_free(&clip);
    assert_true(rk_editor_undo(d->editor));
    assert_false(exists(d, "assets/hum.wav.meta"));
}

static const char *write_trash(desk *d, const char *name, time_t days_ago) {
    rk_arena *arena = &d->space->arena;
    const char *path = rk_arena_format(arena, ".retick/editor/trash/%s/old.data", name);
    test_write_quoted(d->space, path, "{}");
    const time_t then = time(NULL) - days_ago * 86400;
    const char *folder = rk_path_folder(arena, rk_editor_file(d->editor, arena, path));
    assert_int_equal(utime(folder, &(struct utimbuf){then, then}), 0);
    return path;
}

static void the_trash_keeps_things_for_thirty_days(void **state) {
    desk *d = *state;
    desk_open(d, false);
    const char *old = write_trash(d, "20200101-120000-0123abcd", 31);
    const char *recent = write_trash(d, "20200103-120000-0123abcd", 29);
    const char *foreign = write_trash(d, "keep", 31);
    desk_open(d, false);
    assert_false(exists(d, old));
    assert_true(exists(d, recent) && exists(d, foreign));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(moves_and_renames_keep_references_whole_and_undo_gives_every_byte_back),
        TEST_AT_DESK(unsaved_edits_follow_a_move_and_stay_unsaved),
        TEST_AT_DESK(a_map_that_is_being_painted_follows_its_tileset_and_its_own_move),
        TEST_AT_DESK(what_cannot_be_done_whole_changes_nothing),
        TEST_AT_DESK(an_undo_never_overwrites_a_file_that_has_come_since),
        TEST_AT_DESK(any_operations_leave_no_reference_broken_and_can_all_be_undone),
        TEST_AT_DESK(real_maps_load_as_well_as_before_once_each_of_their_files_has_moved),
        TEST_AT_DESK(a_dropped_map_brings_its_tileset_and_a_name_that_is_taken_gets_a_number),
        TEST_AT_DESK(a_new_data_asset_is_inspected_and_an_undo_takes_it_away),
        TEST_AT_DESK(the_trash_keeps_things_for_thirty_days),
        TEST_AT_DESK(users_include_scripts_and_unsaved_edits),
        TEST_AT_DESK(health_finds_each_ailment_and_its_fix_ends_it),
        TEST_AT_DESK(the_browser_sorts_filters_selects_and_remembers_its_folder),
        TEST_AT_DESK(thumbnails_come_from_the_cache_until_a_file_that_they_show_changes),
        TEST_AT_DESK(a_sound_previews_with_the_loop_of_its_import_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
