#include "modules/tilemap/tiled/reader.h"

#include <math.h>

#define MAX_PARALLAX 1e6

/// Returns false for a child of an XML element that is no layer.
static bool read_kind(rk_tiled_node node, rk_layer_kind *kind) {
    if (node.element == NULL) {
        *kind =
            (rk_layer_kind)rk_tiled_choice(node, "type", RK_STRINGS("tilelayer", "objectgroup", "imagelayer", "group"));
        return rk_tiled_require(node, "type", "the layer");
    }
    static const char *const names[] = {"layer", "objectgroup", "imagelayer", "group"};
    for (uint32_t i = 0; i < RK_COUNT(names); i++) {
        if (strcmp(node.element->name, names[i]) == 0) {
            *kind = (rk_layer_kind)i;
            return true;
        }
    }
    return false;
}

static rk_color read_tint(rk_tiled_node node) {
    const rk_color white = {255, 255, 255, 255};
    const rk_color tint = rk_tiled_color(node, "tintcolor", white);
    const char *text = rk_tiled_string(node, "tintcolor", "");
    if (text[0] == '#' || text[0] == '\0') {
        return tint;
    }
    rk_report_warning(node.file->status->report, RK_CODE_MAP_WRONG_VALUE, rk_tiled_place(node, "tintcolor"),
                      "the tint \"%s\" is ignored, as it is in Tiled; write it \"#%s\"", text, text);
    return white;
}

static void read_appearance(rk_map_layer *layer, rk_tiled_node node) {
    const rk_map_layer top = {.visible = true, .opacity = 1, .tint = {1, 1, 1, 1}, .parallax = {1, 1}};
    const rk_map_layer *group = layer->group != NULL ? layer->group : &top;
    layer->visible = rk_tiled_bool(node, "visible", true) && group->visible;
    layer->opacity = group->opacity * fmin(fmax(rk_tiled_number(node, "opacity", RK_MAP_MAX_PIXELS, 1), 0), 1);

    const rk_color tint = read_tint(node);
    const uint8_t channels[] = {tint.r, tint.g, tint.b, tint.a};
    for (size_t i = 0; i < RK_COUNT(channels); i++) {
        layer->tint[i] = group->tint[i] * channels[i] / 255;
    }

    // Before Tiled 0.15 an image layer had a position instead of an offset.
    const bool by_position =
        layer->kind == RK_LAYER_IMAGE && !rk_tiled_has(node, "offsetx") && !rk_tiled_has(node, "offsety");
    layer->offset.x = group->offset.x + rk_tiled_number(node, by_position ? "x" : "offsetx", RK_MAP_MAX_PIXELS, 0);
    layer->offset.y = group->offset.y + rk_tiled_number(node, by_position ? "y" : "offsety", RK_MAP_MAX_PIXELS, 0);

    layer->parallax.x = group->parallax.x * rk_tiled_number(node, "parallaxx", MAX_PARALLAX, 1);
    layer->parallax.y = group->parallax.y * rk_tiled_number(node, "parallaxy", MAX_PARALLAX, 1);
}

static void read_contents(rk_tiled_reader *reader, rk_map_layer *layer, rk_tiled_node node) {
    switch (layer->kind) {
    case RK_LAYER_TILES:
        if (!node.file->is_tree) {
            rk_tiled_read_cells(reader, node, layer);
        }
        break;
    case RK_LAYER_OBJECTS:
        layer->objects_by_y = rk_tiled_choice(node, "draworder", RK_STRINGS("topdown", "index")) == 0;
        layer->objects = rk_tiled_read_objects(reader, node);
        break;
    case RK_LAYER_IMAGE:
        layer->image = rk_tiled_read_image(node);
        layer->repeat_x = rk_tiled_bool(node, "repeatx", false);
        layer->repeat_y = rk_tiled_bool(node, "repeaty", false);
        break;
    case RK_LAYER_GROUP:
        rk_tiled_read_layers(reader, node, layer);
        break;
    }
}

static void read_layer(rk_tiled_reader *reader, rk_tiled_node node, rk_layer_kind kind, const rk_map_layer *group) {
    rk_map_layer *layer = RK_ARENA_NEW(reader->status.arena, rk_map_layer, 1);
    rk_array_push(&reader->model->layers, layer);
    layer->kind = kind;
    layer->group = group;
    layer->place = rk_tiled_place(node, NULL);
    layer->name = rk_tiled_string(node, "name", "");
    layer->class_name = rk_tiled_string(node, "class", "");
    layer->properties = rk_tiled_read_properties(node);
    read_appearance(layer, node);
    const char *mode = rk_tiled_string(node, "mode", "normal");
    if (strcmp(mode, "normal") != 0) {
        rk_report_warning(reader->status.report, RK_CODE_MAP_UNSUPPORTED, rk_tiled_place(node, "mode"),
                          "layer \"%s\" is drawn normally, as the blend mode \"%.40s\" is not supported; "
                          "set its mode to Normal, or paint the effect into its images",
                          layer->name, mode);
    }
    read_contents(reader, layer, node);
}

void rk_tiled_read_layers(rk_tiled_reader *reader, rk_tiled_node owner, const rk_map_layer *group) {
    uint32_t depth = 0;
    for (const rk_map_layer *outer = group; outer != NULL; outer = outer->group) {
        depth++;
    }
    if (depth > RK_MAP_MAX_NESTING) {
        rk_tiled_fail(&reader->status, RK_CODE_MAP_LIMIT, rk_tiled_place(owner, NULL),
                      "groups are nested more than %d deep; flatten them", RK_MAP_MAX_NESTING);
    }
    for (rk_tiled_nodes nodes = rk_tiled_children(owner, NULL, "layers"); rk_tiled_next(&nodes);) {
        rk_layer_kind kind;
        if (read_kind(nodes.node, &kind)) {
            read_layer(reader, nodes.node, kind, group);
        }
    }
}
