#include "yard.h"

#include "modules/physics/space.h"
#include <retick/rng.h>

#define CRATE RK_VALUE(rk_collider, .box = {32, 32})
#define ALL ((rk_collider_filter){0})
#define assert_entity(actual, expected) assert_true(rk_entity_equal((actual), (expected)))

/// After a tick, so that physics has seen what was spawned.
static rk_colliders colliders_of(yard *place) {
    yard_tick(place, 1);
    return rk_space_of(place->sim)->view;
}

static void a_ray_meets_the_first_surface_and_says_where(void **state) {
    yard *place = *state;
    SPAWN(place, AT(300, 0), CRATE);
    const rk_entity ball = SPAWN(place, AT(100, 6), RK_VALUE(rk_collider, .radius = 10));
    const rk_colliders colliders = colliders_of(place);
    const rk_hit hit = rk_colliders_cast_ray(&colliders, (rk_vec2){0, 0}, (rk_vec2){1000, 0}, ALL);
    assert_entity(hit.entity, ball);
    assert_near(hit.distance, 92, 1e-3);
    assert_near(hit.point.x, 92, 1e-3);
    assert_near(hit.normal.x, -0.8, 1e-4);
    assert_near(hit.normal.y, -0.6, 1e-4);
    assert_false(rk_colliders_cast_ray(&colliders, (rk_vec2){0, 0}, (rk_vec2){91, 0}, ALL).is_hit);

    const rk_hit inside = rk_colliders_cast_ray(&colliders, (rk_vec2){100, 0}, (rk_vec2){1000, 0}, ALL);
    assert_true(inside.is_hit && inside.distance == 0 && inside.normal.x == 0 && inside.normal.y == 0);
}

static void a_filter_chooses_layers_triggers_and_leaves_out_a_whole_body(void **state) {
    yard *place = *state;
    const rk_entity body = SPAWN(place, AT(50, 0), RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC), CRATE);
    const rk_entity arm = SPAWN(place, AT(0, 0), RK_VALUE(rk_parent, .entity = body, .position = {50, 0}), CRATE);
    const rk_entity sensor = SPAWN(place, AT(200, 0), RK_VALUE(rk_collider, .radius = 9, .is_trigger = true));
    const rk_entity wall = SPAWN(place, AT(300, 0), RK_VALUE(rk_collider, .radius = 9, .layer = 31));
    const rk_colliders colliders = colliders_of(place);
    const struct {
        rk_collider_filter filter;
        rk_entity collider;
    } cases[] = {{ALL, body},
                 {{.except = body}, wall},
                 {{.except = body, .finds_triggers = true}, sensor},
                 {{.layers = 1u << 31}, wall}};
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        assert_entity(rk_colliders_cast_ray(&colliders, (rk_vec2){0}, (rk_vec2){900, 0}, cases[i].filter).collider,
                      cases[i].collider);
        assert_entity(rk_colliders_nearest(&colliders, (rk_vec2){0}, RK_INFINITY, cases[i].filter).collider,
                      cases[i].collider);
    }
    const rk_hit hit = rk_colliders_cast_ray(&colliders, (rk_vec2){150, 0}, (rk_vec2){0}, ALL);
    assert_entity(hit.collider, arm);
    assert_entity(hit.entity, body);
}

static void a_shape_stops_short_of_what_a_ray_would_miss(void **state) {
    yard *place = *state;
    const rk_entity crate = SPAWN(place, AT(100, 24), CRATE);
    const rk_colliders colliders = colliders_of(place);
    const rk_vec2 to = {200, 0};
    assert_false(rk_colliders_cast_shape(&colliders, (rk_probe){.box = {40, 10}}, to, ALL).is_hit);
    const rk_hit hit = rk_colliders_cast_shape(&colliders, (rk_probe){.box = {40, 10}, .rotation = RK_PI / 2}, to, ALL);
    assert_entity(hit.entity, crate);
    assert_near(hit.distance, 78.9, 0.1);
    assert_near(hit.normal.x, -1, 1e-5);
    assert_near(rk_colliders_cast_shape(&colliders, (rk_probe){.radius = 10}, to, ALL).distance, 78, 0.2);
}

static void casts_pass_one_way_colliders_from_below(void **state) {
    yard *place = *state;
    SPAWN(place, AT(0, 0), RK_VALUE(rk_collider, .box = {100, 8}, .is_one_way = true));
    const rk_colliders colliders = colliders_of(place);
    assert_near(rk_colliders_cast_ray(&colliders, (rk_vec2){0, -50}, (rk_vec2){0, 50}, ALL).distance, 46, 1e-3);
    assert_false(rk_colliders_cast_ray(&colliders, (rk_vec2){0, 50}, (rk_vec2){0, -50}, ALL).is_hit);
    assert_false(rk_colliders_cast_shape(&colliders, (rk_probe){{0, 50}, .radius = 5}, (rk_vec2){0, -50}, ALL).is_hit);
}

static void overlaps_come_once_each_by_index_however_many_there_are(void **state) {
    yard *place = *state;
    const rk_polygon notched = {.points = {{{-15, -9}, {0, 0}, {15, -9}, {15, 9}, {-15, 9}}, 5}};
    for (uint32_t i = 0; i < 200; i++) {
        SPAWN(place, AT((float)(i * 73 % 200) * 40, 0), RK_VALUE(rk_collider), RK_VALUE_OF(rk_polygon, notched));
    }
    const rk_colliders colliders = colliders_of(place);
    for (uint32_t wanted = 1; wanted <= 97; wanted++) {
        uint32_t count = 0;
        int64_t last = -1;
        RK_EACH_OVERLAP(&colliders, hit, ((rk_probe){.box = {80 * (float)wanted - 40, 4}})) {
            assert_true(hit.collider.index > last);
            assert_near(hit.point.x, yard_position(place, hit.collider).x, 15.01);
            last = hit.collider.index;
            count++;
        }
        assert_int_equal(count, wanted);
    }
    RK_EACH_OVERLAP(&colliders, hit, ((rk_probe){{0, -5}})) {
        fail_msg("the notch is not part of %u", hit.collider.index);
    }
}

static void the_nearest_is_the_one_that_looking_at_all_would_find(void **state) {
    yard *place = *state;
    rk_rng rng = {5};
    rk_vec2 centers[300];
    for (size_t i = 0; i < RK_COUNT(centers); i++) {
        // On a coarse grid, so that there are many ties.
        centers[i] = (rk_vec2){(float)(rk_rng_bits(&rng) % 30) * 32, (float)(rk_rng_bits(&rng) % 30) * 32};
        SPAWN(place, AT(centers[i].x, centers[i].y), RK_VALUE(rk_collider, .radius = 8));
    }
    const rk_colliders colliders = colliders_of(place);
    for (int round = 0; round < 500; round++) {
        const rk_vec2 at = {(float)(rk_rng_bits(&rng) % 40) * 32 - 16, (float)(rk_rng_bits(&rng) % 40) * 32 - 16};
        size_t best = 0;
        for (size_t i = 1; i < RK_COUNT(centers); i++) {
            best = rk_vec2_distance(at, centers[i]) < rk_vec2_distance(at, centers[best]) ? i : best;
        }
        const float distance = rk_vec2_distance(at, centers[best]) - 8;
        const rk_hit hit = rk_colliders_nearest(&colliders, at, RK_INFINITY, ALL);
        assert_int_equal(hit.collider.index, best);
        assert_near(hit.distance, distance, 1e-3);
        assert_false(rk_colliders_nearest(&colliders, at, distance - 0.01f, ALL).is_hit);
    }
}

static void wild_numbers_and_an_empty_scene_find_nothing(void **state) {
    yard *place = *state;
    const rk_colliders before = colliders_of(place);
    assert_false(rk_colliders_nearest(&before, (rk_vec2){0}, RK_INFINITY, ALL).is_hit);
    SPAWN(place, AT(0, 0), CRATE);
    const rk_colliders colliders = colliders_of(place);
    const float wild[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < RK_COUNT(wild); i++) {
        assert_false(rk_colliders_cast_ray(&colliders, (rk_vec2){wild[i], 0}, (rk_vec2){0}, ALL).is_hit);
        assert_false(rk_colliders_cast_ray(&colliders, (rk_vec2){0}, (rk_vec2){0, wild[i]}, ALL).is_hit);
        assert_false(rk_colliders_nearest(&colliders, (rk_vec2){wild[i], 0}, 10, ALL).is_hit);
        RK_EACH_OVERLAP(&colliders, hit, ((rk_probe){.radius = wild[i]})) {
            fail_msg("found %u", hit.collider.index);
        }
    }
    assert_false(rk_colliders_nearest(&colliders, (rk_vec2){0}, NAN, ALL).is_hit);
    assert_true(rk_colliders_cast_ray(&colliders, (rk_vec2){0}, (rk_vec2){0}, ALL).is_hit);
}

static void a_bodys_mass_centre_and_sleep_can_be_asked_for(void **state) {
    yard *place = *state;
    const rk_entity ground = yard_add_ground(place->world);
    const rk_entity crate =
        SPAWN(place, AT(0, -16), RK_VALUE(rk_body), RK_VALUE(rk_collider, .box = {64, 32}, .offset = {10, 0}));
    const rk_colliders colliders = colliders_of(place);
    const rk_body_facts facts = rk_colliders_body_facts(&colliders, crate);
    assert_near(facts.mass, 2, 1e-5);
    assert_near(facts.inertia, 2 * (64 * 64 + 32 * 32) / 12.0, 0.01);
    assert_near(facts.center.x, 10, 1e-3);
    assert_false(facts.is_asleep);
    yard_run(place, 1);
    assert_true(rk_colliders_body_facts(&colliders, crate).is_asleep);
    assert_true(rk_colliders_body_facts(&colliders, ground).mass == 0);
}

static void systems_on_many_threads_get_the_same_answers(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        rk_sim *sim =
            yard_create_sim((rk_sim_desc){.thread_count = 1 + 3 * i, .always_parallel = true, .chunk_rows = 256});
        yard_add_playground(rk_sim_world(sim), 0.05f);
        rk_entity last = {0};
        for (int x = -500; x < 500; x++) {
            last = SPAWN_IN(rk_sim_world(sim), AT((float)x, -30), RK_VALUE(Lookout, .way = {(float)-x, 100}));
        }
        for (int tick = 0; tick < 40; tick++) {
            rk_sim_tick(sim);
        }
        Lookout lookout;
        assert_true(rk_world_get(rk_sim_world(sim), last, RK_TYPE(Lookout), &lookout));
        assert_true(lookout.overlap_digest != 0);
        hashes[i] = rk_sim_hash(sim);
        rk_sim_destroy(sim);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(a_ray_meets_the_first_surface_and_says_where),
        TEST_IN_YARD(a_filter_chooses_layers_triggers_and_leaves_out_a_whole_body),
        TEST_IN_YARD(a_shape_stops_short_of_what_a_ray_would_miss),
        TEST_IN_YARD(casts_pass_one_way_colliders_from_below),
        TEST_IN_YARD(overlaps_come_once_each_by_index_however_many_there_are),
        TEST_IN_YARD(the_nearest_is_the_one_that_looking_at_all_would_find),
        TEST_IN_YARD(wild_numbers_and_an_empty_scene_find_nothing),
        TEST_IN_YARD(a_bodys_mass_centre_and_sleep_can_be_asked_for),
        TEST_IN_YARD(systems_on_many_threads_get_the_same_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
