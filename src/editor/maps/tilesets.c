#include "editor/maps/tilesets.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "editor/core/editor.h"
#include "editor/maps/layers.h"
#include "editor/project/edit_game.h"

enum { COLLECTION_COLUMNS = 5, USUAL_FRAME_MS = 100 };

rk_tile_sheet rk_tile_sheet_of(const rk_editor *editor, const rk_map_tileset *tileset) {
    if (tileset == NULL || tileset->image == NULL) {
        return (rk_tile_sheet){tileset, tileset != NULL ? (uint32_t)tileset->tile_count : 0, COLLECTION_COLUMNS};
    }
    rk_map_images *images = rk_open_maps_images(editor);
    const rk_map_cutout whole = rk_map_images_whole(images, tileset->image);
    const bool is_missing = whole.texture == images->placeholder;
    const uint32_t columns =
        rk_tiles_along(tileset, is_missing ? tileset->image->width : whole.width, tileset->tile_width);
    const uint32_t rows =
        rk_tiles_along(tileset, is_missing ? tileset->image->height : whole.height, tileset->tile_height);
    return (rk_tile_sheet){tileset, columns * rows, columns > 0 ? columns : 1};
}

uint32_t rk_tile_sheet_id(const rk_tile_sheet *sheet, uint32_t place) {
    return sheet->tileset->image != NULL ? place : sheet->tileset->tiles[place].id;
}

uint32_t rk_tile_sheet_place(const rk_tile_sheet *sheet, uint32_t id) {
    if (sheet->tileset == NULL || sheet->tileset->image != NULL) {
        return id < sheet->count ? id : sheet->count;
    }
    const rk_map_tile *tile = rk_tileset_find_tile(sheet->tileset, id);
    return tile != NULL ? (uint32_t)(tile - sheet->tileset->tiles) : sheet->count;
}

/// One more than its highest id.
static uint32_t span_of(const rk_editor *editor, const rk_map_tileset *tileset) {
    const rk_tile_sheet sheet = rk_tile_sheet_of(editor, tileset);
    return sheet.count > 0 ? rk_tile_sheet_id(&sheet, sheet.count - 1) + 1 : 1;
}

const rk_map_tileset *rk_tileset_model(const rk_node_ref *tileset) {
    const rk_open_map *open = rk_sound_map_of(tileset->document);
    return open != NULL
               ? rk_tiled_mirror_tileset(open->mirror, tileset->count > 0 ? (size_t)tileset->steps[0].index : 0)
               : NULL;
}

const char *rk_path_from_document(const rk_document *document, const char *path, rk_arena *arena) {
    const char *folder = rk_path_folder(arena, rk_editor_file(document->editor, arena, document->path));
    return rk_tiled_path_between(arena, folder, rk_editor_file(document->editor, arena, path));
}

static const json_t *entry_of(const rk_open_map *map, size_t index) {
    return json_array_get(json_object_get(map->document->root, "tilesets"), index);
}

/// NULL for one that is inside the map, or outside the project.
static const char *source_of(const rk_open_map *map, size_t index, rk_arena *arena) {
    const rk_editor *editor = map->document->editor;
    const char *source = rk_path_with_slashes(arena, rk_tiled_text(entry_of(map, index), "source"));
    const char *folder = rk_path_folder(arena, rk_editor_file(editor, arena, map->document->path));
    const char *file = rk_path_collapse(arena, rk_path_join(arena, folder, source));
    const char *project = rk_arena_format(arena, "%s/", rk_editor_folder(editor));
    return source[0] != '\0' && rk_starts_with(file, project) ? file + strlen(project) : NULL;
}

void rk_map_open_tilesets(const rk_open_map *map) {
    rk_arena arena = {0};
    for (size_t i = 0; entry_of(map, i) != NULL; i++) {
        const char *path = source_of(map, i, &arena);
        if (path != NULL) {
            rk_editor_open_document(map->document->editor, path, &(rk_error){0});
        }
    }
    rk_arena_free(&arena);
}

rk_node_ref rk_map_tileset_ref(const rk_open_map *map, size_t index) {
    if (entry_of(map, index) != NULL && json_object_get(entry_of(map, index), "source") == NULL) {
        return rk_node_child(&(rk_node_ref){map->document}, "tilesets", (int64_t)index);
    }
    rk_arena arena = {0};
    const char *path = source_of(map, index, &arena);
    rk_document *document = path != NULL ? rk_editor_find_document(map->document->editor, path) : NULL;
    rk_arena_free(&arena);
    return (rk_node_ref){document != NULL && document->is_tiled ? document : NULL};
}

uint32_t rk_map_first_gid(const rk_open_map *map, size_t index) {
    return (uint32_t)rk_tiled_whole(entry_of(map, index), "firstgid");
}

size_t rk_map_tileset_of_gid(const rk_open_map *map, uint32_t gid) {
    size_t found = SIZE_MAX;
    for (size_t i = 0; entry_of(map, i) != NULL; i++) {
        const uint32_t first = rk_map_first_gid(map, i);
        found = first <= (gid & RK_TILED_MAX_ID) && first >= rk_map_first_gid(map, found) ? i : found;
    }
    return found;
}

/// Whether the tileset at `other` has its ids after that at `index`.
static bool follows(const rk_open_map *map, size_t other, size_t index) {
    const uint32_t a = rk_map_first_gid(map, other);
    const uint32_t b = rk_map_first_gid(map, index);
    return a > b || (a == b && other > index);
}

/// Where the next tileset's ids start.
static uint32_t end_of(const rk_open_map *map, size_t index) {
    uint32_t end = RK_TILED_MAX_ID + 1;
    for (size_t i = 0; entry_of(map, i) != NULL; i++) {
        end = follows(map, i, index) && rk_map_first_gid(map, i) < end ? rk_map_first_gid(map, i) : end;
    }
    return end;
}

bool rk_map_remove_tileset(rk_open_map *map, size_t index) {
    if (entry_of(map, index) == NULL) {
        return false;
    }
    json_t *root = json_copy(map->document->root);
    rk_map_renumber(root, rk_map_first_gid(map, index), end_of(map, index), 0);
    json_array_remove(rk_node_own_list(root, "tilesets"), index);
    return rk_node_put(&(rk_node_ref){map->document}, root, "Remove Tileset");
}

bool rk_map_make_room(rk_open_map *map, size_t index) {
    const uint32_t end = end_of(map, index);
    const uint32_t wanted =
        rk_map_first_gid(map, index) + span_of(map->document->editor, rk_tiled_mirror_tileset(map->mirror, index));
    if (wanted <= end) {
        return true;
    }
    json_t *root = json_copy(map->document->root);
    rk_map_renumber(root, end, RK_TILED_MAX_ID + 1, wanted - end);
    json_t *list = rk_node_own_list(root, "tilesets");
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (follows(map, i, index)) {
            json_array_set_new(list, i, json_copy(json_array_get(list, i)));
            json_object_set_new(json_array_get(list, i), "firstgid",
                                json_integer(rk_map_first_gid(map, i) + (wanted - end)));
        }
    }
    return rk_node_put(&(rk_node_ref){map->document}, root, "Renumber Tiles");
}

static json_t *new_tileset(const char *name, int32_t tile_width, int32_t tile_height) {
    return json_pack("{ss ss so* si si si si sb}", "type", "tileset", "version", "1.8", "name", json_string(name),
                     "tilewidth", tile_width, "tileheight", tile_height, "tilecount", 0, "columns", 0, RK_TILED_IS_XML,
                     true);
}

char *rk_tileset_text(const char *name, int32_t tile_width, int32_t tile_height) {
    json_t *tileset = new_tileset(name, tile_width, tile_height);
    rk_text text = {0};
    rk_tiled_tree_write(tileset, &text);
    json_decref(tileset);
    return text.items;
}

/// `tileset` is a copy.
static void count_tiles(json_t *tileset) {
    const rk_map_tileset cut = {.margin = (uint32_t)rk_tiled_whole(tileset, "margin"),
                                .spacing = (uint32_t)rk_tiled_whole(tileset, "spacing")};
    const uint32_t width = (uint32_t)rk_tiled_whole(tileset, "tilewidth");
    const uint32_t height = (uint32_t)rk_tiled_whole(tileset, "tileheight");
    if (rk_tiled_whole(tileset, "imagewidth") > 0 && width > 0 && height > 0 && cut.spacing <= RK_MAX_IMAGE_SIDE) {
        const json_int_t columns = rk_tiles_along(&cut, (uint32_t)rk_tiled_whole(tileset, "imagewidth"), width);
        const json_int_t rows = rk_tiles_along(&cut, (uint32_t)rk_tiled_whole(tileset, "imageheight"), height);
        json_object_update_new(tileset, json_pack("{sI sI}", "tilecount", columns * rows, "columns", columns));
    }
}

/// `node` is a copy, and `written` how its file is to name the image. A failure is told.
static bool give_image(rk_editor *editor, json_t *node, const char *path, const char *written) {
    rk_arena arena = {0};
    rk_image image = {0};
    rk_error err = {0};
    const bool is_loaded = rk_image_load(&image, rk_editor_file(editor, &arena, path), &err);
    if (is_loaded) {
        json_object_del(node, RK_TILED_IMAGE_DATA);
        json_object_update_new(node, json_pack("{ss si si}", "image", written, "imagewidth", (int)image.width,
                                               "imageheight", (int)image.height));
        rk_image_free(&image);
    }
    rk_arena_free(&arena);
    return is_loaded || rk_editor_tell(editor, &err);
}

/// Returns its path, or NULL.
static const char *tileset_for_image(const rk_open_map *map, const char *image, rk_arena *arena) {
    rk_editor *editor = map->document->editor;
    const char *name = rk_path_name(image);
    const int stem = (int)(strrchr(name, '.') != NULL ? (size_t)(strrchr(name, '.') - name) : strlen(name));
    const char *path = rk_arena_format(arena, "%.*s.tsx", (int)(name - image) + stem, image);
    if (rk_path_kind_of(rk_editor_file(editor, arena, path)) != RK_PATH_MISSING) {
        return path;
    }
    json_t *tileset = new_tileset(rk_arena_format(arena, "%.*s", stem, name), map->mirror->model->cell_width,
                                  map->mirror->model->cell_height);
    rk_text text = {0};
    rk_error err = {0};
    bool is_written = give_image(editor, tileset, image, name);
    if (is_written) {
        count_tiles(tileset);
        rk_tiled_tree_write(tileset, &text);
        is_written = rk_write_file(rk_editor_file(editor, arena, path), text.items, text.count, &err) ||
                     rk_editor_tell(editor, &err);
        rk_editor_scan_assets(editor);
    }
    json_decref(tileset);
    rk_array_free(&text);
    return is_written ? path : NULL;
}

static size_t attach(rk_open_map *map, const char *path, rk_arena *arena) {
    uint32_t first_gid = 1;
    size_t index = 0;
    for (; entry_of(map, index) != NULL; index++) {
        if (rk_is_among(path, RK_STRINGS(source_of(map, index, arena)))) {
            return index;
        }
        const uint32_t end =
            rk_map_first_gid(map, index) + span_of(map->document->editor, rk_tiled_mirror_tileset(map->mirror, index));
        first_gid = end > first_gid ? end : first_gid;
    }
    const rk_node_ref added = rk_node_child(&(rk_node_ref){map->document}, "tilesets", (int64_t)index);
    json_t *entry = json_pack("{sI ss}", "firstgid", (json_int_t)first_gid, "source",
                              rk_path_from_document(map->document, path, arena));
    if (entry == NULL || !rk_node_put(&added, entry, "Add Tileset")) {
        return SIZE_MAX;
    }
    rk_map_open_tilesets(map);
    return index;
}

size_t rk_map_add_tileset(rk_open_map *map, const char *path) {
    rk_arena arena = {0};
    const bool is_tileset = rk_is_tiled_file(path, "") || rk_ends_with_ignoring_case(path, ".json");
    path = is_tileset ? rk_arena_string(&arena, path) : tileset_for_image(map, rk_arena_string(&arena, path), &arena);
    const size_t index = path != NULL ? attach(map, path, &arena) : SIZE_MAX;
    rk_arena_free(&arena);
    return index;
}

bool rk_tileset_set_cut(const rk_node_ref *tileset, const char *key, json_t *value) {
    json_t *copy = rk_node_copy(tileset);
    json_object_set_new(copy, key, value);
    count_tiles(copy);
    return rk_node_put(tileset, copy, "Cut Tileset");
}

static bool give_own_image(const rk_node_ref *tileset, json_t *node, const char *path) {
    rk_arena arena = {0};
    const bool ok =
        give_image(tileset->document->editor, node, path, rk_path_from_document(tileset->document, path, &arena));
    rk_arena_free(&arena);
    if (!ok) {
        json_decref(node);
    }
    return ok;
}

bool rk_node_set_image(const rk_node_ref *owner, const char *path) {
    json_t *copy = rk_node_copy(owner);
    if (!give_own_image(owner, copy, path)) {
        return false;
    }
    count_tiles(copy);
    return rk_node_put(owner, copy, "Set Image");
}

static void raise_to(json_t *node, const char *key, int64_t least) {
    json_object_set_new(node, key, json_integer(rk_tiled_whole(node, key) > least ? rk_tiled_whole(node, key) : least));
}

bool rk_tileset_add_image(const rk_node_ref *tileset, const char *path) {
    const rk_map_tileset *model = rk_tileset_model(tileset);
    if (model == NULL) {
        return false;
    }
    json_t *tile =
        json_pack("{sI}", "id", (json_int_t)(model->tile_count > 0 ? span_of(tileset->document->editor, model) : 0));
    if (!give_own_image(tileset, tile, path)) {
        return false;
    }
    json_t *copy = rk_node_copy(tileset);
    raise_to(copy, "tilewidth", rk_tiled_whole(tile, "imagewidth"));
    raise_to(copy, "tileheight", rk_tiled_whole(tile, "imageheight"));
    json_array_append_new(rk_node_own_list(copy, "tiles"), tile);
    json_object_set_new(copy, "tilecount", json_integer((json_int_t)model->tile_count + 1));
    return rk_node_put(tileset, copy, "Add Tile");
}

bool rk_tileset_remove_image(const rk_node_ref *tileset, uint32_t tile_id) {
    const rk_node_ref tile = rk_node_child(tileset, "tiles", tile_id);
    rk_editor_begin(tileset->document->editor, "Remove Tile");
    const bool is_removed = rk_node_put(&tile, NULL, NULL);
    const size_t count = json_array_size(json_object_get(rk_node_get(tileset), "tiles"));
    rk_node_set(tileset, "tilecount", json_integer((json_int_t)count), NULL);
    rk_editor_commit(tileset->document->editor);
    return is_removed;
}

bool rk_tile_set_solid(const rk_node_ref *tile, bool is_solid) {
    const rk_node_ref property = rk_node_child(tile, "properties", (int64_t)rk_custom_property_find(tile, "solid"));
    return rk_node_put(&property,
                       is_solid ? json_pack("{ss ss sb}", "name", "solid", "type", "bool", "value", true) : NULL,
                       "Set Solid");
}

bool rk_tile_add_frame(const rk_node_ref *tile, uint32_t frame_tile_id) {
    const json_t *frames = json_object_get(rk_node_get(tile), "animation");
    const json_t *last = json_array_get(frames, json_array_size(frames) - 1);
    const rk_node_ref added = rk_node_child(tile, "animation", (int64_t)json_array_size(frames));
    return rk_node_put(&added,
                       json_pack("{sI sI}", "tileid", (json_int_t)frame_tile_id, "duration",
                                 (json_int_t)(last != NULL ? rk_tiled_whole(last, "duration") : USUAL_FRAME_MS)),
                       "Add Frame");
}
