// Reads a tree from either syntax. JSON needs little more than its cells unpacked.
#include "modules/tilemap/tree/schema.h"

#include "base/os/path.h"

static void expect_cells(rk_tiled_reader *cells, rk_tiled_node map) {
    rk_map_model *model = cells->model;
    model->infinite = rk_tiled_bool(map, "infinite", false);
    model->width = (int32_t)rk_tiled_int(map, "width", 0, RK_MAP_MAX_COORDINATE, 0);
    model->height = (int32_t)rk_tiled_int(map, "height", 0, RK_MAP_MAX_COORDINATE, 0);
}

void rk_tiled_take_cells(rk_tiled_reader *cells, rk_tiled_node node, json_t *layer) {
    rk_map_model *model = cells->model;
    rk_map_layer *read = rk_map_model_add_layer(model, RK_LAYER_TILES, rk_tiled_string(node, "name", ""));
    read->place = rk_tiled_place(node, NULL);
    rk_tiled_read_cells(cells, node, read);
    json_t *gids = json_null();
    for (size_t i = 0; i < read->blocks.count; i++) {
        gids = rk_gids_with_block(gids, read->blocks.items[i]);
    }
    json_object_set_new(layer, RK_TILED_CELLS, gids);
    const rk_tiled_node data = node.element != NULL ? rk_tiled_child(node, "data") : node;
    json_object_del(layer, "data");
    json_object_del(layer, "chunks");
    if (!model->infinite && rk_tiled_children(data, "chunk", "chunks").count > 0) {
        json_object_set_new(layer, "chunks", json_array());
    }
    json_object_set_new(layer, "width", json_integer(rk_tiled_int(node, "width", 0, INT32_MAX, model->width)));
    json_object_set_new(layer, "height", json_integer(rk_tiled_int(node, "height", 0, INT32_MAX, model->height)));
}

rk_cell_range rk_tiled_layer_range(const json_t *layer) {
    const int32_t left = (int32_t)rk_tiled_whole(layer, "x");
    const int32_t top = (int32_t)rk_tiled_whole(layer, "y");
    return (rk_cell_range){left, top, (int32_t)(left + rk_tiled_whole(layer, "width")),
                           (int32_t)(top + rk_tiled_whole(layer, "height"))};
}

/// Returns a copy, since the file finds the places for its messages by its own tree.
static json_t *with_cells(rk_tiled_reader *cells, rk_tiled_node node) {
    json_t *copy = json_copy(node.object);
    if (rk_tiled_says(copy, "type", "tilelayer")) {
        rk_tiled_take_cells(cells, node, copy);
    } else if (rk_tiled_has(node, "layers")) {
        json_t *layers = json_array();
        for (rk_tiled_nodes at = rk_tiled_children(node, NULL, "layers"); rk_tiled_next(&at);) {
            json_array_append_new(layers, with_cells(cells, at.node));
        }
        json_object_set_new(copy, "layers", layers);
    }
    return copy;
}

/// Before Tiled 1.2, tiles were kept under their ids, and their properties apart from them.
static void list_tiles(json_t *tileset) {
    json_t *tiles = json_object_get(tileset, "tiles");
    json_t *properties = json_object_get(tileset, "tileproperties");
    if (json_is_array(tiles) || (!json_is_object(tiles) && !json_is_object(properties))) {
        return;
    }
    tiles = json_is_object(tiles) ? json_incref(tiles) : json_object();
    const char *id = NULL;
    json_t *value = NULL;
    json_object_foreach(properties, id, value) {
        if (json_object_get(tiles, id) == NULL) {
            json_object_set_new(tiles, id, json_object());
        }
        const json_t *types = json_object_get(json_object_get(tileset, "tilepropertytypes"), id);
        json_object_set_new(json_object_get(tiles, id), "properties", rk_tiled_properties_of(value, types));
    }
    json_t *list = json_array();
    json_object_foreach(tiles, id, value) {
        int64_t number = 0;
        json_object_set_new(value, "id", rk_parse_int(id, &number) ? json_integer(number) : json_string(id));
        json_array_append(list, value);
    }
    json_decref(tiles);
    json_object_set_new(tileset, "tiles", list);
    json_object_del(tileset, "tileproperties");
    json_object_del(tileset, "tilepropertytypes");
}

/// Gives JSON from before Tiled 1.2 the later form, which Tiled reads whatever version the file names.
static void modernise(json_t *node) {
    json_t *properties = json_object_get(node, "properties");
    if (json_is_object(properties)) {
        json_object_set_new(node, "properties",
                            rk_tiled_properties_of(properties, json_object_get(node, "propertytypes")));
        json_object_del(node, "propertytypes");
    }
    list_tiles(node);
    for (const rk_tiled_rule *rule = rk_tiled_rules; rule->member != NULL; rule++) {
        json_t *part = json_object_get(node, rule->member);
        if (rule->form == RK_TILED_ONE && json_is_object(part)) {
            modernise(part);
        }
        const bool is_list = rule->form == RK_TILED_MANY || rule->form == RK_TILED_LAYERS;
        for (size_t i = 0; is_list && i < json_array_size(part); i++) {
            modernise(json_array_get(part, i));
        }
    }
}

static json_t *tree_of_json(rk_tiled_reader *cells, rk_tiled_node root, const char *kind) {
    json_t *tree = with_cells(cells, root);
    json_object_set_new(tree, "type", json_string(kind));
    modernise(tree);
    return tree;
}

static void keep_error(void *user, const rk_error *problem) {
    if (user != NULL && problem->severity == RK_SEVERITY_ERROR) {
        *(rk_error *)user = *problem;
    }
}

rk_report rk_report_into(rk_error *err) {
    return (rk_report){keep_error, err};
}

json_t *rk_tiled_tree_read(const char *path, const rk_text *source, rk_error *err) {
    rk_report report = rk_report_into(err);
    rk_map_model *model = rk_map_model_create();
    // The engine's own reader takes the cells, and so checks them alike.
    rk_tiled_reader cells = {.status = {&report, &model->arena}, .model = model, .keeps_gids = true};
    rk_tiled_status *status = &cells.status;
    rk_tiled_file file;
    const rk_tiled_node root = rk_tiled_open_text(&file, status, path, source, NULL);
    const char *kind = rk_tiled_kind(root);
    json_t *tree = NULL;
    if (rk_tiled_has(root, "jsonVersion")) {
        rk_tiled_fail(status, RK_CODE_MAP_NOT_TILED, (rk_place){path},
                      "this is an LDtk project, which Retick plays but cannot write; edit it in LDtk");
    } else if (!rk_is_among(kind, RK_STRINGS("map", "tileset", "template"))) {
        rk_tiled_fail(status, RK_CODE_MAP_NOT_TILED, (rk_place){path, 1, 1},
                      "this is not a Tiled map, tileset or template; name one that Tiled saved");
    } else {
        expect_cells(&cells, root);
        tree = root.element != NULL ? rk_tiled_tree_of_xml(&cells, root, source) : tree_of_json(&cells, root, kind);
        const char *line_end = strchr(source->items + 1, '\n');
        json_object_set_new(tree, RK_TILED_IS_XML, json_boolean(root.element != NULL));
        json_object_set_new(tree, RK_TILED_HAS_CRLF, json_boolean(line_end != NULL && line_end[-1] == '\r'));
    }
    rk_tiled_close(&file);
    rk_map_model_destroy(model);
    if (status->failed) {
        json_decref(tree);
        return NULL;
    }
    return tree;
}

bool rk_is_tiled_file(const char *path, const char *text) {
    static const char *const endings[] = {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj"};
    bool is_tiled = rk_ends_with_ignoring_case(path, ".json") && strcmp(rk_path_name(path), "game.json") != 0 &&
                    strstr(text, "\"tilewidth\"") != NULL && strstr(text, "\"tileheight\"") != NULL;
    for (size_t i = 0; i < RK_COUNT(endings); i++) {
        is_tiled |= rk_ends_with_ignoring_case(path, endings[i]);
    }
    return is_tiled;
}

void rk_tiled_tree_write(json_t *root, rk_text *out) {
    const bool has_crlf = rk_tiled_flag(root, RK_TILED_HAS_CRLF);
    rk_text plain = {0};
    (rk_tiled_flag(root, RK_TILED_IS_XML) ? rk_tiled_write_xml : rk_tiled_write_json)(root, has_crlf ? &plain : out);
    for (const char *line = rk_text_string(&plain); *line != '\0';) {
        const size_t length = strcspn(line, "\n");
        rk_text_append_bytes(out, line, length - (length > 0 && line[length - 1] == '\r'));
        rk_text_append(out, "\r\n");
        line += length + (line[length] != '\0');
    }
    rk_array_free(&plain);
}
