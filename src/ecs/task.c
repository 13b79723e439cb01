#include "ecs/task.h"

#include "base/os/clock.h"

static void record_shares(const rk_system *system, uint32_t row_count, rk_worker *worker) {
    for (uint32_t i = 0; i < system->reduction_count; i++) {
        const rk_reduction *reduction = &system->reductions[i];
        for (uint32_t row = 0; row < row_count; row += RK_BLOCK_ROWS) {
            const uint8_t *shares = (const uint8_t *)worker->shares[i] + (size_t)row * reduction->size;
            const uint32_t count = row_count - row < RK_BLOCK_ROWS ? row_count - row : RK_BLOCK_ROWS;
            const rk_share_body body = {.partial = rk_reduce_shares(reduction, shares, count), .reduction = i};
            rk_record *record = rk_outbox_append(&worker->outbox, RK_RECORD_SHARE, (rk_entity){0}, sizeof body);
            memcpy(record + 1, &body, sizeof body);
        }
    }
}

static void run_chunk(const rk_visit *visit, uint32_t chunk, rk_worker *worker) {
    const rk_strip *ids = visit->table->strips;
    rk_batch batch = {
        .count = rk_strip_rows_in_leaf(ids, chunk),
        .indices = (const uint32_t *)ids[RK_STRIP_INDEX].leaves[chunk]->bytes,
        .generations = (const uint32_t *)ids[RK_STRIP_GENERATION].leaves[chunk]->bytes,
        .columns = worker->columns,
        .shares = worker->shares,
        .outbox = &worker->outbox,
    };
    uint64_t step_start = worker->is_timing ? rk_clock_ns() : 0;
    for (const rk_step *step = visit->steps.items; step < visit->steps.items + visit->steps.count; step++) {
        const rk_planned_system *planned = step->planned;
        if (step->gait == RK_GAIT_NONE) {
            continue;
        }
        const rk_system *system = planned->system;
        for (uint32_t i = 0; i < system->column_count; i++) {
            rk_page *page = step->strips[i]->leaves[chunk];
            if (system->columns[i].writes) {
                rk_page_settle(page);
            }
            worker->columns[i] = page->bytes;
        }
        batch.shared = planned->shared;
        batch.tick = &planned->tick;
        batch.rng_key = planned->rng_key;
        worker->outbox.system = system;
        worker->outbox.looker = (rk_entity){0};
        if (step->gait == RK_GAIT_WHOLE && worker->parts.before_entity == NULL) {
            planned->loop(&batch);
        } else {
            rk_parts_run(&worker->parts, step, &batch, chunk);
        }
        record_shares(system, batch.count, worker);
        if (worker->is_timing) {
            const uint64_t now = rk_clock_ns();
            worker->system_ns[planned->position] += now - step_start;
            step_start = now;
        }
    }
}

void rk_task_run(rk_task *task, rk_worker *worker) {
    const size_t first_record = worker->outbox.bytes.count;
    for (const rk_visit *visit = task->visits; visit < task->visits + task->visit_count; visit++) {
        for (uint32_t chunk = rk_task_first_chunk(task); chunk < rk_task_end_chunk(task, visit); chunk++) {
            run_chunk(visit, chunk, worker);
        }
    }
    // Most tasks record nothing, and then need not write to a cache line that other threads' tasks share.
    if (worker->outbox.bytes.count != first_record) {
        task->outbox = &worker->outbox;
        task->next_record = first_record;
        task->end_of_records = worker->outbox.bytes.count;
    }
}
