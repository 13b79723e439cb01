#include "support.h"

#include "assets/database.h"
#include "base/os/clock.h"
#include "modules/tilemap/importers.h"

#define GUID "0123456789abcdef0123456789abcdef"

static const char *in_assets(test_space *space, const char *path) {
    return test_path(space, rk_arena_format(&space->arena, "assets/%s", path));
}

static void put(test_space *space, const char *path, const char *text) {
    test_write(space, rk_arena_format(&space->arena, "assets/%s", path), text);
}

static const char *get(test_space *space, const char *path) {
    return test_read(space, in_assets(space, path));
}

static void move(test_space *space, const char *from, const char *to) {
    put(space, to, get(space, from));
    assert_true(rk_remove_tree(in_assets(space, from), NULL));
}

/// Returns the problems, and then a line of "kind path" for each repair.
static const char *scan(test_space *space, bool writes) {
    static const char *const names[] = {"new", "update", "broken", "lost", "moved", "duplicate", "orphan"};
    test_report problems;
    test_report_start(&problems);
    rk_database *database = rk_database_open(&(rk_database_desc){space->folder, .writes = writes}, &problems.report);
    size_t count = 0;
    const rk_repair *repairs = rk_database_repairs(database, &count);
    for (size_t i = 0; i < count; i++) {
        rk_text_printf(&problems.lines, "%s %s\n", names[repairs[i].kind], repairs[i].path);
    }
    assert_int_equal(problems.report.error_count, 0);
    const char *result = rk_arena_string(&space->arena, rk_text_string(&problems.lines));
    rk_array_free(&problems.lines);
    rk_database_close(database);
    return result;
}

/// Checks that reading warns of it, that writing does `repairs`, and that nothing is left to do.
static void expect_repair(test_space *space, const char *warning, const char *repairs) {
    assert_contains(scan(space, false), warning);
    assert_string_equal(scan(space, true), repairs);
    assert_string_equal(scan(space, true), "");
    assert_string_equal(scan(space, false), "");
}

/// The path that a document would find by `GUID`, or "".
static const char *owner(test_space *space) {
    rk_catalog catalog;
    assert_true(rk_catalog_scan(&catalog, in_assets(space, "."), NULL));
    const rk_asset *asset = rk_catalog_resolve(&catalog, "guid://" GUID, NULL, (rk_place){0}, &(rk_report){0});
    const char *path = rk_arena_string(&space->arena, asset ? asset->path : "");
    rk_catalog_free(&catalog);
    return path;
}

static void start_with_hero(test_space *space) {
    put(space, "hero.txt", "a\nb\n");
    put(space, "hero.txt.meta", "{\"import\": {\"scale\": 0.1}, \"guid\": \"" GUID "\"}");
    assert_string_equal(scan(space, true), "update hero.txt\n");
}

static void a_project_without_metas_is_read_in_silence_and_left_alone(void **state) {
    test_space *space = *state;
    put(space, "a.txt", "");
    put(space, "b.txt", "");
    assert_string_equal(scan(space, false), "");
    assert_int_equal(rk_path_kind_of(in_assets(space, "a.txt.meta")), RK_PATH_MISSING);
    assert_int_equal(rk_path_kind_of(test_path(space, ".retick")), RK_PATH_MISSING);
    put(space, "\xff.txt", "");
    assert_string_equal(scan(space, true), "new a.txt\nnew b.txt\nnew \xff.txt\n");
    assert_string_equal(scan(space, true), "");
}

static void a_meta_is_stable_and_keeps_unknown_keys(void **state) {
    test_space *space = *state;
    start_with_hero(space);
    assert_string_equal(get(space, "hero.txt.meta"), "{\n  \"format\": 1,\n  \"guid\": \"" GUID "\",\n"
                                                     "  \"path\": \"hero.txt\",\n  \"hash\": \"293443f15261f9de\",\n"
                                                     "  \"import\": {\"scale\": 0.1}\n}\n");
    put(space, "hero.txt", "a\r\nb\r\n");
    assert_string_equal(scan(space, true), "");
    put(space, "hero.txt", "edited");
    assert_string_equal(scan(space, false), "");
    assert_string_equal(scan(space, true), "update hero.txt\n");
    assert_string_equal(owner(space), "hero.txt");
}

static void a_meta_follows_the_asset_that_moved_without_it(void **state) {
    test_space *space = *state;
    start_with_hero(space);
    assert_true(rk_remove_tree(test_path(space, ".retick"), NULL));
    put(space, "a twin.txt", get(space, "hero.txt"));
    move(space, "hero.txt", "cast/hero.txt");
    expect_repair(space, "hero.txt.meta: warning RK1223: 'hero.txt' has moved to 'cast/hero.txt'",
                  "moved cast/hero.txt\nnew a twin.txt\n");
    move(space, "cast/hero.txt", "renamed.txt");
    expect_repair(space, "RK1223", "moved renamed.txt\n");
    assert_string_equal(owner(space), "renamed.txt");
    assert_contains(get(space, "renamed.txt.meta"), "scale");
}

static void a_copy_gets_a_new_guid_and_the_original_keeps_its_own(void **state) {
    test_space *space = *state;
    start_with_hero(space);
    put(space, "a.txt", get(space, "hero.txt"));
    put(space, "a.txt.meta", get(space, "hero.txt.meta"));
    assert_string_equal(owner(space), "hero.txt");
    expect_repair(space, "a.txt.meta: warning RK1224: this meta has the guid of 'hero.txt'", "duplicate a.txt\n");
    assert_string_equal(owner(space), "hero.txt");
    assert_contains(get(space, "a.txt.meta"), "scale");
}

static void a_lost_or_broken_meta_gets_its_guid_back(void **state) {
    test_space *space = *state;
    put(space, "other.txt", "");
    scan(space, true);
    start_with_hero(space);
    assert_true(rk_remove_tree(in_assets(space, "hero.txt.meta"), NULL));
    expect_repair(space, "hero.txt.meta: warning RK1222", "lost hero.txt\n");
    put(space, "hero.txt.meta", "");
    expect_repair(space, "warning RK1220", "broken hero.txt\n");
    assert_string_equal(owner(space), "hero.txt");

    assert_true(rk_remove_tree(test_path(space, ".retick"), NULL));
    put(space, "hero.txt.meta", "{\n\"guid\": \"" GUID "\",\n<<<<<<< ours\n");
    expect_repair(space, "hero.txt.meta:3:1: warning RK1220", "broken hero.txt\n");
    assert_string_equal(owner(space), "hero.txt");
    assert_contains(test_read(space, ".retick/old-metas/hero.txt.meta"), "ours");
}

static void an_orphan_is_removed_and_comes_back_with_its_asset(void **state) {
    test_space *space = *state;
    start_with_hero(space);
    assert_true(rk_remove_tree(in_assets(space, "hero.txt"), NULL));
    expect_repair(space, "hero.txt.meta: warning RK1225", "orphan hero.txt\n");
    assert_int_equal(rk_path_kind_of(in_assets(space, "hero.txt.meta")), RK_PATH_MISSING);
    put(space, "hero.txt", "back");
    assert_string_equal(scan(space, true), "lost hero.txt\n");
    assert_string_equal(owner(space), "hero.txt");
    assert_contains(get(space, "hero.txt.meta"), "scale");
}

static void a_newer_or_foreign_meta_is_left_alone(void **state) {
    test_space *space = *state;
    const char *newer = "{\"format\": 2, \"guid\": \"" GUID "\"}";
    put(space, "a.txt", "");
    put(space, "a.txt.meta", newer);
    put(space, "notes.meta", "mine");
    assert_contains(scan(space, true), "a.txt.meta:1:12: warning RK1221");
    assert_contains(scan(space, true), "notes.meta: warning RK1225");
    assert_string_equal(get(space, "a.txt.meta"), newer);
    assert_string_equal(get(space, "notes.meta"), "mine");
    assert_string_equal(owner(space), "a.txt");
}

static const char *joined(test_space *space, rk_path_list paths) {
    const char *list = "";
    for (size_t i = 0; i < paths.count; i++) {
        list = rk_arena_format(&space->arena, "%s%s ", list, paths.items[i]);
    }
    return list;
}

static void the_graph_runs_both_ways_through_every_built_in_format(void **state) {
    test_space *space = *state;
    static const char *const files[][3] = {
        {"a.scene", "{\"entities\": [{\"x\": [\"Maps\\\\a.tmx\", \"b.prefab\", \"b.prefab\", \"text\"]}]}",
         "maps/a.tmx b.prefab "},
        {"b.prefab", "{\"x\": \"c.data\", \"y\": \"gone.png\"}", "c.data gone.png "},
        {"c.data", "{\"type\": \"T\", \"fields\": {\"x\": \"guid://" GUID "\", \"y\": \"c.data\"}}", "i.png c.data "},
        {"maps/a.tmx",
         "<map><tileset source='s.tsx'/><objectgroup><object template='t.tx'><properties>"
         "<property type='file' value='../c.data'/></properties></object></objectgroup></map>",
         "maps/s.tsx maps/t.tx c.data "},
        {"maps/s.tsx", "<tileset><image source='../i.png'/><tile><image source='../../out.png'/></tile></tileset>",
         "i.png "},
        {"maps/t.tx", "<template><tileset source='s.tsx'/></template>", "maps/s.tsx "},
        {"maps/b.tmj",
         "{\"tilesets\": [{\"source\": \"s.tsj\"}], \"layers\": [{\"objects\": [{\"template\": \"t.tj\"}]}]}",
         "maps/s.tsj maps/t.tj "},
        {"maps/s.tsj", "{\"image\": \"..\\\\i.png\"}", "i.png "},
        {"i.png", "", ""},
        {"i.png.meta", "{\"guid\": \"" GUID "\"}", ""},
    };
    for (size_t i = 0; i < RK_COUNT(files); i++) {
        put(space, files[i][0], files[i][1]);
    }
    rk_report report = rk_report_to_stderr();
    const rk_importer importers[] = {rk_map_importer, rk_map_part_importer};
    rk_database *database = rk_database_open(&(rk_database_desc){space->folder, importers, 2}, &report);
    const rk_asset_graph *graph = rk_database_graph(database, &report);
    for (size_t i = 0; i < RK_COUNT(files); i++) {
        assert_string_equal(joined(space, rk_asset_graph_dependencies(graph, files[i][0])), files[i][2]);
    }
    assert_string_equal(joined(space, rk_asset_graph_dependants(graph, "i.png")), "c.data maps/s.tsj maps/s.tsx ");
    assert_string_equal(joined(space, rk_asset_graph_dependants(graph, "gone.png")), "b.prefab ");
    assert_int_equal(report.error_count + report.warning_count, 0);
    rk_database_close(database);
}

static void a_watching_database_keeps_up_with_the_folder(void **state) {
    test_space *space = *state;
    put(space, "a.scene", "{}");
    rk_report report = rk_report_to_stderr();
    rk_database *database =
        rk_database_open(&(rk_database_desc){space->folder, .writes = true, .watch = true}, &report);
    const rk_asset before = rk_database_catalog(database)->assets.items[0];
    put(space, "a.scene", "{\"x\": \"new/b.png\"}");
    put(space, "new/b.png", "");
    for (int i = 0; i < 20000 && !rk_database_poll(database, &report); i++) {
        rk_sleep_ns(1000000);
    }
    const rk_catalog *catalog = rk_database_catalog(database);
    assert_int_equal(catalog->assets.count, 2);
    assert_true(catalog->assets.items[1].has_meta);
    assert_true(rk_guid_equal(catalog->assets.items[0].meta.guid, before.meta.guid));
    assert_int_not_equal(rk_database_hash(database, &catalog->assets.items[0]), before.meta.hash);
    assert_int_equal(rk_asset_graph_dependants(rk_database_graph(database, &report), "new/b.png").count, 1);
    rk_database_close(database);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_project_without_metas_is_read_in_silence_and_left_alone),
        TEST_IN_SPACE(a_meta_is_stable_and_keeps_unknown_keys),
        TEST_IN_SPACE(a_meta_follows_the_asset_that_moved_without_it),
        TEST_IN_SPACE(a_copy_gets_a_new_guid_and_the_original_keeps_its_own),
        TEST_IN_SPACE(a_lost_or_broken_meta_gets_its_guid_back),
        TEST_IN_SPACE(an_orphan_is_removed_and_comes_back_with_its_asset),
        TEST_IN_SPACE(a_newer_or_foreign_meta_is_left_alone),
        TEST_IN_SPACE(the_graph_runs_both_ways_through_every_built_in_format),
        TEST_IN_SPACE(a_watching_database_keeps_up_with_the_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
