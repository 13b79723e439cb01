#include "scenes/scene_desk.h"

#include "base/os/file.h"
#include "editor/core/editor.h"
#include "editor/core/history.h"
#include "editor/scenes/marks.h"
#include "editor/shell/editing.h"
#include "editor/viewport/asset_drop.h"
#include "editor/viewport/icons.h"
#include "editor/viewport/transform_tools.h"
#include "editor/viewport/viewport.h"

static const char squares[] = "{'entities': ["
                              "{'name': 'front', 'components': {'rk_transform': {'position': [100, 100]}, "
                              "'rk_sprite': {'size': [40, 40], 'layer': 1, 'color': [255, 0, 0, 255]}}}, "
                              "{'name': 'back', 'components': {'rk_transform': {'position': [110, 100]}, "
                              "'rk_sprite': {'size': [40, 40]}}}, "
                              "{'name': 'far', 'components': {'rk_transform': {'position': [300, 100]}, "
                              "'rk_sprite': {'size': [40, 40]}}}, "
                              "{'name': 'marker', 'components': {'rk_transform': {'position': [100, 250]}}}]}";

static const char shapes[] =
    "{'entities': ["
    "{'name': 'box', 'components': {'rk_transform': {'position': [100, 100], 'scale': [2, 2]}, "
    "'rk_collider': {'box': [20, 20]}}}, "
    "{'name': 'wedge', 'components': {'rk_transform': {'position': [200, 100]}, "
    "'rk_collider': {}, 'rk_polygon': {'points': [[0, 0], [30, 0], [0, 30]]}}}, "
    "{'name': 'lamp', 'components': {'rk_transform': {'position': [100, 200]}, "
    "'rk_light': {'radius': 50}}}, "
    "{'name': 'eye', 'components': {'rk_transform': {'position': [300, 200]}, "
    "'rk_camera': {'zoom': 8}}}]}";

/// The panel's pixels are the world's.
static rk_viewport_model *show(desk *d, const char *scene) {
    desk_scene(d, scene);
    rk_viewport_model *model = rk_viewport_of(d->editor);
    rk_viewport_resize(model, 400, 300, 1);
    rk_editor_run_command(d->editor, "viewport.zoom_reset");
    rk_viewport_pan(model, rk_world_point(&model->camera, (rk_vec2){0}));
    return model;
}

static rk_document *scene_of(const desk *d) {
    return rk_editor_active_document(d->editor);
}

static void drag_with(rk_viewport_model *model, rk_viewport_input from, float x, float y) {
    rk_viewport_press(model, from);
    from.place = rk_vec2_lerp(from.place, (rk_vec2){x, y}, 0.5f);
    rk_viewport_move(model, from);
    rk_viewport_draw(model);
    from.place = (rk_vec2){x, y};
    rk_viewport_release(model, from);
}

static void drag(rk_viewport_model *model, float from_x, float from_y, float x, float y) {
    drag_with(model, (rk_viewport_input){{from_x, from_y}}, x, y);
}

static void click(rk_viewport_model *model, float x, float y) {
    drag(model, x, y, x, y);
}

static void assert_selected(desk *d, const char *names) {
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(scene_of(d), &count);
    rk_text text = {0};
    for (size_t i = 0; i < count; i++) {
        rk_text_printf(&text, "%s%s", i > 0 ? " " : "", rk_outline_name(scene_of(d), selected[i]));
    }
    assert_string_equal(rk_text_string(&text), names);
    rk_array_free(&text);
}

static const char *value_of(desk *d, const char *name, const char *path) {
    return property_text(d, scene_of(d), named(scene_of(d), name), path);
}

static rk_transform pose_of(const desk *d, const char *name) {
    return rk_outline_world_pose(rk_outline_find(scene_of(d), named(scene_of(d), name)));
}

#define ASSERT_NEAR(vector, wanted_x, wanted_y)                                                                        \
    assert_true(rk_vec2_distance((vector), (rk_vec2){wanted_x, wanted_y}) < 0.01f)

static size_t step_count(const desk *d) {
    return RK_EDITOR_SERVICE(d->editor, rk_undo_history)->done_count;
}

static rk_color color_at(rk_viewport_model *model, uint32_t x, uint32_t y) {
    rk_image image = rk_render_frame_to_image(rk_viewport_build_picture(model));
    const rk_color color = ((const rk_color *)image.pixels)[y * image.width + x];
    rk_image_free(&image);
    return color;
}

static void the_picture_ignores_the_games_camera_and_is_made_again_only_for_changes(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    rk_outline_add_component(scene_of(d), ONE(scene_of(d), "marker"), "rk_camera", NULL);
    assert_int_equal(color_at(model, 100, 100).r, 255);
    assert_int_equal(color_at(model, 100, 100).g, 0);
    click(model, 100, 100);
    assert_false(model->is_picture_stale);

    drag(model, 90, 90, 190, 90);
    assert_true(model->is_picture_stale);
    assert_int_equal(color_at(model, 100, 100).g, 255);
    rk_editor_run_command(d->editor, "viewport.preview");
    assert_int_equal(color_at(model, 200, 100).r, 255);
    assert_true(model->is_picture_stale);
}

static void zooming_keeps_the_point_under_the_pointer_and_framing_centres(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    click(model, 300, 100);
    rk_viewport_zoom(model, 2.5, (rk_vec2){30, 70});
    ASSERT_NEAR(rk_world_point(&model->camera, (rk_vec2){30, 70}), 30, 70);
    ASSERT_NEAR(rk_world_point(&model->camera, (rk_vec2){55, 70}), 40, 70);
    rk_editor_run_command(d->editor, "viewport.frame");
    ASSERT_NEAR(rk_viewport_center(d->editor), 300, 100);
    for (int i = 0; i < 2; i++) {
        rk_viewport_zoom(model, i == 0 ? 1e-9 : 1e18, (rk_vec2){0});
        assert_in_range(rk_viewport_draw(model)->strokes.count, 2, 120);
    }
}

static void each_document_keeps_its_camera_and_closing_leaves_a_thumbnail(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    rk_viewport_pan(model, (rk_vec2){-1000, 0});
    rk_document_activate(desk_document(d, "assets/other.scene",
                                       "{'entities': [{'components': {'rk_transform': {'position': [-70, 9]}}}]}"));
    ASSERT_NEAR(rk_viewport_center(d->editor), -70, 9);
    rk_editor_run_command(d->editor, "viewport.snap");

    desk_open(d, false);
    rk_editor_show_document(d->editor, "assets/main.scene");
    ASSERT_NEAR(rk_viewport_center(d->editor), 1200, 144);
    rk_arena arena = {0};
    assert_int_equal(rk_path_kind_of(rk_editor_state_file(d->editor, &arena, "thumbnail.png")), RK_PATH_FILE);
    rk_arena_free(&arena);
}

static void clicks_pick_the_topmost_then_cycle_and_pass_over_what_is_marked(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    static const char *const turns[] = {"front", "back", "front"};
    for (size_t i = 0; i < RK_COUNT(turns); i++) {
        click(model, 105, 100);
        assert_selected(d, turns[i]);
    }
    drag_with(model, (rk_viewport_input){{105, 255}, .has_shift = true}, 105, 255);
    assert_selected(d, "front marker");
    drag_with(model, (rk_viewport_input){{85, 85}, .has_ctrl = true}, 85, 85);
    assert_selected(d, "marker");
    assert_int_equal(step_count(d), 0);

    rk_outline_mark(scene_of(d), ONE(scene_of(d), "front"), RK_ENTITY_LOCKED, true);
    click(model, 100, 90);
    assert_selected(d, "back");
    rk_outline_mark(scene_of(d), ONE(scene_of(d), "back"), RK_ENTITY_HIDDEN, true);
    click(model, 100, 90);
    assert_selected(d, "");
}

static void a_turned_sprite_is_picked_by_its_shape_and_a_box_takes_what_it_touches(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    rk_property_set(scene_of(d), ONE(scene_of(d), "far"), "rk_transform.rotation", json_real(0.7854), NULL);
    click(model, 325, 100);
    assert_selected(d, "far");
    click(model, 318, 118);
    assert_selected(d, "");
    drag(model, 390, 290, 318, 118);
    assert_selected(d, "");
    drag(model, 390, 290, 125, 110);
    assert_selected(d, "back far");
}

static void a_label_is_picked_by_its_text_and_an_icon_only_while_it_shows(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    rk_editor_run_command(d->editor, "viewport.icons");
    click(model, 100, 250);
    assert_selected(d, "");
    rk_outline_add_component(scene_of(d), ONE(scene_of(d), "marker"), "rk_label", NULL);
    rk_property_set(scene_of(d), ONE(scene_of(d), "marker"), "rk_label.text", json_string("A long, long way"), NULL);
    click(model, 140, 250);
    assert_selected(d, "marker");
}

static void a_drag_takes_what_lies_beneath_only_after_cycling_to_it(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    click(model, 125, 85);
    drag(model, 95, 85, 95, 75);
    assert_selected(d, "front");
    click(model, 115, 85);
    click(model, 115, 85);
    drag(model, 115, 85, 115, 185);
    ASSERT_NEAR(pose_of(d, "back").position, 110, 200);
}

static void dropped_assets_become_entities_and_an_instance_is_picked_before_its_part(void **state) {
    desk *d = *state;
    test_write(d->space, "assets/lamp.prefab",
               "{\"root\": {\"children\": [{\"name\": \"bulb\", \"components\": {\"rk_sprite\": {}}}]}}");
    test_write(d->space, "assets/cave.tmx",
               "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16'/>");
    rk_image image = rk_image_create(8, 8);
    assert_true(rk_image_save_png(&image, test_path(d->space, "assets/rock.png"), NULL));
    rk_image_free(&image);
    rk_viewport_model *model = show(d, "{'entities': []}");

    rk_error err = {0};
    assert_false(rk_drop_assets(scene_of(d), "rock.png\nmain.scene", 0, (rk_vec2){0}, &err));
    assert_int_equal(err.code, RK_CODE_NOT_PLACEABLE);
    assert_int_equal(rk_outline_child_at(scene_of(d), 0, 0), 0);
    assert_true(rk_viewport_place_assets(d->editor, "assets/rock.png\r\ncave.tmx\n", NULL));
    assert_selected(d, "rock cave");
    assert_int_equal(step_count(d), 1);
    assert_string_equal(value_of(d, "rock", "rk_sprite.image"), "'rock.png'");
    ASSERT_NEAR(pose_of(d, "cave").position, 200, 150);
    click(model, 250, 200);
    assert_selected(d, "cave");
    drag(model, 250, 150, 330, 150);
    click(model, 220, 200);
    assert_selected(d, "");
    click(model, 330, 200);
    assert_selected(d, "cave");

    assert_true(rk_viewport_place_assets(d->editor, "lamp.prefab", &(rk_vec2){50, 60}));
    const rk_handle lamp = rk_outline_child_at(scene_of(d), 0, 2);
    click(model, 50, 60);
    assert_int_equal(*rk_selected_entities(scene_of(d), &(size_t){0}), lamp);
    click(model, 50, 60);
    assert_selected(d, "bulb");
    assert_string_equal(desk_console(d), "");
}

static void a_drag_is_one_step_and_cancelling_leaves_none(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    const char *before = desk_text(d, scene_of(d));
    rk_viewport_press(model, (rk_viewport_input){{290, 90}});
    rk_viewport_move(model, (rk_viewport_input){{250, 50}});
    ASSERT_NEAR(pose_of(d, "far").position, 260, 60);
    assert_true(rk_viewport_cancel(model));
    rk_viewport_release(model, (rk_viewport_input){{240, 40}});
    assert_string_equal(desk_text(d, scene_of(d)), before);

    drag(model, 350, 100, 330.3f, 150);
    ASSERT_NEAR(pose_of(d, "far").position, 280, 100);
    drag_with(model, (rk_viewport_input){{270, 90}, .has_ctrl = true}, 281, 101);
    ASSERT_NEAR(pose_of(d, "far").position, 288, 112);
    assert_int_equal(step_count(d), 2);
    rk_transform_nudge(d->editor, (rk_vec2){1, 0}, false);
    rk_transform_nudge(d->editor, (rk_vec2){0, -1}, true);
    ASSERT_NEAR(pose_of(d, "far").position, 289, 96);
    rk_history_go_to(d->editor, 0);
    assert_string_equal(desk_text(d, scene_of(d)), before);
}

static void several_turn_and_grow_about_their_middle_and_carry_their_children_once(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    rk_outline_move(scene_of(d), ONE(scene_of(d), "back"), named(scene_of(d), "front"), 0, NULL);
    drag(model, 10, 10, 390, 150);
    rk_editor_run_command(d->editor, "tool.rotate");
    drag_with(model, (rk_viewport_input){{256, 100}, .has_ctrl = true}, 204, 160);
    ASSERT_NEAR(pose_of(d, "far").position, 200, 200);
    ASSERT_NEAR(pose_of(d, "back").position, 200, 10);
    assert_true(rk_abs(pose_of(d, "back").rotation - RK_PI / 2) < 1e-5f);

    rk_editor_undo(d->editor);
    rk_editor_run_command(d->editor, "tool.scale");
    drag(model, 272, 100, 308, 120);
    ASSERT_NEAR(pose_of(d, "far").position, 350, 100);
    ASSERT_NEAR(pose_of(d, "back").scale, 1.5f, 1);
    assert_world_is_fresh(d);
}

static void grips_shape_colliders_lights_and_cameras(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, shapes);
    click(model, 100, 100);
    drag(model, 120, 100, 140, 130);
    assert_string_equal(value_of(d, "box", "rk_collider.box"), "[30.0,20.0]");
    assert_string_equal(value_of(d, "box", "rk_collider.offset"), "[5.0,0.0]");
    assert_int_equal(step_count(d), 1);
    click(model, 200, 100);
    drag(model, 230, 100, 245, 90);
    assert_string_equal(value_of(d, "wedge", "rk_polygon.points[1]"), "[45.0,-10.0]");
    drag(model, 222, 110, 260, 140);
    assert_string_equal(value_of(d, "wedge", "rk_polygon.points"), "[[0.0,0.0],[45.0,-10.0],[60.0,40.0],[0.0,30.0]]");
    assert_int_equal(step_count(d), 3);
    click(model, 100, 200);
    drag(model, 150, 200, 160, 280);
    assert_string_equal(value_of(d, "lamp", "rk_light.radius"), "100.0");
    click(model, 300, 200);
    const rk_vec2 corner = rk_viewport_draw(model)->grips.items[0].at;
    drag(model, corner.x, corner.y, 2 * corner.x - 300, 2 * corner.y - 200);
    assert_string_equal(value_of(d, "eye", "rk_camera.zoom"), "4.0");
}

static bool stamp(rk_editor *editor, void *user, const rk_viewport_pointer *pointer) {
    (void)user;
    (void)pointer;
    return rk_outline_create(rk_editor_active_document(editor), "stamp", 0, NULL) != 0;
}

static void smear(rk_editor *editor, void *user, const rk_viewport_pointer *pointer) {
    if (pointer->at.x > 350) {
        rk_editor_fail(editor, "too far");
    } else {
        stamp(editor, user, pointer);
    }
}

static const char *star(rk_editor *editor, void *user, rk_document *document, rk_handle entity) {
    (void)editor;
    (void)user;
    return entity == named(document, "far") ? "starred-symbolic" : NULL;
}

static void a_plugins_stroke_is_one_step_and_is_taken_back_if_it_fails(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    rk_editor_act_as(d->editor, "brushes");
    rk_editor_add_viewport_tool(d->editor,
                                &(rk_viewport_tool_desc){"stamp", NULL, "Stamp", .press = stamp, .drag = smear});
    rk_editor_add_entity_icon_provider(d->editor, &(rk_entity_icon_provider_desc){"star", NULL, star});
    rk_editor_act_as(d->editor, NULL);
    assert_string_equal(rk_entity_icon(scene_of(d), named(scene_of(d), "far")), "starred-symbolic");
    assert_string_equal(rk_entity_icon(scene_of(d), named(scene_of(d), "back")), "rk-sprite-symbolic");

    assert_true(rk_editor_run_command(d->editor, "tool.stamp"));
    drag(model, 10, 10, 50, 10);
    const char *stamped = desk_text(d, scene_of(d));
    assert_int_not_equal(rk_outline_child_at(scene_of(d), 0, 6), 0);
    drag(model, 10, 10, 390, 10);
    assert_string_equal(desk_text(d, scene_of(d)), stamped);
    assert_int_equal(step_count(d), 1);
    assert_string_equal(model->tool->id, "select");
    assert_false(rk_editor_run_command(d->editor, "tool.stamp"));
}

static void closing_the_document_ends_a_drag(void **state) {
    desk *d = *state;
    rk_viewport_model *model = show(d, squares);
    rk_viewport_press(model, (rk_viewport_input){{290, 90}});
    rk_viewport_move(model, (rk_viewport_input){{250, 50}});
    rk_document_close(scene_of(d));
    rk_viewport_release(model, (rk_viewport_input){{240, 40}});
    click(model, 10, 10);
    assert_int_equal(RK_EDITOR_SERVICE(d->editor, rk_undo_history)->starts.count, 0);
    assert_int_equal(rk_viewport_draw(model)->strokes.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(the_picture_ignores_the_games_camera_and_is_made_again_only_for_changes),
        TEST_AT_DESK(zooming_keeps_the_point_under_the_pointer_and_framing_centres),
        TEST_AT_DESK(each_document_keeps_its_camera_and_closing_leaves_a_thumbnail),
        TEST_AT_DESK(clicks_pick_the_topmost_then_cycle_and_pass_over_what_is_marked),
        TEST_AT_DESK(a_turned_sprite_is_picked_by_its_shape_and_a_box_takes_what_it_touches),
        TEST_AT_DESK(a_label_is_picked_by_its_text_and_an_icon_only_while_it_shows),
        TEST_AT_DESK(a_drag_takes_what_lies_beneath_only_after_cycling_to_it),
        TEST_AT_DESK(dropped_assets_become_entities_and_an_instance_is_picked_before_its_part),
        TEST_AT_DESK(a_drag_is_one_step_and_cancelling_leaves_none),
        TEST_AT_DESK(several_turn_and_grow_about_their_middle_and_carry_their_children_once),
        TEST_AT_DESK(grips_shape_colliders_lights_and_cameras),
        TEST_AT_DESK(a_plugins_stroke_is_one_step_and_is_taken_back_if_it_fails),
        TEST_AT_DESK(closing_the_document_ends_a_drag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
