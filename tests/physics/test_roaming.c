// Characters that run and jump at random among odd shapes, near the origin and far from it.
#include "walkers.h"

#include "modules/physics/space.h"
#include <retick/rng.h>

#define HALF_PEN 200.0f

enum { FIXTURE_LAYER, CRATE_LAYER, PLATFORM_LAYER };

typedef struct trial {
    yard *place;
    uint32_t seed;
    rk_rng rng;
    rk_vec2 middle;
    rk_entity walker;
} trial;

static void demand(const trial *run, bool holds, const char *fault) {
    if (!holds) {
        fail_msg("with seed %u it %s in tick %u", run->seed, fault, (unsigned)rk_sim_now(run->place->sim));
    }
}

static float between(trial *run, float least, float most) {
    return rk_rng_range(&run->rng, least, most);
}

static rk_vec2 vector_between(trial *run, float least, float most) {
    const float x = between(run, least, most);
    return (rk_vec2){x, between(run, least, most)};
}

static rk_entity add_odd_shape(trial *run, float size, uint8_t layer) {
    const rk_vec2 position = rk_vec2_add(run->middle, vector_between(run, -0.9f * HALF_PEN, 0.9f * HALF_PEN));
    const float rotation = rk_rng_chance(&run->rng, 0.4f) ? 0 : between(run, -3, 3);
    const rk_vec2 box = vector_between(run, size / 8, size);
    const uint32_t form = rk_rng_bits(&run->rng) % 5;
    const rk_entity shape = SPAWN(run->place, RK_VALUE(rk_transform, .position = position, .rotation = rotation),
                                  RK_VALUE(rk_collider, .box = box, .radius = form == 0 ? size : 0, .layer = layer));
    rk_polygon star = {.points.count = 7};
    for (uint32_t i = 0; i < star.points.count; i++) {
        star.points.items[i] =
            rk_vec2_scale(rk_vec2_from_angle(RK_TAU * (float)i / 7), between(run, size / 8, size / 2));
    }
    if (form == 1) {
        assert_true(rk_world_add(run->place->world, shape, RK_VALUE_OF(rk_polygon, star), NULL));
    } else if (form == 2 && layer == FIXTURE_LAYER) {
        rk_chain loop = {.points.count = star.points.count, .is_loop = true};
        memcpy(loop.points.items, star.points.items, star.points.count * sizeof(rk_vec2));
        assert_true(rk_world_add(run->place->world, shape, RK_VALUE_OF(rk_chain, loop), NULL));
    }
    return shape;
}

static const rk_colliders *colliders_of(const trial *run) {
    return &rk_space_of(run->place->sim)->view;
}

static void begin(trial *run, uint32_t seed, float far) {
    void *state = NULL;
    yard_create(&state);
    *run = (trial){state, seed, {.key = seed}, {far, -far}};
    const rk_chain pen = {.points = {{{-HALF_PEN, -HALF_PEN},
                                      {-HALF_PEN, HALF_PEN},
                                      {0, HALF_PEN},
                                      {HALF_PEN, HALF_PEN},
                                      {HALF_PEN, -HALF_PEN}},
                                     5},
                          .is_loop = true};
    SPAWN(run->place, AT(far, -far), RK_VALUE(rk_collider), RK_VALUE_OF(rk_chain, pen));
    for (int i = 0; i < 16; i++) {
        add_odd_shape(run, 110, FIXTURE_LAYER);
    }
}

static void add_runner(trial *run, bool is_top_down) {
    yard_tick(run->place, 1);
    rk_vec2 start;
    do {
        start = rk_vec2_add(run->middle, vector_between(run, -HALF_PEN, HALF_PEN));
    } while (rk_colliders_nearest(colliders_of(run), start, 30, (rk_collider_filter){0}).is_hit);
    run->walker = add_walker(run->place, (rk_vec2){start.x, start.y + 16}, 4 * (float)(run->seed % 3), 0);
    SET(run->place, run->walker, rk_character, is_top_down, is_top_down);
}

static void run_for(const trial *run, int ticks) {
    const float rounding = GET(run->place, run->walker, rk_collider).radius;
    for (int tick = 0; tick < ticks; tick++) {
        yard_tick(run->place, 1);
        const rk_probe core = {yard_position(run->place, run->walker), {15, 31}, rounding};
        const rk_vec2 way = rk_vec2_sub(core.position, run->middle);
        demand(run, rk_max(rk_abs(way.x), rk_abs(way.y)) < HALF_PEN, "has left the pen");
        RK_EACH_OVERLAP(colliders_of(run), hit, core, .layers = 1u << FIXTURE_LAYER, .except = run->walker) {
            demand(run, false, "is in a fixture");
        }
    }
}

static void dash(trial *run) {
    const float most = rk_rng_chance(&run->rng, 0.2f) ? 3000 : 300;
    SET(run->place, run->walker, Walker, speed, rk_rng_chance(&run->rng, 0.2f) ? 0 : between(run, -most, most));
    if (CHARACTER(run->place, run->walker).is_top_down) {
        SET(run->place, run->walker, rk_character, velocity.y, between(run, -most, most));
    } else if (rk_rng_chance(&run->rng, 0.4f)) {
        SET(run->place, run->walker, rk_character, velocity.y, between(run, -400, 0));
    }
}

static void check_steadiness(const trial *run) {
    const rk_vec2 first = yard_position(run->place, run->walker);
    const float speed = rk_abs(GET(run->place, run->walker, Walker).speed);
    rk_character now = CHARACTER(run->place, run->walker);
    const bool is_slow = speed < 300 && rk_abs(now.velocity.y) <= 30;
    float path = 0;
    uint32_t flickers = 0;
    bool has_met_a_wall = false;
    bool has_stood = now.is_top_down;
    for (int tick = 0; tick < 64; tick++) {
        const rk_vec2 from = yard_position(run->place, run->walker);
        const rk_character before = now;
        run_for(run, 1);
        now = CHARACTER(run->place, run->walker);
        path += rk_vec2_distance(from, yard_position(run->place, run->walker));
        flickers += now.is_on_ground != before.is_on_ground || now.is_on_wall != before.is_on_wall;
        has_met_a_wall |= now.is_on_wall;
        has_stood |= now.is_on_ground;
    }
    const float way = rk_vec2_distance(first, yard_position(run->place, run->walker));
    demand(run, !(is_slow && has_stood && path > 1 && way < path / 8), "jitters");
    demand(run, flickers <= 10, "flickers");
    demand(run, path > 0.05f || has_stood, "hangs in the air");
    demand(run, path > 0.05f || has_met_a_wall || speed < 10, "sticks");
    demand(run, !now.is_crushed, "is crushed");
}

static void roam_among_fixtures(uint32_t seed, float far, bool is_top_down) {
    trial run;
    begin(&run, seed, far);
    add_runner(&run, is_top_down);
    for (int round = 0; round < 20; round++) {
        dash(&run);
        run_for(&run, 200);
        check_steadiness(&run);
    }
    yard_destroy(&(void *){run.place});
}

static void it_never_sinks_in_sticks_hangs_or_jitters(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 32; seed++) {
        roam_among_fixtures(seed, seed % 4 == 0 ? 100000 : 0, false);
    }
    // An overhang, two openings that are too low, a narrow cleft, and a spike's tip.
    const uint32_t rare[] = {47, 868, 2645, 1711, 3624};
    for (size_t i = 0; i < RK_COUNT(rare); i++) {
        roam_among_fixtures(rare[i], 0, false);
    }
}

static void nor_does_it_when_seen_from_above(void **state) {
    (void)state;
    for (uint32_t seed = 44; seed < 76; seed++) {
        roam_among_fixtures(seed, seed % 4 == 0 ? 100000 : 0, true);
    }
}

static rk_entity add_body(trial *run, float size, uint8_t layer, rk_value body) {
    const rk_entity shape = add_odd_shape(run, size, layer);
    assert_true(rk_world_add(run->place->world, shape, body, NULL));
    return shape;
}

static void crates_and_platforms_never_force_it_into_a_fixture(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; seed++) {
        trial run;
        begin(&run, seed, seed % 4 == 0 ? 100000 : 0);
        for (int i = 0; i < 8; i++) {
            add_body(&run, 40, CRATE_LAYER, RK_VALUE(rk_body));
        }
        rk_entity platforms[3];
        for (size_t i = 0; i < RK_COUNT(platforms); i++) {
            platforms[i] =
                add_body(&run, 80, PLATFORM_LAYER, RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC, .spin = (float)i));
        }
        add_runner(&run, seed % 5 == 0);
        for (int round = 0; round < 20; round++) {
            dash(&run);
            for (size_t i = 0; i < RK_COUNT(platforms); i++) {
                const rk_vec2 goal = rk_vec2_add(yard_position(run.place, run.walker), vector_between(&run, -60, 60));
                SET(run.place, platforms[i], rk_body, velocity,
                    rk_vec2_sub(goal, yard_position(run.place, platforms[i])));
            }
            run_for(&run, 256);
            yard_check_rollback(run.place, 1, 17);
        }
        yard_destroy(&(void *){run.place});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_never_sinks_in_sticks_hangs_or_jitters),
        cmocka_unit_test(nor_does_it_when_seen_from_above),
        cmocka_unit_test(crates_and_platforms_never_force_it_into_a_fixture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
