#pragma once
#include "sim/tape/segment.h"

// A tape is a run of a game, as segments. It is the same whether the run is going on, or was read from a recording or
// a save. docs/formats.md gives the layout of those.

/// Where one segment ends the next starts, at the same position, so a position alone does not say which is meant.
typedef struct rk_tape_place {
    uint64_t serial; ///< Of the segment, counted from the first that the tape ever had.
    uint64_t position;
} rk_tape_place;

/// A zeroed one is empty.
typedef struct rk_tape {
    RK_ARRAY(rk_segment *) segments;
    uint64_t first_serial;
    RK_ARRAY(rk_tape_place) cuts; ///< Each so far, for recorders to catch up with.
    char *path;                   ///< That it was read from, or NULL.
    bool is_cut_off;              ///< That file lacks its last block, as after a crash.
} rk_tape;

typedef enum rk_tape_kind { RK_TAPE_RECORDING, RK_TAPE_SAVE } rk_tape_kind;

/// `tape` needs no freeing on failure. A recording that is cut off opens up to its last whole block; a save does not.
bool rk_tape_load(rk_tape *tape, rk_tape_kind kind, const char *path, rk_error *err);
/// The same for bytes in memory, which are not kept. `path` is only for messages.
bool rk_tape_read(rk_tape *tape, rk_tape_kind kind, rk_reader bytes, const char *path, rk_error *err);
void rk_tape_free(rk_tape *tape);

// The next four are for a tape that is not empty.

RK_INLINE rk_segment *rk_tape_segment(const rk_tape *tape, uint64_t serial) {
    return tape->segments.items[serial - tape->first_serial];
}

RK_INLINE rk_tape_place rk_tape_start(const rk_tape *tape) {
    return (rk_tape_place){tape->first_serial, tape->segments.items[0]->first};
}

RK_INLINE rk_tape_place rk_tape_end(const rk_tape *tape) {
    const size_t last = tape->segments.count - 1;
    return (rk_tape_place){tape->first_serial + last, tape->segments.items[last]->end};
}

/// The last place that has `position`, or else the nearer end of the tape.
rk_tape_place rk_tape_find(const rk_tape *tape, uint64_t position);

RK_INLINE bool rk_tape_place_is_before(rk_tape_place a, rk_tape_place b) {
    return a.serial != b.serial ? a.serial < b.serial : a.position < b.position;
}

/// Takes the segment, and moves it to the tape's end. The first one's positions are its ticks, for a start.
void rk_tape_append(rk_tape *tape, rk_segment *segment);
/// Appends one that starts from the sim's tick. It has no keyframe yet.
rk_segment *rk_tape_begin_segment(rk_tape *tape, const rk_sim *sim, rk_origin origin, const rk_billing *billing);
/// Drops all that comes after `place`.
void rk_tape_cut(rk_tape *tape, rk_tape_place place);
/// Drops all that comes before `place`.
void rk_tape_forget_before(rk_tape *tape, rk_tape_place place);
size_t rk_tape_bytes(const rk_tape *tape);
