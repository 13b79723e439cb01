#include "editor/maps/tileset_editing.h"

#include "editor/core/editor.h"
#include <retick/editor/panels.h>

rk_tileset_editing *rk_tileset_editing_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_tileset_editing);
}

rk_node_ref rk_edited_tile(const rk_tileset_editing *self) {
    const rk_tile_sheet sheet = rk_tile_sheet_of(self->editor, rk_tileset_model(&self->tileset));
    return rk_tile_sheet_place(&sheet, self->tile_id) < sheet.count
               ? rk_node_child(&self->tileset, "tiles", self->tile_id)
               : (rk_node_ref){0};
}

rk_node_ref rk_edited_wang_set(const rk_tileset_editing *self) {
    const rk_node_ref set = rk_node_child(&self->tileset, "wangsets", (int64_t)self->set);
    return rk_node_get(&set) != NULL ? set : (rk_node_ref){0};
}

rk_object_board rk_edited_shapes(const rk_tileset_editing *self) {
    const rk_node_ref ref = rk_edited_tile(self);
    if (ref.document == NULL) {
        return (rk_object_board){0};
    }
    const rk_map_tileset *tileset = rk_tileset_model(&self->tileset);
    const rk_map_tile *tile = rk_tileset_find_tile(tileset, self->tile_id);
    const rk_map_cutout cutout =
        rk_map_images_tile(rk_open_maps_images(self->editor), tileset, self->tile_id, (rk_place){0});
    return (rk_object_board){rk_node_child(&ref, "objectgroup", -1),
                             rk_open_map_of(ref.document)->mirror->model,
                             {.cell_size = {cutout.width, cutout.height}},
                             tile != NULL ? tile->shapes : (rk_map_objects){0},
                             .snap = {1, 1}};
}

void rk_tileset_editing_announce(rk_tileset_editing *self) {
    const json_t *sets = json_object_get(rk_node_get(&self->tileset), "wangsets");
    self->set = self->set < json_array_size(sets) ? self->set : 0;
    self->color =
        self->color > 0 && self->color <= json_array_size(json_object_get(json_array_get(sets, self->set), "colors"))
            ? self->color
            : 1;
    rk_object_hand_follow(&self->shapes, rk_edited_shapes(self).objects.count);
    RK_PUBLISH(self->editor->events, rk_tileset_editing_changed, &(rk_tileset_editing_changed){0});
}

void rk_tileset_editing_choose_tile(rk_tileset_editing *self, uint32_t tile_id) {
    self->tile_id = tile_id;
    rk_object_hand_clear(&self->shapes);
    rk_tileset_editing_announce(self);
}

void rk_tileset_editing_start(rk_tileset_editing *self, const rk_node_ref *tileset, uint32_t tile_id) {
    const rk_open_map *open = rk_open_map_of(tileset->document);
    if (open != NULL && open->is_broken) {
        rk_editor_tell(self->editor, &open->problem);
        return;
    }
    self->tileset = *tileset;
    rk_tileset_editing_choose_tile(self, tile_id);
    rk_editor_show_panel(self->editor, RK_TILESET_PANEL, true);
}

static void follow_map(void *user, const rk_open_map_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_tileset_editing *self = user;
    if (event->open == NULL || (event->is_new_model && event->open->document == self->tileset.document)) {
        rk_tileset_editing_announce(self);
    }
}

static void follow_closing(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    rk_tileset_editing *self = user;
    if (event->document == self->tileset.document) {
        self->tileset = (rk_node_ref){0};
        rk_tileset_editing_announce(self);
    }
}

static void destroy_editing(void *instance) {
    rk_tileset_editing *self = instance;
    rk_object_hand_free(&self->shapes);
    free(self);
}

void rk_editor_add_tileset_editing(rk_editor *editor) {
    rk_tileset_editing *self = RK_NEW(rk_tileset_editing, 1);
    self->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_tileset_editing", self, .destroy = destroy_editing});
    RK_SUBSCRIBE(editor->events, rk_open_map_changed, follow_map, .user = self, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_document_closing, follow_closing, .user = self, .owner = self);
}
