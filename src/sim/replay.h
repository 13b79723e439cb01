#pragma once
#include "base/memory.h"
#include "base/text.h"
#include "sim/input_log.h"
#include "sim/recorded_commands.h"

// A recording is a list of checksummed blocks that only ever grows. docs/formats.md gives the layout.

#define RK_REPLAY_MAGIC "RKREPLAY"
#define RK_REPLAY_FORMAT 1

typedef enum rk_replay_block {
    RK_BLOCK_SESSION = 1,
    RK_BLOCK_TICKS = 2,
    RK_BLOCK_KEYFRAME = 3,
    RK_BLOCK_END = 4,
    RK_BLOCK_SCENE = 5,
} rk_replay_block;

/// All that decides a run, but for its inputs and scenes.
typedef struct rk_session {
    uint32_t revision; ///< RK_SIMULATION_REVISION.
    uint64_t seed;
    uint32_t tick_rate, player_count, empty_seats;
    const rk_action_desc *actions;
    size_t action_count;
    const char *const *settings; ///< The options that affect the simulation, as "key=value". Ends with NULL.
} rk_session;

typedef struct rk_hash_mark {
    uint64_t tick, hash;
} rk_hash_mark;

typedef struct rk_keyframe {
    uint64_t tick;
    const uint8_t *snapshot;
    size_t size;
} rk_keyframe;

/// The recorded command that starts a scene. It comes after the hash and keyframe of its tick.
typedef struct rk_scene_start {
    rk_keyframe keyframe; ///< Of the scene as it started.
    uint64_t hash;
    uint64_t content_hash; ///< Of the scripts and the data that its ticks read.
    const char *name;
    const char *const *parameters;
} rk_scene_start;

/// A recording as it finally went: whatever was rewound over is gone. The lists are sorted by tick.
typedef struct rk_replay {
    const char *path;
    rk_session session;
    rk_input_log inputs;
    rk_recorded_commands commands;
    RK_ARRAY(rk_hash_mark) hashes;
    RK_ARRAY(rk_keyframe) keyframes;
    RK_ARRAY(rk_scene_start) scenes; ///< At least one. Only that of a late joiner starts after tick 0.
    uint64_t end;
    bool is_cut_off; ///< Its last block is missing, as after a crash. It still plays up to `end`.
    rk_text bytes;
    rk_arena arena;
} rk_replay;

/// `replay` needs no freeing on failure.
bool rk_replay_load(rk_replay *replay, const char *path, rk_error *err);
void rk_replay_free(rk_replay *replay);

/// Logs the recorded inputs, commands, joins and leaves of the coming tick. Actions and types go by name; one that the
/// sim lacks is passed over.
void rk_replay_feed(const rk_replay *replay, rk_sim *sim);
/// Each returns NULL if the recording has none for exactly that tick.
const rk_hash_mark *rk_replay_hash_at(const rk_replay *replay, uint64_t tick);
const rk_keyframe *rk_replay_keyframe_at(const rk_replay *replay, uint64_t tick);

/// The checksum that guards a block's kind and size, so that a damaged size is not taken for a file cut short.
uint32_t rk_replay_header_check(uint32_t kind, uint32_t size);
