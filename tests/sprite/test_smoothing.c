#include "sprite/theatre.h"

#include <retick/physics.h>

#define TICK (1.0f / 512)
#define SPRITE_AT(x) AT(x, 0), RK_VALUE(rk_sprite, .size = {2, 2})

static void open_on(theatre *self, rk_entity followed, float seconds) {
    SPAWN_LOCAL(self, AT(0, 0),
                RK_VALUE(rk_camera, .follow = followed, .zoom = rk_entity_is_none(followed) ? 0.02f : 1));
    self->smoothing = (rk_smoothing_desc){seconds, 256};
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

static void let_pass(theatre *self, float seconds) {
    rk_stage_build_frame(self->stage, self->world, &(rk_stage_shot){64, 64, 1, .dt = seconds}, &self->frame);
}

/// A correction that changes one transform, as a repair may.
static void correct(theatre *self, rk_entity entity, rk_value transform) {
    rk_stage_before_correction(self->stage, self->world);
    assert_true(rk_world_set(self->world, entity, transform, NULL));
    assert_true(rk_world_update_hierarchy(self->world, NULL));
    rk_stage_after_correction(self->stage, self->world);
}

/// A correction that finds that the player has fired.
static void roll_back_to_a_press(theatre *self, uint64_t at) {
    assert_true(rk_sim_set_input(self->sim, (rk_input_change){at, 0, 0, 1}, NULL));
    rk_stage_before_correction(self->stage, self->world);
    assert_true(rk_sim_rollback(self->sim, rk_sim_now(self->sim), NULL));
    rk_stage_after_correction(self->stage, self->world);
}

static void what_is_corrected_stays_where_it_was_and_then_eases_to_its_place(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, SPRITE_AT(0));
    open_on(self, entity, 0.1f);
    correct(self, entity, AT(40, 0));
    const uint64_t hash = rk_sim_hash(self->sim);

    assert_float_equal(drawn(self, 1).x, 0, 1e-3);
    let_pass(self, 0.05f);
    assert_float_equal(drawn(self, 1).x, 30, 1e-3);
    assert_float_equal(self->frame.views.items[0].viewport.center.x, 30, 1e-3);
    let_pass(self, 0.05f);
    assert_float_equal(drawn(self, 1).x, 40, 1e-3);
    assert_int_equal(rk_sim_hash(self->sim), hash);
}

static void a_second_correction_adds_to_what_is_left_of_the_first(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, SPRITE_AT(0));
    open_on(self, (rk_entity){0}, 0.1f);
    correct(self, entity, AT(40, 0));
    let_pass(self, 0.05f);

    correct(self, entity, AT(70, 0));

    assert_float_equal(drawn(self, 1).x, 30, 1e-2);
    let_pass(self, 0.05f);
    // One that moves nothing holds nothing up.
    correct(self, entity, AT(70, 0));
    let_pass(self, 0.05f);
    assert_float_equal(drawn(self, 1).x, 70, 1e-2);
}

static void corrections_inside_a_repair_count_once(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, SPRITE_AT(0));
    open_on(self, (rk_entity){0}, 0.1f);

    rk_stage_before_correction(self->stage, self->world);
    correct(self, entity, AT(1000, 0));
    correct(self, entity, AT(40, 0));
    rk_stage_after_correction(self->stage, self->world);

    assert_float_equal(drawn(self, 1).x, 0, 1e-2);
}

static void the_capture_from_before_it_causes_no_judder(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, SPRITE_AT(0), RK_VALUE(Walker, .step = {2, 0}));
    open_on(self, (rk_entity){0}, 0.1f);
    tick(self, 1);

    correct(self, entity, AT(10, 0));

    assert_float_equal(drawn(self, 0.25f).x, 0.5f, 1e-2);
    tick(self, 1);
    assert_float_equal(drawn(self, 0.25f).x, 2.5f, 1e-2);
    let_pass(self, 0.1f);
    assert_float_equal(drawn(self, 0.25f).x, 10.5f, 1e-2);
}

static void a_child_swings_round_its_parent_the_short_way(void **state) {
    theatre *self = *state;
    const rk_entity parent = SPAWN(self, RK_VALUE(rk_transform, .rotation = RK_PI - 0.5f));
    SPAWN(self, SPRITE_AT(0), RK_VALUE(rk_parent, .entity = parent, .position = {10, 0}));
    open_on(self, (rk_entity){0}, 0.1f);
    tick(self, 1);

    correct(self, parent, RK_VALUE(rk_transform, .position = {40, 0}, .rotation = 0.5f - RK_PI));
    let_pass(self, 0.05f);

    const rk_vec2 arm = rk_vec2_rotate((rk_vec2){10, 0}, RK_PI + 0.25f);
    assert_float_equal(drawn(self, 0.5f).x, 30 + arm.x, 1e-2);
    assert_float_equal(drawn(self, 0.5f).y, arm.y, 1e-2);
}

static void assert_glides_on_through_a_rollback(theatre *self) {
    open_on(self, (rk_entity){0}, 0.1f);
    tick(self, 12);
    const float before = (float)drawn(self, 0.5f).x;
    const float step = (float)drawn(self, 1).x - before;
    assert_true(step > 0.1);

    roll_back_to_a_press(self, 6);

    assert_float_equal(drawn(self, 0.5f).x, before, 1e-2);
    tick(self, 1);
    assert_float_equal(drawn(self, 0.5f).x, before + 2 * step, 1e-2);
    let_pass(self, 0.1f);
    assert_true(drawn(self, 0.5f).x < before - 10);
}

static void a_body_glides_on_through_a_rollback(void **state) {
    theatre *self = *state;
    SPAWN(self, SPRITE_AT(0), RK_VALUE(rk_body, .gravity_scale = 0, .velocity.x = 512), RK_VALUE(Plodder, .step = 100));
    assert_glides_on_through_a_rollback(self);
}

static void a_slow_mover_glides_on_through_a_rollback(void **state) {
    theatre *self = *state;
    SPAWN(self, SPRITE_AT(0), RK_VALUE(Plodder, .step = 8));
    assert_glides_on_through_a_rollback(self);
}

static void a_jump_shows_at_once_and_ends_any_easing(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, SPRITE_AT(0));
    open_on(self, (rk_entity){0}, 0.1f);
    tick(self, 1);
    correct(self, entity, AT(40, 0));

    correct(self, entity, AT(400, 0));

    assert_float_equal(drawn(self, 0.5f).x, 400, 1e-2);
}

static void one_that_takes_over_an_id_is_drawn_where_it_is(void **state) {
    theatre *self = *state;
    SPAWN(self, RK_VALUE(Dispenser));
    open_on(self, (rk_entity){0}, 0.1f);
    tick(self, 2);
    const rk_point pickup = drawn(self, 1);

    roll_back_to_a_press(self, 0);

    const rk_point bullet = drawn(self, 1);
    assert_true(bullet.x != pickup.x);
    let_pass(self, 1);
    assert_float_equal(drawn(self, 1).x, bullet.x, 1e-3);
}

static void with_no_time_for_it_a_correction_shows_at_once(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, SPRITE_AT(0));
    open_on(self, (rk_entity){0}, 0);
    tick(self, 1);
    correct(self, entity, AT(10, 0));
    assert_float_equal(drawn(self, 0.5f).x, 10, 1e-2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_THEATRE(what_is_corrected_stays_where_it_was_and_then_eases_to_its_place),
        TEST_IN_THEATRE(a_second_correction_adds_to_what_is_left_of_the_first),
        TEST_IN_THEATRE(corrections_inside_a_repair_count_once),
        TEST_IN_THEATRE(the_capture_from_before_it_causes_no_judder),
        TEST_IN_THEATRE(a_child_swings_round_its_parent_the_short_way),
        TEST_IN_THEATRE(a_body_glides_on_through_a_rollback),
        TEST_IN_THEATRE(a_slow_mover_glides_on_through_a_rollback),
        TEST_IN_THEATRE(a_jump_shows_at_once_and_ends_any_easing),
        TEST_IN_THEATRE(one_that_takes_over_an_id_is_drawn_where_it_is),
        TEST_IN_THEATRE(with_no_time_for_it_a_correction_shows_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
