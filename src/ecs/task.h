#pragma once
#include "ecs/plan.h"

/// What one thread does at a go: one chunk of a visit, or every chunk of a serial system's visits.
typedef struct rk_task {
    const rk_visit *visits;
    uint32_t visit_count;
    uint32_t chunk;
    uint64_t work; ///< Rows times steps.
    // Its records are this part of one thread's outbox.
    const rk_outbox *outbox;
    size_t next_record, end_of_records;
} rk_task;

typedef RK_ARRAY(rk_task) rk_task_list;

/// One thread's scratch memory for RK_GAIT_PARTS.
typedef struct rk_parts {
    void **columns, **shares;
    // These are NULL unless some system is staggered.
    uint32_t *picked; ///< The rows of the chunk whose turn it is.
    void **gathered_columns;
    uint8_t *gathered;
    void (*before_entity)(void *user, rk_entity entity); ///< If set, every stretch is one row, of any gait.
    void *user;
} rk_parts;

void rk_parts_equip(rk_parts *parts, const rk_plan *plan, size_t chunk_rows);
void rk_parts_free(rk_parts *parts);
/// Runs a step on those rows of `batch`, a whole chunk, that it meets.
void rk_parts_run(rk_parts *parts, const rk_step *step, const rk_batch *batch, uint32_t chunk);

/// One thread's scratch memory, on cache lines of its own.
typedef struct rk_worker {
    _Alignas(64) rk_outbox outbox;
    void **columns;
    void **shares;
    uint64_t *system_ns; ///< By position: the time spent in each system.
    bool is_timing;
    rk_parts parts;
} rk_worker;

/// The body of an RK_RECORD_SHARE: one block's part of a reduction.
typedef struct rk_share_body {
    rk_partial partial;
    uint32_t reduction;
} rk_share_body;

RK_INLINE uint32_t rk_task_first_chunk(const rk_task *task) {
    return task->visits->serial != NULL ? 0 : task->chunk;
}

RK_INLINE uint32_t rk_task_end_chunk(const rk_task *task, const rk_visit *visit) {
    return visit->serial != NULL ? rk_table_chunk_count(visit->table) : task->chunk + 1;
}

/// Safe to call from several threads at once, for different tasks of one stage.
void rk_task_run(rk_task *task, rk_worker *worker);
