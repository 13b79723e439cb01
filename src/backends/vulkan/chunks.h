#pragma once
#include "backends/vulkan/stream.h"
#include "base/map.h"

/// A chunk's quads take a slot of 2^N, for an N below this.
#define RK_VK_SLOT_SIZES 9

/// Quads that follow each other and share a texture.
typedef struct rk_vk_run {
    const rk_texture *texture;
    uint32_t count;
} rk_vk_run;

/// Tiles that are ready to draw, each placed from the chunk's first cell.
typedef struct rk_vk_tiles {
    rk_vk_span quads;
    const rk_vk_run *runs;
    uint32_t run_count;
} rk_vk_tiles;

/// Tile chunks as quads in the device's memory. One is made again only when a tile of it shows another still.
typedef struct rk_vk_chunks {
    RK_ARRAY(struct rk_vk_page) pages;
    uint32_t slots_end, quads_kept;
    RK_ARRAY(uint32_t) free_slots[RK_VK_SLOT_SIZES];
    RK_ARRAY(struct rk_vk_chunk) kept;
    rk_map places; ///< In `kept`, by a hash of all that a chunk's quads depend on.
    uint64_t uploads;
} rk_vk_chunks;

void rk_vk_chunks_destroy(rk_vk_device *device, rk_vk_chunks *chunks);
/// Before a frame is recorded: drops those that have not been drawn for a while.
void rk_vk_chunks_sweep(rk_vk_device *device, rk_vk_chunks *chunks);
bool rk_vk_chunk_can_be_kept(const rk_tile_chunk *chunk);
/// For a chunk that can be kept. The result lasts for the frame, and has no runs after a failure.
rk_vk_tiles rk_vk_chunks_get(rk_vk_device *device, rk_vk_chunks *chunks, rk_vk_stream *stream,
                             const rk_tile_chunk *chunk, uint64_t milliseconds);
/// The quad of a still in a cell of the chunk that lies at `position`.
rk_quad rk_vk_place_tile(const rk_tile_chunk *chunk, const rk_tile_still *still, rk_point position);
