// Queries and characters on tiles.
#include "terrain/ground.h"

#include "modules/physics/space.h"
#include <retick/rng.h>

#define ALL ((rk_collider_filter){0})

static const rk_colliders *colliders_of(const project *self) {
    return &rk_space_of(self->sim)->view;
}

static rk_entity add_character(project *self, rk_vec2 position, float rounding) {
    const rk_value values[] = {RK_VALUE(rk_transform, .position = position), RK_VALUE(rk_character),
                               RK_VALUE(rk_collider, .box = {10, 14}, .radius = rounding)};
    return rk_world_spawn(self->world, values, RK_COUNT(values), NULL);
}

static void steer(project *self, rk_entity entity, float speed, float jump) {
    rk_character character = GET(self, entity, rk_character);
    character.velocity = (rk_vec2){speed, jump > 0 && character.is_on_ground ? -jump : character.velocity.y};
    assert_true(rk_world_set(self->world, entity, RK_VALUE_OF(rk_character, character), NULL));
}

static void queries_find_tiles_and_name_their_cells(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 4, 2, GROUND("0,8,0,12, 1,0,0,1"));
    const rk_colliders *colliders = colliders_of(self);
    const rk_hit far = rk_colliders_cast_ray(colliders, (rk_vec2){1e6f, 20}, (rk_vec2){-1e6f, 20}, ALL);
    assert_true(far.is_hit && rk_entity_is_none(far.entity) && far.cell.x == 3 && far.cell.y == 1);
    assert_float_equal(far.point.x, 64, 0.5f);

    assert_float_equal(rk_colliders_cast_ray(colliders, (rk_vec2){24, -10}, (rk_vec2){24, 90}, ALL).distance, 10,
                       1e-3f);
    assert_false(rk_colliders_cast_ray(colliders, (rk_vec2){24, 90}, (rk_vec2){24, -10}, ALL).is_hit);
    const rk_probe ball = {{56, -30}, .radius = 4};
    assert_float_equal(rk_colliders_cast_shape(colliders, ball, (rk_vec2){56, 90}, ALL).distance, 26, 0.1f);
    assert_float_equal(rk_colliders_cast_shape(colliders, ball, (rk_vec2){56, 90}, (rk_collider_filter){1}).distance,
                       42, 0.1f);

    const rk_hit nearest = rk_colliders_nearest(colliders, (rk_vec2){-3000, 24}, RK_INFINITY, ALL);
    assert_true(nearest.distance == 3000 && nearest.cell.x == 0 && nearest.normal.x == -1);
    const rk_hit inside = rk_colliders_nearest(colliders, (rk_vec2){8, 24}, 0, ALL);
    assert_true(inside.is_hit && inside.distance == 0 && inside.cell.y == 1);

    uint32_t count = 0;
    for (int radius = 15; radius <= 17; radius += 2) {
        RK_EACH_OVERLAP(colliders, hit, ((rk_probe){{32, 30}, .radius = (float)radius})) {
            assert_true(radius == 17 && hit.cell.y == 1);
            count++;
        }
    }
    assert_int_equal(count, 1);
}

static void a_character_walks_over_flat_slab_rough_and_one_way_tiles(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 14, 1, GROUND("1,1,7,2,2,9,10,9,1,8,8,1,1,1"));
    for (int rounding = 0; rounding <= 5; rounding += 5) {
        const rk_entity walker = add_character(self, (rk_vec2){8, -7}, (float)rounding);
        rk_character character = GET(self, walker, rk_character);
        character.step_height = 9;
        character.snap_distance = 9;
        assert_true(rk_world_set(self->world, walker, RK_VALUE_OF(rk_character, character), NULL));
        for (int tick = 0; tick < 1024; tick++) {
            steer(self, walker, 100, 0);
            project_tick(self, 1);
            assert_true(GET(self, walker, rk_character).is_on_ground);
            assert_false(GET(self, walker, rk_character).is_on_wall);
        }
        assert_float_equal(GET(self, walker, rk_transform).position.x, 205, 8);
        assert_true(rk_world_despawn(self->world, walker, NULL));
    }
}

static void in_each_orientation_no_run_or_jump_takes_a_character_into_the_tiles(void **state) {
    project *self = *state;
    rk_rng rng = {.key = 6};
    const rk_collider_filter solids = {.layers = 1};
    for (size_t i = 0; i < ORIENTATION_COUNT; i++) {
        ground_open(self, orientations[i], 24, 24, ground_random_layer(self, "", 24 * 24, LARGE, i));
        uint32_t grounded = 0;
        for (int round = 0; round < 12;) {
            const rk_vec2 start = {rk_rng_range(&rng, 50, 300), rk_rng_range(&rng, 0, 150)};
            if (rk_colliders_nearest(colliders_of(self), start, 9, solids).is_hit) {
                continue;
            }
            const rk_entity runner = add_character(self, start, round++ % 2 == 0 ? 0 : 5);
            const rk_collider_filter others = {.except = runner};
            float speed = 0;
            for (int tick = 0; tick < 400; tick++) {
                speed = tick % 40 == 0 ? rk_rng_range(&rng, -900, 900) : speed;
                steer(self, runner, speed, rk_rng_chance(&rng, 0.02f) ? 300 : 0);
                project_tick(self, 1);
                const rk_vec2 at = GET(self, runner, rk_transform).position;
                if (rk_colliders_nearest(colliders_of(self), at, 4.8f, others).is_hit) {
                    fail_msg("%s: round %d is in a tile at (%g, %g)", orientations[i], round, at.x, at.y);
                }
                grounded += GET(self, runner, rk_character).is_on_ground;
            }
            assert_true(rk_world_despawn(self->world, runner, NULL));
        }
        assert_in_range(grounded, 100, 12 * 400);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(queries_find_tiles_and_name_their_cells),
        TEST_IN_PROJECT(a_character_walks_over_flat_slab_rough_and_one_way_tiles),
        TEST_IN_PROJECT(in_each_orientation_no_run_or_jump_takes_a_character_into_the_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
