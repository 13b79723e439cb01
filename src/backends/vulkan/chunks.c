#include "backends/vulkan/chunks.h"

#include "base/hash.h"
#include "base/memory.h"
#include <math.h>

enum { MOST_CELLS = 1 << (RK_VK_SLOT_SIZES - 1), PAGE_QUADS = 1 << 16, IDLE_FRAMES_KEPT = 120 };
/// Beyond so many quads, chunks go as soon as no frame in flight draws them.
enum { QUAD_BUDGET = 1 << 20 };
#define GRID_STEPS_PER_PIXEL 1024.0

typedef struct rk_vk_page {
    rk_vk_buffer quads;
    rk_vk_run *runs; ///< A slot's are at the same place as its quads, which they never outnumber.
} page;

typedef struct rk_vk_chunk {
    uint64_t key, used_in;
    uint64_t good_from, good_until; ///< The milliseconds in which its tiles show these stills.
    uint32_t slot;                  ///< Its first quad, counted over all pages.
    uint32_t size_class, run_count;
} kept_chunk;

void rk_vk_chunks_destroy(rk_vk_device *device, rk_vk_chunks *chunks) {
    for (size_t i = 0; i < chunks->pages.count; i++) {
        rk_vk_buffer_destroy(device, &chunks->pages.items[i].quads);
        free(chunks->pages.items[i].runs);
    }
    for (size_t i = 0; i < RK_VK_SLOT_SIZES; i++) {
        rk_array_free(&chunks->free_slots[i]);
    }
    rk_array_free(&chunks->pages);
    rk_array_free(&chunks->kept);
    rk_map_free(&chunks->places);
}

void rk_vk_chunks_sweep(rk_vk_device *device, rk_vk_chunks *chunks) {
    for (size_t i = chunks->kept.count; i-- > 0;) {
        kept_chunk *kept = &chunks->kept.items[i];
        const uint64_t idle_frames = chunks->quads_kept > QUAD_BUDGET ? RK_VK_FRAMES_IN_FLIGHT + 1 : IDLE_FRAMES_KEPT;
        if (kept->used_in + idle_frames >= device->frame) {
            continue;
        }
        chunks->quads_kept -= 1u << kept->size_class;
        rk_array_push(&chunks->free_slots[kept->size_class], kept->slot);
        rk_map_remove(&chunks->places, kept->key);
        if (i != --chunks->kept.count) {
            *kept = chunks->kept.items[chunks->kept.count];
            rk_map_put(&chunks->places, kept->key, i);
        }
    }
}

bool rk_vk_chunk_can_be_kept(const rk_tile_chunk *chunk) {
    return chunk->edition != 0 && (uint64_t)chunk->columns * chunk->rows <= MOST_CELLS;
}

static uint64_t key_of(const rk_tile_chunk *chunk) {
    uint64_t step = 0;
    memcpy(&step, &chunk->step, sizeof step);
    const uint64_t parts[] = {chunk->edition,
                              (uintptr_t)chunk->looks,
                              (uintptr_t)chunk->cells,
                              (uint64_t)chunk->columns << 32 | chunk->rows,
                              (uint64_t)(uint32_t)chunk->column_stride << 32 | (uint32_t)chunk->row_stride,
                              step};
    return rk_hash_bytes(parts, sizeof parts);
}

static bool take_slot(rk_vk_device *device, rk_vk_chunks *chunks, kept_chunk *kept) {
    if (chunks->free_slots[kept->size_class].count > 0) {
        kept->slot = chunks->free_slots[kept->size_class].items[--chunks->free_slots[kept->size_class].count];
        return true;
    }
    const uint32_t size = 1u << kept->size_class;
    if (chunks->slots_end + size > chunks->pages.count * PAGE_QUADS) {
        page added = {0};
        if (!rk_vk_buffer_create(device, &added.quads, PAGE_QUADS * sizeof(rk_quad), RK_VK_ON_DEVICE)) {
            return false;
        }
        added.runs = RK_NEW(rk_vk_run, PAGE_QUADS);
        chunks->slots_end = (uint32_t)chunks->pages.count * PAGE_QUADS;
        rk_array_push(&chunks->pages, added);
    }
    kept->slot = chunks->slots_end;
    chunks->slots_end += size;
    return true;
}

static kept_chunk *find_or_add(rk_vk_device *device, rk_vk_chunks *chunks, const rk_tile_chunk *chunk) {
    kept_chunk added = {.key = key_of(chunk)};
    uint64_t place = chunks->kept.count;
    if (!rk_map_get(&chunks->places, added.key, &place)) {
        while (1u << added.size_class < chunk->columns * chunk->rows) {
            added.size_class++;
        }
        if (!take_slot(device, chunks, &added)) {
            return NULL;
        }
        rk_map_put(&chunks->places, added.key, place);
        rk_array_push(&chunks->kept, added);
        chunks->quads_kept += 1u << added.size_class;
    }
    return &chunks->kept.items[place];
}

rk_quad rk_vk_place_tile(const rk_tile_chunk *chunk, const rk_tile_still *still, rk_point position) {
    rk_quad quad = still->quad;
    rk_point corner = {quad.corner.x, quad.corner.y};
    const bool is_in_grid = chunk->step.x != 0 || chunk->step.y != 0;
    if (is_in_grid && (quad.across.x == 0 || quad.across.y == 0)) {
        // With few bits after the point, sums of floats are exact, and neighbours agree on the edge between them.
        corner = (rk_point){rint(corner.x * GRID_STEPS_PER_PIXEL) / GRID_STEPS_PER_PIXEL,
                            rint(corner.y * GRID_STEPS_PER_PIXEL) / GRID_STEPS_PER_PIXEL};
    }
    quad.corner = (rk_vec2){(float)(corner.x + position.x), (float)(corner.y + position.y)};
    quad.color = RK_WHITE;
    return quad;
}

/// Shortens the time for which the chunk is good to that of one of its stills.
static void limit_to_still(kept_chunk *kept, const rk_tile_look *look, const rk_tile_still *still, uint64_t now) {
    const uint64_t length = look->stills[look->count - 1].ends_at;
    if (look->count == 1 || length == 0) {
        return;
    }
    const uint64_t loop_start = now - now % length;
    const uint64_t from = loop_start + (still > look->stills ? still[-1].ends_at : 0);
    const uint64_t until = loop_start + still->ends_at;
    kept->good_from = from > kept->good_from ? from : kept->good_from;
    kept->good_until = until < kept->good_until ? until : kept->good_until;
}

/// Returns the number of quads.
static uint32_t list_quads(kept_chunk *kept, const rk_tile_chunk *chunk, uint64_t now, rk_quad *quads,
                           rk_vk_run *runs) {
    uint32_t count = 0;
    kept->run_count = 0;
    kept->good_from = 0;
    kept->good_until = UINT64_MAX;
    for (uint32_t row = 0; row < chunk->rows; row++) {
        const uint32_t *cells = chunk->cells + (ptrdiff_t)row * chunk->row_stride;
        for (uint32_t column = 0; column < chunk->columns; column++) {
            const rk_tile_look *look = &chunk->looks[cells[(ptrdiff_t)column * chunk->column_stride]];
            const rk_tile_still *still = rk_tile_look_at(look, now);
            if (still == NULL) {
                continue;
            }
            limit_to_still(kept, look, still, now);
            if (kept->run_count == 0 || runs[kept->run_count - 1].texture != still->texture) {
                runs[kept->run_count++] = (rk_vk_run){still->texture};
            }
            runs[kept->run_count - 1].count++;
            quads[count++] =
                rk_vk_place_tile(chunk, still, (rk_point){(double)column * chunk->step.x, (double)row * chunk->step.y});
        }
    }
    return count;
}

rk_vk_tiles rk_vk_chunks_get(rk_vk_device *device, rk_vk_chunks *chunks, rk_vk_stream *stream,
                             const rk_tile_chunk *chunk, uint64_t milliseconds) {
    kept_chunk *kept = find_or_add(device, chunks, chunk);
    if (kept == NULL) {
        return (rk_vk_tiles){0};
    }
    kept->used_in = device->frame;
    const page *home = &chunks->pages.items[kept->slot / PAGE_QUADS];
    rk_vk_run *runs = home->runs + kept->slot % PAGE_QUADS;
    const rk_vk_span slot = {home->quads.handle, kept->slot % PAGE_QUADS * sizeof(rk_quad)};
    if (milliseconds < kept->good_from || milliseconds >= kept->good_until) {
        rk_quad quads[MOST_CELLS];
        const size_t size = list_quads(kept, chunk, milliseconds, quads, runs) * sizeof(rk_quad);
        const rk_vk_span sent = size > 0 ? rk_vk_stream_send(device, stream, quads, size) : (rk_vk_span){0};
        if (sent.buffer == VK_NULL_HANDLE) {
            return (rk_vk_tiles){0};
        }
        vkCmdCopyBuffer(stream->uploads, sent.buffer, slot.buffer, 1, &(VkBufferCopy){sent.offset, slot.offset, size});
        chunks->uploads++;
    }
    return (rk_vk_tiles){slot, runs, kept->run_count};
}
