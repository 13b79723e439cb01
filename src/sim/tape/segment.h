#pragma once
#include "sim/command_log.h"
#include "sim/input_log.h"
#include "sim/tape/terms.h"

// A segment is a stretch of play in one scene, under one version of the game, in which each state follows from the
// one before by a step. A step is a tick or a detour. A position counts steps, so unlike the tick it never goes back.

/// Why a segment starts. Files store these numbers, as they do those of the next.
typedef enum rk_origin {
    RK_ORIGIN_SCENE = 1,  ///< Its scene was loaded, and took over from the segment before, if there was one.
    RK_ORIGIN_STATE = 2,  ///< Only its first keyframe can give its first state, as after loading a save.
    RK_ORIGIN_RELOAD = 3, ///< The same state goes on under other code or data.
} rk_origin;

typedef enum rk_detour_kind { RK_DETOUR_REWIND = 1, RK_DETOUR_EDIT = 2 } rk_detour_kind;

// Whatever a segment lists starts with its position, and each list is sorted by that.

/// A step that is no tick.
typedef struct rk_detour {
    uint64_t position;
    rk_detour_kind kind;
    uint32_t duration;     ///< How many ticks' time passed for the player meanwhile.
    uint64_t tick;         ///< Afterwards.
    uint64_t highest_tick; ///< That the segment had reached by then.
    char *edit;            ///< JSON, or NULL for a rewind.
} rk_detour;

/// A command, a join or a leave.
typedef struct rk_taped_entry {
    uint64_t position;
    uint32_t player;
    rk_entry_kind kind;
    uint32_t schema; ///< For those that have a value, as is the next.
    size_t offset;   ///< In the segment's `values`.
} rk_taped_entry;

typedef struct rk_hash_mark {
    uint64_t position, hash;
} rk_hash_mark;

typedef struct rk_keyframe {
    uint64_t position, hash;
    uint8_t *snapshot;
    size_t size;
    /// It goes into files. The others come and go with the speed of the machine, and only make seeking quick.
    bool is_milestone;
} rk_keyframe;

typedef struct rk_segment {
    rk_origin origin;
    rk_terms terms;
    uint64_t first, end;
    uint64_t first_tick;
    /// At `first`: the tick that it started at, plus the steps since. Bots go by it, so a rewind gives them a new try.
    uint64_t first_age;
    uint64_t start_tick;        ///< No rewind goes before it. It stays when old steps are forgotten, as does the next.
    uint64_t forgotten_highest; ///< The highest tick up to `first`.
    uint64_t deepest_rewind;    ///< The furthest that one has gone below the highest tick.

    rk_input_log inputs; ///< Each has its position for a tick.
    RK_ARRAY(rk_taped_entry) entries;
    RK_ARRAY(uint8_t) values;
    RK_ARRAY(rk_detour) detours;
    RK_ARRAY(rk_hash_mark) hashes;
    RK_ARRAY(rk_keyframe) keyframes; ///< One at `first`, unless there are none.
    size_t held_bytes;               ///< Of its snapshots and edits.
    rk_arena arena;
} rk_segment;

/// The index of the first item at or after `position`, in any of a segment's lists.
#define RK_INDEX_AT(list, position) rk_index_at_((list)->items, (list)->count, sizeof *(list)->items, (position))
size_t rk_index_at_(const void *items, size_t count, size_t item_size, uint64_t position);

/// With no steps. Fill in its origin and terms.
rk_segment *rk_segment_create(uint64_t position, uint64_t tick);
void rk_segment_destroy(rk_segment *segment);
/// Roughly what it takes in memory.
size_t rk_segment_bytes(const rk_segment *segment);

uint64_t rk_segment_tick_at(const rk_segment *segment, uint64_t position);
uint64_t rk_segment_highest_tick_at(const rk_segment *segment, uint64_t position);
RK_INLINE uint64_t rk_segment_age_at(const rk_segment *segment, uint64_t position) {
    return segment->first_age + (position - segment->first);
}

// Each of these three returns NULL if there is none at exactly that position.
const rk_detour *rk_segment_detour_at(const rk_segment *segment, uint64_t position);
const rk_hash_mark *rk_segment_hash_at(const rk_segment *segment, uint64_t position);
const rk_keyframe *rk_segment_keyframe_at(const rk_segment *segment, uint64_t position);
/// The last keyframe from which steps lead to `position` with a history that reaches back to `tick` there. No rewind
/// on the way goes before it. NULL if there is none.
const rk_keyframe *rk_segment_find_start(const rk_segment *segment, uint64_t position, uint64_t tick);

/// Appends the ticks from its last up to `end_tick`, with what the sim's logs have for them.
void rk_segment_add_ticks(rk_segment *segment, const rk_sim *sim, uint64_t end_tick);
/// `tick` lies before its last.
void rk_segment_add_rewind(rk_segment *segment, uint64_t tick, uint32_t duration);
void rk_segment_add_edit(rk_segment *segment, const char *edit);
/// Of the state at its end.
void rk_segment_add_hash(rk_segment *segment, uint64_t hash);
/// Takes the snapshot's memory. One that is there already stays, and becomes a milestone if this is one.
void rk_segment_put_keyframe(rk_segment *segment, rk_keyframe keyframe);
void rk_segment_take_keyframe(rk_segment *segment, uint64_t position, rk_sim *sim, bool is_milestone);
void rk_segment_remove_keyframe(rk_segment *segment, size_t index);

/// Logs what the players did at `position` for the sim's coming tick. Actions and types go by name, and one that the
/// sim lacks is passed over.
void rk_segment_feed(const rk_segment *segment, uint64_t position, rk_sim *sim);

/// Drops the steps from `position` on.
void rk_segment_cut(rk_segment *segment, uint64_t position);
/// Drops the steps before `position`, and all keyframes unless one is there.
void rk_segment_forget_before(rk_segment *segment, uint64_t position);
/// Renumbers its positions, so that it starts at `first`.
void rk_segment_move(rk_segment *segment, uint64_t first);
