#pragma once
#include "ecs/carriers.h"
#include "ecs/pace_row.h"
#include "ecs/state.h"

// How fast time runs for the world, a table and a row. All three are fixed at the start of a tick, and 0 is frozen.

#define RK_PACES_BANK "paces"

enum { RK_SHARED_PACE_COUNT = 1 + RK_MAX_PACED_GROUPS };

/// `rk_pace` is all floats, each in a column of its own.
#define RK_PACE_COLUMN(member) (offsetof(rk_pace, member) / sizeof(float))

/// A world's part in paces. It holds no state: only what can be worked out again.
typedef struct rk_paces {
    rk_bank *bank;                     ///< In the world's present state. NULL in a world that no sim ticks.
    const rk_layout *own, *flow_state; ///< `rk_pace` and `rk_flow_state`. Either may be NULL.
    rk_carriers paced, pausing, children;
    rk_entities to_toggle;
} rk_paces;

/// Finds the bank and the types: once the bank is there, and whenever the world's state is exchanged.
void rk_paces_attach(rk_world *world);
void rk_paces_free(rk_paces *paces);
/// Fixes every pace for a tick of `rate` a second, and counts that tick off each freeze and slow.
void rk_paces_fix(rk_world *world, uint32_t rate);
/// The part of that which is for entities' own paces. The world's must be fixed, and `paced` up to date.
void rk_own_paces_fix(rk_world *world, uint32_t rate);

float rk_pace_of_world(const rk_world *world);
/// The world's, times those of the groups that the table belongs to.
float rk_pace_of_table(const rk_world *world, const rk_table *table);
/// If false, each row has the table's pace.
bool rk_table_has_own_paces(const rk_world *world, const rk_table *table);
/// The table's, times the entity's own and its ancestors'.
float rk_pace_of_row(const rk_world *world, const rk_table *table, uint32_t row);
/// The column of floats that `rk_pace_of_row` multiplies the table's pace by. NULL if it has none.
const rk_strip *rk_own_paces_of(const rk_world *world, const rk_table *table);

/// True for a behaviour that no pace reaches.
RK_INLINE bool rk_type_is_in_real_time(const rk_type *type) {
    return type->in_real_time || type->pauses;
}

RK_INLINE const rk_shared_pace *rk_shared_paces(const rk_paces *paces) {
    return (const rk_shared_pace *)rk_strip_read(&paces->bank->strip, 0);
}

RK_INLINE rk_shared_pace *rk_shared_paces_to_write(rk_paces *paces) {
    return (rk_shared_pace *)rk_strip_write(&paces->bank->strip, 0);
}

/// What a freeze or a slow starts from.
#define RK_NORMAL_PACE ((rk_pace){.scale = 1, .now = 1})
