// The built-in scene "map".
#include "rig.h"
#include <rk_camera_module.h>
#include <rk_core_module.h>

static void assert_camera(rig *r, float x, float y, float zoom) {
    const rk_query_desc cameras = {.with = (const rk_type *const[]){RK_TYPE(rk_camera), NULL}, .scope = RK_SCOPE_LOCAL};
    uint32_t count = 0;
    for (rk_rows rows = rk_query_begin(rig_world(r), &cameras); rk_query_next(&rows); count += rows.count) {
        rk_transform transform;
        rk_camera camera;
        assert_true(rk_world_get(rig_world(r), rk_rows_entity(&rows, 0), RK_TYPE(rk_transform), &transform));
        assert_true(rk_world_get(rig_world(r), rk_rows_entity(&rows, 0), RK_TYPE(rk_camera), &camera));
        assert_true(transform.position.x == x && transform.position.y == y && camera.zoom == zoom);
    }
    assert_true(count > 0);
}

static void maps_are_stacked_in_order_and_the_view_centres_on_an_object_of_any(void **state) {
    rig *r = *state;
    START(r, .scene = {"map", RK_STRINGS("map=back.tmx;;front.tmx;", "focus=door", "zoom=1.5")});
    const rk_entity back = rk_world_next(rig_world(r), (rk_entity){0});
    assert_string_equal(rk_world_name(rig_world(r), back), "back.tmx");
    assert_string_equal(rk_world_name(rig_world(r), rk_world_next(rig_world(r), back)), "front.tmx");
    assert_camera(r, 110, 25, 1.5f);
}

static void note_map(void *user, const rk_map_loaded *event, rk_delivery *delivery) {
    (void)delivery;
    assert_string_equal(rk_world_name(rig_world(user), event->entity), event->path);
    rig_note(user, "%s", event->path);
}

static void each_map_is_announced_once(void **state) {
    rig *r = *state;
    START(r);
    RK_SUBSCRIBE(r->events, rk_map_loaded, note_map, .user = r);
    for (int visit = 0; visit < 2; visit++) {
        rk_game_load_scene(r->game, &(rk_scene_request){"map", RK_STRINGS("map=front.tmx;back.tmx"), -1});
        rig_finish_loading(r);
        const char *notes = rig_take_notes(r);
        assert_contains(notes, "front.tmx back.tmx ");
        assert_int_equal(rig_occurrences(notes, ".tmx"), 2);
    }
}

static void a_zoom_alone_centres_on_the_first_map(void **state) {
    rig *r = *state;
    START(r, .scene = {"map", RK_STRINGS("map=back.tmx;front.tmx", "zoom=2")});
    assert_camera(r, 80, 32, 2);
}

static void a_wrong_parameter_is_named(void **state) {
    rig *r = *state;
    static const char *const cases[][3] = {
        {"map=;", NULL, "map=FILE"},
        {"map=back.tmx;frnot.tmx", NULL, "frnot.tmx"},
        {"map=main.scene", NULL, "main.scene"},
        {"map=front.tmx", "focus=dor", "no object named \"dor\" to focus on; did you mean"},
        {"map=front.tmx", "zoom=0", "the zoom \"0\""},
        {"map=front.tmx", "zoom=nan", "the zoom \"nan\""},
        {"map=front.tmx", "zoom=1,5", "the zoom \"1,5\""},
    };
    START(r);
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        rk_array_free(&r->problems.lines);
        rk_game_load_scene(r->game, &(rk_scene_request){"map", RK_STRINGS(cases[i][0], cases[i][1]), -1});
        rig_finish_loading(r);
        assert_contains(rig_problems(r), cases[i][2]);
        assert_string_equal(rig_room(r), "first");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(maps_are_stacked_in_order_and_the_view_centres_on_an_object_of_any),
        TEST_IN_RIG(each_map_is_announced_once),
        TEST_IN_RIG(a_zoom_alone_centres_on_the_first_map),
        TEST_IN_RIG(a_wrong_parameter_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
