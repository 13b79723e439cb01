#include "players/couch.h"

#include "host/screen.h"
#include "runtime/game.h"
#include "tilemap/maps.h"
#include <cannon_module.h>
#include <retick/retick.h>
#ifdef WATCHES_HEAP
#include "heap_watch.h"
#endif

#define EMITTER "'rk_emitter': {'style': 'a.data'}"
#define CANNON "'Cannon': {'style': 'a.data'}"

typedef struct setting {
    const char *style, *components; ///< Of a.data, and of the scene's first entity, which is at (0, 0).
    const char *option;
    rk_session_desc session;
} setting;

/// A frame takes 10 ms. The view is 6,400 by 4,800, so that nothing leaves it.
static void start(couch *c, setting with) {
    rk_arena *arena = &c->space->arena;
    test_write_sheet(c->space, "assets/sheet.png", 16, 8, 1);
    couch_write(
        c, "assets/a.sheet",
        "{'image': 'sheet.png', 'grid': {'size': [4, 2]}, 'clips': {'go': {'frames': [1, 2], 'seconds': [3, 1]}}}");
    couch_write(c, "assets/floor.tmx",
                MAP("width='2' height='1'", SHEET
                    "<layer visible='0'><properties><property name='solid' type='bool' value='true'/></properties>" CSV(
                        "1,1") "</layer>"));
    couch_write(c, "assets/a.data",
                rk_arena_format(arena, "{'type': 'rk_particle_style', 'fields': {%s}}", with.style));
    couch_write(
        c, "assets/main.scene",
        rk_arena_format(arena,
                        "{'entities': [{'components': {'rk_transform': {}, %s}},"
                        " {'components': {'rk_transform': {'position': [-4, 20]}, 'rk_tilemap': {'map': 'floor.tmx'}}},"
                        " {'local': true, 'components': {'rk_transform': {}, 'rk_camera': {'zoom': 0.02}}}]}",
                        with.components));
    couch_start(c, &cannon_module, RK_STRINGS(with.option), with.session);
    rk_screen *screen = RK_SERVICE(c->game->services, rk_screen, NULL);
    screen->loads_images = true;
    screen->is_watched = true;
    couch_load(c, "main.scene");
    assert_string_equal(couch_problems(c), "");
}

#define START(c, ...) start((c), (setting){__VA_ARGS__})

static const rk_render_frame *look(couch *c) {
    return rk_screen_draw(RK_SERVICE(c->game->services, rk_screen, NULL), c->game, 1);
}

static uint32_t alive(const couch *c) {
    return rk_particles_count(RK_SERVICE(c->game->frame.services, rk_particles, NULL));
}

static rk_vec2 center_of(const rk_quad *quad) {
    return rk_vec2_add(quad->corner, rk_vec2_scale(rk_vec2_add(quad->across, quad->down), 0.5f));
}

/// The oldest particle, after that many frames.
static rk_quad first_after(couch *c, uint32_t frames) {
    couch_run(c, frames);
    const rk_render_frame *frame = look(c);
    assert_true(frame->sprites.count > 0);
    return frame->sprites.items[0];
}

static void a_rate_holds_at_any_frame_rate_and_the_old_ones_go(void **state) {
    couch *c = *state;
    START(c, "'rate': 250, 'life': [2, 2]", EMITTER);
    couch_run(c, 100);
    assert_in_range(alive(c), 249, 250);
    for (int i = 0; i < 40; i++) {
        couch_frame(c, 50000000);
    }
    assert_in_range(alive(c), 498, 502);
    assert_int_equal(look(c)->sprites.count, alive(c));
}

static void a_trail_is_even_and_bursts_repeat(void **state) {
    couch *c = *state;
    START(c, "'rate_by_distance': 50, 'life': [9, 9]", EMITTER ", 'Cannon': {'speed': 1000}");
    couch_run(c, 20);
    const rk_render_frame *frame = look(c);
    assert_in_range(frame->sprites.count, 94, 100);
    assert_float_equal(center_of(&frame->sprites.items[51]).x - center_of(&frame->sprites.items[50]).x, 2, 0.6);
    START(c, "'burst': 5, 'burst_every': 0.25, 'life': [9, 9]", EMITTER);
    couch_run(c, 60);
    assert_int_equal(alive(c), 15);
}

static void shapes_place_them_and_outward_aims_them(void **state) {
    couch *c = *state;
    START(
        c,
        "'burst': 200, 'shape': 'RK_SPAWN_RING', 'extent': [30, 30], 'outward': true, 'spread': 0, 'speed': [100, 100]",
        EMITTER);
    couch_run(c, 20);
    for (size_t i = 0; i < 200; i++) {
        assert_float_equal(rk_vec2_length(center_of(&look(c)->sprites.items[i])), 50, 0.1);
    }
    START(c, "'burst': 200, 'shape': 'RK_SPAWN_BOX', 'extent': [30, 2]", EMITTER);
    rk_vec2 reach = {0};
    for (size_t i = 0; i < 200; i++) {
        const rk_vec2 at = center_of(&look(c)->sprites.items[i]);
        reach = (rk_vec2){rk_max(reach.x, rk_abs(at.x)), rk_max(reach.y, rk_abs(at.y))};
    }
    assert_true(reach.x > 28 && reach.x <= 30 && reach.y > 1.8f && reach.y <= 2);
}

static rk_vec2 place_after_a_second(couch *c, const char *motion) {
    START(c, rk_arena_format(&c->space->arena, "'burst': 1, 'life': [9, 9], 'spread': 0, %s", motion), EMITTER);
    const rk_quad quad = first_after(c, 100);
    return center_of(&quad);
}

static void forces_move_them(void **state) {
    couch *c = *state;
    assert_float_equal(place_after_a_second(c, "'gravity': [0, 100]").y, 50, 1);
    assert_float_equal(place_after_a_second(c, "'speed': [100, 100], 'drag': 1").x, 63, 1);
    assert_float_equal(place_after_a_second(c, "'speed': [100, 100], 'pull': 100").x, 50, 3);
    assert_true(place_after_a_second(c, "'speed': [100, 100], 'swirl': 20").y > 8);
    assert_true(rk_vec2_length(place_after_a_second(c, "'noise': 300")) > 1);
}

static void they_bounce_off_solid_tiles_or_die_there(void **state) {
    couch *c = *state;
    const char *falling = "'speed': [40, 40], 'direction': 1.5707963, 'on_tiles': ";
    assert_float_equal(place_after_a_second(c, rk_arena_format(&c->space->arena, "%s 'RK_ON_TILES_BOUNCE'", falling)).y,
                       10, 1);
    START(c, rk_arena_format(&c->space->arena, "'burst': 1, 'spread': 0, %s 'RK_ON_TILES_DIE'", falling), EMITTER);
    couch_run(c, 45);
    assert_int_equal(alive(c), 1);
    couch_run(c, 10);
    assert_int_equal(alive(c), 0);
}

static void colour_size_spin_and_a_clip_follow_their_life(void **state) {
    couch *c = *state;
    START(c,
          "'burst': 1, 'size': [10, 10], 'size_over_life': [1, 3], 'spin': [2, 2], 'spin_over_life': [1, 0], 'sheet': "
          "'a.sheet',"
          " 'clip': 'go', 'color_over_life': [[0, 0, 0, 255], [200, 100, 0, 255]], 'blend': 'RK_BLEND_ADD'",
          "'rk_emitter': {'style': 'a.data', 'color': [255, 128, 255, 255], 'scale': 2}");
    const rk_quad half = first_after(c, 50);
    assert_float_equal(rk_vec2_length(half.across), 40, 0.5);
    assert_float_equal(rk_vec2_length(half.down), 20, 0.5);
    assert_float_equal(rk_atan2(half.across.y, half.across.x), 0.75, 0.03);
    assert_in_range(half.color.r, 98, 102);
    assert_in_range(half.color.g, 24, 26);
    assert_int_equal(half.source_x, 4);
    assert_int_equal(first_after(c, 30).source_x, 8);
    assert_int_equal(look(c)->batches.items[0].finish.blend, RK_BLEND_ADD);
}

static void budgets_and_the_density_hold_them_back(void **state) {
    couch *c = *state;
    START(c, "'rate': 1e30, 'budget': 300", EMITTER);
    couch_run(c, 3);
    assert_int_equal(alive(c), 300);
    START(c, "'burst': 4000000000", EMITTER, "particles.budget=120");
    assert_int_equal(alive(c), 120);
    START(c, "'burst': 100", EMITTER, "particles.density=0.25");
    assert_int_equal(alive(c), 25);
}

static void they_outlive_their_emitter_and_stand_still_with_it(void **state) {
    couch *c = *state;
    START(c, "'burst': 1, 'speed': [100, 100], 'spread': 0", EMITTER ", 'rk_pace': {'freeze': {'left': 0.2}}");
    assert_float_equal(first_after(c, 30).corner.x + 2, 10, 1.1);
    assert_true(rk_world_despawn(c->world, (rk_entity){0, 1}, NULL));
    assert_float_equal(first_after(c, 10).corner.x + 2, 20, 1.1);
    couch_run(c, 90);
    assert_int_equal(alive(c), 0);
}

static void a_pace_below_zero_holds_them_like_a_freeze(void **state) {
    couch *c = *state;
    START(c, "'rate_by_distance': 100, 'life': [0.001, 0.001], 'color_over_life': [[1, 2, 3, 4]]", EMITTER);
    const rk_entity emitter = {0, 1};
    assert_true(rk_world_add(c->world, emitter, RK_VALUE(rk_pace, .scale = -1e6f, .slow = {9}), NULL));
    couch_run(c, 2);
    assert_true(rk_world_set(c->world, emitter, RK_VALUE(rk_transform, .position = {20, 0}), NULL));
    const rk_quad quad = first_after(c, 1);
    assert_int_equal(quad.color.a, 4);
    assert_float_equal(center_of(&quad).x, 1, 1);
}

static void fire(couch *c) {
    couch_key(c, RK_KEY_SPACE, true);
    couch_key(c, RK_KEY_SPACE, false);
    couch_run(c, 2);
}

static void a_ticks_burst_comes_once_through_rollbacks_and_fades_if_it_was_wrong(void **state) {
    couch *c = *state;
    START(c, "'life': [9, 9]", CANNON, .session = {.sync_test = {8, true}});
    fire(c);
    couch_run(c, 20);
    assert_int_equal(alive(c), 7);

    START(c, "'life': [9, 9]", CANNON, .session = {.confirmation_lag = 30});
    fire(c);
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){0}, NULL));
    couch_redo(c, 0);
    bool has_dimmed = false;
    for (int i = 0; i < 60 && alive(c) == 7; i++) {
        has_dimmed |= look(c)->sprites.items[0].color.a < 128;
        couch_run(c, 1);
    }
    assert_true(has_dimmed && alive(c) == 0);
}

static void every_preset_shows_and_a_steady_frame_allocates_nothing(void **state) {
    couch *c = *state;
    START(c, "'rate': 2000, 'life': [0.1, 0.1], 'noise': 9", EMITTER);
    rk_particles *particles = RK_SERVICE(c->game->frame.services, rk_particles, NULL);
    for (rk_particle_preset preset = RK_PARTICLES_SPARKS; preset <= RK_PARTICLES_SNOW; preset++) {
        rk_particles_burst(particles, RK_VALUE(rk_burst, .preset = preset, .count = 3));
    }
    assert_int_equal(look(c)->sprites.count, 27);
#ifdef WATCHES_HEAP
    couch_run(c, 600);
    const uint64_t before = heap_allocation_count();
    couch_run(c, 50);
    assert_int_equal(heap_allocation_count(), before);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(a_rate_holds_at_any_frame_rate_and_the_old_ones_go),
        TEST_ON_COUCH(a_trail_is_even_and_bursts_repeat),
        TEST_ON_COUCH(shapes_place_them_and_outward_aims_them),
        TEST_ON_COUCH(forces_move_them),
        TEST_ON_COUCH(they_bounce_off_solid_tiles_or_die_there),
        TEST_ON_COUCH(colour_size_spin_and_a_clip_follow_their_life),
        TEST_ON_COUCH(budgets_and_the_density_hold_them_back),
        TEST_ON_COUCH(they_outlive_their_emitter_and_stand_still_with_it),
        TEST_ON_COUCH(a_pace_below_zero_holds_them_like_a_freeze),
        TEST_ON_COUCH(a_ticks_burst_comes_once_through_rollbacks_and_fades_if_it_was_wrong),
        TEST_ON_COUCH(every_preset_shows_and_a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
