// The Tileset panel: the tiles, and beside them a page for each kind of thing that can be said about one.
#include "editor/maps/form_view.h"

#include "base/os/path.h"
#include "editor/commands/commands_view.h"
#include "editor/maps/terrain.h"
#include "editor/maps/tileset_editing.h"
#include "editor/widgets/choices.h"
#include <math.h>

enum { SIDE_WIDTH = 340 };

typedef struct tileset_panel {
    rk_tileset_editing *model;
    rk_refresher *refresher;
    GtkWidget *note, *body, *title, *number, *add_image, *remove_image, *grid, *pages;
    GtkWidget *solid, *tile_form, *tileset_form, *offset_form, *properties, *adds_frames;
    rk_file_choice images;
} tileset_panel;

static bool is_sheet(const json_t *tileset) {
    return rk_tiled_text(tileset, "image")[0] != '\0' || json_object_get(tileset, RK_TILED_IMAGE_DATA) != NULL;
}

static bool can_be_sheet(const json_t *tileset) {
    return is_sheet(tileset) || json_array_size(json_object_get(tileset, "tiles")) == 0;
}

static const rk_member_desc tileset_members[] = {
    {"Name", RK_MEMBER_TEXT, {"name"}},
    {"Sheet", RK_MEMBER_IMAGE, {"image"}, .applies = can_be_sheet, .set = rk_node_form_set_image},
    {"Tile Size",
     RK_MEMBER_WHOLE,
     {"tilewidth", "tileheight"},
     0,
     1,
     RK_MAX_IMAGE_SIDE,
     .applies = can_be_sheet,
     .set = rk_tileset_set_cut},
    {"Margin", RK_MEMBER_WHOLE, {"margin"}, 0, 0, RK_MAX_IMAGE_SIDE, .applies = is_sheet, .set = rk_tileset_set_cut},
    {"Spacing", RK_MEMBER_WHOLE, {"spacing"}, 0, 0, RK_MAX_IMAGE_SIDE, .applies = is_sheet, .set = rk_tileset_set_cut},
    {"Transparent", RK_MEMBER_COLOR, {"transparentcolor"}, .applies = is_sheet},
    {"Objects Hang By",
     RK_MEMBER_CHOICE,
     {"objectalignment"},
     .choices = RK_STRINGS("unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft",
                           "bottom", "bottomright")},
    {0},
};

static const rk_member_desc offset_members[] = {{"Drawn Offset", RK_MEMBER_WHOLE, {"x", "y"}}, {0}};

static const rk_member_desc tile_members[] = {
    {"Class", RK_MEMBER_TEXT, {"type"}},
    {"Probability", RK_MEMBER_NUMBER, {"probability"}, 1, 0, 1e6, 0.01},
    {0},
};

static rk_tile_sheet sheet_of(void *user) {
    const rk_tileset_editing *model = ((const tileset_panel *)user)->model;
    return rk_tile_sheet_of(model->editor, rk_tileset_model(&model->tileset));
}

static rk_cell_range marked_of(void *user) {
    const tileset_panel *panel = user;
    const rk_tile_sheet sheet = sheet_of(user);
    const uint32_t place = rk_tile_sheet_place(&sheet, panel->model->tile_id);
    const rk_coords cell = {(int32_t)(place % sheet.columns), (int32_t)(place / sheet.columns)};
    return place < sheet.count && !rk_pages_show(panel->pages, "Terrain") ? rk_range_between(cell, cell)
                                                                          : (rk_cell_range){0};
}

static void choose(void *user, rk_cell_range range) {
    const rk_tile_sheet sheet = sheet_of(user);
    const uint32_t place = (uint32_t)range.top * sheet.columns + (uint32_t)range.left;
    if (place < sheet.count) {
        rk_tileset_editing_choose_tile(((const tileset_panel *)user)->model, rk_tile_sheet_id(&sheet, place));
    }
}

/// A tile is marked as its map lays it: the grid of an isometric one is a diamond at its foot.
static rk_point corner_of_mark(const json_t *tileset, const rk_map_tileset *model, rk_point way) {
    const json_t *grid = json_object_get(tileset, "grid");
    if (!rk_tiled_says(grid, "orientation", "isometric") || model->tile_width == 0 || model->tile_height == 0) {
        return (rk_point){0.5 + way.x / 2, 0.5 + way.y / 2};
    }
    const rk_point size = {rk_node_number_or(grid, "width", 1) / model->tile_width,
                           rk_node_number_or(grid, "height", 1) / model->tile_height};
    return (rk_point){(1 + (way.x - way.y) / 2 * size.x) / 2 - model->offset.x / model->tile_width,
                      1 - size.y / 2 + (way.x + way.y) / 4 * size.y - model->offset.y / model->tile_height};
}

static rk_point place_of_point(const tileset_panel *panel, rk_point way) {
    return corner_of_mark(rk_node_get(&panel->model->tileset), rk_tileset_model(&panel->model->tileset), way);
}

static uint32_t nearest_point(const tileset_panel *panel, uint32_t used, rk_point within) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < RK_WANG_POINTS; i++) {
        const rk_point at =
            place_of_point(panel, (rk_point){rk_wang_directions[i].x * 0.7, rk_wang_directions[i].y * 0.7});
        if ((used >> i & 1) != 0 && hypot(at.x - within.x, at.y - within.y) < least) {
            least = hypot(at.x - within.x, at.y - within.y);
            nearest = 1U << i;
        }
    }
    return nearest;
}

static bool touch(void *user, uint32_t tile_id, rk_point within, GdkModifierType held, bool is_press) {
    const tileset_panel *panel = user;
    const rk_node_ref set = rk_edited_wang_set(panel->model);
    if (rk_pages_show(panel->pages, "Terrain") && set.document != NULL) {
        const uint32_t used = rk_wang_used_points(rk_node_get(&set));
        rk_wang_mark(&set, tile_id, (held & GDK_CONTROL_MASK) != 0 ? used : nearest_point(panel, used, within),
                     (held & GDK_SHIFT_MASK) != 0 ? 0 : panel->model->color);
        return true;
    }
    const bool adds =
        rk_pages_show(panel->pages, "Animation") && gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(panel->adds_frames));
    if (adds && is_press) {
        const rk_node_ref tile = rk_edited_tile(panel->model);
        rk_tile_add_frame(&tile, tile_id);
    }
    return adds;
}

/// A corner is a small square, and an edge a bar between two of them.
static void draw_marks(const tileset_panel *panel, cairo_t *cairo, const json_t *set, const json_t *tile, rk_area box) {
    const uint32_t used = rk_wang_used_points(set);
    const double inner = __builtin_popcount(used) == RK_WANG_POINTS || (used & 1) != 0 ? 0.34 : 0.15;
    for (size_t i = 0; i < RK_WANG_POINTS; i++) {
        const json_t *color = json_array_get(json_object_get(set, "colors"), rk_wang_color_at(tile, i) - (size_t)1);
        const rk_coords way = rk_wang_directions[i];
        for (int corner = 0; color != NULL && (used >> i & 1) != 0 && corner < 4; corner++) {
            const bool is_far[] = {corner == 1 || corner == 2, corner >= 2};
            const rk_point at = place_of_point(panel, (rk_point){way.x != 0  ? way.x * (is_far[0] ? 1 : inner)
                                                                 : is_far[0] ? inner
                                                                             : -inner,
                                                                 way.y != 0  ? way.y * (is_far[1] ? 1 : inner)
                                                                 : is_far[1] ? inner
                                                                             : -inner});
            cairo_line_to(cairo, box.min.x + at.x * (box.max.x - box.min.x),
                          box.min.y + at.y * (box.max.y - box.min.y));
        }
        rk_use_wang_color(cairo, color, 0.6);
        cairo_fill(cairo);
    }
}

static void draw_badge(cairo_t *cairo, rk_area box, int place, rk_color color) {
    cairo_arc(cairo, box.max.x - 5 - 7 * place, box.min.y + 5, 2.5, 0, 2 * G_PI);
    cairo_set_source_rgb(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.7);
    cairo_stroke(cairo);
}

static bool is_solid(const rk_map_tile *tile) {
    const rk_property *solid = tile != NULL ? rk_properties_find(tile->properties, "solid") : NULL;
    return solid != NULL && solid->kind == RK_PROPERTY_BOOL && solid->flag;
}

static void decorate(void *user, cairo_t *cairo, uint32_t tile_id, rk_area box) {
    const tileset_panel *panel = user;
    const rk_node_ref ref = rk_edited_wang_set(panel->model);
    if (rk_pages_show(panel->pages, "Terrain")) {
        const json_t *tiles = json_object_get(rk_node_get(&ref), "wangtiles");
        for (size_t i = 0; i < json_array_size(tiles); i++) {
            if (rk_tiled_whole(json_array_get(tiles, i), "tileid") == tile_id) {
                draw_marks(panel, cairo, rk_node_get(&ref), json_array_get(tiles, i), box);
            }
        }
        return;
    }
    const rk_map_tile *tile = rk_tileset_find_tile(rk_tileset_model(&panel->model->tileset), tile_id);
    const bool collides = tile != NULL && (tile->shapes.count > 0 || is_solid(tile));
    if (collides) {
        draw_badge(cairo, box, 0, (rk_color){90, 230, 160});
    }
    if (tile != NULL && tile->frame_count > 0) {
        draw_badge(cairo, box, collides, (rk_color){255, 200, 70});
    }
}

static void set_solid(const tileset_panel *panel) {
    const rk_node_ref tile = rk_edited_tile(panel->model);
    rk_tile_set_solid(&tile, gtk_check_button_get_active(GTK_CHECK_BUTTON(panel->solid)));
}

static void add_image(void *user, const char *path) {
    rk_tileset_editing *model = ((const tileset_panel *)user)->model;
    if (rk_tileset_add_image(&model->tileset, path)) {
        const rk_tile_sheet sheet = sheet_of(user);
        rk_tileset_editing_choose_tile(model, rk_tile_sheet_id(&sheet, sheet.count - 1));
    }
}

static void pick_image(tileset_panel *panel, GtkWidget *button) {
    rk_file_picker_show(button, panel->model->editor, &panel->images);
}

static void remove_image(const tileset_panel *panel) {
    if (rk_edited_tile(panel->model).document != NULL) {
        rk_tileset_remove_image(&panel->model->tileset, panel->model->tile_id);
    }
}

static void refresh(void *user) {
    tileset_panel *panel = user;
    const rk_tileset_editing *model = panel->model;
    const rk_map_tileset *tileset = rk_tileset_model(&model->tileset);
    gtk_widget_set_visible(panel->note, tileset == NULL);
    gtk_widget_set_visible(panel->body, tileset != NULL);
    if (tileset == NULL) {
        return;
    }
    const rk_document *document = model->tileset.document;
    const rk_node_ref tile = rk_edited_tile(model);
    const rk_node_ref offset = rk_node_child(&model->tileset, "tileoffset", -1);
    g_autofree char *title =
        g_strconcat(rk_path_name(document->path), rk_document_has_unsaved_edits(document) ? " \u2022" : "", NULL);
    g_autofree char *number = g_strdup_printf("Tile %u", model->tile_id);
    rk_label_set(panel->title, title);
    rk_label_set(panel->number, tile.document != NULL ? number : "");
    gtk_widget_set_visible(panel->add_image, tileset->image == NULL);
    gtk_widget_set_visible(panel->remove_image, tileset->image == NULL && tile.document != NULL);
    g_signal_handlers_block_by_func(panel->solid, set_solid, panel);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(panel->solid),
                                is_solid(rk_tileset_find_tile(tileset, model->tile_id)));
    g_signal_handlers_unblock_by_func(panel->solid, set_solid, panel);
    gtk_widget_set_sensitive(panel->solid, tile.document != NULL);
    rk_node_form_show(panel->tile_form, &tile, NULL);
    rk_node_form_show(panel->tileset_form, &model->tileset, NULL);
    rk_node_form_show(panel->offset_form, &offset, NULL);
    rk_custom_properties_show(panel->properties, &model->tileset);
    if (sheet_of(panel).count == 0 && !rk_pages_show(panel->pages, "Set")) {
        rk_pages_choose(panel->pages, "Set");
    }
    rk_tile_grid_refresh(panel->grid);
}

static void follow_page(void *user) {
    const tileset_panel *panel = user;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(panel->adds_frames), false);
    rk_refresh_soon(panel->refresher);
}

/// Or they would go to the scene's entities, which cannot be seen from here.
static gboolean keep_key(GtkEventController *keys) {
    g_autofree char *shortcut = rk_shortcut_of_event(keys);
    return shortcut != NULL && rk_is_among(shortcut, RK_STRINGS("Delete", "Ctrl+X", "Ctrl+V", "Ctrl+D"));
}

static GtkWidget *pages_new(tileset_panel *panel) {
    rk_editor *editor = panel->model->editor;
    panel->pages = rk_pages_new(follow_page, panel);
    g_object_set(panel->pages, "width-request", SIDE_WIDTH, "hexpand", false, NULL);
    GtkWidget *tile = rk_column_new(0, NULL);
    panel->solid = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "solid", "halign", GTK_ALIGN_START, NULL);
    g_signal_connect_swapped(panel->solid, "toggled", G_CALLBACK(set_solid), panel);
    rk_box_add(tile, rk_property_row_new("Solid", "The property \"solid\"", panel->solid));
    panel->tile_form = rk_box_add(tile, rk_node_form_new(editor, "tile", tile_members, true));
    GtkWidget *set = rk_column_new(0, NULL);
    panel->tileset_form = rk_box_add(set, rk_node_form_new(editor, "tileset", tileset_members, false));
    panel->offset_form = rk_box_add(set, rk_node_form_new(editor, "offset", offset_members, false));
    panel->properties = rk_box_add(set, rk_custom_properties_new(editor, "tileset"));
    panel->adds_frames = rk_named(gtk_toggle_button_new_with_label("Add Frames"), "add-frames");
    rk_pages_add(panel->pages, "Tile", rk_scroller_new(tile));
    rk_pages_add(panel->pages, "Collision", rk_shapes_view_new(editor));
    rk_pages_add(panel->pages, "Animation", rk_animation_view_new(editor, panel->adds_frames));
    rk_pages_add(panel->pages, "Terrain", rk_wang_view_new(editor));
    rk_pages_add(panel->pages, "Set", rk_scroller_new(set));
    return panel->pages;
}

GtkWidget *rk_tileset_panel_new(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *column = rk_column_new(0, NULL);
    tileset_panel *panel = RK_WIDGET_STATE(column, tileset_panel);
    *panel = (tileset_panel){rk_tileset_editing_of(editor), rk_refresher_new(column, refresh, panel),
                             .images = {panel, rk_image_endings, add_image}};
    panel->note = rk_box_add(
        column, rk_note_new("Open a tileset from the assets, or with the pencil in the Tile Map panel.", "panel-note"));
    panel->body = rk_box_fill(column, rk_row_new(0, NULL));
    GtkWidget *left = rk_box_fill(panel->body, rk_column_new(0, NULL));
    GtkWidget *bar = rk_box_add(left, rk_row_new(2, "tool-row"));
    panel->title = rk_box_fill(bar, rk_label_new("", "heading"));
    g_object_set(panel->title, "margin-start", 6, "height-request", 22, NULL);
    panel->number = rk_box_add(bar, rk_label_new("", "panel-note"));
    panel->add_image = rk_box_add(
        bar, rk_named(rk_icon_button_new("list-add-symbolic", "Add an Image as a Tile", G_CALLBACK(pick_image), panel),
                      "add-image"));
    panel->remove_image =
        rk_box_add(bar, rk_icon_button_new("list-remove-symbolic", "Remove the Tile", G_CALLBACK(remove_image), panel));
    panel->grid = rk_box_fill(left, rk_tile_grid_new(editor, &(rk_tile_grid_desc){panel, sheet_of, marked_of, choose,
                                                                                  touch, decorate, "tileset-grid"}));
    rk_box_add(panel->body, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    rk_box_add(panel->body, pages_new(panel));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(keys, "key-pressed", G_CALLBACK(keep_key), NULL);
    gtk_widget_add_controller(column, keys);
    RK_WIDGET_WATCH(column, editor, rk_tileset_editing_changed, rk_refresh_soon, panel->refresher);
    RK_WIDGET_WATCH(column, editor, rk_document_saved, rk_refresh_soon, panel->refresher);
    refresh(panel);
    return column;
}
