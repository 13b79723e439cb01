#include "arena.h"

#include <retick/hierarchy.h>

enum { MOST_MEMBERS = 700, QUESTIONS = 150 };

typedef struct crowd {
    rk_neighbour_hit members[MOST_MEMBERS];
    uint8_t layers[MOST_MEMBERS];
    uint32_t count;
    float spread;
} crowd;

static rk_vec2 any_point(arena *self, float spread) {
    const float x = rk_rng_range(&self->rng, -spread, spread);
    return (rk_vec2){x, rk_rng_range(&self->rng, -spread, spread)};
}

/// Some rounds have a few giants among the small, and some have only giants.
static void gather(arena *self, crowd *all, uint32_t round) {
    const float spreads[] = {40, 400, 5000};
    arena_open(self, 0, 0, (rk_sim_desc){0});
    all->count = round < 3 ? round : (uint32_t)rk_rng_int(&self->rng, 3, MOST_MEMBERS);
    all->spread = spreads[round % RK_COUNT(spreads)];
    for (uint32_t i = 0; i < all->count; i++) {
        rk_neighbour_hit *member = &all->members[i];
        member->position = any_point(self, all->spread);
        member->radius = rk_rng_range(&self->rng, 0, round % 5 == 4 || i % 97 == 50 ? 150 : 12);
        all->layers[i] = (uint8_t)(i % 3 * 15);
        member->entity =
            SPAWN_AT(self, member->position, RK_VALUE(rk_neighbour, .radius = member->radius, .layer = all->layers[i]));
    }
}

static bool is_wanted(const crowd *all, uint32_t i, rk_neighbour_filter filter) {
    return (filter.layers == 0 || (filter.layers >> all->layers[i] & 1) != 0) &&
           !rk_entity_equal(all->members[i].entity, filter.except);
}

typedef void crowd_check(arena *self, const crowd *all, rk_vec2 point, float reach, rk_neighbour_filter filter);

static void in_many_crowds(arena *self, crowd_check *check) {
    crowd *all = RK_ARENA_NEW(&self->space->arena, crowd, 1);
    for (uint32_t round = 0; round < 24; round++) {
        gather(self, all, round);
        for (uint32_t i = 0; i < QUESTIONS; i++) {
            const rk_neighbour_filter filter = {(i & 1) | (i & 2) << 29, all->members[i % 5].entity};
            const float reach = rk_rng_range(&self->rng, 0, i % 4 == 0 ? all->spread : 30);
            check(self, all, any_point(self, 1.2f * all->spread), reach, filter);
        }
    }
}

static void check_areas(arena *self, const crowd *all, rk_vec2 point, float reach, rk_neighbour_filter filter) {
    uint8_t in_circle[MOST_MEMBERS + 1] = {0};
    uint8_t in_box[MOST_MEMBERS + 1] = {0};
    const rk_vec2 half = {reach, reach / 2};
    RK_EACH_NEAR(self->neighbours, hit, point, reach, filter.layers, filter.except) {
        const rk_neighbour_hit *member = &all->members[hit.entity.index - all->members[0].entity.index];
        assert_true(rk_vec2_distance(hit.position, member->position) == 0 && hit.radius == member->radius);
        in_circle[member - all->members]++;
    }
    RK_EACH_IN_BOX(self->neighbours, hit, point, rk_vec2_scale(half, 2), filter.layers, filter.except) {
        in_box[hit.entity.index - all->members[0].entity.index]++;
    }
    for (uint32_t i = 0; i < all->count; i++) {
        const rk_vec2 offset = rk_vec2_sub(all->members[i].position, point);
        const rk_vec2 inside = {rk_clamp(offset.x, -half.x, half.x), rk_clamp(offset.y, -half.y, half.y)};
        const float radius = all->members[i].radius;
        assert_int_equal(in_circle[i], is_wanted(all, i, filter) && rk_vec2_length(offset) <= reach + radius);
        assert_int_equal(in_box[i], is_wanted(all, i, filter) && rk_vec2_distance(offset, inside) <= radius);
    }
}

static void circles_and_boxes_find_what_brute_force_does(void **state) {
    in_many_crowds(*state, check_areas);
}

static void check_nearest(arena *self, const crowd *all, rk_vec2 point, float reach, rk_neighbour_filter filter) {
    const float range = reach < 8 ? RK_INFINITY : reach;
    rk_neighbour_hit best = {.distance = RK_INFINITY};
    for (uint32_t i = 0; i < all->count; i++) {
        const float gap = rk_max(0, rk_vec2_distance(all->members[i].position, point) - all->members[i].radius);
        if (is_wanted(all, i, filter) && gap <= range && gap < best.distance) {
            best = (rk_neighbour_hit){all->members[i].entity, .distance = gap};
        }
    }
    assert_true(rk_entity_equal(rk_neighbours_nearest(self->neighbours, point, range, filter).entity, best.entity));
}

static void the_nearest_is_that_of_brute_force(void **state) {
    in_many_crowds(*state, check_nearest);
}

static float distance_to_segment(rk_vec2 point, rk_vec2 from, rk_vec2 way, float length) {
    const float along = rk_clamp(rk_vec2_dot(rk_vec2_sub(point, from), way), 0, length);
    return rk_vec2_distance(point, rk_vec2_add(from, rk_vec2_scale(way, along)));
}

static void check_sweep(arena *self, const crowd *all, rk_vec2 from, float reach, rk_neighbour_filter filter) {
    const float tolerance = 0.01f;
    const rk_vec2 to = rk_vec2_add(from, any_point(self, 4 * reach));
    const rk_vec2 way = rk_vec2_normalize(rk_vec2_sub(to, from));
    const float radius = reach < 15 ? reach : 0;
    const rk_neighbour_hit hit = rk_neighbours_first_along(self->neighbours, from, to, radius, filter);
    const bool has_hit = !rk_entity_is_none(hit.entity);
    const float gone = has_hit ? hit.distance : rk_vec2_distance(from, to);
    assert_true(!has_hit || distance_to_segment(hit.position, from, way, gone) <= radius + hit.radius + tolerance);
    for (uint32_t i = 0; gone > 0 && i < all->count; i++) {
        const float gap = distance_to_segment(all->members[i].position, from, way, gone) - all->members[i].radius;
        assert_true(!is_wanted(all, i, filter) || gap >= radius - tolerance);
    }
}

static void a_sweep_touches_its_hit_and_nothing_before(void **state) {
    in_many_crowds(*state, check_sweep);
}

static uint32_t count_near(const rk_neighbours *neighbours, rk_vec2 point, float radius) {
    uint32_t count = 0;
    RK_EACH_NEAR(neighbours, hit, point, radius) {
        count++;
    }
    return count;
}

static void wild_numbers_do_no_harm(void **state) {
    arena *self = *state;
    arena_open(self, 0, 0, (rk_sim_desc){0});
    const rk_vec2 origin = {0};
    const rk_vec2 far = {3e38f, -3e38f};
    SPAWN_AT(self, ((rk_vec2){RK_NAN_, 0}), RK_VALUE(rk_neighbour, .radius = RK_INFINITY));
    SPAWN_AT(self, ((rk_vec2){0, -RK_INFINITY}), RK_VALUE(rk_neighbour));
    SPAWN_AT(self, origin, RK_VALUE(rk_neighbour), RK_VALUE(rk_inactive));
    const rk_entity outcast = SPAWN_AT(self, far, RK_VALUE(rk_neighbour, .radius = -5));
    const rk_entity point = SPAWN_AT(self, origin, RK_VALUE(rk_neighbour, .radius = RK_NAN_, .layer = 255));
    for (int i = 0; i < 40; i++) {
        SPAWN_AT(self, any_point(self, 1e6f), RK_VALUE(rk_neighbour, .radius = RK_INFINITY, .layer = 1));
    }
    const rk_neighbour_filter small = {.layers = ~2u};
    assert_int_equal(count_near(self->neighbours, origin, 0), 41);
    assert_int_equal(count_near(self->neighbours, origin, RK_INFINITY), 42);
    assert_int_equal(count_near(self->neighbours, origin, RK_NAN_), 0);
    assert_int_equal(count_near(self->neighbours, (rk_vec2){RK_NAN_, 0}, 5), 0);
    assert_int_equal(count_near(&(rk_neighbours){0}, origin, 5), 0);
    assert_true(rk_entity_equal(rk_neighbours_nearest(self->neighbours, far, 1, small).entity, outcast));
    const rk_vec2 left = {-3e38f, 0};
    assert_true(rk_entity_equal(
        rk_neighbours_first_along(self->neighbours, left, rk_vec2_negate(left), 1, small).entity, point));
    assert_true(
        rk_entity_is_none(rk_neighbours_first_along(self->neighbours, origin, (rk_vec2){RK_NAN_}, 1, small).entity));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_ARENA(circles_and_boxes_find_what_brute_force_does),
        TEST_IN_ARENA(the_nearest_is_that_of_brute_force),
        TEST_IN_ARENA(a_sweep_touches_its_hit_and_nothing_before),
        TEST_IN_ARENA(wild_numbers_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
