#pragma once
#include "base/array.h"
#include "base/map.h"
#include "base/memory.h"
#include "render/view.h"
#include <retick/asset_manager.h>
#include <retick/color.h>
#include <retick/error.h>
#include <retick/tilemap.h>

// A map as its files describe it, whatever their syntax. It holds no pixels, and never changes once loaded.

/// In all of a map's tile layers together, each counted in whole blocks.
#define RK_MAP_MAX_CELLS (1 << 26)
/// How far a cell may lie from cell (0, 0), along either axis.
#define RK_MAP_MAX_COORDINATE (1 << 20)
/// The largest offset, position or size, in pixels.
#define RK_MAP_MAX_PIXELS 1e9
/// For groups inside groups, and for properties inside properties.
#define RK_MAP_MAX_NESTING 64

typedef enum rk_property_kind {
    RK_PROPERTY_STRING,
    RK_PROPERTY_INT,
    RK_PROPERTY_FLOAT,
    RK_PROPERTY_BOOL,
    RK_PROPERTY_COLOR,
    RK_PROPERTY_FILE,
    RK_PROPERTY_OBJECT,
    RK_PROPERTY_CLASS,
    RK_PROPERTY_LIST,
} rk_property_kind;

typedef struct rk_properties {
    const struct rk_property *items;
    size_t count;
} rk_properties;

typedef struct rk_property {
    const char *name;        ///< Empty for an item of a list.
    const char *custom_type; ///< The name of its enum or class, or empty.
    rk_place place;
    rk_property_kind kind;
    union {
        const char *text; ///< A string, or the path to open for a file.
        int64_t integer;  ///< An int, or an object's id.
        double number;
        bool flag;
        rk_color color;
        rk_properties members; ///< Of a class or a list.
    };
    const char *written; ///< A file's path as the map has it, which is the same on every machine.
    bool has_flat_name;  ///< An LDtk field, whose name can hold no dot.
    bool is_point;       ///< A class of the floats x and y, from its layer's point (0, 0).
} rk_property;

typedef struct rk_map_image {
    const char *file; ///< The path to open. NULL if the image is embedded.
    const uint8_t *embedded;
    size_t embedded_size;
    rk_place place;         ///< Where the map or tileset names it.
    uint32_t width, height; ///< What it measured when that file was saved. 0 if unknown.
    bool has_key;
    rk_color key; ///< The colour that stands for transparent.
} rk_map_image;

typedef enum rk_map_shape {
    RK_SHAPE_RECTANGLE,
    RK_SHAPE_ELLIPSE,
    RK_SHAPE_CAPSULE,
    RK_SHAPE_POINT,
    RK_SHAPE_POLYGON,
    RK_SHAPE_POLYLINE,
    RK_SHAPE_TEXT,
} rk_map_shape;

/// An object, with what it takes from its template filled in.
typedef struct rk_map_object {
    uint32_t id;
    const char *name, *class_name;
    rk_place place;
    rk_map_shape shape;
    uint32_t brush; ///< Not 0 for a tile object.
    rk_point position, size;
    double degrees, opacity;
    bool visible;
    const rk_point *points; ///< Of a polygon or polyline, from `position`.
    size_t point_count;
    const char *text;
    rk_properties properties;
} rk_map_object;

typedef struct rk_map_objects {
    const rk_map_object *items;
    size_t count;
} rk_map_objects;

typedef struct rk_tile_frame {
    uint32_t tile_id; ///< In the same tileset.
    uint32_t milliseconds;
} rk_tile_frame;

/// What a tileset says about one tile. Most tiles of a sheet have none.
typedef struct rk_map_tile {
    uint32_t id;
    rk_place place;
    const char *class_name;
    const rk_map_image *image;    ///< In a collection of images.
    uint32_t x, y, width, height; ///< The part of `image` to show. A size of 0 is the image's.
    rk_color color;               ///< All that a tile of a palette shows.
    const rk_tile_frame *frames;
    size_t frame_count;
    rk_map_objects shapes;
    rk_properties properties;
} rk_map_tile;

typedef struct rk_map_tileset {
    const char *name;
    uint32_t index;            ///< Among the map's tilesets.
    const rk_map_image *image; ///< NULL for a collection of images.
    uint32_t tile_width, tile_height, margin, spacing;
    rk_point offset;
    bool has_alignment;
    rk_point alignment; ///< The point of a tile object that lies at its position, from (0, 0) to (1, 1).
    bool fills_cell;    ///< Tiles are drawn at the size of the map's cells.
    bool keeps_aspect;
    bool is_palette;          ///< Its tiles are plain colours.
    bool hangs_from_top;      ///< A tile's top-left corner is its cell's, as in LDtk.
    uint32_t columns;         ///< If not 0, the sheet has so many, and its edge may cut the last tiles short.
    const rk_map_tile *tiles; ///< Sorted by id.
    size_t tile_count;
    rk_properties properties;
} rk_map_tileset;

/// A tile in one of its orientations. Cells and tile objects hold an index into the map's brushes, where 0 is none,
/// so whatever depends on the tile is worked out once for each brush and then found by index.
typedef struct rk_map_brush {
    const rk_map_tileset *tileset;
    uint32_t tile_id;
    uint32_t flips;
    rk_place place; ///< Where it is first used.
} rk_map_brush;

#define RK_BLOCK_SHIFT 4
#define RK_BLOCK_SIDE (1 << RK_BLOCK_SHIFT)
#define RK_BLOCK_CELLS (1 << 2 * RK_BLOCK_SHIFT)

/// A square of cells that is not all empty. Its position is a multiple of its side.
typedef struct rk_map_block {
    int32_t x, y;
    uint32_t cells[RK_BLOCK_CELLS];
} rk_map_block;

/// A rectangle of cells. `right` and `bottom` are just outside it.
typedef struct rk_cell_range {
    int32_t left, top, right, bottom;
} rk_cell_range;

typedef enum rk_layer_kind { RK_LAYER_TILES, RK_LAYER_OBJECTS, RK_LAYER_IMAGE, RK_LAYER_GROUP } rk_layer_kind;

typedef struct rk_map_layer {
    rk_layer_kind kind;
    const char *name, *class_name;
    rk_place place;
    const struct rk_map_layer *group; ///< NULL at the top level.
    rk_properties properties;

    // These include what its groups pass on.
    bool visible;
    double opacity;
    double tint[4]; ///< Red, green, blue and alpha, from 0 to 1.
    rk_point offset, parallax;

    RK_ARRAY(rk_map_block *) blocks;
    rk_map block_index;
    rk_cell_range used; ///< Holds every cell that is not empty.

    int32_t cell_side; ///< If not 0, its cells are squares of this size, and `cells` is how many there are.
    rk_cell_range cells;
    /// If not NULL, this only shows more of that layer, such as stacked tiles, and nothing where that was changed.
    const struct rk_map_layer *base;
    bool shows_only_changes; ///< An IntGrid whose own cells are shown by such layers.

    rk_map_objects objects;
    bool objects_by_y;

    const rk_map_image *image; ///< May be NULL in an image layer too.
    bool repeat_x, repeat_y;
} rk_map_layer;

typedef enum rk_orientation {
    RK_ORIENTATION_ORTHOGONAL,
    RK_ORIENTATION_ISOMETRIC,
    RK_ORIENTATION_STAGGERED,
    RK_ORIENTATION_HEXAGONAL,
} rk_orientation;

typedef struct rk_map_model {
    rk_place place;
    const char *class_name;
    rk_orientation orientation;
    bool infinite;
    int32_t width, height; ///< In cells.
    int32_t cell_width, cell_height;
    bool draws_leftward, draws_upward;
    bool stagger_x, stagger_even;
    int32_t hex_side;
    rk_point parallax_origin;
    rk_color background;
    rk_properties properties;
    RK_ARRAY(const rk_map_tileset *) tilesets; ///< Its own, and those that only its templates use.
    RK_ARRAY(rk_map_brush) brushes;
    RK_ARRAY(rk_map_layer *) layers; ///< From back to front, each group before what it holds.

    // Only for LDtk. A project's model is that of its first level, and owns the others.
    const char *level_name, *world_name;
    rk_point level_size, world_position;
    RK_ARRAY(struct rk_map_model *) other_levels;

    rk_arena arena;
} rk_map_model;

/// Reads an LDtk project, or a Tiled map with its tilesets and templates in XML, JSON or a mix. Reads no image.
/// Reports the first error and returns NULL, or may report warnings.
rk_map_model *rk_map_model_load(const char *path, rk_report *report);
/// The same as an asset, which then depends on its tilesets and templates.
rk_map_model *rk_map_model_import(rk_import *import);
/// Has no layers, and only the brush that stands for none.
rk_map_model *rk_map_model_create(void);
/// A chequered square, to show in place of a map that cannot be loaded.
rk_map_model *rk_map_model_create_placeholder(void);
void rk_map_model_destroy(rk_map_model *model);

/// Adds a visible layer in front of the others.
rk_map_layer *rk_map_model_add_layer(rk_map_model *model, rk_layer_kind kind, const char *name);

/// What stands for a tileset in an `rk_tile`: never 0, and kept while its name is, however else the map is edited.
uint32_t rk_tileset_key(const rk_map_model *model, const rk_map_tileset *tileset);
/// The same for the layer or tileset that has `namesakes` of its name before it.
uint32_t rk_key_of_name(const char *name, uint32_t namesakes);
/// Returns NULL if no tileset has that key.
const rk_map_tileset *rk_map_find_tileset(const rk_map_model *model, uint32_t key);
/// A tile's own size as the files give it. No image is read, since a run without pictures must place things alike.
rk_point rk_tileset_tile_size(const rk_map_tileset *tileset, const rk_map_tile *tile);
/// Returns NULL if the tileset says nothing about that tile.
const rk_map_tile *rk_tileset_find_tile(const rk_map_tileset *tileset, uint32_t id);

/// Reads "#RRGGBB" or "#AARRGGBB", where the "#" may be left out.
bool rk_map_parse_color(const char *text, rk_color *color);

/// Returns NULL if there is no such property.
const rk_property *rk_properties_find(rk_properties properties, const char *name);
/// The same, but a dot may also lead to a member of a class or an item of a list.
const rk_property *rk_properties_find_path(rk_properties properties, const char *path);
/// `property` may be NULL.
rk_map_value rk_property_value(const rk_property *property);
/// Finds a property on a layer, or else on the nearest of its groups that has it.
const rk_property *rk_layer_find_property(const rk_map_layer *layer, const char *name);

/// Returns the block that holds a cell, or NULL if all of it is empty.
const rk_map_block *rk_layer_find_block(const rk_map_layer *layer, int32_t x, int32_t y);
/// For loaders: the same, but an empty one is added if need be.
rk_map_block *rk_layer_make_block(rk_map_model *model, rk_map_layer *layer, int32_t x, int32_t y);
/// For loaders. `brush` is not 0.
void rk_layer_set_cell(rk_map_model *model, rk_map_layer *layer, int32_t x, int32_t y, uint32_t brush);

/// Where a cell is in its block's `cells`.
RK_INLINE int32_t rk_block_offset(int32_t x, int32_t y) {
    return (y & (RK_BLOCK_SIDE - 1)) * RK_BLOCK_SIDE + (x & (RK_BLOCK_SIDE - 1));
}

/// The first coordinate of the block that holds `coordinate`.
RK_INLINE int32_t rk_block_start(int32_t coordinate) {
    return coordinate & -RK_BLOCK_SIDE;
}

/// The same for all the cells of a block.
RK_INLINE uint64_t rk_block_key(int32_t x, int32_t y) {
    return (uint64_t)(uint32_t)rk_block_start(y) << 32 | (uint32_t)rk_block_start(x);
}

RK_INLINE bool rk_cell_range_holds(rk_cell_range range, int32_t x, int32_t y) {
    return x >= range.left && x < range.right && y >= range.top && y < range.bottom;
}

RK_INLINE bool rk_cell_range_is_empty(rk_cell_range range) {
    return range.left >= range.right || range.top >= range.bottom;
}

/// The smallest range that holds both. An empty one adds nothing.
rk_cell_range rk_cell_range_union(rk_cell_range a, rk_cell_range b);
/// The smallest range of whole blocks that holds `range`.
rk_cell_range rk_cell_range_in_blocks(rk_cell_range range);
