// A system on part of a chunk: stretch by stretch where paces differ, and on gathered rows where it is staggered.
#include "ecs/task.h"

enum {
    /// Gathered rows stay in the first-level cache.
    GATHERED_BYTES = 16 * 1024,
    COLUMN_ALIGNMENT = 32,
};

static size_t padded(size_t size) {
    return (size + COLUMN_ALIGNMENT - 1) / COLUMN_ALIGNMENT * COLUMN_ALIGNMENT;
}

void rk_parts_equip(rk_parts *parts, const rk_plan *plan, size_t chunk_rows) {
    // The spare items keep two threads' lists off one cache line.
    *parts = (rk_parts){.columns = RK_NEW(void *, plan->most_columns + 8),
                        .shares = RK_NEW(void *, plan->most_reductions + 8)};
    if (plan->has_staggered) {
        const size_t padding = ((size_t)plan->most_columns + 1) * COLUMN_ALIGNMENT;
        parts->picked = RK_NEW(uint32_t, chunk_rows);
        parts->gathered_columns = RK_NEW(void *, plan->most_columns + 8);
        parts->gathered =
            rk_alloc_aligned(COLUMN_ALIGNMENT, padded(GATHERED_BYTES + plan->widest_staggered_row) + padding);
    }
}

void rk_parts_free(rk_parts *parts) {
    free(parts->columns);
    free(parts->shares);
    free(parts->picked);
    free(parts->gathered_columns);
    rk_free_aligned(parts->gathered);
}

/// `own` has each row's own pace, or is NULL.
static void run_stretches(const rk_step *step, const rk_batch *rows, const float *own, rk_parts *parts) {
    const rk_system *system = step->planned->system;
    rk_tick tick = *rows->tick;
    rk_batch stretch = *rows;
    stretch.tick = &tick;
    stretch.columns = parts->columns;
    stretch.shares = parts->shares;
    for (uint32_t first = 0, end = 0; first < rows->count; first = end) {
        const bool is_one_by_one = parts->before_entity != NULL;
        end = own != NULL || is_one_by_one ? first + 1 : rows->count;
        while (!is_one_by_one && end < rows->count && own[end] == own[first]) {
            end++;
        }
        const float pace = step->pace * (own != NULL ? own[first] : 1);
        if (!(pace > 0) && system->reduction_count == 0) {
            continue;
        }
        tick.dt = rows->tick->dt * pace;
        stretch.count = end - first;
        stretch.indices = rows->indices + first;
        stretch.generations = rows->generations + first;
        for (uint32_t i = 0; i < system->column_count; i++) {
            parts->columns[i] = (uint8_t *)rows->columns[i] + (size_t)first * step->strips[i]->row_size;
        }
        for (uint32_t i = 0; i < system->reduction_count; i++) {
            parts->shares[i] = (uint8_t *)rows->shares[i] + (size_t)first * system->reductions[i].size;
        }
        if (is_one_by_one) {
            parts->before_entity(parts->user, (rk_entity){*stretch.indices, *stretch.generations});
        }
        step->planned->loop(&stretch);
    }
}

static uint32_t pick_rows(const rk_batch *chunk, uint32_t *picked) {
    const uint32_t every = chunk->tick->span;
    const uint32_t phase = (uint32_t)(chunk->tick->number % every);
    // Modulo 2^64, only the multiples of `every` times this come out below it. That spares a division for each row.
    const uint64_t inverse = UINT64_MAX / every + 1;
    const uint32_t *indices = chunk->indices;
    const uint32_t row_count = chunk->count;
    size_t count = 0;
    for (uint32_t row = 0; row < row_count; row++) {
        picked[count] = row;
        count += (uint64_t)(indices[row] + phase) * inverse < inverse;
    }
    return (uint32_t)count;
}

static void gather(void *to, const void *column, uint32_t size, const uint32_t *rows, uint32_t count) {
    for (size_t i = 0; size == 4 && i < count; i++) {
        memcpy((uint8_t *)to + i * 4, (const uint8_t *)column + (size_t)rows[i] * 4, 4);
    }
    for (size_t i = 0; size != 4 && i < count; i++) {
        memcpy((uint8_t *)to + i * size, (const uint8_t *)column + (size_t)rows[i] * size, size);
    }
}

static void scatter(void *column, const void *from, uint32_t size, const uint32_t *rows, uint32_t count) {
    for (size_t i = 0; i < count; i++) {
        rk_copy_row((uint8_t *)column + (size_t)rows[i] * size, (const uint8_t *)from + i * size, size);
    }
}

/// Runs `count` of the picked rows, from the `first` on. A staggered system has no reductions.
static void run_gathered(const rk_step *step, const rk_batch *chunk, const float *own, uint32_t first, uint32_t count,
                         rk_parts *parts) {
    const rk_system *system = step->planned->system;
    const uint32_t *rows = parts->picked + first;
    uint32_t indices[RK_BLOCK_ROWS];
    uint32_t generations[RK_BLOCK_ROWS];
    float paces[RK_BLOCK_ROWS];
    gather(indices, chunk->indices, sizeof *indices, rows, count);
    gather(generations, chunk->generations, sizeof *generations, rows, count);
    gather(paces, own, sizeof *paces, rows, own != NULL ? count : 0);
    uint8_t *room = parts->gathered;
    for (uint32_t i = 0; i < system->column_count; i++) {
        const uint32_t size = step->strips[i]->row_size;
        parts->gathered_columns[i] = room;
        gather(room, chunk->columns[i], size, rows, count);
        room += padded((size_t)size * count);
    }
    rk_batch batch = *chunk;
    batch.count = count;
    batch.indices = indices;
    batch.generations = generations;
    batch.columns = parts->gathered_columns;
    run_stretches(step, &batch, own != NULL ? paces : NULL, parts);
    for (uint32_t i = 0; i < system->column_count; i++) {
        if (system->columns[i].writes) {
            scatter(chunk->columns[i], parts->gathered_columns[i], step->strips[i]->row_size, rows, count);
        }
    }
}

void rk_parts_run(rk_parts *parts, const rk_step *step, const rk_batch *batch, uint32_t chunk) {
    const float *own = step->own_paces != NULL ? (const float *)step->own_paces->leaves[chunk]->bytes : NULL;
    if (!step->planned->is_staggered) {
        run_stretches(step, batch, own, parts);
        return;
    }
    const uint32_t count = pick_rows(batch, parts->picked);
    const uint32_t fitting = GATHERED_BYTES / (step->planned->row_size + 1) + 1;
    const uint32_t at_once = fitting < RK_BLOCK_ROWS ? fitting : RK_BLOCK_ROWS;
    for (uint32_t first = 0; first < count; first += at_once) {
        run_gathered(step, batch, own, first, count - first < at_once ? count - first : at_once, parts);
    }
}
