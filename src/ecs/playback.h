#pragma once
#include "base/map.h"
#include "ecs/hierarchy.h"
#include "ecs/outbox.h"
#include <retick/world.h>

/// Carries out commands. Call `rk_playback_add` for each in order, call `rk_playback_reserve`, resolve any pending ids
/// that were stored elsewhere, then call `rk_playback_apply`. A zeroed one is ready, and it keeps its memory between
/// uses.
typedef struct rk_playback {
    RK_ARRAY(rk_record *) records;
    RK_ARRAY(rk_value) values;
    rk_entities part_ids; ///< Of every instance.
    rk_map final_ids;     ///< By pending id. Filled only if one turns up.
    uint32_t spawn_count;
} rk_playback;

RK_INLINE void rk_playback_add(rk_playback *playback, rk_record *record) {
    playback->spawn_count += rk_record_is_spawn(record);
    rk_array_push(&playback->records, record);
}

/// Takes the id of a spawn's entity, or of an instance's root. The zero id if there is no such prefab, or no room.
rk_entity rk_playback_reserve_root(rk_world *world, rk_record *record);
/// Gives every spawn that lacks one its final id. So an id that one of these commands frees is not reused by another of
/// them.
void rk_playback_reserve(rk_playback *playback, rk_world *world);
/// Replaces the pending ids in `count` rows of a column.
void rk_playback_resolve_rows(rk_playback *playback, const rk_column *column, uint8_t *rows, uint32_t count);
/// `origin` goes into the stamps of new entities. A command that fails is skipped, and the first is described in `err`.
bool rk_playback_apply(rk_playback *playback, rk_world *world, uint64_t origin, rk_error *err);
void rk_playback_free(rk_playback *playback);
