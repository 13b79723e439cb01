#include "sprite/theatre.h"

#include <retick/physics.h>

#define TICK (1.0f / 512)
#define SPRITE_AT(x) AT(x, 0), RK_VALUE(rk_sprite, .size = {2, 2})
/// A body that goes so many pixels in a tick. More fields may follow.
#define GOING(...) RK_VALUE(rk_body, .gravity_scale = 0, .velocity.x = 512 * __VA_ARGS__)

static void open_on(theatre *self, rk_entity followed) {
    SPAWN_LOCAL(self, AT(0, 0),
                RK_VALUE(rk_camera, .follow = followed, .zoom = rk_entity_is_none(followed) ? 0.02f : 1));
    assert_true(theatre_open(self, false));
}

static void tick(theatre *self, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rk_stage_capture(self->stage, self->world, TICK);
        rk_stage_before_tick(self->stage, self->world);
        rk_sim_tick(self->sim);
        rk_stage_after_tick(self->stage, self->world);
    }
}

static rk_point drawn(theatre *self, float blend) {
    const rk_render_frame *frame = theatre_frame(self, blend);
    assert_int_equal(frame->sprites.count, 1);
    return rk_area_center(rk_quad_bounds(&frame->sprites.items[0]));
}

/// Checks 24 ticks of a sprite that was drawn at `x` when the next tick began.
static void assert_glides_from(theatre *self, float x, float speed) {
    for (int i = 0; i < 24; i++) {
        tick(self, 1);
        assert_float_equal(drawn(self, 0).x, x + speed * (float)i, 1e-2);
        assert_float_equal(drawn(self, 0.5f).x, x + speed * ((float)i + 0.5f), 1e-2);
    }
}

static void a_body_glides_between_steps_however_suddenly_it_starts(void **state) {
    theatre *self = *state;
    SPAWN(self, SPRITE_AT(0), GOING(40));
    open_on(self, (rk_entity){0});
    assert_glides_from(self, 0, 40);
}

static void a_kinematic_one_glides_over_the_ticks_that_the_setting_gives(void **state) {
    theatre *self = *state;
    assert_true(rk_world_set_resource(self->world, RK_VALUE(rk_physics, .every = 5), NULL));
    SPAWN(self, SPRITE_AT(0), GOING(1, .kind = RK_BODY_KINEMATIC));
    open_on(self, (rk_entity){0});
    assert_glides_from(self, 0, 1);
}

static void it_glides_on_while_a_system_turns_it_and_another_entity_plods(void **state) {
    theatre *self = *state;
    SPAWN(self, AT(0, 0), RK_VALUE(Plodder, .step = 8));
    const rk_entity body = SPAWN(self, SPRITE_AT(0), GOING(1), RK_VALUE(Spinner));
    open_on(self, (rk_entity){0});
    assert_glides_from(self, 0, 1);
    assert_float_equal(rk_stage_pose(self->stage, self->world, body, 0.5f).rotation, 0.235f, 1e-5);
}

static void children_and_the_camera_go_and_turn_with_it(void **state) {
    theatre *self = *state;
    const rk_entity body = SPAWN(self, AT(0, 0), GOING(1, .spin = 0.2f / TICK));
    SPAWN(self, SPRITE_AT(10), RK_VALUE(rk_parent, .entity = body, .position = {10, 0}));
    open_on(self, body);
    // On past the half turn, where the angle wraps.
    for (int i = 1; i < 24; i++) {
        tick(self, 1);
        const rk_vec2 arm = rk_vec2_rotate((rk_vec2){10, 0}, 0.2f * (float)i);
        assert_float_equal(drawn(self, 1).x, (float)i + arm.x, 1e-2);
        assert_float_equal(drawn(self, 1).y, arm.y, 1e-2);
        assert_float_equal(theatre_frame(self, 1)->views.items[0].viewport.center.x, (float)i, 1e-2);
    }
}

static void a_loose_child_goes_its_own_way_and_takes_its_children(void **state) {
    theatre *self = *state;
    const rk_entity root = SPAWN(self, AT(0, 0), GOING(-3));
    const rk_entity loose = SPAWN(self, AT(0, 0), GOING(1), RK_VALUE(rk_parent, .entity = root));
    SPAWN(self, SPRITE_AT(5), RK_VALUE(rk_parent, .entity = loose, .position = {5, 0}));
    open_on(self, (rk_entity){0});
    assert_glides_from(self, 5, 1);
}

static void a_teleport_is_not_smeared(void **state) {
    theatre *self = *state;
    const rk_entity body = SPAWN(self, SPRITE_AT(0), GOING(1));
    open_on(self, (rk_entity){0});
    tick(self, 2);
    assert_true(rk_world_set(self->world, body, AT(100, 0), NULL));
    assert_float_equal(drawn(self, 0.5f).x, 100, 1e-2);
    tick(self, 1);
    assert_float_equal(drawn(self, 0.5f).x, 100, 1e-2);
    tick(self, 5);
    assert_true(rk_world_set(self->world, body, AT(500, 0), NULL));
    assert_glides_from(self, 500, 1);
}

static void what_a_rollback_corrects_glides_at_once(void **state) {
    theatre *self = *state;
    SPAWN(self, SPRITE_AT(0), GOING(1), RK_VALUE(Plodder, .step = 100));
    open_on(self, (rk_entity){0});
    tick(self, 12);
    assert_float_equal(drawn(self, 1).x, 212, 1e-2);

    // The second push by the plodder goes the other way.
    assert_true(rk_sim_set_input(self->sim, (rk_input_change){6, 0, 0, 1}, NULL));
    assert_true(rk_sim_rollback(self->sim, 12, NULL));
    assert_float_equal(drawn(self, 0.5f).x, 11.5f, 1e-2);

    assert_true(rk_sim_rewind(self->sim, 3, NULL));
    rk_stage_forget_capture(self->stage);
    assert_float_equal(drawn(self, 1).x, 103, 1e-2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_THEATRE(a_body_glides_between_steps_however_suddenly_it_starts),
        TEST_IN_THEATRE(a_kinematic_one_glides_over_the_ticks_that_the_setting_gives),
        TEST_IN_THEATRE(it_glides_on_while_a_system_turns_it_and_another_entity_plods),
        TEST_IN_THEATRE(children_and_the_camera_go_and_turn_with_it),
        TEST_IN_THEATRE(a_loose_child_goes_its_own_way_and_takes_its_children),
        TEST_IN_THEATRE(a_teleport_is_not_smeared),
        TEST_IN_THEATRE(what_a_rollback_corrects_glides_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
