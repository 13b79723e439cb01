#pragma once
#include "support.h"
#include <retick/game.h>
#include <retick/input.h>
#include <retick/sim.h>

/// The numbers of the desk's actions.
enum { AIM, FIRE = AIM + 4, MOVE, ZOOM };

/// A game for two on simulated time, at 100 ticks a second, whose user's folder is the test's own.
typedef struct desk {
    test_space *space;
    test_report problems;
    rk_game *game;
    uint64_t now;
    rk_text notes; ///< Of the input events that frames hear.
} desk;

int desk_create(void **state);
int desk_destroy(void **state);
#define TEST_AT_DESK(test) cmocka_unit_test_setup_teardown(test, desk_create, desk_destroy)
#define SAVED_BINDINGS "config/retick/Desk/bindings.json"

/// Starts the game afresh. `settings` may be NULL.
void desk_start(desk *d, const char *const *settings);
/// Runs a frame with one tick in it.
void desk_tick(desk *d);
/// As the last tick saw it.
int desk_level(const desk *d, uint32_t player, uint32_t action);
/// Runs a tick for each digit, and checks the action against it.
void desk_expect(desk *d, uint32_t player, uint32_t action, const char *levels);
void desk_tap(desk *d, rk_key key);
const char *desk_take_notes(desk *d);
#define assert_notes(d, expected) assert_string_equal(desk_take_notes(d), (expected))
