#pragma once
#include "ecs/order.h"
#include "ecs/reduce.h"
#include "ecs/world.h"

// A tick is defined as its systems run one by one. But a system touches only its own row, so a run of systems can
// instead be taken a chunk at a time, while that chunk is in the cache, and the chunks in any order. Such a run is a
// stage. It ends where a later system could tell: after commands, or where a resource is handed on.

typedef struct rk_planned_system {
    const rk_system *system;
    rk_loop *loop;
    uint32_t position; ///< In the order of systems.
    uint64_t name_hash;
    uint32_t *shared_index; ///< The layout index of each resource and view.
    bool is_serial;         ///< It writes a resource, so it meets its entities one after another.
    bool stores_entities;   ///< It writes somewhere that a pending id could end up.
    bool is_staggered;      ///< It meets only some of its entities in a tick.
    uint32_t row_size;      ///< Of all its columns together.

    // Set anew in each tick that it runs in.
    bool is_due, is_ready, has_failed;
    rk_tick tick;
    uint64_t rng_key;
    void **shared;
    rk_partial *totals;
    bool *has_total;
} rk_planned_system;

/// How a system goes over a table in this tick.
typedef enum rk_gait {
    RK_GAIT_NONE,  ///< It is not due, or the table is frozen.
    RK_GAIT_WHOLE, ///< Every row, at the normal pace.
    RK_GAIT_PARTS,
} rk_gait;

/// One system on one table.
typedef struct rk_step {
    rk_planned_system *planned;
    rk_strip **strips;         ///< One for each of the system's columns.
    const rk_strip *own_paces; ///< NULL if all rows have the same pace for this system.
    // Set anew in each tick in which the table has rows.
    rk_gait gait;
    float pace;
} rk_step;

/// The steps that run together on each chunk of a table.
typedef struct rk_visit {
    const rk_table *table;
    RK_ARRAY(rk_step) steps;
    /// NULL if the chunks are independent. Otherwise the one system of these steps, whose visits are side by side.
    const rk_planned_system *serial;
} rk_visit;

typedef struct rk_stage {
    rk_planned_system *systems;
    uint32_t system_count;
    RK_ARRAY(rk_visit) visits;
    // Timing decides only whether to wake the workers, never a result.
    double ns_per_work;
    uint32_t runs_until_timed;
} rk_stage;

typedef struct rk_plan {
    rk_planned_system *systems;
    uint32_t system_count;
    RK_ARRAY(rk_stage) stages;
    uint32_t most_columns, most_reductions, widest_staggered_row;
    bool has_staggered;
    size_t tables_seen;
    uint64_t cache_epoch;
    rk_arena arena, visit_arena;
} rk_plan;

bool rk_plan_build(rk_plan *plan, const rk_world *world, const rk_module *const *modules, bool use_avx2, rk_error *err);
/// Gives each system a stage of its own, or makes the stages as long as they can be, as they are at first.
void rk_plan_cut(rk_plan *plan, bool fuses);
void rk_plan_free(rk_plan *plan);
/// Matches systems to tables again if the world has new ones.
void rk_plan_refresh(rk_plan *plan, const rk_world *world);
