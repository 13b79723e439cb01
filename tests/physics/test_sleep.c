#include "yard.h"

#include "ecs/world.h"

#define CRATE RK_VALUE(rk_collider, .box = {32, 32})

typedef struct stack {
    rk_entity floor, bottom, top;
} stack;

static stack add_sleeping_stack(yard *place, float x, rk_body_kind floor_kind) {
    stack added;
    added.floor = SPAWN(place, AT(x, 16), RK_VALUE(rk_body, .kind = floor_kind), CRATE);
    added.bottom = SPAWN(place, AT(x, -16), RK_VALUE(rk_body), CRATE);
    added.top = SPAWN(place, AT(x, -48), RK_VALUE(rk_body), CRATE);
    yard_run(place, 1);
    assert_true(yard_is_asleep(place, added.bottom) && yard_is_asleep(place, added.top));
    return added;
}

static void disturb(yard *place, stack at, int way) {
    const float x = yard_position(place, at.floor).x;
    switch (way) {
    case 0:
        SET(place, at.bottom, rk_body, velocity.x, 5);
        break;
    case 1:
        SET(place, at.bottom, rk_transform, position.x, x + 1);
        break;
    case 2:
        SET(place, at.bottom, rk_body, gravity_scale, 2);
        break;
    case 3:
        assert_true(rk_world_despawn(place->world, at.bottom, NULL));
        break;
    case 4:
        assert_true(rk_world_despawn(place->world, at.floor, NULL));
        break;
    case 5:
        SET(place, at.floor, rk_transform, position.y, 500);
        break;
    case 6:
        assert_true(rk_world_set_enabled(place->world, at.floor, RK_TYPE(rk_collider), false, NULL));
        break;
    case 7:
        assert_true(rk_world_add(place->world, at.bottom, RK_VALUE(rk_inactive), NULL));
        break;
    case 8:
        SPAWN(place, AT(x - 20, -16), RK_VALUE(rk_body), RK_VALUE(rk_collider, .radius = 4));
        break;
    case 9:
        SPAWN(place, AT(x - 30, -16), CRATE);
        break;
    case 10:
        SET(place, at.floor, rk_body, kind, RK_BODY_DYNAMIC);
        break;
    default:
        SPAWN(place,
              RK_VALUE(Order, .deed = DEED_IMPULSE_AT, .target = at.bottom, .impulse = {1, 0}, .point = {x, -16}));
    }
}

static void each_disturbance_wakes_the_whole_island_and_no_other(void **state) {
    yard *place = *state;
    const stack bystander = add_sleeping_stack(place, -200, RK_BODY_STATIC);
    for (int way = 0; way < 2 * 12; way++) {
        const stack at = add_sleeping_stack(place, 200 * (float)way, way < 12 ? RK_BODY_STATIC : RK_BODY_KINEMATIC);
        disturb(place, at, way % 12);
        yard_tick(place, 16);
        if (yard_is_asleep(place, at.top) || !yard_is_asleep(place, bystander.top)) {
            fail_msg("way %d", way);
        }
    }
}

static void a_platform_that_starts_to_move_wakes_its_load_and_keeps_it_awake(void **state) {
    yard *place = *state;
    const stack at = add_sleeping_stack(place, 0, RK_BODY_KINEMATIC);
    SET(place, at.floor, rk_body, velocity.y, 0.5f);
    yard_run(place, 4);
    assert_near(yard_position(place, at.top).y, -46, 0.1);
    SET(place, at.floor, rk_body, velocity.y, 0);
    yard_run(place, 1);
    assert_true(yard_is_asleep(place, at.top));
}

static void a_stack_wakes_with_its_impulses_and_so_does_not_sag(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity top = yard_add_pyramid(place->world, 0, 15);
    yard_run(place, 3);
    assert_true(yard_is_asleep(place, top));
    const double height = yard_position(place, top).y;
    SET_PHYSICS(place, sleep, false);
    for (int step = 0; step < 32; step++) {
        yard_tick(place, 8);
        assert_false(yard_is_asleep(place, top));
        assert_near(yard_position(place, top).y, height, 0.03);
    }
}

static void a_body_that_sleeps_inside_a_one_way_platform_stays_asleep(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    SPAWN(place, AT(0, -20), RK_VALUE(rk_collider, .box = {100, 4}, .is_one_way = true));
    const rk_entity crate = SPAWN(place, AT(0, -16), RK_VALUE(rk_body), CRATE);
    yard_run(place, 1);
    for (int step = 0; step < 64; step++) {
        yard_tick(place, 8);
        assert_true(yard_is_asleep(place, crate));
    }
}

/// How many bytes a step and its checkpoint add to the history.
static size_t bytes_for_a_step(yard *place) {
    rk_state *state = place->world->state;
    rk_checkpoint before = {0};
    rk_checkpoint_take(&before, state);
    yard_tick(place, 8);
    size_t bytes = 0;
    for (size_t i = 0; i < before.count; i++) {
        const rk_strip *strip = state->strips.items[i];
        for (uint32_t leaf = 0; before.items[i] != NULL && leaf < rk_strip_leaf_count(strip); leaf++) {
            const bool is_shared =
                leaf < before.items[i]->leaf_count && ((rk_page **)before.items[i]->bytes)[leaf] == strip->leaves[leaf];
            bytes += is_shared ? 0 : (size_t)strip->leaves[leaf]->capacity * strip->row_size;
        }
    }
    rk_checkpoint_release(&before, state);
    rk_array_free(&before);
    return bytes;
}

static void sleepers_add_nothing_to_a_checkpoint(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    for (int i = 0; i < 1000; i++) {
        SPAWN(place, AT(34 * (float)(i - 500), -16), RK_VALUE(rk_body), CRATE);
    }
    yard_tick(place, 8);
    assert_true(bytes_for_a_step(place) > 80000);
    yard_run(place, 1);
    assert_in_range(bytes_for_a_step(place), 1, 512);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(each_disturbance_wakes_the_whole_island_and_no_other),
        TEST_IN_YARD(a_platform_that_starts_to_move_wakes_its_load_and_keeps_it_awake),
        TEST_IN_YARD(a_stack_wakes_with_its_impulses_and_so_does_not_sag),
        TEST_IN_YARD(a_body_that_sleeps_inside_a_one_way_platform_stays_asleep),
        TEST_IN_YARD(sleepers_add_nothing_to_a_checkpoint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
