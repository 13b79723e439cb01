#pragma once
#include "support.h"

#include "couch_notes.h"
#include "runtime/session.h"
#include <retick/sim.h>

/// One module, in a game on simulated time or in a bare sim. Either has the button "fire" and 100 ticks a second.
/// In the game, players 0 and 1 fire with Space and Enter, and R rewinds.
struct couch {
    test_space *space;
    test_report problems;
    rk_game *game; ///< NULL with a bare sim.
    rk_sim *sim;   ///< The running scene's, as of the last frame.
    rk_world *world;
    uint64_t now;
    rk_text notes;
};

int couch_create(void **state);
int couch_destroy(void **state);
#define TEST_ON_COUCH(test) cmocka_unit_test_setup_teardown(test, couch_create, couch_destroy)

/// Writes a file of the project. Single quotes become double ones.
void couch_write(couch *c, const char *path, const char *text);
/// Starts a game on main.scene, in place of whatever was running, with the couch as its service "couch". It runs the
/// first frame, in which no time passes. `settings` may be NULL.
void couch_start(couch *c, const rk_module *module, const char *const *settings, rk_session_desc session);
/// Starts a bare sim instead.
void couch_start_sim(couch *c, const rk_module *module, rk_sim_desc desc);
/// Returns the game's exit status.
int couch_stop(couch *c);

/// Lets that many ticks' time pass: in a game, with a frame for each.
void couch_run(couch *c, uint32_t ticks);
void couch_frame(couch *c, uint64_t ns);
/// Switches to a scene document, in a frame in which no time passes.
void couch_load(couch *c, const char *path);
void couch_key(couch *c, rk_key key, bool is_down);
/// Goes back to `tick` and runs up to the present again.
void couch_redo(couch *c, uint64_t tick);

/// Returns the notes since the last call.
const char *couch_take_notes(couch *c);
#define assert_notes(c, expected) assert_string_equal(couch_take_notes(c), (expected))
const char *couch_problems(const couch *c);

/// Fails if the entity lacks the component.
void *couch_get(const couch *c, rk_entity entity, const rk_type *type, void *out);
#define GET(c, entity, type) (*(type *)couch_get((c), (entity), RK_TYPE(type), &(type){0}))
uint32_t couch_count(const couch *c, const rk_type *type);
#define assert_same_entity(a, b) assert_true(rk_entity_equal((a), (b)))
