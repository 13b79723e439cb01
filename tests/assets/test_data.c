#include "support.h"

#include "base/hash.h"
#include "base/os/thread.h"
#include "data_module.h"
#include "data_types.h"
#include "runtime/importers.h"
#include "runtime/resident.h"

typedef struct game {
    test_space *space;
    test_report problems;
    rk_catalog catalog;
    const rk_type *type_list[3];
    rk_game_types types;
    rk_assets *assets;
    rk_resident_set set;
} game;

/// `text` has ' where the file is to have ".
static void put(test_space *space, const char *path, const char *text) {
    char *quoted = rk_arena_string(&space->arena, text);
    for (char *quote = strchr(quoted, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    test_write(space, path, quoted);
}

static bool start(game *self, test_space *space) {
    *self = (game){space, .type_list = {RK_TYPE(Weapon), RK_TYPE(Heap), RK_TYPE(Gun)}};
    self->types = (rk_game_types){self->type_list, RK_COUNT(self->type_list)};
    test_report_start(&self->problems);
    assert_true(rk_catalog_scan(&self->catalog, space->folder, NULL));
    const rk_runtime_importers importers = rk_runtime_importers_for(&self->types);
    self->assets = rk_assets_open(&(rk_manager_desc){&self->catalog, importers.items, importers.count});
    return rk_resident_load(&self->set, self->assets, &self->problems.report);
}

/// Returns the problems.
static const char *stop(game *self) {
    rk_resident_free(&self->set);
    rk_assets_close(self->assets, &self->problems.report);
    rk_catalog_free(&self->catalog);
    const char *problems = rk_arena_string(&self->space->arena, rk_text_string(&self->problems.lines));
    rk_array_free(&self->problems.lines);
    return problems;
}

static const Weapon *read_weapon(const rk_resident_set *set, uint64_t id) {
    const rk_tick tick = {.engine.resident = &set->resident};
    return RK_READ(&tick, Weapon, (Weapon_ref){id});
}

static void ticks_read_strings_lists_references_and_defaults(void **state) {
    test_space *space = *state;
    put(space, "icon.png", "");
    put(space, "heap.data", "{'type': 'Heap'}");
    put(space, "b.data", "{'format': 1, 'type': 'Weapon', 'fields': {'upgrade': 'guns/a.data'}}");
    put(space, "guns/a.data",
        "{'fields': {'type': 'Heap', 'name': '\\u00e9p\\'}', 'damage': 7, 'icon': 'icon.png', 'upgrade': 'b.data',"
        " 'waves': [{}, {'count': 2, 'shout': 'go', 'delays': [0.5, 1]}], 'tags': ['x', '']}, 'type' : 'Weapon'}");
    game self;
    assert_true(start(&self, space));
    assert_string_equal(rk_catalog_find_name(&self.catalog, "guns/a.data")->kind, "data:Weapon");
    const Weapon *first = read_weapon(&self.set, rk_hash_name("guns/a.data"));
    assert_string_equal(first->name, "\xc3\xa9p\"}");
    assert_true(first->damage == 7);
    assert_int_equal(first->icon.id, rk_hash_name("icon.png"));
    assert_int_equal(first->waves.count, 2);
    assert_int_equal(first->waves.items[0].count, 5);
    assert_string_equal(first->waves.items[0].shout, "");
    assert_true(first->waves.items[1].delays.items[1] == 1);
    assert_string_equal(first->tags.items[0], "x");
    const Weapon *second = read_weapon(&self.set, first->upgrade.id);
    assert_string_equal(second->name, "unnamed");
    assert_string_equal(second->type, "");
    assert_ptr_equal(read_weapon(&self.set, second->upgrade.id), first);
    assert_ptr_equal(read_weapon(&self.set, 0), RK_TYPE(Weapon)->defaults);
    assert_ptr_equal(read_weapon(&self.set, rk_hash_name("heap.data")), RK_TYPE(Weapon)->defaults);

    const rk_loaded_asset *asset = rk_assets_load(self.assets, "b.data", "data:Weapon", &self.problems.report);
    assert_ptr_equal(asset->value, second);
    rk_asset_release(asset);
    assert_null(rk_assets_load(self.assets, "b.data", "data:Heap", &(rk_report){0}));
    assert_string_equal(stop(&self), "");
}

static const char *problems_of(test_space *space, const char *text, bool loads) {
    put(space, "a.data", text);
    game self;
    assert_int_equal(start(&self, space), loads);
    assert_int_equal(self.set.held.count > 0, loads);
    return stop(&self);
}

static void each_mistake_has_a_place_a_cause_and_a_remedy(void **state) {
    test_space *space = *state;
    static const char *const cases[][2] = {
        {"", "error RK0011"},
        {"{'type': 'Weapon',\n 'fields': {", "a.data:2:"},
        {"[]", "RK0201: the data file is a list"},
        {"{'format': 2, 'type': 'Weapon'}", "a.data:1:12: error RK1240"},
        {"{'fields': {}}", "a.data:1:1: error RK1241"},
        {"{'type': 'Wepon'}", "a.data:1:10: error RK1242: the game has no data type 'Wepon'; did you mean 'Weapon'?"},
        {"{'type': 'Gun'}", "RK1242"},
        {"{'type': 'x)\\n#error'}", "RK1242"},
        {"{'type': 'Weapon', 'fields': {'name': 3}}", "a.data:1:39: error RK0201: 'fields.name' is a number"},
        {"{'type': 'Weapon', 'fields': {'waves': [{}, {'delays': [null]}]}}", "'fields.waves[1].delays[0]' is null"},
        {"{'type': 'Weapon', 'fields': {'tags': 'x'}}", "'fields.tags' is a string; make it a list"},
        {"{'type': 'Weapon', 'fields': {'icon': 'gone.png'}}", "RK0150: the assets folder has no file 'gone.png'"},
        {"{'type': 'Weapon', 'fields': {'upgrade': 'heap.data'}}", "RK0151: 'heap.data' holds no Weapon"},
    };
    put(space, "heap.data", "{'type': 'Heap'}");
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        assert_contains(problems_of(space, cases[i][0], false), cases[i][1]);
    }
    const char *warnings = problems_of(space, "{'type': 'Weapon', 'fields': {'damge': 1, 'damage': 101}}", true);
    assert_contains(warnings, "has no field 'damge', so it is ignored; did you mean 'damage'?");
    assert_contains(warnings, "RK0209");
    assert_contains(problems_of(space, "{'type': 'Weapon', 'damage': 1}", true), "takes no key 'damage'");
}

static void a_small_file_cannot_ask_for_huge_lists(void **state) {
    rk_text text = {0};
    rk_text_append(&text, "{'type': 'Heap', 'fields': {'blocks': [{}");
    for (int i = 0; i < 5000; i++) {
        rk_text_append(&text, ",{}");
    }
    rk_text_append(&text, "]}}");
    assert_contains(problems_of(*state, text.items, false), "RK0214: with the 5001 items of 'fields.blocks'");
    rk_array_free(&text);
}

static uint64_t hash_of(test_space *space, const char *fields) {
    put(space, "a.data", rk_arena_format(&space->arena, "{'type': 'Weapon', 'fields': {%s}}", fields));
    game self;
    assert_true(start(&self, space));
    const uint64_t hash = self.set.hash;
    stop(&self);
    return hash;
}

static void the_hash_goes_by_values_and_not_by_how_they_are_written(void **state) {
    test_space *space = *state;
    const uint64_t hash = hash_of(space, "'upgrade': 'a.data', 'tags': ['a', 'b'], 'waves': [{'delays': [1]}]");
    // Recordings store this, so it must never change.
    assert_int_equal(hash, 0x53b48c48df760420u);
    put(space, "a.data.meta", "{'guid': '0123456789abcdef0123456789abcdef'}");
    assert_int_equal(hash_of(space, "'waves':[{'count':5,'delays':[1.0]}],\r\n'damage':15e-1,'tags':['\\u0061','b'],"
                                    "'upgrade':'guid://0123456789abcdef0123456789abcdef'"),
                     hash);
    assert_int_not_equal(hash_of(space, "'upgrade': 'a.data', 'tags': ['ab', ''], 'waves': [{'delays': [1]}]"), hash);
    assert_int_not_equal(hash_of(space, "'upgrade': 'a.data', 'tags': ['a', 'b'], 'waves': [{'delays': [2]}]"), hash);
}

static void reload(game *self, const char *text) {
    put(self->space, "a.data", text);
    rk_assets_reload(self->assets, rk_hash_name("a.data"));
    while (rk_assets_pump(self->assets, NULL, NULL, &self->problems.report)) {
        rk_thread_yield();
    }
}

static void a_reloaded_file_takes_effect_with_the_next_scene(void **state) {
    put(*state, "a.data", "{'type': 'Weapon', 'fields': {'name': 'old'}}");
    game self;
    assert_true(start(&self, *state));
    reload(&self, "{'type': 'Weapon', 'fields': {'name': 'new'}}");
    reload(&self, "{'type': 'Heap'}");
    rk_resident_set next;
    assert_true(rk_resident_load(&next, self.assets, &self.problems.report));
    assert_string_equal(read_weapon(&self.set, rk_hash_name("a.data"))->name, "old");
    assert_string_equal(read_weapon(&next, rk_hash_name("a.data"))->name, "new");
    assert_int_not_equal(next.hash, self.set.hash);
    rk_resident_free(&next);
    assert_contains(stop(&self), "RK1243");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(ticks_read_strings_lists_references_and_defaults),
        TEST_IN_SPACE(each_mistake_has_a_place_a_cause_and_a_remedy),
        TEST_IN_SPACE(a_small_file_cannot_ask_for_huge_lists),
        TEST_IN_SPACE(the_hash_goes_by_values_and_not_by_how_they_are_written),
        TEST_IN_SPACE(a_reloaded_file_takes_effect_with_the_next_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
