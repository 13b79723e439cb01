#pragma once
#include "support.h"

#include "yard_scenes.h"
#include <math.h>

/// A sim with physics at its defaults: 32 px to the metre, and a gravity of 320 px/s².
typedef struct yard {
    rk_sim *sim;
    rk_world *world;
    rk_text said; ///< Each message, as "ENTITY: TEXT".
} yard;

#define GRAVITY 320.0

/// cmocka set-up and tear-down. `*state` is a `yard`.
int yard_create(void **state);
int yard_destroy(void **state);
#define TEST_IN_YARD(test) cmocka_unit_test_setup_teardown(test, yard_create, yard_destroy)

#define SPAWN(place, ...) SPAWN_IN((place)->world, __VA_ARGS__)
/// A copy of an entity's component, which must be there.
#define GET(place, entity, name) (*(name *)yard_get((place), (entity), RK_TYPE(name), &(name){0}))
/// `SET(place, ball, rk_body, velocity.x, 5)`. With the zero id it sets a resource.
#define SET(place, entity, name, field, ...)                                                                           \
    do {                                                                                                               \
        name changed = GET(place, entity, name);                                                                       \
        changed.field = __VA_ARGS__;                                                                                   \
        yard_set((place), (entity), RK_VALUE_OF(name, changed));                                                       \
    } while (0)
#define SET_PHYSICS(place, field, ...) SET(place, (rk_entity){0}, rk_physics, field, __VA_ARGS__)

void *yard_get(const yard *place, rk_entity entity, const rk_type *type, void *out);
void yard_set(yard *place, rk_entity entity, rk_value value);
void yard_tick(yard *place, uint32_t count);
void yard_run(yard *place, double seconds);
rk_vec2 yard_position(const yard *place, rk_entity entity);
rk_vec2 yard_velocity(const yard *place, rk_entity entity);
bool yard_is_asleep(const yard *place, rk_entity entity);
/// Returns what has been said since the last call. It lasts until the next tick.
const char *yard_take_said(yard *place);
/// Runs on under the sync test and its chaos.
void yard_check_rollback(yard *place, uint32_t ticks, uint32_t depth);

#define assert_near(actual, expected, tolerance)                                                                       \
    yard_check_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
void yard_check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line);
