#pragma once
#include "support.h"

#include "timed.h"
#include <retick/sim.h>
#include <rk_core_module.h>
#include <timed_module.h>

/// A sim of timed.c with one player. Each test runs on three, of 60, 480 and 512 ticks a second.
typedef struct timed_game {
    rk_sim *sim;
    rk_world *world;
    uint32_t rate;
    rk_text said;
} timed_game;

/// cmocka set-up and tear-down. `*state` is the rate beforehand, and a `timed_game` in the test.
int timed_create(void **state);
int timed_destroy(void **state);
#define TEST_AT_(test, rate)                                                                                           \
    {                                                                                                                  \
#test " at " #rate, test, timed_create, timed_destroy, &(uint32_t) {                                           \
            rate                                                                                                       \
        }                                                                                                              \
    }
#define TEST_AT_EACH_RATE(test) TEST_AT_(test, 60), TEST_AT_(test, 480), TEST_AT_(test, 512)

/// The whole number of ticks nearest to `seconds`.
uint32_t timed_ticks(const timed_game *game, double seconds);
void timed_tick(timed_game *game, uint32_t count);
void timed_run(timed_game *game, double seconds);
/// Holds the button for the one tick `at`.
void timed_press(timed_game *game, uint64_t at);
/// Runs with a bot under the sync test and its chaos, then rolls a long way back and checks that the end is the same.
void timed_check_rollback(timed_game *game, double seconds);
/// How many pages of a component's columns a tick leaves to be hashed again, as every write does.
uint32_t timed_pages_written_by_a_tick(timed_game *game, const rk_type *type);

#define SPAWN(game, ...)                                                                                               \
    rk_world_spawn((game)->world, (const rk_value[]){__VA_ARGS__}, RK_COUNT(((const rk_value[]){__VA_ARGS__})), NULL)
/// Has the next tick give a command. Returns the entity that holds the order.
#define ORDER(game, what, ...) SPAWN(game, RK_VALUE(Order, .deed = (what), __VA_ARGS__))

/// Fails if the entity lacks the component. The zero id stands for the resources.
void *timed_get(const timed_game *game, rk_entity entity, const rk_type *type, void *out);
#define GET(game, entity, type) (*(type *)timed_get((game), (entity), RK_TYPE(type), &(type){0}))
#define ROUND(game) GET(game, (rk_entity){0}, Round)
#define SET(game, entity, type, value) assert_true(rk_world_set((game)->world, entity, RK_VALUE_OF(type, value), NULL))
