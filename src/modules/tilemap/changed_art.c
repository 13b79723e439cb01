#include "modules/tilemap/changed_art.h"

#include "base/hash.h"
#include <stdatomic.h>

enum {
    SPARE_LOOKS = 64,
    /// A frame draws a map once for each view and each entity that shows it.
    DRAWINGS_IN_VIEW = 16,
    IDLE_DRAWINGS_KEPT = 256,
};

typedef struct rk_block_copy {
    uint32_t cells[RK_BLOCK_CELLS];
    atomic_uint references;
    uint64_t key, revision, edition, drawn_in;
} block_copy;

static void release(void *held) {
    block_copy *copy = held;
    if (atomic_fetch_sub(&copy->references, 1) == 1) {
        free(copy);
    }
}

/// Earlier frames go on reading the looks where they were, which the arena keeps.
static uint32_t add_look(rk_changed_art *art, rk_tile_look look) {
    if (art->look_count == art->look_room) {
        art->look_room *= 2;
        art->looks = memcpy(RK_ARENA_NEW(art->maker.arena, rk_tile_look, art->look_room), art->looks,
                            art->look_count * sizeof *art->looks);
    }
    art->looks[art->look_count] = look;
    return art->look_count++;
}

void rk_changed_art_init(rk_changed_art *art, const rk_map_model *model, rk_look_maker maker, uint64_t edition) {
    *art = (rk_changed_art){.model = model,
                            .maker = maker,
                            .look_count = 1,
                            .look_room = (uint32_t)model->brushes.count + SPARE_LOOKS,
                            .last_edition = edition};
    art->looks = RK_ARENA_NEW(maker.arena, rk_tile_look, art->look_room);
    rk_changed_art_add_brushes(art);
}

void rk_changed_art_add_brushes(rk_changed_art *art) {
    while (art->look_count < art->model->brushes.count) {
        add_look(art, rk_look_of_cell(&art->maker, &art->model->brushes.items[art->look_count]));
    }
}

void rk_changed_art_free(rk_changed_art *art) {
    for (size_t i = 0; i < art->copies.count; i++) {
        release(art->copies.items[i]);
    }
    rk_array_free(&art->copies);
    rk_map_free(&art->copy_index);
    rk_map_free(&art->look_by_tile);
    rk_map_free(&art->tiles_seen);
}

/// By the tile rather than by its brush, since the art may be of a newer version of the map than ticks read.
static uint32_t look_of(rk_changed_art *art, rk_tile tile) {
    const uint64_t key = rk_hash_bytes(&tile, sizeof tile);
    uint64_t look = 0;
    if (rk_map_get(&art->look_by_tile, key, &look)) {
        return (uint32_t)look;
    }
    const rk_map_brush brush = {rk_map_find_tileset(art->model, tile.tileset), tile.id, tile.flips, art->model->place};
    if (brush.tileset != NULL) {
        look = add_look(art, rk_look_of_cell(&art->maker, &brush));
        art->reach = rk_area_union(art->reach, rk_look_bounds(&art->looks[look]));
    }
    rk_map_put(&art->look_by_tile, key, look);
    return (uint32_t)look;
}

static void drop_idle_copies(rk_changed_art *art) {
    for (size_t i = art->copies.count; i-- > 0;) {
        block_copy *copy = art->copies.items[i];
        const uint64_t idle = art->drawing - copy->drawn_in;
        if (idle <= (art->copies.count > RK_CHANGED_BLOCK_BUDGET ? DRAWINGS_IN_VIEW : IDLE_DRAWINGS_KEPT)) {
            continue;
        }
        art->copies.items[i] = art->copies.items[--art->copies.count];
        rk_map_put(&art->copy_index, art->copies.items[i]->key, i);
        rk_map_remove(&art->copy_index, copy->key);
        release(copy);
    }
}

void rk_changed_art_begin(rk_changed_art *art, const rk_live_map *live) {
    art->drawing++;
    drop_idle_copies(art);
    if (live == NULL || live->set_tiles.count == 0) {
        return;
    }
    uint64_t seen = 0;
    rk_map_get(&art->tiles_seen, (uintptr_t)live, &seen);
    for (; seen < live->set_tiles.count; seen++) {
        look_of(art, live->set_tiles.items[seen]);
    }
    rk_map_put(&art->tiles_seen, (uintptr_t)live, seen);
}

static void fill(rk_changed_art *art, uint32_t *cells, const rk_map_layer *layer, const rk_live_layer *live,
                 int32_t left, int32_t top) {
    const rk_map_block *own = layer->shows_only_changes ? NULL : rk_layer_find_block(layer, left, top);
    const rk_live_block *changed = rk_live_find_block(live, left, top);
    for (int32_t i = 0; i < RK_BLOCK_CELLS; i++) {
        const int32_t x = left + i % RK_BLOCK_SIDE;
        const int32_t y = top + i / RK_BLOCK_SIDE;
        if (changed->changes[i] == 0 || !rk_live_cell_differs(live, x, y)) {
            cells[i] = own != NULL ? own->cells[i] : 0;
        } else {
            cells[i] = layer->base == NULL ? look_of(art, rk_live_cell(live, x, y)->tile) : 0;
        }
    }
}

/// A rollback that ends with the same cells keeps the copy, and so its edition.
static block_copy *renew(rk_changed_art *art, block_copy *old, uint64_t key, const uint32_t *cells) {
    if (old != NULL && memcmp(old->cells, cells, sizeof old->cells) == 0) {
        return old;
    }
    block_copy *copy = RK_NEW(block_copy, 1);
    memcpy(copy->cells, cells, sizeof copy->cells);
    atomic_init(&copy->references, 1);
    copy->key = key;
    copy->edition = art->last_edition += 2;
    if (old != NULL) {
        release(old);
    }
    return copy;
}

const uint32_t *rk_changed_art_cells(rk_changed_art *art, rk_render_frame *frame, const rk_map_layer *layer,
                                     const rk_live_layer *live, int32_t x, int32_t y, uint64_t *edition) {
    const rk_live_block *block = rk_live_find_block(live, x, y);
    if (block == NULL) {
        return NULL;
    }
    const uint64_t key = rk_hash_combine(rk_hash_combine(0, (uintptr_t)block), (uintptr_t)layer);
    uint64_t index = art->copies.count;
    if (!rk_map_get(&art->copy_index, key, &index)) {
        rk_map_put(&art->copy_index, key, index);
        rk_array_push(&art->copies, NULL);
    }
    block_copy *copy = art->copies.items[index];
    if (copy == NULL || copy->revision != block->revision) {
        uint32_t cells[RK_BLOCK_CELLS];
        fill(art, cells, layer, live, rk_block_start(x), rk_block_start(y));
        copy = art->copies.items[index] = renew(art, copy, key, cells);
        copy->revision = block->revision;
    }
    if (copy->drawn_in != art->drawing) {
        copy->drawn_in = art->drawing;
        atomic_fetch_add(&copy->references, 1);
        rk_render_frame_hold(frame, (rk_render_hold){release, copy});
    }
    *edition = copy->edition;
    return copy->cells;
}
