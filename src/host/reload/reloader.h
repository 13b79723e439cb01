#pragma once
#include "host/reload/edition.h"
#include "runtime/timeline/comparison.h"

// Hot reload, which docs/reloading.md describes. Each reload replaces the `rk_game` with another, so whatever keeps a
// game across frames must listen for that. A game's `reloader` leads here. Use it on the game thread unless noted.

typedef struct rk_reloader rk_reloader;

typedef enum rk_reload_state {
    RK_RELOAD_NONE, ///< None has been tried.
    RK_RELOAD_DONE,
    RK_RELOAD_FAILED,
    RK_RELOAD_REFUSED, ///< The game is online. It is tried again once that is over.
} rk_reload_state;

/// How the last reload went.
typedef struct rk_reload_outcome {
    uint64_t ticket; ///< It answers each `rk_reloader_ask` that gave this or less.
    rk_reload_state state;
    rk_problems problems;   ///< Warnings too.
    rk_finding finding;     ///< After one that is done, it is pending for a while.
    bool starts_otherwise;  ///< The scene's own entities or resources have been edited, which takes a restart to show.
    uint64_t duration_ns;   ///< From when the change was noticed.
    uint64_t stall_ns;      ///< The part of that in which no frame could run.
    uint64_t changed_at_ns; ///< By `rk_clock_ns`: when it ended, or when its finding came in.
} rk_reload_outcome;

/// Either function may be NULL.
typedef struct rk_reload_listener_desc {
    /// `next` has started. What was posted to `previous` has run, and it refuses more.
    void (*succeeded)(void *user, rk_game *next, rk_game *previous);
    /// When a reload ends in any way, and again when its finding is in.
    void (*ended)(void *user, const rk_reload_outcome *outcome);
    void *user;
} rk_reload_listener_desc;

typedef struct rk_reloader_desc {
    const char *project; ///< Its folder or game.json. It must outlast the reloader, as must the next two.
    const rk_workshop *workshop;
    rk_report *report;
    bool watches; ///< Without this it reloads only when it is asked to.
} rk_reloader_desc;

rk_reloader *rk_reloader_create(const rk_reloader_desc *desc);
/// Once its last game is gone.
void rk_reloader_destroy(rk_reloader *reloader);

/// Any thread. Has the project built and reloaded, whether or not it has changed. Returns the `ticket` to wait for.
uint64_t rk_reloader_ask(rk_reloader *reloader);
/// It lasts as long as the reloader, and changes only between frames.
const rk_reload_outcome *rk_reloader_outcome(const rk_reloader *reloader);
/// For how long it has been building. 0 if it is not.
uint64_t rk_reloader_busy_ns(const rk_reloader *reloader);
void rk_reloader_listen(rk_reloader *reloader, const rk_reload_listener_desc *listener);

/// The crash that the game is paused before, or NULL. It lasts as long as the reloader.
const rk_error *rk_reloader_crash(const rk_reloader *reloader);
/// Pauses the game, which has come back from that crash, until the next reload.
void rk_reloader_await_mending(rk_reloader *reloader, const rk_error *crash);

// For the host, in this order.

/// Returns the first game's builder, or NULL.
rk_builder *rk_reloader_build_first(rk_reloader *reloader, bool strict);
/// `game` was made of that builder. `assemble` makes its successors, on another thread.
void rk_reloader_adopt(rk_reloader *reloader, rk_game *game, rk_assembler *assemble, void *user);
/// After each frame. It never waits. Returns true if a successor is ready.
bool rk_reloader_poll(rk_reloader *reloader);
/// Then, while no other thread is using the game. Returns the one to go on with, which is the same after a failure.
rk_game *rk_reloader_hand_over(rk_reloader *reloader);
/// Before the last game is destroyed. It waits for a build that is under way.
void rk_reloader_stop(rk_reloader *reloader);
/// Afterwards: has the report count that game's problems, and returns it.
rk_report *rk_reloader_settle_report(rk_reloader *reloader);
