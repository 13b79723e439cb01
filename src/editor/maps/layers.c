#include "editor/maps/layers.h"

#include "editor/maps/lattice.h"

enum { NAME_SIZE = 32 };

const rk_map_layer *rk_layer_at(const rk_open_map *map, size_t index) {
    const rk_map_model *model = map->mirror->model;
    return index < model->layers.count ? model->layers.items[index] : NULL;
}

static const json_t *layers_in(const json_t *node) {
    return json_object_get(node, "layers");
}

/// With itself.
static size_t count_layers(const json_t *layer) {
    size_t count = 1;
    for (size_t i = 0; rk_tiled_says(layer, "type", "group") && i < json_array_size(layers_in(layer)); i++) {
        count += count_layers(json_array_get(layers_in(layer), i));
    }
    return count;
}

rk_node_ref rk_layer_ref(const rk_open_map *map, size_t index) {
    rk_node_ref ref = {map->document};
    const json_t *layers = layers_in(map->document->root);
    for (size_t at = 0; at < json_array_size(layers);) {
        const json_t *layer = json_array_get(layers, at);
        const size_t count = count_layers(layer);
        if (index >= count) {
            index -= count;
            at++;
            continue;
        }
        ref = rk_node_child(&ref, "layers", (int64_t)at);
        if (index-- == 0) {
            return ref;
        }
        layers = layers_in(layer);
        at = 0;
    }
    return (rk_node_ref){0};
}

static size_t index_of(const rk_node_ref *ref) {
    const json_t *owner = ref->document->root;
    size_t index = ref->count - 1;
    for (size_t depth = 0; depth < ref->count; depth++) {
        for (size_t i = 0; i < (size_t)ref->steps[depth].index; i++) {
            index += count_layers(json_array_get(layers_in(owner), i));
        }
        owner = json_array_get(layers_in(owner), (size_t)ref->steps[depth].index);
    }
    return index;
}

bool rk_layer_is_locked(const rk_open_map *map, size_t index) {
    bool is_locked = false;
    for (rk_node_ref ref = rk_layer_ref(map, index); ref.count > 0; ref.count--) {
        is_locked |= rk_tiled_flag(rk_node_get(&ref), "locked");
    }
    return is_locked;
}

rk_cell_range rk_layer_limits(const rk_open_map *map, size_t index) {
    // Short of the very edge, since chunks are written whole.
    const int32_t reach = RK_MAP_MAX_COORDINATE - 2048;
    const rk_node_ref ref = rk_layer_ref(map, index);
    return map->mirror->model->infinite ? (rk_cell_range){-reach, -reach, reach, reach}
                                        : rk_tiled_layer_range(rk_node_get(&ref));
}

static int64_t take_id(json_t *root, const char *key, int64_t highest) {
    const int64_t id = rk_tiled_whole(root, key) > highest ? rk_tiled_whole(root, key) : highest + 1;
    json_object_set_new(root, key, json_integer(id + 1));
    return id;
}

int64_t rk_map_take_object_id(const rk_open_map *map, json_t *root) {
    uint32_t highest = 0;
    const rk_map_layer *layer = NULL;
    for (size_t i = 0; (layer = rk_layer_at(map, i)) != NULL; i++) {
        for (size_t j = 0; j < layer->objects.count; j++) {
            highest = layer->objects.items[j].id > highest ? layer->objects.items[j].id : highest;
        }
    }
    return take_id(root, "nextobjectid", highest);
}

static int64_t highest_layer_id(const json_t *node) {
    int64_t highest = rk_tiled_whole(node, "id");
    for (size_t i = 0; i < json_array_size(layers_in(node)); i++) {
        const int64_t id = highest_layer_id(json_array_get(layers_in(node), i));
        highest = id > highest ? id : highest;
    }
    return highest;
}

/// The list that holds the layer, or is to, made ready for changes. `root` is a copy.
static json_t *own_siblings(json_t *root, const rk_node_ref *ref) {
    json_t *list = rk_node_own_list(root, "layers");
    for (size_t depth = 0; depth + 1 < ref->count; depth++) {
        json_t *group = json_copy(json_array_get(list, (size_t)ref->steps[depth].index));
        json_array_set_new(list, (size_t)ref->steps[depth].index, group);
        list = rk_node_own_list(group, "layers");
    }
    return list;
}

static int32_t *last_index(rk_node_ref *ref) {
    return &ref->steps[ref->count - 1].index;
}

static bool put_root(rk_open_map *map, json_t *root, const char *label) {
    return rk_node_put(&(rk_node_ref){map->document}, root, label);
}

/// Takes `root` and `layer`. Returns its index, or on failure `otherwise`.
static size_t insert(rk_open_map *map, json_t *root, rk_node_ref place, json_t *layer, const char *label,
                     size_t otherwise) {
    json_array_insert_new(own_siblings(root, &place), (size_t)*last_index(&place), layer);
    return put_root(map, root, label) ? index_of(&place) : otherwise;
}

static void choose_name(const rk_open_map *map, const char *stem, char name[NAME_SIZE]) {
    bool is_taken = true;
    for (int number = 1; is_taken; number++) {
        (void)snprintf(name, NAME_SIZE, number > 1 ? "%s %d" : "%s", stem, number);
        is_taken = false;
        for (size_t i = 0; rk_layer_at(map, i) != NULL; i++) {
            is_taken |= strcmp(rk_layer_at(map, i)->name, name) == 0;
        }
    }
}

/// It is encoded as the map's others are.
static void give_cells(const rk_open_map *map, json_t *layer) {
    const rk_map_model *model = map->mirror->model;
    json_object_update_new(layer,
                           json_pack("{si si sn}", "width", model->width, "height", model->height, RK_TILED_CELLS));
    for (size_t i = 0; rk_layer_at(map, i) != NULL; i++) {
        const rk_node_ref other = rk_layer_ref(map, i);
        if (rk_layer_at(map, i)->kind == RK_LAYER_TILES) {
            json_object_set(layer, "encoding", json_object_get(rk_node_get(&other), "encoding"));
            json_object_set(layer, "compression", json_object_get(rk_node_get(&other), "compression"));
            return;
        }
    }
}

size_t rk_layer_add(rk_open_map *map, size_t index, rk_layer_kind kind) {
    static const char *const kinds[][2] = {[RK_LAYER_TILES] = {"tilelayer", "Tiles"},
                                           [RK_LAYER_OBJECTS] = {"objectgroup", "Objects"},
                                           [RK_LAYER_IMAGE] = {"imagelayer", "Image"},
                                           [RK_LAYER_GROUP] = {"group", "Group"}};
    char name[NAME_SIZE];
    choose_name(map, kinds[kind][1], name);
    json_t *root = json_copy(map->document->root);
    json_t *layer =
        json_pack("{sI ss ss si sb si si}", "id", (json_int_t)take_id(root, "nextlayerid", highest_layer_id(root)),
                  "name", name, "type", kinds[kind][0], "opacity", 1, "visible", true, "x", 0, "y", 0);
    if (kind == RK_LAYER_TILES) {
        give_cells(map, layer);
    } else if (kind == RK_LAYER_IMAGE) {
        json_object_set_new(layer, "image", json_string(""));
    } else {
        rk_node_own_list(layer, kind == RK_LAYER_GROUP ? "layers" : "objects");
    }
    const rk_map_layer *beside = rk_layer_at(map, index);
    rk_node_ref place = beside != NULL ? rk_layer_ref(map, index) : (rk_node_ref){map->document};
    if (beside == NULL || beside->kind == RK_LAYER_GROUP) {
        place = rk_node_child(&place, "layers", (int64_t)json_array_size(layers_in(rk_node_get(&place))));
    } else {
        ++*last_index(&place);
    }
    return insert(map, root, place, layer, "Add Layer", index);
}

static json_t *with_new_ids(const rk_open_map *map, json_t *root, json_t *layer) {
    json_t *copy = json_copy(layer);
    json_object_set_new(copy, "id", json_integer(take_id(root, "nextlayerid", highest_layer_id(root))));
    json_t *objects = json_object_get(copy, "objects") != NULL ? rk_node_own_list(copy, "objects") : NULL;
    for (size_t i = 0; i < json_array_size(objects); i++) {
        json_array_set_new(objects, i, json_copy(json_array_get(objects, i)));
        const int64_t id = i == 0 ? rk_map_take_object_id(map, root) : take_id(root, "nextobjectid", 0);
        json_object_set_new(json_array_get(objects, i), "id", json_integer(id));
    }
    json_t *layers = layers_in(copy) != NULL ? rk_node_own_list(copy, "layers") : NULL;
    for (size_t i = 0; i < json_array_size(layers); i++) {
        json_array_set_new(layers, i, with_new_ids(map, root, json_array_get(layers, i)));
    }
    return copy;
}

size_t rk_layer_duplicate(rk_open_map *map, size_t index) {
    rk_node_ref place = rk_layer_ref(map, index);
    if (place.document == NULL) {
        return index;
    }
    json_t *root = json_copy(map->document->root);
    json_t *copy = with_new_ids(map, root, rk_node_get(&place));
    json_object_set_new(copy, "name", json_sprintf("%s copy", rk_tiled_text(copy, "name")));
    ++*last_index(&place);
    return insert(map, root, place, copy, "Duplicate Layer", index);
}

size_t rk_layer_remove(rk_open_map *map, size_t index) {
    const rk_node_ref ref = rk_layer_ref(map, index);
    return rk_node_put(&ref, NULL, "Delete Layer") && index > 0 ? index - 1 : index;
}

size_t rk_layer_move(rk_open_map *map, size_t index, bool to_front) {
    rk_node_ref place = rk_layer_ref(map, index);
    if (place.document == NULL) {
        return index;
    }
    json_t *layer = json_incref(rk_node_get(&place));
    json_t *root = json_copy(map->document->root);
    json_t *siblings = own_siblings(root, &place);
    json_array_remove(siblings, (size_t)*last_index(&place));
    const int32_t passed_index = *last_index(&place) - !to_front;
    const json_t *passed = json_array_get(siblings, (size_t)passed_index);
    if (rk_tiled_says(passed, "type", "group")) {
        *last_index(&place) = passed_index;
        place = rk_node_child(&place, "layers", to_front ? 0 : (int64_t)json_array_size(layers_in(passed)));
    } else if (passed != NULL) {
        *last_index(&place) += to_front ? 1 : -1;
    } else if (place.count > 1) {
        place.count--;
        *last_index(&place) += to_front;
    }
    return insert(map, root, place, layer, "Move Layer", index);
}

/// Calls `change` with a copy of each layer of `node`, a copy.
static void change_layers(json_t *node, void (*change)(const void *user, json_t *layer), const void *user) {
    json_t *layers = layers_in(node) != NULL ? rk_node_own_list(node, "layers") : NULL;
    for (size_t i = 0; i < json_array_size(layers); i++) {
        json_array_set_new(layers, i, json_copy(json_array_get(layers, i)));
        change(user, json_array_get(layers, i));
        change_layers(json_array_get(layers, i), change, user);
    }
}

static uint32_t crop_cell(const void *range, rk_coords cell, uint32_t gid) {
    return rk_cell_range_holds(*(const rk_cell_range *)range, cell.x, cell.y) ? gid : 0;
}

static void fit_layer(const void *user, json_t *layer) {
    json_t *gids = json_object_get(layer, RK_TILED_CELLS);
    if (gids != NULL) {
        const rk_cell_range range = {0, 0, (int32_t)rk_tiled_whole(user, "width"),
                                     (int32_t)rk_tiled_whole(user, "height")};
        json_object_update_new(
            layer, json_pack("{si si si si}", "x", 0, "y", 0, "width", range.right, "height", range.bottom));
        json_object_del(layer, "chunks");
        if (!rk_tiled_flag(user, "infinite")) {
            json_object_set_new(layer, RK_TILED_CELLS, rk_gids_transform(gids, crop_cell, &range));
        }
    }
}

static bool set_extent(rk_open_map *map, int64_t width, int64_t height, bool is_infinite, const char *label) {
    json_t *root = json_copy(map->document->root);
    json_object_update_new(root, json_pack("{sI sI sb}", "width", (json_int_t)width, "height", (json_int_t)height,
                                           "infinite", is_infinite));
    change_layers(root, fit_layer, root);
    return put_root(map, root, label);
}

bool rk_map_resize(rk_open_map *map, int64_t width, int64_t height) {
    return set_extent(map, width, height, map->mirror->model->infinite, "Resize Map");
}

bool rk_map_set_infinite(rk_open_map *map, bool is_infinite) {
    const rk_map_model *model = map->mirror->model;
    rk_cell_range used = {0, 0, rk_max_int(model->width, 1), rk_max_int(model->height, 1)};
    for (size_t i = 0; !is_infinite && i < model->layers.count; i++) {
        const rk_node_ref ref = rk_layer_ref(map, i);
        used = rk_cell_range_union(used, rk_gids_range(json_object_get(rk_node_get(&ref), RK_TILED_CELLS)));
    }
    if (used.left < 0 || used.top < 0) {
        return rk_map_refuse_edit(
            map->document,
            "some tiles lie before cell 0, 0, where a finite map starts; select them and move them first");
    }
    return set_extent(map, used.right, used.bottom, is_infinite, is_infinite ? "Make Infinite" : "Make Finite");
}

bool rk_map_set_orientation(rk_open_map *map, const char *orientation) {
    json_t *root = json_copy(map->document->root);
    json_object_set_new(root, "orientation", json_string(orientation));
    if (rk_is_among(orientation, RK_STRINGS("staggered", "hexagonal"))) {
        json_object_update_missing_new(root, json_pack("{ss ss}", "staggeraxis", "y", "staggerindex", "odd"));
    }
    if (strcmp(orientation, "hexagonal") == 0) {
        json_object_update_missing_new(root, json_pack("{si}", "hexsidelength", map->mirror->model->cell_height / 2));
    }
    return put_root(map, root, "Set Orientation");
}

typedef struct renumbering {
    uint32_t first, end, shift;
} renumbering;

static uint32_t renumber_cell(const void *user, rk_coords cell, uint32_t gid) {
    (void)cell;
    const renumbering *work = user;
    const uint32_t id = gid & RK_TILED_MAX_ID;
    return id < work->first || id >= work->end ? gid : work->shift != 0 ? gid + work->shift : 0;
}

static void renumber_layer(const void *user, json_t *layer) {
    json_t *gids = json_object_get(layer, RK_TILED_CELLS);
    if (gids != NULL) {
        json_object_set_new(layer, RK_TILED_CELLS, rk_gids_transform(gids, renumber_cell, user));
    }
    json_t *objects = json_object_get(layer, "objects") != NULL ? rk_node_own_list(layer, "objects") : NULL;
    for (size_t i = json_array_size(objects); i-- > 0;) {
        const uint32_t before = (uint32_t)rk_tiled_whole(json_array_get(objects, i), "gid");
        const uint32_t after = renumber_cell(user, (rk_coords){0}, before);
        if (after != before && after == 0) {
            json_array_remove(objects, i);
        } else if (after != before) {
            json_array_set_new(objects, i, json_copy(json_array_get(objects, i)));
            json_object_set_new(json_array_get(objects, i), "gid", json_integer(after));
        }
    }
}

void rk_map_renumber(json_t *root, uint32_t first, uint32_t end, uint32_t shift) {
    change_layers(root, renumber_layer, &(renumbering){first, end, shift});
}
