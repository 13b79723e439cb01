// A maker's first minutes, by clicks and keys alone. The models are only read.
#include "play/play_desk.h"
#include "scenes/scene_desk.h"
#include "screen.h"

#include "editor/hub/hub_view.h"
#include "editor/project/edit_game.h"
#include "editor/viewport/viewport.h"

static void run_command(screen *s, const char *search) {
    screen_keys(s, "ctrl+p");
    screen_find(s, "picker");
    screen_type(s, search);
    screen_keys(s, "Return");
}

static rk_vec2 position_of(screen *s, const char *name) {
    rk_document *scene = rk_editor_active_document(s->app->editor);
    return rk_outline_world_pose(rk_outline_find(scene, named(scene, name))).position;
}

static void make_project(screen *s) {
    assert_true(rk_hub_start(s->app, NULL, false, NULL));
    // The space's own name has an accent, which xdotool cannot be relied on to type.
    gtk_editable_set_text(GTK_EDITABLE(screen_find(s, "folder")), test_path(s->desk->space, "mill"));
    screen_click(s, "New Project");
    screen_find(s, "main.scene");
    SCREEN_AWAIT(s, rk_editor_code_state(s->app->editor) == RK_CODE_IS_BUILT);
}

static void place_and_move_sail(screen *s) {
    screen_click(s, "panel:hierarchy > create");
    screen_click(s, "context-menu > Sprite");
    screen_find(s, "tree > sprite");
    screen_keys(s, "F2");
    screen_find(s, "rename");
    screen_type(s, "sail\n");
    screen_find(s, "tree > sail");

    const rk_vec2 before = position_of(s, "sail");
    const screen_point corner = screen_place(s, "scene-canvas", 0, 0);
    const rk_vec2 place = rk_panel_point(&rk_viewport_of(s->app->editor)->camera, before);
    const screen_point from = {corner.x + (int)place.x, corner.y + (int)place.y};
    screen_drag(s, from, (screen_point){from.x + 90, from.y + 60});
    SCREEN_AWAIT(s, position_of(s, "sail").x > before.x && position_of(s, "sail").y > before.y);
}

static void add_script_component(screen *s) {
    run_command(s, ">component script");
    screen_find(s, "New Component Script");
    screen_type(s, "spin\n");
    screen_find(s, "spin.c");
    SCREEN_AWAIT(s, rk_editor_find_type(s->app->editor, "Spin") != NULL);
    screen_click(s, "rk_sprite > Sprite");
    screen_click(s, "Add Component");
    screen_find(s, "picker");
    screen_type(s, "spin\n");
    screen_find(s, "Spin.speed");

    screen_keys(s, "ctrl+z");
    SCREEN_AWAIT(s, screen_peek("Spin.speed") == NULL);
    screen_keys(s, "ctrl+y");
    screen_find(s, "Spin.speed");
}

static float live_rotation(const rk_live *live) {
    const json_t *components = live->selection.count > 0 ? rk_live_components(live, live->selection.items[0]) : NULL;
    const json_t *rotation = json_object_get(json_object_get(components, "rk_transform"), "rotation");
    return rotation != NULL ? (float)json_number_value(rotation) : -1;
}

static void play_and_scrub(screen *s) {
    const rk_editor_timeline *timeline = timeline_at(s->desk);
    screen_keys(s, "F6");
    SCREEN_AWAIT(s, timeline->status.end > 200);
    screen_click(s, "tree > sail");
    SCREEN_AWAIT(s, live_rotation(live_at(s->desk)) > 0);
    screen_click(s, "tab:timeline");
    screen_drag(s, screen_place(s, "track", 0.6, 0.5), screen_place(s, "track", 0.001, 0.5));
    SCREEN_AWAIT(s, timeline->status.position == 0 && live_rotation(live_at(s->desk)) == 0);
    screen_keys(s, "F8");
    SCREEN_AWAIT(s, !rk_editor_is_playing(s->app->editor));
}

static void a_game_is_made_played_saved_and_opened_again(void **state) {
    screen *s = *state;
    make_project(s);
    place_and_move_sail(s);
    const rk_vec2 placed = position_of(s, "sail");
    add_script_component(s);
    play_and_scrub(s);
    assert_lacks(test_read(s->desk->space, "mill/assets/main.scene"), "sail");

    screen_keys(s, "ctrl+s");
    SCREEN_AWAIT(s, !rk_document_has_unsaved_edits(rk_editor_active_document(s->app->editor)));
    screen_keys(s, "ctrl+shift+w");
    screen_click(s, test_path(s->desk->space, "mill"));
    screen_click(s, "tree > sail");
    screen_find(s, "Spin.speed");
    assert_true(rk_vec2_distance(position_of(s, "sail"), placed) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_ON_SCREEN(a_game_is_made_played_saved_and_opened_again)};
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
