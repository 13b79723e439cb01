#include "editor/maps/open_maps.h"

#include "base/os/path.h"
#include "editor/core/editor.h"
#include "editor/core/watch.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/edit_world.h"
#include "host/screen.h"
#include "host/stage_parts.h"
#include "runtime/game.h"

#define ASSETS "assets/"
/// Before the views, and whatever else reads the models.
#define PRIORITY 200

typedef struct rk_open_maps {
    rk_editor *editor;
    RK_ARRAY(rk_open_map *) all;
    rk_map_images images;
    rk_report quiet;
    const rk_document *closing; ///< Its edits no longer count.
} rk_open_maps;

static rk_open_maps *service_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_open_maps);
}

rk_open_map *rk_open_map_of(const rk_document *document) {
    const rk_open_maps *self = service_of(document->editor);
    for (size_t i = 0; i < self->all.count; i++) {
        if (self->all.items[i]->document == document) {
            return self->all.items[i];
        }
    }
    return NULL;
}

rk_open_map *rk_sound_map_of(const rk_document *document) {
    rk_open_map *open = document != NULL ? rk_open_map_of(document) : NULL;
    return open != NULL && !open->is_broken ? open : NULL;
}

rk_map_images *rk_open_maps_images(const rk_editor *editor) {
    rk_open_maps *self = service_of(editor);
    self->images.report = &self->quiet;
    self->images.assets = rk_editor_game(editor)->assets;
    return &self->images;
}

static rk_map_art *make_art(rk_open_map *open) {
    rk_editor *editor = open->document->editor;
    rk_report *report = open->has_reported ? &service_of(editor)->quiet : rk_editor_report(editor);
    open->has_reported = true;
    return rk_map_art_create_edited(open->mirror->model, rk_editor_game(editor)->assets, report);
}

void rk_open_map_draw(rk_open_map *open, rk_render_frame *frame, rk_point origin, bool with_parallax) {
    open->art = open->art != NULL ? open->art : make_art(open);
    rk_map_art_draw(open->art, frame, origin, with_parallax);
    RK_PUBLISH(open->document->editor->events, rk_open_map_drawn, &(rk_open_map_drawn){open, frame, origin});
}

static void draw_in_scene(void *open, rk_render_frame *frame, rk_point origin) {
    rk_open_map_draw(open, frame, origin, true);
}

static rk_scene_maps *scene_maps(const rk_editor *editor) {
    return &RK_SERVICE(rk_editor_game(editor)->frame.services, rk_shared_stage, NULL)->stage->maps;
}

const char *rk_scene_map_path(const rk_editor *editor, size_t index, rk_arena *arena) {
    const rk_scene_maps *maps = scene_maps(editor);
    for (size_t i = 0; i < maps->files.count; i++) {
        const rk_asset *asset = rk_catalog_find(rk_editor_catalog(editor), maps->files.items[i].id);
        if (asset != NULL && index-- == 0) {
            return rk_arena_format(arena, ASSETS "%s", asset->path);
        }
    }
    return NULL;
}

static bool is_file_of(const rk_open_map *open, const rk_scene_map_file *file) {
    const rk_asset *asset = rk_catalog_find(rk_editor_catalog(open->document->editor), file->id);
    const char *path = open->document->path;
    return asset != NULL && rk_starts_with(path, ASSETS) && strcmp(path + strlen(ASSETS), asset->path) == 0;
}

bool rk_open_map_find_in_scene(const rk_open_map *open, rk_handle preferred, rk_point *origin) {
    const rk_editor *editor = open->document->editor;
    const rk_scene_maps *maps = scene_maps(editor);
    bool is_found = false;
    for (size_t i = 0; i < maps->maps.count; i++) {
        const rk_scene_map *map = &maps->maps.items[i];
        if (maps->files.items[map->file].stand_in.user == open &&
            (!is_found || rk_edit_world_handle(editor, map->entity) == preferred)) {
            *origin = map->origin;
            is_found = true;
        }
    }
    return is_found;
}

static void stand_in(void *user) {
    const rk_open_maps *self = user;
    rk_scene_maps *maps = scene_maps(self->editor);
    bool has_any = false;
    for (size_t i = 0; i < maps->files.count; i++) {
        rk_scene_map_file *file = &maps->files.items[i];
        has_any |= file->stand_in.model != NULL;
        file->stand_in = (rk_map_stand_in){0};
        for (size_t j = 0; j < self->all.count; j++) {
            rk_open_map *open = self->all.items[j];
            if (open->is_map && open->mirror != NULL && is_file_of(open, file)) {
                file->stand_in = (rk_map_stand_in){open->mirror->model, draw_in_scene, open};
                has_any = true;
            }
        }
    }
    if (has_any) {
        rk_scene_maps_measure(maps);
    }
}

static json_t *find_tree(void *user, const char *absolute_path, const char *kind) {
    const rk_editor *editor = user;
    rk_arena arena = {0};
    json_t *tree = NULL;
    const rk_document *document = NULL;
    for (size_t i = 0; tree == NULL && (document = rk_editor_document_at(editor, i)) != NULL; i++) {
        if (document->is_tiled && document != service_of(editor)->closing &&
            rk_tiled_says(document->root, "type", kind) &&
            strcmp(rk_path_absolute(&arena, rk_editor_file(editor, &arena, document->path)), absolute_path) == 0) {
            tree = document->root;
        }
    }
    rk_arena_free(&arena);
    return tree;
}

static json_t *map_around(json_t *tileset) {
    json_t *embedded = json_copy(tileset);
    json_object_set_new(embedded, "firstgid", json_integer(1));
    return json_pack("{si si si si s[o]}", "width", 1, "height", 1, "tilewidth", 1, "tileheight", 1, "tilesets",
                     embedded);
}

/// The old art goes last, so that the images which both use stay loaded.
static void renew_art(rk_open_map *open) {
    rk_map_art *old = open->art;
    open->art = old != NULL ? make_art(open) : NULL;
    rk_map_art_destroy(old);
}

static rk_tiled_mirror *make_mirror(const rk_open_map *open, json_t *tree, rk_error *err) {
    rk_editor *editor = open->document->editor;
    rk_arena arena = {0};
    json_t *root = open->is_map ? json_incref(tree) : map_around(tree);
    rk_tiled_mirror *mirror = rk_tiled_mirror_create(root, rk_editor_file(editor, &arena, open->document->path),
                                                     (rk_tiled_trees){find_tree, editor}, err);
    json_decref(root);
    rk_arena_free(&arena);
    return mirror;
}

bool rk_open_map_accepts(rk_open_map *open, json_t *root, rk_error *err) {
    if (open == NULL || rk_tiled_differs_only_in_cells(open->document->root, root)) {
        return true;
    }
    rk_tiled_mirror_destroy(open->next);
    open->next = make_mirror(open, root, err);
    return open->next != NULL;
}

static void rebuild(rk_open_map *open) {
    rk_tiled_mirror *mirror = open->next;
    open->next = NULL;
    if (mirror == NULL || mirror->root != open->document->root) {
        rk_tiled_mirror_destroy(mirror);
        mirror = make_mirror(open, open->document->root, &open->problem);
    }
    open->is_broken = mirror == NULL;
    if (mirror != NULL) {
        rk_tiled_mirror *old = open->mirror;
        open->mirror = mirror;
        renew_art(open);
        rk_tiled_mirror_destroy(old);
    }
}

static void forget_images(rk_open_maps *self) {
    rk_map_images_free(&self->images);
    self->images = (rk_map_images){0};
}

static bool has_embedded_image(const rk_open_map *open) {
    bool has = false;
    for (size_t i = 0; open->mirror != NULL && i < open->mirror->model->tilesets.count; i++) {
        const rk_map_tileset *tileset = open->mirror->model->tilesets.items[i];
        has |= tileset->image != NULL && tileset->image->file == NULL;
        for (size_t j = 0; j < tileset->tile_count; j++) {
            has |= tileset->tiles[j].image != NULL && tileset->tiles[j].image->file == NULL;
        }
    }
    return has;
}

static void announce(rk_open_maps *self, rk_open_map *open, bool is_new_model) {
    // Such an image goes by its address, which another may come to have.
    if (is_new_model && open != NULL && has_embedded_image(open)) {
        forget_images(self);
    }
    stand_in(self);
    RK_PUBLISH(self->editor->events, rk_open_map_changed, &(rk_open_map_changed){open, is_new_model});
}

static void redraw_scene(const rk_open_maps *self) {
    RK_PUBLISH(self->editor->events, rk_edit_world_changed, &(rk_edit_world_changed){false});
}

/// For a tileset or a template, which any of them may use.
static void rebuild_maps(rk_open_maps *self) {
    for (size_t i = 0; i < self->all.count; i++) {
        if (self->all.items[i]->is_map) {
            rebuild(self->all.items[i]);
            announce(self, self->all.items[i], true);
        }
    }
}

static void follow_opening(void *user, const rk_document_opened *event, rk_delivery *delivery) {
    (void)delivery;
    rk_open_maps *self = user;
    const json_t *root = event->document->root;
    if (event->document->is_tiled && !rk_tiled_says(root, "type", "template")) {
        rk_open_map *open = RK_NEW(rk_open_map, 1);
        *open = (rk_open_map){event->document, .is_map = rk_tiled_says(root, "type", "map")};
        rk_array_push(&self->all, open);
        rebuild(open);
        stand_in(self);
        // The scene has said what is wrong with its images.
        open->has_reported = rk_open_map_find_in_scene(open, 0, &(rk_point){0});
        redraw_scene(self);
    }
}

static void follow_edit(void *user, const rk_document_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_open_maps *self = user;
    if (!event->document->is_tiled) {
        return;
    }
    rk_open_map *open = rk_open_map_of(event->document);
    if (open != NULL) {
        // The same tree again means that the file has moved.
        const bool has_followed = open->is_map && !open->is_broken && event->before != event->document->root &&
                                  rk_tiled_mirror_follow(open->mirror, event->document->root);
        if (!has_followed) {
            rebuild(open);
        }
        if (open->art != NULL && (has_followed || open->is_broken)) {
            rk_map_art_follow_cells(open->art);
        }
        announce(self, open, !has_followed);
    }
    if (open == NULL || !open->is_map) {
        rebuild_maps(self);
    }
    redraw_scene(self);
}

static void follow_closing(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    rk_open_maps *self = user;
    for (size_t i = self->all.count; i-- > 0;) {
        rk_open_map *open = self->all.items[i];
        if (open->document == event->document) {
            rk_array_remove(&self->all, i, (size_t)1);
            stand_in(self);
            forget_images(self);
            rk_map_art_destroy(open->art);
            rk_tiled_mirror_destroy(open->mirror);
            rk_tiled_mirror_destroy(open->next);
            free(open);
        }
    }
    if (event->document->is_tiled && !rk_tiled_says(event->document->root, "type", "map") &&
        rk_document_has_unsaved_edits(event->document)) {
        self->closing = event->document;
        rebuild_maps(self);
        self->closing = NULL;
    }
    if (event->document->is_tiled) {
        redraw_scene(self);
    }
}

/// They belong to the edit game's assets.
static void drop_pictures(void *user) {
    rk_open_maps *self = user;
    forget_images(self);
    for (size_t i = 0; i < self->all.count; i++) {
        rk_map_art_destroy(self->all.items[i]->art);
        self->all.items[i]->art = NULL;
    }
}

/// An image, or a tileset or template that is not open, may be another now.
static void follow_file(void *user, const rk_project_file_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_open_maps *self = user;
    const char *path = event->path;
    if (path == NULL || (rk_is_tiled_file(path, "") && rk_editor_find_document(self->editor, path) == NULL)) {
        rebuild_maps(self);
        redraw_scene(self);
    }
}

static void follow_assets(void *user) {
    rk_open_maps *self = user;
    if (self->all.count > 0) {
        drop_pictures(self);
        announce(self, NULL, false);
        redraw_scene(self);
    }
}

static void destroy_service(void *instance) {
    rk_open_maps *self = instance;
    forget_images(self);
    rk_array_free(&self->all);
    free(self);
}

static void follow_world(void *user, const rk_edit_world_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (event->is_new) {
        stand_in(user);
    }
}

void rk_editor_add_open_maps(rk_editor *editor) {
    rk_open_maps *self = RK_NEW(rk_open_maps, 1);
    self->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_open_maps", self, .destroy = destroy_service});
    rk_events *events = editor->events;
    RK_SUBSCRIBE(events, rk_document_opened, follow_opening, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_document_changed, follow_edit, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_document_closing, follow_closing, .user = self, .priority = -PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_edit_world_changed, follow_world, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_project_file_changed, follow_file, .user = self, .owner = self);
    RK_EDITOR_WATCH(editor, rk_edit_game_replacing, drop_pictures, self);
    RK_EDITOR_WATCH(editor, rk_edit_asset_reloaded, follow_assets, self);
    RK_EDITOR_WATCH(editor, rk_catalog_changed, follow_assets, self);
}
