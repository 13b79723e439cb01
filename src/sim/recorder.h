#pragma once
#include <retick/sim.h>

/// Writes a recording while a sim runs. What it has written outlives a crash, up to the last second or so.
typedef struct rk_recorder rk_recorder;

/// `sim` is at tick 0, with `scene` loaded, and must outlive the recorder.
rk_recorder *rk_recorder_start(const char *path, rk_sim *sim, const char *scene, uint64_t content_hash, rk_error *err);
/// Call after every tick and after every rewind.
bool rk_recorder_follow(rk_recorder *recorder, rk_error *err);
/// Ends the recording and releases the recorder, on failure too.
bool rk_recorder_finish(rk_recorder *recorder, rk_error *err);
