#pragma once
#include <retick/assets.h>
#include <retick/bounded.h>
#include <retick/color.h>
#include <retick/commands.h>
#include <retick/marks.h>
#include <retick/math.h>

/// Shows a Tiled or LDtk map and adds its cells to `rk_tiles`. Maps are placed when the scene loads: a map's point
/// (0, 0) goes to the position of the entity's `rk_transform`, if it has one, and stays there.
RK_COMPONENT(rk_tilemap, tier = static) {
    rk_map_ref map;
    /// Of an LDtk project: "Cave", "World/Cave", or "*" and "World/*" for all of a world. Empty means the first.
    RK_BOUNDED_STRING(95) level;
};

/// The engine puts this on a map's entity once the map's objects have spawned their prefabs. A dump keeps it, so that
/// they are not spawned again.
RK_TAG(rk_objects_spawned);

/// The cells of all the scene's maps, as ticks have changed them. A system takes it as
/// `const rk_tiles *tiles` and reads it through the functions below; the fields are the engine's.
RK_VIEW(rk_tiles) {
    const uint32_t *bits; ///< One for each cell, row by row.
    int32_t columns, rows;
    rk_vec2 origin, cell_size;
    rk_vec2 min, max;
    // Diamonds and hexagons lie in rows, of which the odd ones are shifted. All three are 0 for rectangles.
    float shift, tip;       ///< As parts of a cell: how far a row is shifted, and how far it reaches into the next.
    uint32_t is_transposed; ///< All ones if those rows run downward. Then `origin` and `cell_size` are transposed too.
    struct rk_live_maps *maps;
    /// What a path pays at a point, or 0 outside every map. NULL if that is 1 from `min` to `max`.
    uint32_t (*cost_at)(const rk_tiles *tiles, rk_vec2 position);
};

// The readers work on masks. A branch, or even a bool that gcc can carry over from one call to the next, would keep a
// system's loop scalar.

/// The whole part of `cells`, or -1 outside the grid. A float's bits order as it does unless it is negative or NaN, and
/// both of those fail the comparison.
RK_INLINE int32_t rk_tiles_index_(float cells, int32_t count) {
    const uint32_t cell = rk_float_bits_(cells + 0.0f);
    const int32_t inside = (int32_t)((cell - rk_float_bits_((float)count)) & ~cell) >> 31;
    return (int32_t)rk_float_from_bits_(cell & (uint32_t)inside) | ~inside;
}

/// A system's loop is built twice. In the one that runs if this is true, the compiler knows these zeros, and drops all
/// that only diamonds and hexagons need.
RK_INLINE bool rk_tiles_show_rectangles_(rk_tiles *copy) {
    if (copy->shift != 0 || copy->is_transposed != 0) {
        return false;
    }
    copy->shift = 0;
    copy->is_transposed = 0;
    return true;
}

/// Tells whether `position` is in a solid cell. A rectangular cell holds its top and left edges. What is outside every
/// map is not solid, nor is NaN.
RK_INLINE bool rk_tiles_solid_at(const rk_tiles *tiles, rk_vec2 position) {
    const uint32_t swap = (rk_float_bits_(position.x) ^ rk_float_bits_(position.y)) & tiles->is_transposed;
    const float across =
        (rk_float_from_bits_(rk_float_bits_(position.x) ^ swap) - tiles->origin.x) / tiles->cell_size.x;
    const float down = (rk_float_from_bits_(rk_float_bits_(position.y) ^ swap) - tiles->origin.y) / tiles->cell_size.y;
    // Shifted rows are counted in half cells, each of which has one slanted edge.
    const int32_t is_shifted = (int32_t)(2 * tiles->shift);
    const float halves = across * (1 + 2 * tiles->shift);
    const int32_t half = rk_tiles_index_(halves, tiles->columns << is_shifted);
    const int32_t band = rk_tiles_index_(down, tiles->rows);
    const float edge = __builtin_fabsf(halves - (float)(half + (~(half ^ band) & 1))) * tiles->tip;
    // Above that edge lies a cell of the row before. The sign of the difference says so.
    const int32_t row = band - ((int32_t)(rk_float_bits_(down - (float)band + 0.0f - edge) >> 31) & is_shifted);
    const int32_t column = (half - (row & is_shifted)) >> is_shifted;
    const int32_t inside = ~(column | row) >> 31;
    // A position that is outside reads cell 0 and ignores it. A zeroed view has no cell 0, so it is read itself.
    const int32_t cell = (row * tiles->columns + column) & inside;
    const uintptr_t own = (uintptr_t)tiles & -(uintptr_t)(tiles->bits == NULL);
    const uint32_t *bits = (const uint32_t *)((uintptr_t)tiles->bits | own);
    return ((int32_t)(bits[cell >> 5] << (~cell & 31)) & inside) < 0;
}

/// The top-left corner of the rectangle that the maps cover. With no map it is (0, 0), as is `rk_tiles_max`.
RK_INLINE rk_vec2 rk_tiles_min(const rk_tiles *tiles) {
    return tiles->min;
}

/// The bottom-right corner of the rectangle that the maps cover.
RK_INLINE rk_vec2 rk_tiles_max(const rk_tiles *tiles) {
    return tiles->max;
}

// Cells and tiles. Unlike the readers above, these are calls, which keep a system's loop scalar.

/// A cell of one tile layer, numbered as the map's editor does. Add to `x` and `y` to reach others. It may be kept in
/// a component. `layer` is 0 if there is no such layer.
typedef struct rk_map_cell {
    uint32_t layer;
    int32_t x, y;
} rk_map_cell;

enum {
    RK_FLIP_X = 8,
    RK_FLIP_Y = 4,
    RK_FLIP_DIAGONAL = 2, ///< Swaps the axes first. On a hexagonal map, a turn of 60 degrees.
    RK_FLIP_TURN_120 = 1, ///< Only on a hexagonal map.
};

/// What a cell holds. It may be kept in a component. `tileset` is 0 in an empty cell.
typedef struct rk_tile {
    uint32_t tileset;
    uint32_t id;    ///< Within the tileset, or an IntGrid's value.
    uint32_t flips; ///< RK_FLIP_ bits.
} rk_tile;

#define RK_NO_TILE ((rk_tile){0})

/// A cell of the first layer with that name.
RK_API RK_TICK_SAFE rk_map_cell rk_tiles_cell(const rk_tiles *tiles, const char *layer, int32_t x, int32_t y);
/// The cell that holds `position`. Of several layers with that name, it takes the first that reaches there.
RK_API RK_TICK_SAFE rk_map_cell rk_tiles_cell_at(const rk_tiles *tiles, const char *layer, rk_vec2 position);
/// Where the middle of a cell is in the world. (0, 0) if there is no such layer.
RK_API RK_TICK_SAFE rk_vec2 rk_tiles_center(const rk_tiles *tiles, rk_map_cell cell);
RK_API RK_TICK_SAFE rk_tile rk_tiles_get(const rk_tiles *tiles, rk_map_cell cell);
/// The first tile that has this class, or RK_NO_TILE.
RK_API RK_TICK_SAFE rk_tile rk_tiles_find(const rk_tiles *tiles, const char *class_name);
/// A tile by the name of its tileset, or a value by the name of its IntGrid layer.
RK_API RK_TICK_SAFE rk_tile rk_tile_of(const char *tileset, uint32_t id);

RK_API RK_TICK_SAFE void rk_outbox_set_tile_(rk_outbox *outbox, rk_entity sender, rk_map_cell cell, rk_tile tile);

/// Changes a cell, in its turn among the commands. One that lies outside its map stays empty. The command fails if
/// there is no such layer, or the map lacks the tileset.
RK_ORDERED RK_INLINE void rk_set_tile(rk_commands *commands, rk_map_cell cell, rk_tile tile) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_set_tile_(commands->outbox, commands->sender, cell, tile);
    }
}

/// Whether the tile in a cell has this class.
RK_API RK_TICK_SAFE bool rk_tiles_is(const rk_tiles *tiles, rk_map_cell cell, const char *class_name);
/// Empty if the tile has none. Like all text and points of a map, it lasts as long as the scene.
RK_API RK_TICK_SAFE const char *rk_tiles_class(const rk_tiles *tiles, rk_map_cell cell);

/// A property's value. The members for other types than its own are zero, or empty text.
typedef struct rk_map_value {
    bool exists;
    bool flag;
    rk_color color;
    int64_t integer;  ///< Also an object's id, and the number of items in a list.
    float number;     ///< Also an int's value.
    const char *text; ///< Also an enum's constant, and a file's path as it is written.
} rk_map_value;

/// A property of the tile in a cell, or else of its tileset, the layer, a group above that, or the map. `path` can lead
/// into classes and lists: "loot.0.count".
RK_API RK_TICK_SAFE rk_map_value rk_tiles_property(const rk_tiles *tiles, rk_map_cell cell, const char *path);

typedef enum rk_outline_kind {
    RK_OUTLINE_NONE,
    RK_OUTLINE_POLYGON, ///< Rectangles too.
    RK_OUTLINE_POLYLINE,
    RK_OUTLINE_POINT,
    RK_OUTLINE_ELLIPSE, ///< Its points are the four corners of its box, as for the next.
    RK_OUTLINE_CAPSULE,
} rk_outline_kind;

/// A collision shape, flipped, turned and scaled as its tile is drawn. A flip reverses the way round of its points.
typedef struct rk_outline {
    rk_outline_kind kind;
    const char *class_name;
    rk_vec2 origin; ///< Add it to each point for that point's position in the world.
    const rk_vec2 *points;
    uint32_t point_count;
} rk_outline;

/// The collision shapes of the tile in a cell, from 0 on. After the last, `kind` is RK_OUTLINE_NONE.
RK_API RK_TICK_SAFE rk_outline rk_tiles_outline(const rk_tiles *tiles, rk_map_cell cell, uint32_t index);
