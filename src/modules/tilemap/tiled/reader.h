#pragma once
#include "modules/tilemap/codes.h"
#include "modules/tilemap/model.h"
#include "modules/tilemap/tiled/node.h"

// What the parts of the Tiled loader share.

#define RK_TILED_FLIP_SHIFT 28
#define RK_TILED_MAX_ID ((1 << RK_TILED_FLIP_SHIFT) - 1)

typedef struct rk_gid_range {
    uint32_t first_gid;
    const rk_map_tileset *tileset;
} rk_gid_range;

/// How one file numbers its tiles. A map has such a table, and so has each template.
typedef RK_ARRAY(rk_gid_range) rk_gid_table;

/// A tileset or template file, which is read once however often it is named.
typedef struct rk_tiled_source {
    const char *absolute_path;
    const char *kind;
    const void *result; ///< NULL while it is being read.
} rk_tiled_source;

/// The files that are being edited. A zeroed one has none.
typedef struct rk_tiled_trees {
    /// NULL for one that is to be read from disk.
    json_t *(*find)(void *user, const char *absolute_path, const char *kind);
    void *user;
} rk_tiled_trees;

typedef struct rk_tiled_reader {
    rk_tiled_status status;
    rk_map_model *model;
    rk_import *import; ///< NULL for a map that is no asset.
    rk_gid_table gids;
    rk_map brush_index;
    RK_ARRAY(rk_tiled_source) sources;
    uint32_t open_sources;
    int64_t cell_count;
    rk_tiled_trees trees;
    bool keeps_gids; ///< Cells get the file's ids rather than brushes.
} rk_tiled_reader;

void rk_tiled_read_map(rk_tiled_reader *reader, rk_tiled_node root);
/// Leaves the model.
void rk_tiled_reader_free(rk_tiled_reader *reader);

/// Reads the root of a file that another names, and returns what it made of it.
typedef const void *rk_tiled_source_reader(rk_tiled_reader *reader, rk_tiled_node root);
/// Returns what `read` makes of the file named by `key`, which holds a `kind`. Returns NULL on failure.
const void *rk_tiled_read_source(rk_tiled_reader *reader, rk_tiled_node node, const char *key, const char *kind,
                                 rk_tiled_source_reader *read);

rk_properties rk_tiled_read_properties(rk_tiled_node owner);
/// Reads the properties that JSON before Tiled 1.2 kept as the members of an object.
rk_properties rk_tiled_read_members(rk_tiled_node object);
/// Reads "class", which some versions of Tiled call "type" on tiles and objects.
const char *rk_tiled_read_class(rk_tiled_node node, const char *fallback);

/// Returns NULL if `owner` has no image.
const rk_map_image *rk_tiled_read_image(rk_tiled_node owner);
/// Reads a tileset, or a reference to one, and adds it to `table`.
void rk_tiled_read_tileset(rk_tiled_reader *reader, rk_tiled_node node, rk_gid_table *table);

/// Returns NULL if the id, which has no flip bits, lies before every tileset.
const rk_gid_range *rk_tiled_find_range(const rk_gid_table *table, uint32_t id);
/// Finds the brush for a tile id with its flip bits. A brush that is new has no `place` yet.
/// Returns false if the id belongs to no tileset, for the caller to report.
bool rk_tiled_find_brush(rk_tiled_reader *reader, const rk_gid_table *table, uint32_t gid, uint32_t *brush);
/// Always returns false.
bool rk_tiled_refuse_gid(rk_tiled_reader *reader, uint32_t gid, rk_place place);

rk_map_objects rk_tiled_read_objects(rk_tiled_reader *reader, rk_tiled_node group);
void rk_tiled_read_cells(rk_tiled_reader *reader, rk_tiled_node node, rk_map_layer *layer);
/// Reads the layers of the map, for which `group` is NULL, or of a group.
void rk_tiled_read_layers(rk_tiled_reader *reader, rk_tiled_node owner, const rk_map_layer *group);
