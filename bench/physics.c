// Physics beside Box2D 2.4, beside itself with sleepers, and under rollback. docs/performance.md gives the method.
// Usage: retick-bench-physics [pyramid|circles|sleepers|rollback]
#include "base/array.h"
#include "base/os/clock.h"
#include "box2d_peer.h"
#include "median.h"
#include <retick/physics.h>
#include <retick/sim.h>
#include <rk_core_module.h>
#include <rk_physics_module.h>
#include <stdio.h>

enum { TICKS_PER_STEP = 8, STEPS_PER_SECOND = 64, SECONDS = 10, STEPS_PER_TURN = 16 };
enum {
    PYRAMID_BASE = 100,
    CIRCLES_ACROSS = 100,
    CIRCLES_DOWN = 50,
    SLEEPERS = 50000,
    ROLLBACK_TICKS = 52,
    ROUNDS = 41
};
#define METRE 32.0f

typedef RK_ARRAY(bench_body) bench_scene;

static void add_pyramid(bench_scene *scene, int base) {
    rk_array_push(scene, (bench_body){0, 0.5f, 400, 1, .is_static = true});
    for (int row = 0; row < base; row++) {
        for (int i = 0; i < base - row; i++) {
            rk_array_push(scene, (bench_body){(float)i - (float)(base - row - 1) / 2, -0.5f - (float)row, 1, 1});
        }
    }
}

/// They start apart, in rows that do not line up, so they fall, jostle and settle.
static void add_circles(bench_scene *scene) {
    const float pitch = 1.1f;
    const float half_width = pitch * (CIRCLES_ACROSS + 1) / 2;
    rk_array_push(scene, (bench_body){0, 0.5f, 2 * half_width + 2, 1, .is_static = true});
    rk_array_push(scene, (bench_body){-half_width - 0.5f, -50, 1, 100, .is_static = true});
    rk_array_push(scene, (bench_body){half_width + 0.5f, -50, 1, 100, .is_static = true});
    for (int row = 0; row < CIRCLES_DOWN; row++) {
        for (int i = 0; i < CIRCLES_ACROSS; i++) {
            const float x = pitch * ((float)i + 0.75f + (float)(row * 7 % 5) / 8) - half_width;
            rk_array_push(scene, (bench_body){x, -0.6f - pitch * (float)row, .radius = 0.5f});
        }
    }
}

/// Stacks of five, on shelves far above the rest.
static void add_sleepers(bench_scene *scene) {
    for (int shelf = 0; shelf < SLEEPERS / 500; shelf++) {
        const float y = -200 - 10 * (float)shelf;
        rk_array_push(scene, (bench_body){0, y + 0.5f, 220, 1, .is_static = true});
        for (int i = 0; i < 500; i++) {
            const int stack = i / 5;
            rk_array_push(scene, (bench_body){2 * (float)stack - 100, y - 0.5f - (float)(i % 5), 1, 1});
        }
    }
}

/// The first `restless` bodies never sleep.
static rk_sim *create(const bench_scene *scene, size_t restless) {
    rk_sim *sim = rk_sim_create(
        &(rk_sim_desc){.modules = (const rk_module *const[]){&rk_physics_module, NULL}, .thread_count = 1}, NULL);
    rk_world_set_resource(rk_sim_world(sim), RK_VALUE(rk_physics, .sleep = restless < scene->count), NULL);
    for (size_t i = 0; i < scene->count; i++) {
        const bench_body *body = &scene->items[i];
        const rk_value values[] = {
            RK_VALUE(rk_transform, .position = {METRE * body->x, METRE * body->y}),
            RK_VALUE(rk_collider, .box = {METRE * body->width, METRE * body->height}, .radius = METRE * body->radius),
            RK_VALUE(rk_body, .never_sleeps = i < restless)};
        rk_world_spawn(rk_sim_world(sim), values, body->is_static ? 2 : 3, NULL);
    }
    return sim;
}

static double milliseconds_since(uint64_t start) {
    return (double)(rk_clock_ns() - start) / 1e6;
}

static double time_ticks(rk_sim *sim, int count) {
    const uint64_t start = rk_clock_ns();
    for (int i = 0; i < count; i++) {
        rk_sim_tick(sim);
    }
    return milliseconds_since(start);
}

/// In metres: the most that any body has moved sideways, and how far the last has sunk.
typedef struct settling {
    float sideways, sinking;
} settling;

static void note_place(settling *seen, const bench_body *start, float x, float y) {
    *seen = (settling){rk_max(seen->sideways, rk_abs(x - start->x)), y - start->y};
}

static void report_settling(const bench_scene *scene, rk_sim *sim, const box2d_peer *peer) {
    settling ours = {0};
    settling theirs = {0};
    rk_entity entity = {0};
    for (uint32_t i = 0; i < scene->count; i++) {
        rk_transform transform = {0};
        entity = rk_world_next(rk_sim_world(sim), entity);
        rk_world_get(rk_sim_world(sim), entity, RK_TYPE(rk_transform), &transform);
        note_place(&ours, &scene->items[i], transform.position.x / METRE, transform.position.y / METRE);
        note_place(&theirs, &scene->items[i], box2d_peer_body(peer, i).x, box2d_peer_body(peer, i).y);
    }
    printf("    %-44s %8.3f m  %8.3f m\n", "the most that a box has shifted sideways", ours.sideways, theirs.sideways);
    printf("    %-44s %8.3f m  %8.3f m\n", "how far the top has sunk", ours.sinking, theirs.sinking);
}

/// The two take turns, so that whatever else the machine does slows both alike.
static void race(const char *label, const bench_scene *scene, bool should_stand) {
    rk_sim *sim = create(scene, scene->count);
    box2d_peer *peer = box2d_peer_create(scene->items, (uint32_t)scene->count);
    const int steps = SECONDS * STEPS_PER_SECOND;
    double ours = 0;
    double theirs = 0;
    for (int done = 0; done < steps; done += STEPS_PER_TURN) {
        ours += time_ticks(sim, STEPS_PER_TURN * TICKS_PER_STEP);
        const uint64_t start = rk_clock_ns();
        for (int i = 0; i < STEPS_PER_TURN; i++) {
            box2d_peer_step(peer, 1.0f / STEPS_PER_SECOND);
        }
        theirs += milliseconds_since(start);
    }
    printf("  %-46s %8.2f ms %8.2f ms %6.2f times as fast\n", label, ours / steps, theirs / steps, theirs / ours);
    if (should_stand) {
        report_settling(scene, sim, peer);
    }
    box2d_peer_destroy(peer);
    rk_sim_destroy(sim);
}

static void race_pyramid(bench_scene *scene) {
    add_pyramid(scene, PYRAMID_BASE);
    race("pyramid of 5,050 boxes | Box2D 2.4", scene, true);
}

static void race_circles(bench_scene *scene) {
    add_circles(scene);
    race("5,000 circles in a box | Box2D 2.4", scene, false);
}

static void compare_sleepers(bench_scene *scene) {
    add_pyramid(scene, 20);
    const size_t awake = scene->count;
    rk_sim *without = create(scene, awake);
    add_sleepers(scene);
    rk_sim *const sims[] = {create(scene, awake), without};
    double milliseconds[2][ROUNDS];
    for (int round = -8; round < ROUNDS; round++) {
        for (size_t i = 0; i < RK_COUNT(sims); i++) {
            milliseconds[i][rk_max_int(round, 0)] =
                time_ticks(sims[i], STEPS_PER_TURN * TICKS_PER_STEP) / STEPS_PER_TURN;
        }
    }
    const double with = median(milliseconds[0], ROUNDS);
    const double alone = median(milliseconds[1], ROUNDS);
    printf("  %-46s %8.3f ms %8.3f ms %6.2f times the time\n", "210 boxes and 50,000 asleep | the 210 alone", with,
           alone, with / alone);
    rk_sim_destroy(sims[0]);
    rk_sim_destroy(sims[1]);
}

// Each round ends a tick further on, so that the rollbacks start at every distance from a checkpoint.
static void compare_rollback(bench_scene *scene) {
    add_pyramid(scene, PYRAMID_BASE / 2);
    const size_t awake = scene->count;
    add_sleepers(scene);
    rk_sim *sim = create(scene, awake);
    time_ticks(sim, 2 * STEPS_PER_SECOND * TICKS_PER_STEP);
    const int rounds = 8 * TICKS_PER_STEP;
    double forward = 0;
    double again = 0;
    for (int round = 0; round < rounds; round++) {
        rk_sim_tick(sim);
        forward += time_ticks(sim, ROLLBACK_TICKS);
        const uint64_t start = rk_clock_ns();
        rk_sim_rollback(sim, rk_sim_now(sim) - ROLLBACK_TICKS, NULL);
        time_ticks(sim, ROLLBACK_TICKS);
        again += milliseconds_since(start);
    }
    printf("  %-46s %8.2f ms %8.2f ms %6.2f times the time\n", "52-tick rollback | those ticks run forward",
           again / rounds, forward / rounds, again / forward);
    rk_sim_destroy(sim);
}

int main(int argument_count, char **arguments) {
    static const struct {
        const char *name;
        void (*run)(bench_scene *scene);
    } parts[] = {{"pyramid", race_pyramid},
                 {"circles", race_circles},
                 {"sleepers", compare_sleepers},
                 {"rollback", compare_rollback}};
    printf("Physics on one thread. A step is 8 whole ticks and a checkpoint.\n");
    for (size_t i = 0; i < RK_COUNT(parts); i++) {
        if (argument_count < 2 || strcmp(arguments[1], parts[i].name) == 0) {
            bench_scene scene = {0};
            parts[i].run(&scene);
            rk_array_free(&scene);
        }
    }
    return 0;
}
