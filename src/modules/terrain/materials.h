#pragma once
#include "modules/tilemap/live.h"

typedef struct rk_tile_material {
    float friction, restitution;
    uint8_t layer;
    bool is_one_way;
} rk_tile_material;

/// `own` are the properties of a shape of `brush`.
rk_tile_material rk_tile_material_of(const rk_live_layer *layer, const rk_live_brush *brush, rk_properties own);
/// Changes what `properties` name.
void rk_tile_material_read(rk_tile_material *material, rk_properties properties);
/// Warns of those among them that would be ignored.
void rk_tile_material_check(rk_properties properties, rk_report *report);
/// The same for a map, its tile layers and their groups, and its tilesets, tiles and shapes.
void rk_map_check_materials(const rk_map_model *model, rk_report *report);
