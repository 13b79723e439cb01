#pragma once
#include "base/os/thread.h"
#include "support.h"
#include "toy.h"
#include <retick/sim.h>
#include <stdatomic.h>
#include <toy_module.h>

#define MS ((uint64_t)1000000)
#define SECOND (1000 * MS)

/// A game on simulated time. It ticks every 10 ms, Space is its one button, and R rewinds.
///
/// Its scene "room" notes each of its hooks with its parameter `id`. With `gate=shut` it loads only once the gate is
/// open, and `fail` makes it fail in "initialise", in "load" or "silently".
typedef struct rig {
    test_space *space;
    test_report problems;
    rk_builder *builder; ///< NULL once it is built.
    rk_game *game;
    rk_events *events;
    rk_tasks *tasks;
    uint64_t now;
    atomic_bool gate_is_open;
    atomic_int loads_at_gate;
    rk_mutex *lock; ///< For the next two.
    rk_text notes, log;
} rig;

int rig_create(void **state);
int rig_destroy(void **state);
#define TEST_IN_RIG(test) cmocka_unit_test_setup_teardown(test, rig_create, rig_destroy)

/// Makes another builder, in place of one that has been built.
void rig_begin(rig *r);
/// Finds the services of `r->game`, and takes over its log.
void rig_attach(rig *r);
/// Builds the game and runs its first frame, in which no time passes. It starts in the room "first", by default.
void rig_start(rig *r, rk_game_desc desc);
#define START(r, ...) rig_start((r), (rk_game_desc){.ignores_user = true, __VA_ARGS__})
/// Destroys the game, and returns its exit status.
int rig_stop(rig *r);

/// Runs a frame that long after the last.
void rig_frame(rig *r, uint64_t ns);
void rig_frames(rig *r, uint32_t count, uint64_t ns);
/// Runs frames in which no time passes, until no scene is loading.
void rig_finish_loading(rig *r);
/// Asks for a room, with no fade.
#define LOAD_ROOM(r, ...) rk_game_load_scene((r)->game, &(rk_scene_request){"room", RK_STRINGS(__VA_ARGS__), -1})

/// Sleeps a moment. Fails the test once it has been called for a minute with the same `waits`, which starts at 0.
void rig_nap(uint32_t *waits);
#define AWAIT(condition, meanwhile)                                                                                    \
    for (uint32_t waits = 0; !(condition); rig_nap(&waits)) {                                                          \
        meanwhile;                                                                                                     \
    }

/// Any thread. Adds to the notes, with a space after it.
void rig_note(rig *r, const char *format, ...) RK_PRINTF(2, 3);
/// Returns the notes since the last call.
const char *rig_take_notes(rig *r);
#define assert_notes(r, expected) assert_string_equal(rig_take_notes(r), (expected))
/// Has each built-in scene event noted.
void rig_note_scene_events(rig *r);
const char *rig_problems(rig *r);
uint32_t rig_occurrences(const char *text, const char *part);

rk_world *rig_world(rig *r);
Tally rig_tally(rig *r);
void rig_plan(rig *r, Plan plan);
/// The `id` of the running scene.
const char *rig_room(rig *r);
