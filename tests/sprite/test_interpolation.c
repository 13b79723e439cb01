#include "sprite/theatre.h"

#define TICK (1.0f / 512)

static void open_on_the_origin(theatre *self) {
    SPAWN_LOCAL(self, AT(0, 0), RK_VALUE(rk_camera));
    assert_true(theatre_open(self, false));
}

static rk_quad only_quad(theatre *self, float blend) {
    const rk_render_frame *frame = theatre_frame(self, blend);
    assert_int_equal(frame->sprites.count, 1);
    return frame->sprites.items[0];
}

static void assert_drawn_at(theatre *self, float blend, float x) {
    const rk_quad quad = only_quad(self, blend);
    assert_float_equal(rk_area_center(rk_quad_bounds(&quad)).x, x, 1e-3);
}

static void a_sprite_is_drawn_between_the_capture_and_the_present(void **state) {
    theatre *self = *state;
    SPAWN(self, AT(2, 0), RK_VALUE(rk_sprite), RK_VALUE(Walker, .step = {8, 0}));
    open_on_the_origin(self);
    rk_stage_capture(self->stage, self->world, TICK);
    rk_sim_tick(self->sim);
    assert_drawn_at(self, 0, 2);
    assert_drawn_at(self, 0.25f, 4);
    assert_drawn_at(self, 1, 10);
    assert_drawn_at(self, 7, 10);
    rk_stage_forget_capture(self->stage);
    assert_drawn_at(self, 0.25f, 10);
}

static void a_local_child_follows_where_its_simulated_parent_is_drawn(void **state) {
    theatre *self = *state;
    const rk_entity parent = SPAWN(self, AT(2, 0), RK_VALUE(Walker, .step = {8, 0}));
    SPAWN_LOCAL(self, AT(0, 0), RK_VALUE(rk_sprite), RK_VALUE(rk_parent, .entity = parent, .position = {1, 0}));
    SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite), RK_VALUE(rk_inactive));
    open_on_the_origin(self);
    rk_stage_capture(self->stage, self->world, TICK);
    rk_sim_tick(self->sim);
    assert_drawn_at(self, 0.25f, 5);
    assert_drawn_at(self, 1, 11);
}

static void rotation_goes_the_short_way_round_and_a_mirror_is_instant(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, RK_VALUE(rk_transform, .rotation = RK_PI - 0.2f), RK_VALUE(rk_sprite));
    open_on_the_origin(self);
    rk_stage_capture(self->stage, self->world, TICK);
    assert_true(
        rk_world_set(self->world, entity, RK_VALUE(rk_transform, .rotation = 0.2f - RK_PI, .scale = {2, -1}), NULL));
    const rk_quad quad = only_quad(self, 0.5f);
    assert_float_equal(quad.across.x, -24, 1e-3);
    assert_float_equal(quad.across.y, 0, 1e-3);
    assert_float_equal(quad.down.y, 16, 1e-3);
}

static void a_teleport_is_not_smeared(void **state) {
    theatre *self = *state;
    SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite), RK_VALUE(Walker, .step = {17, 0}));
    open_on_the_origin(self);
    rk_stage_capture(self->stage, self->world, TICK);
    rk_sim_tick(self->sim);
    assert_drawn_at(self, 0.5f, 17);
}

static void an_index_that_a_despawn_freed_is_not_smeared(void **state) {
    theatre *self = *state;
    const rk_entity first = SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite));
    open_on_the_origin(self);
    rk_stage_capture(self->stage, self->world, TICK);
    assert_true(rk_world_despawn(self->world, first, NULL));
    assert_int_equal(SPAWN(self, AT(10, 0), RK_VALUE(rk_sprite)).index, first.index);
    assert_drawn_at(self, 0.5f, 10);
}

static void an_id_that_a_rollback_hands_out_again_is_not_smeared(void **state) {
    theatre *self = *state;
    const rk_entity dispenser = SPAWN(self, RK_VALUE(Dispenser));
    open_on_the_origin(self);
    assert_true(rk_sim_set_input(self->sim, (rk_input_change){.level = 1}, NULL));
    rk_sim_tick(self->sim);
    const rk_entity bullet = rk_world_next(self->world, dispenser);
    assert_drawn_at(self, 0.5f, 0);
    rk_stage_capture(self->stage, self->world, TICK);

    assert_true(rk_sim_set_input(self->sim, (rk_input_change){.level = 0}, NULL));
    assert_true(rk_sim_rollback(self->sim, 0, NULL));
    rk_sim_tick(self->sim);
    rk_sim_tick(self->sim);
    assert_true(rk_entity_equal(rk_world_next(self->world, dispenser), bullet));
    assert_drawn_at(self, 0.5f, 10);
}

static void a_capture_carries_over_to_another_world_with_the_same_entities(void **state) {
    theatre *self = *state;
    SPAWN(self, AT(2, 0), RK_VALUE(rk_sprite), RK_VALUE(Walker, .step = {8, 0}));
    assert_true(theatre_open(self, false));
    rk_stage_capture(self->stage, self->world, TICK);
    size_t size = 0;
    uint8_t *snapshot = rk_sim_save(self->sim, &size);
    rk_sim_destroy(self->sim);
    theatre_start_sim(self);
    assert_true(rk_sim_load(self->sim, snapshot, size, NULL, &self->problems.report));
    free(snapshot);
    rk_sim_tick(self->sim);
    assert_drawn_at(self, 0.5f, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_THEATRE(a_sprite_is_drawn_between_the_capture_and_the_present),
        TEST_IN_THEATRE(a_local_child_follows_where_its_simulated_parent_is_drawn),
        TEST_IN_THEATRE(rotation_goes_the_short_way_round_and_a_mirror_is_instant),
        TEST_IN_THEATRE(a_teleport_is_not_smeared),
        TEST_IN_THEATRE(an_index_that_a_despawn_freed_is_not_smeared),
        TEST_IN_THEATRE(an_id_that_a_rollback_hands_out_again_is_not_smeared),
        TEST_IN_THEATRE(a_capture_carries_over_to_another_world_with_the_same_entities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
