// Setting cells, and keeping the index of changed cells in step with the world.
#include "modules/tilemap/changes.h"

#include "ecs/world.h"
#include "modules/tilemap/codes.h"
#include "modules/tilemap/live.h"
#include "modules/tilemap/placement.h"
#include "modules/tilemap/solid.h"

#define ALL_FLIPS (RK_FLIP_X | RK_FLIP_Y | RK_FLIP_DIAGONAL | RK_FLIP_TURN_120)

static rk_live_block *block_for(rk_live_layer *layer, rk_map_cell cell) {
    rk_live_block *block = rk_live_find_block(layer, cell.x, cell.y);
    if (block == NULL) {
        block = RK_ARENA_NEW(&layer->owner->arena, rk_live_block, 1);
        rk_map_put(&layer->block_index, rk_block_key(cell.x, cell.y), layer->blocks.count);
        rk_array_push(&layer->blocks, block);
    }
    layer->changed = rk_cell_range_union(layer->changed, (rk_cell_range){cell.x, cell.y, cell.x + 1, cell.y + 1});
    return block;
}

static uint32_t *entry_of(rk_live_layer *layer, rk_map_cell cell) {
    return &block_for(layer, cell)->changes[rk_block_offset(cell.x, cell.y)];
}

static void show(const rk_tiles *tiles, const rk_live_change *change) {
    block_for(change->layer, change->value.cell)->revision++;
    rk_tiles_update_solid(tiles, change->layer, change->value.cell.x, change->value.cell.y);
    const rk_live_maps *live = tiles->maps;
    if (live->after_change != NULL && change->layer->can_be_solid) {
        live->after_change(live->after_change_user, change->layer, change->value.cell.x, change->value.cell.y);
    }
}

/// A tile whose tileset has left the map since the change was saved counts as none.
static void give_tile(const rk_tiles *tiles, rk_live_change *change, rk_tile tile) {
    change->value.tile = tile;
    if (change->layer == NULL) {
        return;
    }
    rk_live_map *map = change->layer->map;
    change->brush = 0;
    rk_live_find_brush(tiles->maps, map, tile, &change->brush);
    rk_live_brush *brush = &map->brushes.items[change->brush];
    if (!brush->was_set) {
        brush->was_set = true;
        rk_array_push(&map->set_tiles, brush->tile);
    }
    show(tiles, change);
}

static void push_change(const rk_tiles *tiles, rk_entity entity, rk_tile_change value) {
    rk_live_maps *live = tiles->maps;
    rk_live_change change = {entity, value};
    rk_live_layer *layer = rk_live_find_layer(live, value.cell.layer);
    if (layer != NULL && rk_cell_range_holds(layer->extent, value.cell.x, value.cell.y)) {
        uint32_t *entry = entry_of(layer, value.cell);
        change.layer = layer;
        change.shadowed = *entry;
        *entry = (uint32_t)live->changes.count + 1;
    }
    rk_array_push(&live->changes, change);
    give_tile(tiles, &live->changes.items[live->changes.count - 1], value.tile);
}

static void keep_changes(const rk_tiles *tiles, size_t count) {
    rk_live_maps *live = tiles->maps;
    while (live->changes.count > count) {
        const rk_live_change *change = &live->changes.items[--live->changes.count];
        if (change->layer != NULL) {
            *entry_of(change->layer, change->value.cell) = change->shadowed;
            show(tiles, change);
        }
    }
}

/// Ticks only append changes and alter their tiles, so all but the last few rows are mostly found as they were.
static void follow_row(const rk_tiles *tiles, size_t index, rk_entity entity, const rk_tile_change *value) {
    rk_live_change *known = index < tiles->maps->changes.count ? &tiles->maps->changes.items[index] : NULL;
    if (known == NULL || memcmp(&known->value.cell, &value->cell, sizeof value->cell) != 0) {
        keep_changes(tiles, index);
        push_change(tiles, entity, *value);
        return;
    }
    known->entity = entity;
    if (!rk_tile_equal(known->value.tile, value->tile)) {
        give_tile(tiles, known, value->tile);
    }
}

static void follow_table(const rk_tiles *tiles, const rk_table *table, const rk_layout *layout, size_t first) {
    const rk_strip *columns = rk_table_strips_of(table, layout);
    for (uint32_t row = 0; row < rk_table_count(table); row++) {
        const rk_tile_change value = {{rk_strip_get_uint32(&columns[0], row),
                                       (int32_t)rk_strip_get_uint32(&columns[1], row),
                                       (int32_t)rk_strip_get_uint32(&columns[2], row)},
                                      {rk_strip_get_uint32(&columns[3], row), rk_strip_get_uint32(&columns[4], row),
                                       rk_strip_get_uint32(&columns[5], row)}};
        follow_row(tiles, first + row, rk_table_entity(table, row), &value);
    }
}

static void follow(const rk_tiles *tiles, const rk_world *world) {
    rk_live_maps *live = tiles->maps;
    const rk_layout *layout = rk_registry_find_component(&world->registry, RK_TYPE(rk_tile_change));
    if (live == NULL || layout == NULL) {
        return;
    }
    rk_carriers_match(&live->carriers, world, layout, NULL);
    size_t count = 0;
    for (size_t i = 0; i < live->carriers.tables.count; i++) {
        follow_table(tiles, live->carriers.tables.items[i], layout, count);
        count += rk_table_count(live->carriers.tables.items[i]);
    }
    keep_changes(tiles, count);
}

static void refresh(rk_world *world) {
    follow(rk_world_shared(world, RK_TYPE(rk_tiles), NULL), world);
}

void rk_tiles_follow(const rk_tiles *tiles, rk_world *world) {
    world->refresh_tiles = tiles->maps != NULL ? refresh : NULL;
    follow(tiles, world);
}

static bool change_cell(rk_world *world, const rk_tiles *tiles, rk_live_layer *layer, const rk_tile_change *wanted,
                        rk_error *err) {
    const rk_value value = {RK_TYPE(rk_tile_change), wanted};
    const uint32_t entry = *entry_of(layer, wanted->cell);
    if (entry != 0) {
        rk_live_change *change = &tiles->maps->changes.items[entry - 1];
        give_tile(tiles, change, wanted->tile);
        return rk_world_set(world, change->entity, value, err);
    }
    const rk_entity entity = rk_world_spawn(world, &value, 1, err);
    if (!rk_entity_is_none(entity)) {
        push_change(tiles, entity, *wanted);
    }
    return !rk_entity_is_none(entity);
}

static void announce(rk_world *world, const rk_live_layer *layer, rk_map_cell cell, const rk_outline *old_outlines) {
    if (world->after_tile_change == NULL || !layer->can_be_solid) {
        return;
    }
    rk_area area = rk_area_with_outlines((rk_area){.max = layer->layout.cell_size}, old_outlines);
    area = rk_area_with_outlines(area, rk_live_cell(layer, cell.x, cell.y)->outlines);
    area = rk_area_moved(area, rk_live_cell_corner(layer, cell.x, cell.y));
    world->after_tile_change(world,
                             (rk_rect){{(float)area.min.x, (float)area.min.y}, {(float)area.max.x, (float)area.max.y}});
}

static bool set_tile(rk_world *world, const rk_errand *errand, rk_error *err) {
    const rk_tile_change *wanted = errand->body;
    const rk_map_cell cell = wanted->cell;
    const rk_tiles *tiles = rk_world_shared(world, RK_TYPE(rk_tiles), NULL);
    rk_live_layer *layer = tiles != NULL ? rk_live_find_layer(tiles->maps, cell.layer) : NULL;
    uint32_t brush = 0;
    if (layer == NULL) {
        return rk_fail(
            err, RK_CODE_MAP_BAD_CHANGE, (rk_place){0},
            "the cell to set is in no layer; give rk_tiles_cell or rk_tiles_cell_at the name of a tile layer");
    }
    if (!rk_live_find_brush(tiles->maps, layer->map, wanted->tile, &brush)) {
        return rk_fail(
            err, RK_CODE_MAP_BAD_CHANGE, (rk_place){0},
            "the map of layer \"%s\" lacks the tileset of the tile to set; correct its name, or add it to the map",
            layer->layer->name);
    }
    if (!rk_cell_range_holds(layer->extent, cell.x, cell.y) ||
        rk_tile_equal(rk_live_cell(layer, cell.x, cell.y)->tile, wanted->tile)) {
        return true;
    }
    const rk_outline *old_outlines = rk_live_cell(layer, cell.x, cell.y)->outlines;
    if (!change_cell(world, tiles, layer, wanted, err)) {
        return false;
    }
    announce(world, layer, cell, old_outlines);
    return true;
}

void rk_outbox_set_tile_(rk_outbox *outbox, rk_entity sender, rk_map_cell cell, rk_tile tile) {
    tile.flips &= ALL_FLIPS;
    const rk_tile_change change = {cell, tile.tileset != 0 ? tile : RK_NO_TILE};
    rk_outbox_errand(outbox, set_tile, &(rk_errand){.sender = sender, .body = &change}, sizeof change);
}
