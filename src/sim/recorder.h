#pragma once
#include <retick/sim.h>

/// Writes a recording while a sim runs. What it has written outlives a crash, up to the last second or so.
typedef struct rk_recorder rk_recorder;

/// Takes the seed, players and actions from `sim`. `settings` are as in `rk_session`, and may be NULL.
rk_recorder *rk_recorder_start(const char *path, const rk_sim *sim, const char *const *settings, rk_error *err);
/// Call as each scene starts, the first at once. It follows `sim` from now on, until the next scene or the end.
bool rk_recorder_start_scene(rk_recorder *recorder, rk_sim *sim, const char *name, const char *const *parameters,
                             uint64_t content_hash, rk_error *err);
/// True if the simulated state was changed outside a tick, which no replay could follow. Ask before each tick.
bool rk_recorder_missed_an_edit(const rk_recorder *recorder);
/// Call after every rewind, and after ticks while the sim still has their inputs. Online, call it in the confirmed
/// past.
bool rk_recorder_follow(rk_recorder *recorder, rk_error *err);
/// Ends the recording and releases the recorder, on failure too.
bool rk_recorder_finish(rk_recorder *recorder, rk_error *err);
