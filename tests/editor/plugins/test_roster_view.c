#include "scenes/scene_desk.h"
#include "screen.h"

#include "base/os/path.h"
#include "editor/assets/assets.h"
#include "editor/documents/documents.h"
#include "editor/project/edit_game.h"
#include "editor/viewport/viewport.h"

#define EXAMPLE TEST_SOURCE_DIR "/examples/patrol"
#define CARD "plugin:day_cycle > "

static void a_plugin_is_made_broken_mended_and_switched_off(void **state) {
    screen *s = *state;
    test_space *space = s->desk->space;
    rk_editor *editor = screen_open(s, true);
    rk_editor_run_command(editor, "panel.plugins");
    screen_click(s, "New Plugin\u2026");
    screen_find(s, "New Plugin");
    screen_type(s, "day_cycle\n");
    screen_find(s, CARD "Adds 1 component, 1 system, 1 panel");
    screen_find(s, CARD "Running");
    assert_string_equal(desk_console(s->desk), "");
    assert_non_null(rk_editor_find_document(editor, "plugins/day_cycle/src/day_cycle.c"));

    const char *part = "plugins/day_cycle/editor/day_cycle_editor.c";
    const char *sound = test_read(space, part);
    test_write(space, part, "\nint broken = oops;\n");
    screen_find(s, CARD "Has faults");
    screen_shoot(s, "plugin-fault");
    assert_contains(gtk_label_get_text(GTK_LABEL(gtk_widget_get_first_child(screen_find(s, CARD "fault")))),
                    "day_cycle_editor.c:2: ");
    screen_click(s, CARD "fault");
    SCREEN_AWAIT(s, rk_editor_find_document(editor, part) != NULL);
    test_write(space, part, sound);
    screen_click(s, "Rebuild");
    screen_find(s, CARD "Running");

    screen_click(s, CARD "enabled");
    screen_find(s, CARD "Off");
    SCREEN_AWAIT(s, rk_editor_find_type(editor, "DayCycle") == NULL);
    screen_keys(s, "ctrl+z");
    SCREEN_AWAIT(s, rk_editor_find_type(editor, "DayCycle") != NULL);
    screen_click(s, CARD "files");
    screen_find(s, "include/day_cycle/day_cycle.h");
    screen_type(s, "incl\n");
    SCREEN_AWAIT(s, rk_editor_find_document(editor, "plugins/day_cycle/include/day_cycle/day_cycle.h") != NULL);

    assert_true(rk_remove_tree(test_path(space, "plugins/day_cycle"), NULL));
    SCREEN_AWAIT(s, screen_peek("plugin:day_cycle") == NULL);
}

static void copy_example(test_space *space) {
    rk_strings names = {0};
    assert_true(rk_list_files(&space->arena, EXAMPLE, &names, NULL));
    for (size_t i = 0; i < names.count; i++) {
        test_write(space, names.items[i], test_read(space, rk_path_join(&space->arena, EXAMPLE, names.items[i])));
    }
    rk_array_free(&names);
}

static screen_point place_in_world(screen *s, float x, float y) {
    const rk_viewport *camera = &rk_viewport_of(s->desk->editor)->camera;
    return screen_place(s, "scene-canvas", 0.5 + (x - camera->center.x) * camera->zoom / camera->width,
                        0.5 + (y - camera->center.y) * camera->zoom / camera->height);
}

static void click_in_world(screen *s, float x, float y) {
    const screen_point at = place_in_world(s, x, y);
    screen_xdotool(s, "mousemove %d %d click 1", at.x, at.y);
}

static void count_drawn(void *user, const rk_image *image) {
    size_t *count = user;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        *count += image->pixels[4 * i + 3] != 0;
    }
}

static void the_example_adds_a_component_a_panel_a_tool_and_an_asset_kind(void **state) {
    screen *s = *state;
    copy_example(s->desk->space);
    rk_editor *editor = screen_open(s, true);
    rk_document *scene = rk_editor_active_document(editor);
    rk_editor_run_command(editor, "panel.plugins");
    screen_find(s, "Adds 1 component, 1 system, 1 panel, 1 tool, 1 gizmo, 1 asset kind");
    rk_editor_show_panel(editor, "patrol.list", false);
    rk_viewport_of(editor)->settings.snaps = true;
    screen_click(s, "dog: 0 stops, 0 s a lap");
    screen_click(s, "tool.patrol.stops");
    click_in_world(s, 96, -64);
    screen_find(s, "dog: 1 stops, 0 s a lap");
    click_in_world(s, 224, -64);
    click_in_world(s, 160, 64);
    screen_find(s, "dog: 3 stops, 2 s a lap");
    screen_drag(s, place_in_world(s, 160, 64), place_in_world(s, 128, 96));
    const char *drawn = "[[96.0,-64.0],[224.0,-64.0],[128.0,96.0]]";
    SCREEN_AWAIT(s, strcmp(property_text(s->desk, scene, named(scene, "dog"), "Patrol.stops"), drawn) == 0);
    screen_shoot(s, "plugins");

    screen_click(s, "guard: 4 stops, 7 s a lap");
    rk_editor_run_command(editor, "create.route");
    screen_find(s, "New Route");
    screen_type(s, "square\n");
    SCREEN_AWAIT(s, screen_peek("New Route") == NULL);
    screen_click(s, "dog: 3 stops, 2 s a lap");
    rk_editor_show_panel(editor, "inspector", false);
    RK_PUBLISH(rk_editor_events(editor), rk_file_wanted, &(rk_file_wanted){{"assets/square.route"}});
    screen_click(s, "Give to the Patrol");
    screen_find(s, "dog: 4 stops, 4 s a lap");
    screen_keys(s, "ctrl+z");
    screen_find(s, "dog: 3 stops, 2 s a lap");

    size_t pixels = 0;
    rk_thumbnail_render(editor, &(rk_thumbnail_order){"assets/eight.route", 32, count_drawn, &pixels});
    SCREEN_AWAIT(s, pixels > 32);
    assert_string_equal(desk_console(s->desk), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(a_plugin_is_made_broken_mended_and_switched_off),
        TEST_ON_SCREEN(the_example_adds_a_component_a_panel_a_tool_and_an_asset_kind),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
