#pragma once
#include "modules/tilemap/model.h"

typedef struct rk_placed_map {
    const rk_map_model *model;
    rk_point origin; ///< Where its point (0, 0) lies in the world.
} rk_placed_map;

typedef RK_ARRAY(rk_placed_map) rk_placed_maps;

/// A Tiled map is its own only level.
size_t rk_map_level_count(const rk_map_model *file);
const rk_map_model *rk_map_level(const rk_map_model *file, size_t index);
/// The level of another version of a file that has the names of `level`, or else the first.
const rk_map_model *rk_map_same_level(const rk_map_model *file, const rk_map_model *level);
/// Appends what `rk_tilemap.level` chooses: one level at `origin`, or a world with its point (0, 0) there. Reports a
/// choice that fits nothing.
bool rk_map_choose_levels(const rk_map_model *file, const char *choice, rk_point origin, rk_placed_maps *chosen,
                          rk_report *report);
