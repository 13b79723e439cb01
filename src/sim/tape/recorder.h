#pragma once
#include "sim/tape/tape.h"

/// Turns a tape into a file while it grows. It only ever appends, so whatever has been written outlives a crash.
typedef struct rk_recorder {
    rk_tape_place start, written;
    uint64_t hashed, keyframed; ///< The positions of the last of each that have been written.
    size_t cuts_seen;
} rk_recorder;

// Each of these appends to `out`. The first two fail for a segment that has no keyframe where it is to start, and for
// a snapshot that no reader would take.

bool rk_recorder_begin(rk_recorder *recorder, const rk_tape *tape, rk_tape_kind kind, rk_tape_place start, rk_text *out,
                       rk_error *err);
/// Writes up to `end`. Call it before the tape forgets what is not written. It also fails if the tape has been cut
/// before the recorder's start.
bool rk_recorder_follow(rk_recorder *recorder, const rk_tape *tape, rk_tape_place end, rk_text *out, rk_error *err);
/// Marks the file as whole.
void rk_recorder_end(rk_text *out);

/// Does all three, and replaces the file atomically.
bool rk_tape_save(const rk_tape *tape, rk_tape_kind kind, rk_tape_place start, rk_tape_place end, const char *path,
                  rk_error *err);
