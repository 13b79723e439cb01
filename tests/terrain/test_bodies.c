#include "terrain/ground.h"

#include "modules/physics/space.h"
#include "sim/sync_test.h"

#define SECOND 512
/// How far a body at rest may sink in or hover.
#define SNUG 0.25f
#define BOX(side) ((rk_collider){.box = {side, side}, .density = 1})
#define DISC(size) ((rk_collider){.radius = (size), .density = 1})
#define FALLING(...) ((rk_body){.gravity_scale = 1, __VA_ARGS__})

/// Its collider has no friction unless it says so.
static rk_entity add_body(project *self, rk_vec2 position, rk_body body, rk_collider collider) {
    const rk_value values[] = {RK_VALUE(rk_transform, .position = position), RK_VALUE_OF(rk_body, body),
                               RK_VALUE_OF(rk_collider, collider), RK_VALUE(Visitor)};
    return rk_world_spawn(self->world, values, RK_COUNT(values), NULL);
}

static rk_vec2 position_of(project *self, rk_entity entity) {
    return GET(self, entity, rk_transform).position;
}

static bool is_asleep(const project *self, rk_entity entity) {
    const rk_space *space = rk_space_of(self->sim);
    return rk_member_at(space, rk_member_of(space, entity))->island != 0;
}

/// `ids` are repeated, `count` times in all.
static const char *layer_of(project *self, const char *ids, int count) {
    rk_text text = {0};
    for (int i = 0; i < count; i++) {
        rk_text_printf(&text, "%s%s", i > 0 ? "," : "", ids);
    }
    const char *layer = rk_arena_format(&self->space->arena, GROUND("%s"), rk_text_string(&text));
    rk_array_free(&text);
    return layer;
}

// Row 2 of the known faults. Unflipped, the L has a bar 5 wide on the left and one 5 high at the bottom.
static void a_body_lands_on_a_flipped_tile_as_that_is_drawn(void **state) {
    project *self = *state;
    enum { DIAGONAL = 1, VERTICAL = 2, HORIZONTAL = 4 };
    static const struct {
        uint32_t flips;
        float tops[2], bottoms[2]; ///< On the left and on the right.
    } cases[] = {
        {0, {0, 11}, {16, 16}},
        {HORIZONTAL, {11, 0}, {16, 16}},
        {VERTICAL, {0, 0}, {16, 5}},
        {HORIZONTAL | VERTICAL, {0, 0}, {5, 16}},
        {DIAGONAL, {0, 0}, {5, 16}},
        {DIAGONAL | HORIZONTAL, {0, 0}, {16, 5}},
        {DIAGONAL | VERTICAL, {11, 0}, {16, 16}},
        {DIAGONAL | HORIZONTAL | VERTICAL, {0, 11}, {16, 16}},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        const char *id = rk_arena_format(&self->space->arena, "%u", cases[i].flips << 29 | ELL);
        ground_open(self, ORTHOGONAL, 1, 1, layer_of(self, id, 1));
        rk_entity fallers[2];
        rk_entity risers[2];
        for (size_t side = 0; side < 2; side++) {
            const float x = side == 0 ? 2.5f : 13.5f;
            fallers[side] = add_body(self, (rk_vec2){x, -10}, FALLING(), BOX(4));
            risers[side] = add_body(self, (rk_vec2){x, 26}, (rk_body){.gravity_scale = -1}, BOX(4));
        }
        project_tick(self, SECOND);
        for (size_t side = 0; side < 2; side++) {
            assert_float_equal(position_of(self, fallers[side]).y + 2, cases[i].tops[side], SNUG);
            assert_float_equal(position_of(self, risers[side]).y - 2, cases[i].bottoms[side], SNUG);
        }
    }
}

/// Sends a body from `start` along a surface at `velocity`, and fails if it is slowed, lifted or turned on the way.
static void assert_slides(project *self, rk_vec2 start, rk_vec2 velocity, float length, rk_collider collider) {
    const rk_entity body = add_body(self, start, FALLING(.velocity = velocity), collider);
    const rk_vec2 direction = rk_vec2_normalize(velocity);
    const float speed = rk_vec2_length(velocity);
    for (int step = 0; step < (int)(length / speed * 64); step++) {
        project_tick(self, 8);
        const rk_transform pose = GET(self, body, rk_transform);
        const float own_speed = rk_vec2_dot(GET(self, body, rk_body).velocity, direction);
        const float height = rk_vec2_cross(direction, rk_vec2_sub(pose.position, start));
        if (rk_abs(own_speed - speed) > speed / 1000 || rk_abs(height) > SNUG || rk_abs(pose.rotation) > 0.01f) {
            fail_msg("sent at %g px/s, at (%g, %g) it has a speed of %g and an angle of %g", speed, pose.position.x,
                     pose.position.y, own_speed, pose.rotation);
        }
    }
    assert_true(rk_vec2_distance(position_of(self, body), start) > length - speed / 32);
    assert_true(rk_world_despawn(self->world, body, NULL));
}

// Row 17 of the known faults. Chunks are 8 cells wide, and the outline also breaks where the material changes.
static void boxes_circles_and_shots_slide_over_the_joins_of_tiles_and_chunks(void **state) {
    project *self = *state;
    const char *const floors[] = {"1,1,1,1", "1,7,1,7"};
    const float speeds[] = {100, 700, 6000};
    for (size_t floor = 0; floor < RK_COUNT(floors); floor++) {
        ground_open(self, ORTHOGONAL, 40, 2, layer_of(self, floors[floor], 20));
        for (size_t i = 0; i < 2 * RK_COUNT(speeds); i++) {
            const rk_vec2 velocity = {i % 2 == 0 ? speeds[i / 2] : -speeds[i / 2], 0};
            const float x = i % 2 == 0 ? 20 : 620;
            const float length = i < 2 ? 150 : 600;
            assert_slides(self, (rk_vec2){x, -6}, velocity, length, BOX(12));
            assert_slides(self, (rk_vec2){x, -6}, velocity, length, DISC(6));
            assert_slides(self, (rk_vec2){x, -1}, velocity, length, DISC(1));
        }
    }
}

// A platform hides no side of the ledge beside it, so the ledge's corner is a real one, and may be felt a little.
static void nothing_trips_where_a_one_way_platform_meets_solid_ground(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 40, 1, layer_of(self, "8,8,1,1", 10));
    const rk_collider shapes[] = {BOX(12), DISC(6), {.box = {8, 12}, .radius = 4, .density = 1}};
    for (size_t i = 0; i < 8 * RK_COUNT(shapes); i++) {
        const float speed = 100 + 37 * (float)(i % 8);
        const rk_entity body =
            add_body(self, (rk_vec2){10, -6}, FALLING(.velocity = {speed, 0}, .fixed_rotation = true), shapes[i / 8]);
        for (int step = 0; step < 64; step++) {
            project_tick(self, 8);
            assert_float_equal(position_of(self, body).y, -6, 1);
        }
        assert_float_equal(GET(self, body, rk_body).velocity.x, speed, speed / 50);
        assert_true(rk_world_despawn(self->world, body, NULL));
    }
}

static void discs_slide_along_the_slanted_side_of_an_isometric_map(void **state) {
    project *self = *state;
    // Its first row runs from (8, 0) down to the right.
    ground_open(self, orientations[1], 40, 1, layer_of(self, "1", 40));
    const rk_vec2 along = rk_vec2_normalize((rk_vec2){1, 1});
    const rk_vec2 down = rk_vec2_perpendicular(along);
    const rk_value slanted = RK_VALUE(rk_physics, .gravity = rk_vec2_scale(down, 320));
    assert_true(rk_world_set_resource(self->world, slanted, NULL));
    const rk_vec2 start = rk_vec2_sub((rk_vec2){16, 8}, rk_vec2_scale(down, 3));
    assert_slides(self, start, rk_vec2_scale(along, 300), 400, DISC(3));
    assert_slides(self, start, rk_vec2_scale(along, 6000), 400, DISC(3));
}

static void in_each_orientation_what_is_shot_at_the_tiles_comes_to_rest_on_them(void **state) {
    project *self = *state;
    for (size_t i = 0; i < ORIENTATION_COUNT; i++) {
        ground_open(self, orientations[i], 6, 6, layer_of(self, "1", 36));
        edge_list edges = edges_in(ground_terrain(self), EVERYWHERE);
        rk_vec2 top = edges.items[0].from;
        for (size_t edge = 0; edge < edges.count; edge++) {
            top = edges.items[edge].from.y < top.y ? edges.items[edge].from : top;
        }
        rk_array_free(&edges);
        rk_collider plank = {.box = {40, 4}, .density = 1, .friction = 1};
        const rk_entity body =
            add_body(self, (rk_vec2){top.x, -200}, FALLING(.velocity = {0, 5000}, .fixed_rotation = true), plank);
        project_tick(self, SECOND);
        assert_float_equal(top.y, 0, 0);
        assert_float_equal(position_of(self, body).y, -2, SNUG);
        assert_true(is_asleep(self, body));
        assert_true(GET(self, body, Visitor).cell.layer != 0 && GET(self, body, Visitor).cell.y == 0);
    }
}

static void a_sleeper_falls_when_its_tile_goes_and_others_sleep_on(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 6, 2, layer_of(self, "1", 12));
    const rk_entity near = add_body(self, (rk_vec2){24, -6}, FALLING(), BOX(12));
    const rk_entity far = add_body(self, (rk_vec2){88, -6}, FALLING(), BOX(12));
    project_tick(self, SECOND);
    assert_true(is_asleep(self, near) && is_asleep(self, far));
    ground_set(self, 1, 0, 0);
    assert_true(!is_asleep(self, near) && is_asleep(self, far));
    project_tick(self, SECOND);
    assert_float_equal(position_of(self, near).y, 10, SNUG);
    assert_true(GET(self, near, Visitor).cell.x == 1 && GET(self, near, Visitor).cell.y == 1);
}

static void a_new_tile_catches_what_falls_and_lifts_a_sleeper(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 3, 2, GROUND("0,0,0,0,0,1"));
    const rk_entity sleeper = add_body(self, (rk_vec2){40, 4}, FALLING(), (rk_collider){.box = {12, 24}, .density = 1});
    project_tick(self, SECOND);
    const rk_entity faller = add_body(self, (rk_vec2){8, -10}, FALLING(), DISC(4));
    project_tick(self, 16);
    assert_true(is_asleep(self, sleeper));
    ground_set(self, 0, 0, FULL);
    ground_set(self, 2, 0, SLAB);
    project_tick(self, SECOND);
    assert_float_equal(position_of(self, faller).y, -4, SNUG);
    assert_float_equal(position_of(self, sleeper).y, -4, SNUG);
}

static void a_body_enters_and_leaves_an_object_that_is_a_trigger(void **state) {
    project *self = *state;
    ground_open(
        self, ORTHOGONAL, 1, 1,
        "<objectgroup><object id='1' name='door' type='trigger' x='100' width='50' height='20'/></objectgroup>");
    const rk_entity body = add_body(self, (rk_vec2){0, 10}, (rk_body){.velocity = {128, 0}}, BOX(10));
    // It overlaps from x = 95 to 155, and goes a pixel in 4 ticks.
    project_tick(self, 4 * 92);
    assert_int_equal(GET(self, body, Visitor).entries, 0);
    project_tick(self, 4 * 60);
    assert_true(GET(self, body, Visitor).entries == 1 && GET(self, body, Visitor).exits == 0);
    assert_same_entity(GET(self, body, Visitor).trigger, project_find(self, "door"));
    project_tick(self, 4 * 8);
    assert_true(GET(self, body, Visitor).entries == 1 && GET(self, body, Visitor).exits == 1);
    assert_float_equal(position_of(self, body).x, 160, 0.01);
}

static void bodies_among_changing_tiles_pass_the_sync_test(void **state) {
    project *self = *state;
    const uint32_t depths[ORIENTATION_COUNT] = {17, 1, 2, 7, 8, 9};
    for (size_t i = 0; i < ORIENTATION_COUNT; i++) {
        ground_write(self, orientations[i], 20, 20, ground_random_layer(self, "name='ground'", 400, PAIR, 7));
        project_open(self, LEVEL ", {'components': {'Miner': {'is_random': true}}}");
        rk_entity bodies[12];
        for (size_t at = 0; at < RK_COUNT(bodies); at++) {
            const rk_vec2 position = {100 + 9 * (float)at, 20 + 11 * (float)at};
            bodies[at] = add_body(self, position, FALLING(.velocity = {0, 400}), at % 2 == 0 ? BOX(7) : DISC(4));
        }
        for (int tick = 0; tick < 34; tick++) {
            rk_error err = {0};
            rk_sim_tick(self->sim);
            if (!rk_sync_test_run((rk_sync_test){.depth = depths[i], .chaos = true}, self->sim, &err)) {
                fail_msg("%s: %s", orientations[i], err.message);
            }
        }
        size_t touched = 0;
        for (size_t at = 0; at < RK_COUNT(bodies); at++) {
            touched += GET(self, bodies[at], Visitor).cell.layer != 0;
        }
        assert_true(touched >= 4);
    }
}

static void a_rollback_puts_the_tile_back_under_its_sleeper(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 1, 1, GROUND("1"));
    const rk_entity body = add_body(self, (rk_vec2){8, -6}, FALLING(), BOX(12));
    project_tick(self, SECOND + 1);
    ground_set(self, 0, 0, 0);
    project_tick(self, 100);
    assert_true(position_of(self, body).y > -2);

    assert_true(rk_sim_rewind(self->sim, SECOND - 8, NULL));
    assert_true(is_asleep(self, body));
    assert_true(rk_world_set(self->world, body, RK_VALUE(rk_body, .velocity = {0, 100}), NULL));
    project_tick(self, 100);
    assert_float_equal(position_of(self, body).y, -6, SNUG);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(a_body_lands_on_a_flipped_tile_as_that_is_drawn),
        TEST_IN_PROJECT(boxes_circles_and_shots_slide_over_the_joins_of_tiles_and_chunks),
        TEST_IN_PROJECT(nothing_trips_where_a_one_way_platform_meets_solid_ground),
        TEST_IN_PROJECT(discs_slide_along_the_slanted_side_of_an_isometric_map),
        TEST_IN_PROJECT(in_each_orientation_what_is_shot_at_the_tiles_comes_to_rest_on_them),
        TEST_IN_PROJECT(a_sleeper_falls_when_its_tile_goes_and_others_sleep_on),
        TEST_IN_PROJECT(a_new_tile_catches_what_falls_and_lifts_a_sleeper),
        TEST_IN_PROJECT(a_body_enters_and_leaves_an_object_that_is_a_trigger),
        TEST_IN_PROJECT(bodies_among_changing_tiles_pass_the_sync_test),
        TEST_IN_PROJECT(a_rollback_puts_the_tile_back_under_its_sleeper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
