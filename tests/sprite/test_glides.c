#include "sprite/theatre.h"

#define TICK (1.0f / 512)
#define SPRITE_AT(x) AT(x, 0), RK_VALUE(rk_sprite, .size = {2, 2})

static void open_on(theatre *self, rk_entity followed) {
    SPAWN_LOCAL(self, AT(0, 0),
                RK_VALUE(rk_camera, .follow = followed, .zoom = rk_entity_is_none(followed) ? 0.125f : 1));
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

static float drawn_x(theatre *self, float blend) {
    const rk_render_frame *frame = theatre_frame(self, blend);
    assert_int_equal(frame->sprites.count, 1);
    return (float)rk_area_center(rk_quad_bounds(&frame->sprites.items[0])).x;
}

static void move_to(theatre *self, rk_entity entity, float x) {
    assert_true(rk_world_set(self->world, entity, AT(x, 0), NULL));
}

/// Checks 24 ticks of a sprite that takes steps of 8 pixels, and was at `x` when the next tick began.
static void assert_glides_from(theatre *self, float x) {
    for (int i = 0; i < 24; i++) {
        tick(self, 1);
        assert_float_equal(drawn_x(self, 0), x + (float)i, 1e-3);
        assert_float_equal(drawn_x(self, 0.5f), x + (float)i + 0.5f, 1e-3);
    }
}

static void what_a_slow_system_moves_glides_through_the_ticks_between(void **state) {
    theatre *self = *state;
    SPAWN(self, SPRITE_AT(0), RK_VALUE(Plodder, .step = 8));
    open_on(self, (rk_entity){0});
    assert_glides_from(self, 0);
}

static void so_does_what_a_physics_step_hook_moves(void **state) {
    theatre *self = *state;
    SPAWN(self, SPRITE_AT(0), RK_VALUE(Stomper, .step = 8));
    open_on(self, (rk_entity){0});
    assert_glides_from(self, 0);
}

static void a_staggered_entity_glides_from_its_own_beat_while_another_system_turns_it(void **state) {
    theatre *self = *state;
    SPAWN(self, AT(0, 0));
    const rk_entity entity = SPAWN(self, SPRITE_AT(0), RK_VALUE(Straggler, .step = 8), RK_VALUE(Spinner));
    open_on(self, (rk_entity){0});
    tick(self, 7);
    assert_glides_from(self, 0);
    tick(self, 1);
    assert_float_equal(rk_stage_pose(self->stage, self->world, entity, 0.5f).rotation, 0.315f, 1e-5);
}

static void children_and_the_camera_go_with_it(void **state) {
    theatre *self = *state;
    const rk_entity root = SPAWN(self, AT(0, 0), RK_VALUE(Plodder, .step = 8));
    SPAWN(self, SPRITE_AT(3), RK_VALUE(rk_parent, .entity = root, .position = {3, 0}));
    open_on(self, root);
    assert_glides_from(self, 3);
    tick(self, 4);
    assert_float_equal(theatre_frame(self, 1)->views.items[0].viewport.center.x, 28, 1e-3);
}

static void a_teleport_between_beats_or_on_one_is_not_smeared(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, SPRITE_AT(0), RK_VALUE(Plodder, .step = 8));
    open_on(self, (rk_entity){0});
    tick(self, 2);
    move_to(self, entity, 12);
    tick(self, 1);
    assert_float_equal(drawn_x(self, 0.5f), 12, 1e-3);

    tick(self, 13);
    assert_true(rk_world_set(self->world, entity, RK_VALUE(Plodder, .step = 100), NULL));
    tick(self, 1);
    assert_float_equal(drawn_x(self, 0.5f), 120, 1e-3);
    // The same step again is steady motion.
    tick(self, 11);
    assert_float_equal(drawn_x(self, 1), 170, 1e-3);
}

static void a_rollback_keeps_the_glide_only_if_it_changes_nothing(void **state) {
    theatre *self = *state;
    SPAWN(self, SPRITE_AT(0), RK_VALUE(Plodder, .step = 8));
    open_on(self, (rk_entity){0});
    tick(self, 12);
    assert_true(rk_sim_rollback(self->sim, 4, NULL));
    rk_stage_forget_capture(self->stage);
    assert_float_equal(drawn_x(self, 1), 8, 1e-3);
    for (int i = 0; i < 8; i++) {
        rk_sim_tick(self->sim);
    }
    assert_float_equal(drawn_x(self, 1), 12, 1e-3);

    assert_true(rk_sim_set_input(self->sim, (rk_input_change){6, 0, 0, 1}, NULL));
    assert_true(rk_sim_rollback(self->sim, 12, NULL));
    assert_float_equal(drawn_x(self, 0.5f), 0, 1e-3);
}

static void a_reused_id_does_not_inherit_a_glide(void **state) {
    theatre *self = *state;
    open_on(self, (rk_entity){0});
    tick(self, 8);
    const rk_entity first = SPAWN(self, SPRITE_AT(0), RK_VALUE(Plodder, .step = 8));
    tick(self, 2);
    assert_true(rk_sim_rollback(self->sim, 7, NULL));
    for (int i = 0; i < 3; i++) {
        rk_sim_tick(self->sim);
    }
    assert_true(rk_entity_equal(SPAWN(self, SPRITE_AT(8)), first));
    assert_float_equal(drawn_x(self, 0.5f), 8, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_THEATRE(what_a_slow_system_moves_glides_through_the_ticks_between),
        TEST_IN_THEATRE(so_does_what_a_physics_step_hook_moves),
        TEST_IN_THEATRE(a_staggered_entity_glides_from_its_own_beat_while_another_system_turns_it),
        TEST_IN_THEATRE(children_and_the_camera_go_with_it),
        TEST_IN_THEATRE(a_teleport_between_beats_or_on_one_is_not_smeared),
        TEST_IN_THEATRE(a_rollback_keeps_the_glide_only_if_it_changes_nothing),
        TEST_IN_THEATRE(a_reused_id_does_not_inherit_a_glide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
