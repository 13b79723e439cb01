#include "modules/tilemap/art.h"

#include "assets/manager.h"
#include "base/os/random.h"
#include "modules/tilemap/object_layer.h"
#include "modules/tilemap/tile_layer.h"
#include <math.h>

/// A layer further off than this cannot be seen, and its arithmetic could overflow.
#define MAX_LAYER_DISTANCE 1e15

typedef struct layer_art {
    const rk_map_layer *layer;
    int32_t depth;
    uint32_t key; ///< Of the layer whose changes it shows, or 0.
    rk_area reach;
    rk_tile_look image;
    rk_object_layer objects;
} layer_art;

struct rk_map_art {
    const rk_map_model *model;
    rk_map_layout layout;
    rk_map_images images;
    rk_changed_art cells;
    layer_art *layers; ///< Those that are drawn.
    size_t layer_count;
    uint64_t edition;
    rk_arena arena;
};

static int32_t depth_of(const rk_map_layer *layer) {
    const rk_property *property = rk_layer_find_property(layer, "layer");
    if (property == NULL || property->kind != RK_PROPERTY_INT) {
        return RK_MAP_DEFAULT_LAYER;
    }
    return (int32_t)fmin(fmax((double)property->integer, INT32_MIN), INT32_MAX);
}

/// `measured_in` notes, for each brush, the last layer that counted it.
static rk_area reach_of(const rk_map_art *art, const rk_map_layer *layer, const rk_map_layer **measured_in) {
    rk_area reach = {0};
    for (size_t i = 0; i < layer->blocks.count; i++) {
        const rk_map_block *block = layer->blocks.items[i];
        for (size_t cell = 0; cell < RK_COUNT(block->cells); cell++) {
            const uint32_t brush = block->cells[cell];
            if (measured_in[brush] != layer) {
                measured_in[brush] = layer;
                reach = rk_area_union(reach, rk_look_bounds(&art->cells.looks[brush]));
            }
        }
    }
    return reach;
}

static void prepare_layers(rk_map_art *art, const rk_look_maker *maker, bool hides_prefabs) {
    const rk_map_model *model = art->model;
    const rk_map_layer **measured_in = RK_NEW(const rk_map_layer *, model->brushes.count);
    const rk_assets *assets = art->images.assets;
    rk_prefab_classes classes = {.catalog = assets != NULL ? rk_assets_catalog(assets) : NULL};
    art->layers = RK_ARENA_NEW(&art->arena, layer_art, model->layers.count);
    for (size_t i = 0; i < model->layers.count; i++) {
        const rk_map_layer *layer = model->layers.items[i];
        if (!layer->visible || layer->kind == RK_LAYER_GROUP) {
            continue;
        }
        layer_art *drawn = &art->layers[art->layer_count++];
        *drawn = (layer_art){.layer = layer, .depth = depth_of(layer), .reach = reach_of(art, layer, measured_in)};
        if (layer->kind == RK_LAYER_TILES || layer->base != NULL) {
            drawn->key = rk_layer_key(model, layer->base != NULL ? layer->base : layer);
        }
        if (layer->image != NULL) {
            drawn->image = rk_look_of_image(maker, layer->image);
        }
        rk_object_layer_build(&drawn->objects, maker, model, layer, hides_prefabs ? &classes : NULL);
    }
    rk_prefab_classes_free(&classes);
    free(measured_in);
}

rk_map_art *rk_map_art_create(const rk_map_model *model, rk_report *report) {
    return rk_map_art_create_shared(model, NULL, report);
}

bool rk_map_art_uses(const rk_map_art *art, uint64_t id) {
    return rk_map_get(&art->images.asked, id, NULL);
}

static rk_map_art *create(const rk_map_model *model, rk_assets *assets, rk_report *report, bool hides_prefabs) {
    rk_map_art *art = RK_NEW(rk_map_art, 1);
    *art =
        (rk_map_art){.model = model, .layout = rk_map_layout_of(model), .images = {.report = report, .assets = assets}};
    art->edition = rk_random_bits() | 1;
    const rk_look_maker maker = {&art->arena, &art->images, &art->layout};
    rk_changed_art_init(&art->cells, model, maker, art->edition);
    prepare_layers(art, &maker, hides_prefabs);
    return art;
}

rk_map_art *rk_map_art_create_shared(const rk_map_model *model, rk_assets *assets, rk_report *report) {
    return create(model, assets, report, assets != NULL);
}

rk_map_art *rk_map_art_create_edited(const rk_map_model *model, rk_assets *assets, rk_report *report) {
    return create(model, assets, report, false);
}

void rk_map_art_follow_cells(rk_map_art *art) {
    rk_changed_art_add_brushes(&art->cells);
    art->edition = rk_random_bits() | 1;
    // Finding which layers have which tiles would take a look at every cell.
    rk_area reach = {0};
    for (uint32_t i = 0; i < art->cells.look_count; i++) {
        reach = rk_area_union(reach, rk_look_bounds(&art->cells.looks[i]));
    }
    for (size_t i = 0; i < art->layer_count; i++) {
        art->layers[i].reach = reach;
    }
}

void rk_map_art_destroy(rk_map_art *art) {
    if (art == NULL) {
        return;
    }
    for (size_t i = 0; i < art->layer_count; i++) {
        rk_object_layer_free(&art->layers[i].objects);
    }
    rk_changed_art_free(&art->cells);
    rk_map_images_free(&art->images);
    rk_arena_free(&art->arena);
    free(art);
}

void rk_map_art_check_unused(rk_map_art *art) {
    rk_map_images_check_unused(&art->images, art->model);
}

/// Returns how many copies of an image of `size` cover `min` to `max`, and where the first goes.
static uint32_t repeat(double min, double max, double size, double *first) {
    *first = floor(min / size) * size;
    return (uint32_t)fmax(ceil((max - *first) / size), 0);
}

static void draw_image(const layer_art *drawn, rk_render_frame *frame, rk_tile_chunk chunk) {
    const rk_quad *quad = &drawn->image.stills[0].quad;
    const rk_area view = rk_area_moved(frame->visible, (rk_point){-chunk.origin.x, -chunk.origin.y});

    chunk.step = (rk_vec2){quad->across.x, quad->down.y};
    chunk.columns = drawn->layer->repeat_x ? repeat(view.min.x, view.max.x, chunk.step.x, &chunk.first.x) : 1;
    chunk.rows = drawn->layer->repeat_y ? repeat(view.min.y, view.max.y, chunk.step.y, &chunk.first.y) : 1;
    const rk_area covered = {.max = {chunk.columns * (double)chunk.step.x, chunk.rows * (double)chunk.step.y}};
    if (rk_area_overlaps(rk_area_moved(covered, chunk.first), view)) {
        rk_render_frame_add_chunk(frame, &chunk, (rk_depth){drawn->depth});
    }
}

/// Returns NULL if no cell of it has been set.
static const rk_live_layer *find_changes(const rk_live_map *live, const layer_art *drawn) {
    for (size_t i = 0; live != NULL && live->set_tiles.count > 0 && i < live->layer_count; i++) {
        if (live->layers[i].key_in_map == drawn->key && live->layers[i].blocks.count > 0) {
            return &live->layers[i];
        }
    }
    return NULL;
}

static void draw_tiles(rk_map_art *art, const layer_art *drawn, rk_render_frame *frame, rk_tile_chunk chunk,
                       const rk_live_layer *live) {
    const rk_map_layout layout = rk_layer_layout(art->model, drawn->layer);
    rk_tile_pass pass = {frame,        art->model,         &layout, drawn->layer, drawn->reach, chunk,
                         drawn->depth, drawn->layer->used, live,    &art->cells};
    if (live != NULL) {
        pass.reach = rk_area_union(pass.reach, art->cells.reach);
        pass.used = rk_cell_range_union(pass.used, live->changed);
    }
    rk_tile_pass_run(&pass);
}

static void draw(rk_map_art *art, rk_render_frame *frame, rk_point origin, bool with_parallax,
                 const rk_live_map *live) {
    rk_changed_art_begin(&art->cells, live);
    const rk_point center = {frame->viewport.center.x - origin.x, frame->viewport.center.y - origin.y};
    for (layer_art *drawn = art->layers; drawn < art->layers + art->layer_count; drawn++) {
        const rk_map_layer *layer = drawn->layer;
        const rk_point shift = with_parallax ? rk_layer_parallax_shift(art->model, layer, center) : (rk_point){0};
        const rk_point offset = {layer->offset.x + shift.x, layer->offset.y + shift.y};
        if (!(fabs(center.x - offset.x) < MAX_LAYER_DISTANCE && fabs(center.y - offset.y) < MAX_LAYER_DISTANCE)) {
            continue;
        }
        const rk_tile_chunk chunk = {.looks = art->cells.looks,
                                     .origin = {origin.x + offset.x, origin.y + offset.y},
                                     .color = rk_layer_color(layer, 1),
                                     .edition = art->edition};
        if (layer->kind == RK_LAYER_TILES) {
            draw_tiles(art, drawn, frame, chunk, find_changes(live, drawn));
        } else if (layer->kind == RK_LAYER_OBJECTS) {
            rk_object_layer_draw(&drawn->objects, frame, chunk.origin, drawn->depth, find_changes(live, drawn));
        } else if (layer->image != NULL) {
            draw_image(drawn, frame, rk_chunk_of_look(&drawn->image, chunk.origin, chunk.color));
        }
    }
}

void rk_map_art_draw(rk_map_art *art, rk_render_frame *frame, rk_point origin, bool with_parallax) {
    draw(art, frame, origin, with_parallax, NULL);
}

void rk_map_art_draw_live(rk_map_art *art, rk_render_frame *frame, rk_point origin, const rk_live_map *live) {
    draw(art, frame, origin, true, live);
}
