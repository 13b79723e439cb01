// A map's unsaved edits play, and outlive the editor.
#include "map_desk.h"

#include "base/os/clock.h"
#include "editor/documents/recovery.h"
#include "play/play_desk.h"
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void paint(rk_map_editing *map) {
    rk_map_editing_pick_tiles(map, (rk_cell_range){3, 1, 4, 2});
    map_drag(map, (rk_coords){2, 0}, (rk_coords){4, 0}, 0);
}

static void the_game_has_the_tiles_that_were_just_painted(void **state) {
    desk *d = *state;
    map_write_project(d, map_shapes[0], false);
    test_write_quoted(d->space, "game.json", "{'start_scene': 'main.scene', 'audio': {'output': 'silent'}}");
    test_write_quoted(d->space, "assets/main.scene",
                      "{'entities': [{'components': {'Clock': {}, 'rk_tilemap': {'map': 'level.tmx'}}}]}");
    test_write(d->space, "scripts/game.c",
               "#include <retick/retick.h>\n"
               "RK_COMPONENT(Clock) { int32_t step; };\n"
               "RK_SYSTEM() void look(Clock *clock, const rk_tiles *tiles) {\n"
               "    const rk_map_cell cell = rk_tiles_cell(tiles, \"ground\", 3, 0);\n"
               "    clock->step = (int32_t)rk_tiles_get(tiles, cell).id + 100 * rk_tiles_property(tiles, cell, "
               "\"solid\").flag;\n"
               "}\n");
    const char *before = test_read(d->space, MAP_PATH);
    desk_open(d, true);
    rk_map_editing *map = rk_map_editing_of(d->editor);
    assert_true(rk_map_editing_start(map, MAP_PATH));
    rk_viewport_resize(rk_viewport_of(d->editor), 640, 480, 1);
    paint(map);
    const rk_node_ref tileset = rk_map_tileset_ref(rk_edited_map(map), 0);
    const rk_node_ref tile = rk_node_child(&tileset, "tiles", 7);
    assert_true(rk_tile_set_solid(&tile, true));
    free(rk_viewport_render(rk_viewport_of(d->editor)).pixels);

    play_until_running(d, "play.start");
    DESK_AWAIT(d, play_clock_field(d, "step") == 107);
    assert_string_equal(test_read(d->space, MAP_PATH), before);
    // The build has replaced the edit game meanwhile.
    free(rk_viewport_render(rk_viewport_of(d->editor)).pixels);
    assert_string_equal(map_rows(d, 1), "..hhh...");
}

static bool has_copy(desk *d) {
    rk_strings files = {0};
    rk_list_files(&d->space->arena, test_path(d->space, ".retick/editor/unsaved"), &files, NULL);
    bool has = false;
    for (size_t i = 0; i < files.count; i++) {
        has |= rk_ends_with_ignoring_case(files.items[i], ".json");
    }
    rk_array_free(&files);
    return has;
}

static void a_stroke_is_offered_back_after_a_kill(void **state) {
    desk *d = *state;
    const pid_t child = fork();
    if (child == 0) {
        paint(map_open(d, map_shapes[0], false));
        DESK_AWAIT(d, false);
    }
    for (uint32_t naps = 0; !has_copy(d) && naps < 30000; naps++) {
        rk_sleep_ns(2000000);
    }
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);

    desk_open(d, false);
    assert_string_equal(rk_recovery_offer_at(d->editor, 0), MAP_PATH);
    rk_recovery_accept(d->editor);
    assert_true(rk_map_editing_start(rk_map_editing_of(d->editor), MAP_PATH));
    assert_string_equal(map_rows(d, 1), "..hhh...");
    assert_contains(desk_text(d, rk_map_editing_of(d->editor)->document), "<!-- mine -->");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(a_stroke_is_offered_back_after_a_kill),
        TEST_AT_DESK(the_game_has_the_tiles_that_were_just_painted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
