#include "modules/tilemap/tree/mirror.h"

/// Goes through the layers in the model's order.
typedef struct layer_walk {
    rk_tiled_mirror *mirror;
    rk_map_layer **next, *layer;
    uint32_t last_gid, last_brush;
} layer_walk;

static void copy_block(void *user, rk_coords corner, const uint32_t *gids) {
    layer_walk *walk = user;
    rk_tiled_mirror *mirror = walk->mirror;
    rk_map_block *block = rk_layer_make_block(mirror->model, walk->layer, corner.x, corner.y);
    for (size_t i = 0; i < RK_BLOCK_CELLS; i++) {
        if (gids[i] != walk->last_gid) {
            walk->last_gid = gids[i];
            rk_tiled_find_brush(&mirror->reader, &mirror->reader.gids, gids[i], &walk->last_brush);
        }
        block->cells[i] = walk->last_brush;
    }
    walk->layer->used = rk_cell_range_union(
        walk->layer->used, (rk_cell_range){corner.x, corner.y, corner.x + RK_BLOCK_SIDE, corner.y + RK_BLOCK_SIDE});
}

static void copy_cells(layer_walk *walk, const json_t *before, const json_t *after) {
    const json_t *layers = json_object_get(after, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *old = json_array_get(json_object_get(before, "layers"), i);
        const json_t *layer = json_array_get(layers, i);
        walk->layer = *walk->next++;
        rk_gids_compare(json_object_get(old, RK_TILED_CELLS), json_object_get(layer, RK_TILED_CELLS), copy_block, walk);
        if (walk->layer->kind == RK_LAYER_GROUP) {
            copy_cells(walk, old, layer);
        }
    }
}

static void take_root(rk_tiled_mirror *mirror, json_t *root) {
    copy_cells(&(layer_walk){mirror, mirror->model->layers.items}, mirror->root, root);
    json_decref(mirror->root);
    mirror->root = json_incref(root);
}

/// Or the saved map could not be loaded again.
static bool is_within_limit(const rk_map_model *model) {
    const rk_cell_range whole = rk_cell_range_in_blocks((rk_cell_range){0, 0, model->width, model->height});
    int64_t count = 0;
    for (size_t i = 0; i < model->layers.count; i++) {
        const rk_map_layer *layer = model->layers.items[i];
        count += model->infinite                 ? (int64_t)layer->blocks.count * RK_BLOCK_CELLS
                 : layer->kind == RK_LAYER_TILES ? (int64_t)whole.right * whole.bottom
                                                 : 0;
    }
    return count <= RK_MAP_MAX_CELLS;
}

rk_tiled_mirror *rk_tiled_mirror_create(json_t *root, const char *path, rk_tiled_trees trees, rk_error *err) {
    rk_report report = rk_report_into(err);
    rk_tiled_mirror *mirror = RK_NEW(rk_tiled_mirror, 1);
    mirror->model = rk_map_model_create();
    mirror->reader =
        (rk_tiled_reader){.status = {&report, &mirror->model->arena}, .model = mirror->model, .trees = trees};
    rk_tiled_file file;
    rk_tiled_read_map(&mirror->reader, rk_tiled_open_tree(&file, &mirror->reader.status, path, root));
    mirror->reader.status.report = &mirror->quiet;
    if (!mirror->reader.status.failed) {
        take_root(mirror, root);
        if (is_within_limit(mirror->model)) {
            return mirror;
        }
        rk_fail(err, RK_CODE_MAP_EDIT_TOO_LARGE, (rk_place){path},
                "the layers would hold more than %d cells together; use fewer or smaller ones", RK_MAP_MAX_CELLS);
    }
    rk_tiled_mirror_destroy(mirror);
    return NULL;
}

void rk_tiled_mirror_destroy(rk_tiled_mirror *mirror) {
    if (mirror != NULL) {
        rk_tiled_reader_free(&mirror->reader);
        rk_map_model_destroy(mirror->model);
        json_decref(mirror->root);
        free(mirror);
    }
}

bool rk_tiled_differs_only_in_cells(json_t *a, const json_t *b) {
    bool is_alike = json_object_size(a) == json_object_size(b);
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(a, key, member) {
        const json_t *other = json_object_get(b, key);
        if (member == other || strcmp(key, RK_TILED_CELLS) == 0) {
            continue;
        }
        is_alike &= strcmp(key, "layers") == 0 && json_array_size(member) == json_array_size(other);
        for (size_t i = 0; is_alike && i < json_array_size(member); i++) {
            is_alike = rk_tiled_differs_only_in_cells(json_array_get(member, i), json_array_get(other, i));
        }
    }
    return is_alike;
}

bool rk_tiled_mirror_follow(rk_tiled_mirror *mirror, json_t *root) {
    const bool can_follow = rk_tiled_differs_only_in_cells(mirror->root, root);
    if (can_follow) {
        take_root(mirror, root);
    }
    return can_follow && is_within_limit(mirror->model);
}

const rk_map_tileset *rk_tiled_mirror_tileset(const rk_tiled_mirror *mirror, size_t index) {
    const json_t *listed = json_object_get(mirror->root, "tilesets");
    if (index >= json_array_size(listed)) {
        return NULL;
    }
    // The reader's table is sorted by first id, and keeps equals in the file's order.
    const int64_t own = rk_tiled_whole(json_array_get(listed, index), "firstgid");
    size_t rank = 0;
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const int64_t other = rk_tiled_whole(json_array_get(listed, i), "firstgid");
        rank += other < own || (other == own && i < index);
    }
    return mirror->reader.gids.items[rank].tileset;
}

rk_map_brush rk_tiled_mirror_brush(const rk_tiled_mirror *mirror, uint32_t gid) {
    const rk_gid_range *range = rk_tiled_find_range(&mirror->reader.gids, gid & RK_TILED_MAX_ID);
    return range != NULL
               ? (rk_map_brush){range->tileset, (gid & RK_TILED_MAX_ID) - range->first_gid, gid >> RK_TILED_FLIP_SHIFT}
               : (rk_map_brush){0};
}
