#include "editor/maps/terrain.h"
#include "editor/maps/tilesets.h"

enum { MOST_COLORS = 254 };

static json_t *new_color(size_t index) {
    static const char *const inks[] = {"#e5484d", "#3e9bff", "#f5d90a", "#c66bff",
                                       "#30c48d", "#ff8b3e", "#22d3ee", "#ff7ac6"};
    return json_pack("{so ss si si}", "name", json_sprintf("Terrain %zu", index + 1), "color",
                     inks[index % RK_COUNT(inks)], "tile", -1, "probability", 1);
}

bool rk_wang_set_add(const rk_node_ref *tileset, const char *type) {
    const size_t count = json_array_size(json_object_get(rk_node_get(tileset), "wangsets"));
    const rk_node_ref added = rk_node_child(tileset, "wangsets", (int64_t)count);
    return rk_node_put(&added,
                       json_pack("{so ss si s[o] s[]}", "name", json_sprintf("Set %zu", count + 1), "type", type,
                                 "tile", -1, "colors", new_color(0), "wangtiles"),
                       "Add Terrain Set");
}

bool rk_wang_color_add(const rk_node_ref *set) {
    const size_t count = json_array_size(json_object_get(rk_node_get(set), "colors"));
    if (rk_node_get(set) == NULL) {
        return false;
    }
    if (count >= MOST_COLORS) {
        return rk_map_refuse_edit(set->document, "a set has at most 254 terrains; add another set");
    }
    const rk_node_ref added = rk_node_child(set, "colors", (int64_t)count);
    return rk_node_put(&added, new_color(count), "Add Terrain");
}

/// In `tiles`, a copy. One that has no colour left is removed.
static void set_colors(json_t *tiles, size_t index, const uint8_t colors[RK_WANG_POINTS]) {
    json_t *tile = json_copy(json_array_get(tiles, index));
    json_t *list = json_array();
    bool has_any = false;
    for (size_t i = 0; i < RK_WANG_POINTS; i++) {
        json_array_append_new(list, json_integer(colors[i]));
        has_any |= colors[i] != 0;
    }
    json_object_set_new(tile, "wangid", list);
    json_array_set_new(tiles, index, tile);
    if (!has_any) {
        json_array_remove(tiles, index);
    }
}

bool rk_wang_color_remove(const rk_node_ref *set, uint8_t color) {
    if (json_array_get(json_object_get(rk_node_get(set), "colors"), color - (size_t)1) == NULL) {
        return false;
    }
    json_t *copy = rk_node_copy(set);
    json_array_remove(rk_node_own_list(copy, "colors"), color - (size_t)1);
    json_t *tiles = rk_node_own_list(copy, "wangtiles");
    for (size_t i = json_array_size(tiles); i-- > 0;) {
        uint8_t colors[RK_WANG_POINTS];
        for (size_t point = 0; point < RK_WANG_POINTS; point++) {
            const uint8_t own = rk_wang_color_at(json_array_get(tiles, i), point);
            colors[point] = (uint8_t)(own == color ? 0 : own - (own > color));
        }
        set_colors(tiles, i, colors);
    }
    return rk_node_put(set, copy, "Remove Terrain");
}

bool rk_wang_mark(const rk_node_ref *set, uint32_t tile_id, uint32_t points, uint8_t color) {
    if (rk_node_get(set) == NULL || color > json_array_size(json_object_get(rk_node_get(set), "colors"))) {
        return false;
    }
    json_t *copy = rk_node_copy(set);
    json_t *tiles = rk_node_own_list(copy, "wangtiles");
    size_t index = 0;
    size_t before = 0;
    for (; index < json_array_size(tiles) && rk_tiled_whole(json_array_get(tiles, index), "tileid") != tile_id;
         index++) {
        before += rk_tiled_whole(json_array_get(tiles, index), "tileid") < tile_id;
    }
    if (index == json_array_size(tiles)) {
        index = before;
        json_array_insert_new(tiles, index, json_pack("{sI}", "tileid", (json_int_t)tile_id));
    }
    uint8_t colors[RK_WANG_POINTS];
    for (size_t point = 0; point < RK_WANG_POINTS; point++) {
        const bool is_marked = ((points & rk_wang_used_points(copy)) >> point & 1) != 0;
        colors[point] = is_marked ? color : rk_wang_color_at(json_array_get(tiles, index), point);
    }
    set_colors(tiles, index, colors);
    return rk_node_put(set, copy, "Mark Terrain");
}
