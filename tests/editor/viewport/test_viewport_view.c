#include "scenes/scene_desk.h"
#include "screen.h"

#include "editor/scenes/selection.h"
#include "editor/viewport/viewport.h"

static rk_document *open_scene(screen *s) {
    test_write(s->desk->space, "assets/rock.prefab", "{\"root\": {\"components\": {\"rk_sprite\": {}}}}");
    test_write(s->desk->space, "assets/main.scene",
               "{\"entities\": [{\"name\": \"left\", \"components\": {\"rk_transform\": {\"position\": [-60, 0]}, "
               "\"rk_sprite\": {\"size\": [40, 40]}}}, {\"name\": \"right\", \"components\": {\"rk_transform\": "
               "{\"position\": [60, 0]}, \"rk_light\": {}}}]}");
    rk_editor *editor = screen_open(s, false);
    SCREEN_AWAIT(s, rk_viewport_of(editor)->picture_count > 0);
    return rk_editor_active_document(editor);
}

static screen_point on_screen(screen *s, float x, float y) {
    const screen_point corner = screen_place(s, "scene-canvas", 0, 0);
    const rk_vec2 place = rk_panel_point(&rk_viewport_of(s->app->editor)->camera, (rk_vec2){x, y});
    return (screen_point){corner.x + (int)place.x, corner.y + (int)place.y};
}

static size_t selected_count(rk_document *scene) {
    size_t count = 0;
    rk_selected_entities(scene, &count);
    return count;
}

static bool is_at(rk_document *scene, rk_handle entity, float x, float y) {
    return rk_vec2_distance(rk_outline_world_pose(rk_outline_find(scene, entity)).position, (rk_vec2){x, y}) == 0;
}

static void clicks_select_drag_undo_and_box_select(void **state) {
    screen *s = *state;
    rk_document *scene = open_scene(s);
    const rk_viewport_model *model = rk_viewport_of(s->app->editor);
    const rk_handle left = named(scene, "left");
    const screen_point grabbed = on_screen(s, -72, -12);
    screen_xdotool(s, "mousemove %d %d click 1", grabbed.x, grabbed.y);
    SCREEN_AWAIT(s, rk_is_selected(scene, left));

    screen_drag(s, grabbed, (screen_point){grabbed.x + 30, grabbed.y - 20});
    SCREEN_AWAIT(s, is_at(scene, left, -30, -20) && model->gesture == RK_GESTURE_NONE);
    screen_keys(s, "ctrl+z");
    SCREEN_AWAIT(s, is_at(scene, left, -60, 0));

    screen_xdotool(s, "mousemove %d %d mousedown 1 mousemove %d %d", grabbed.x, grabbed.y, grabbed.x, grabbed.y + 25);
    SCREEN_AWAIT(s, is_at(scene, left, -60, 25));
    screen_keys(s, "Escape");
    screen_xdotool(s, "mouseup 1");
    SCREEN_AWAIT(s, is_at(scene, left, -60, 0));
    assert_false(rk_document_has_unsaved_edits(scene));

    screen_drag(s, on_screen(s, -120, -50), on_screen(s, 100, 50));
    SCREEN_AWAIT(s, selected_count(scene) == 2);
    screen_keys(s, "Right shift+Down e");
    SCREEN_AWAIT(s, is_at(scene, left, -59, 16) && strcmp(model->tool->id, "rotate") == 0);
    screen_click(s, "tool.scale");
    SCREEN_AWAIT(s, strcmp(model->tool->id, "scale") == 0);
    screen_shoot(s, "viewport");
    screen_keys(s, "ctrl+s");
    SCREEN_AWAIT(s, !rk_document_has_unsaved_edits(scene));
}

static void the_mouse_pans_and_zooms_and_the_grid_is_set(void **state) {
    screen *s = *state;
    open_scene(s);
    const rk_viewport_model *model = rk_viewport_of(s->app->editor);
    const screen_point start = on_screen(s, 0, 0);
    const double before = model->camera.center.x;
    screen_xdotool(s, "mousemove %d %d mousedown 2 mousemove %d %d mouseup 2", start.x, start.y, start.x + 40, start.y);
    SCREEN_AWAIT(s, model->camera.center.x == before - 40);
    screen_xdotool(s, "click 4");
    SCREEN_AWAIT(s, model->camera.zoom > 1);

    screen_click(s, "viewport.steps");
    screen_click(s, "step:Grid");
    screen_keys(s, "ctrl+a");
    screen_type(s, "24");
    screen_keys(s, "Return");
    SCREEN_AWAIT(s, model->settings.grid_step == 24);
    screen_click(s, "scene-canvas");
    SCREEN_AWAIT(s, screen_peek("step:Grid") == NULL);
}

static GtkWidget *create_shelf(rk_editor *editor, void *user) {
    (void)editor;
    (void)user;
    GtkWidget *label = rk_named(gtk_label_new("A rock"), "shelf");
    g_autoptr(GdkContentProvider) content = gdk_content_provider_new_typed(G_TYPE_STRING, "rock.prefab\n");
    gtk_widget_add_controller(label, g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
    return label;
}

static void an_asset_that_is_dragged_in_lands_under_the_pointer(void **state) {
    screen *s = *state;
    rk_document *scene = open_scene(s);
    rk_editor_add_panel(s->app->editor, &(rk_panel_desc){"shelf", NULL, "Shelf", create_shelf, RK_DOCK_RIGHT});
    rk_editor_show_panel(s->app->editor, "shelf", false);
    const screen_point from = screen_place(s, "panel:shelf", 0.5, 0.5);
    const screen_point to = on_screen(s, 0, 50);
    screen_xdotool(s, "mousemove %d %d mousedown 1", from.x, from.y);
    // GTK starts no drag in the first moments of a press.
    for (int i = 0; !(gtk_widget_get_state_flags(screen_find(s, "scene-canvas")) & GTK_STATE_FLAG_DROP_ACTIVE); i++) {
        assert_true(i < 1000);
        screen_xdotool(s, "mousemove %d %d", to.x + 1 + i % 2, to.y);
    }
    screen_xdotool(s, "mousemove %d %d", to.x, to.y);
    screen_xdotool(s, "mouseup 1");
    SCREEN_AWAIT(s, rk_outline_child_at(scene, 0, 2) != 0);
    const rk_outline_node *rock = rk_outline_find(scene, rk_outline_child_at(scene, 0, 2));
    assert_true(rk_vec2_distance(rk_outline_world_pose(rock).position, (rk_vec2){0, 50}) < 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(clicks_select_drag_undo_and_box_select),
        TEST_ON_SCREEN(the_mouse_pans_and_zooms_and_the_grid_is_set),
        TEST_ON_SCREEN(an_asset_that_is_dragged_in_lands_under_the_pointer),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
