#pragma once
#include "modules/tilemap/codes.h"
#include "modules/tilemap/model.h"
#include "modules/tilemap/tiled/node.h"

// What the parts of the LDtk loader share. It reads JSON through the nodes of the Tiled loader, and so stops at the
// first error as that does.

#define RK_LDTK_MAX_UID INT32_MAX

/// What a layer's definition adds to each of its instances.
typedef struct rk_ldtk_layer_kind {
    int64_t uid;
    rk_point parallax, tile_pivot;
    rk_properties properties;
    const rk_map_tileset *values; ///< Of an IntGrid.
    bool has_rules;
} rk_ldtk_layer_kind;

typedef struct rk_ldtk_reader {
    rk_tiled_status *status;
    rk_map_model *project; ///< The first level, whose arena holds the definitions and all text.
    rk_tiled_file *project_file;
    rk_import *import;
    RK_ARRAY(rk_ldtk_layer_kind) layer_kinds;
    RK_ARRAY(const rk_map_tileset *) tilesets;
    rk_map tileset_by_uid;
    rk_map id_by_iid;
    int64_t cell_count;

    rk_map_model *level; ///< The one that is being read.
    rk_map brush_index;
} rk_ldtk_reader;

/// Makes the empty `model` the project's first level, and gives it the others.
void rk_ldtk_read_project(rk_map_model *model, rk_tiled_node root, rk_import *import);
void rk_ldtk_read_definitions(rk_ldtk_reader *reader, rk_tiled_node definitions);
void rk_ldtk_read_layers(rk_ldtk_reader *reader, rk_tiled_node level);
/// Reads the list `key` of tiles into `base`, or if that is an IntGrid over it, adding layers for those that stack.
void rk_ldtk_read_tiles(rk_ldtk_reader *reader, rk_tiled_node node, const char *key, const rk_ldtk_layer_kind *kind,
                        rk_map_layer *base);

/// The fields of an entity or a level. A point becomes the middle of its cell, whose side is `grid`.
rk_properties rk_ldtk_read_fields(rk_ldtk_reader *reader, rk_tiled_node owner, double grid);
/// Reads the lines `name = value` of the text `key`, leaving room for `spare` more after them.
rk_property *rk_ldtk_read_notes(rk_tiled_node owner, const char *key, size_t spare, size_t *count);
/// The number that stands for the instance id in `key`. Never 0.
uint32_t rk_ldtk_object_id(rk_ldtk_reader *reader, rk_tiled_node node, const char *key);

/// Reads a list of exactly `count` numbers, which must be there.
void rk_ldtk_read_numbers(rk_tiled_node node, const char *key, double *numbers, size_t count);
rk_point rk_ldtk_read_pair(rk_tiled_node node, const char *key);
/// A whole number that must be there.
int32_t rk_ldtk_read_int(rk_tiled_node node, const char *key, int64_t min, int64_t max);
/// The path to open. LDtk's paths start from the project's file, in a level's file too. NULL if there is none.
const char *rk_ldtk_path(const rk_ldtk_reader *reader, rk_tiled_node node, const char *key);
uint32_t rk_ldtk_brush(rk_ldtk_reader *reader, rk_map_brush brush);
/// Counts a layer's cells against the limit.
bool rk_ldtk_take_cells(rk_ldtk_reader *reader, const rk_map_layer *layer);
