// The Animation page: a tile's frames, and the tile as they show it.
#include "editor/maps/parts_view.h"

#include "editor/maps/tileset_editing.h"
#include "editor/widgets/choices.h"

#define ROW_KEY "rk-frame-row"
enum { PREVIEW_SIDE = 64, PICTURE_SIDE = 24, MOST_MILLISECONDS = 3600000 };

typedef struct animation_view {
    rk_tileset_editing *model;
    GtkWidget *preview, *rows;
    uint32_t shown_id;
    guint tick;
} animation_view;

typedef struct frame_row {
    const animation_view *view;
    size_t index;
    GtkWidget *picture, *label, *duration;
} frame_row;

/// NULL unless it is animated.
static const rk_map_tile *tile_of(const animation_view *view) {
    const rk_map_tileset *tileset = rk_tileset_model(&view->model->tileset);
    const rk_map_tile *tile = tileset != NULL ? rk_tileset_find_tile(tileset, view->model->tile_id) : NULL;
    return tile != NULL && tile->frame_count > 0 ? tile : NULL;
}

static void paint(const animation_view *view, cairo_t *cairo, uint32_t tile_id, rk_area box) {
    rk_paint_backdrop(cairo, box);
    if (rk_edited_tile(view->model).document != NULL) {
        rk_paint_tile(cairo, view->model->editor, rk_tileset_model(&view->model->tileset), tile_id, box);
    }
}

static void draw_preview(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    (void)area;
    const animation_view *view = user;
    paint(view, cairo, tile_of(view) != NULL ? view->shown_id : view->model->tile_id,
          (rk_area){.max = {width, height}});
}

static void draw_frame(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    (void)area;
    const frame_row *row = user;
    const rk_map_tile *tile = tile_of(row->view);
    if (tile != NULL && row->index < tile->frame_count) {
        paint(row->view, cairo, tile->frames[row->index].tile_id, (rk_area){.max = {width, height}});
    }
}

static gboolean advance(GtkWidget *widget, GdkFrameClock *clock, void *user) {
    animation_view *view = user;
    const rk_map_tile *tile = gtk_widget_get_mapped(widget) ? tile_of(view) : NULL;
    if (tile == NULL) {
        view->tick = 0;
        return G_SOURCE_REMOVE;
    }
    uint64_t length = 0;
    for (size_t i = 0; i < tile->frame_count; i++) {
        length += tile->frames[i].milliseconds;
    }
    const rk_tile_frame *frame = tile->frames;
    for (uint64_t time = length > 0 ? (uint64_t)gdk_frame_clock_get_frame_time(clock) / 1000 % length : 0;
         length > 0 && time >= frame->milliseconds; frame++) {
        time -= frame->milliseconds;
    }
    if (frame->tile_id != view->shown_id) {
        view->shown_id = frame->tile_id;
        gtk_widget_queue_draw(widget);
    }
    return G_SOURCE_CONTINUE;
}

/// Names nothing if it is gone.
static rk_node_ref frame_ref(const frame_row *row) {
    const rk_node_ref tile = rk_edited_tile(row->view->model);
    const rk_node_ref frame = rk_node_child(&tile, "animation", (int64_t)row->index);
    return rk_node_get(&frame) != NULL ? frame : (rk_node_ref){0};
}

static void set_duration(void *user, double value) {
    const rk_node_ref frame = frame_ref(user);
    rk_node_set(&frame, "duration", rk_node_number(value), "Set Duration");
}

static void remove_frame(const frame_row *row) {
    const rk_node_ref frame = frame_ref(row);
    rk_node_put(&frame, NULL, "Remove Frame");
}

static void move_earlier(const frame_row *row) {
    const rk_node_ref tile = rk_edited_tile(row->view->model);
    if (row->index > 0 && frame_ref(row).document != NULL) {
        json_t *frames = json_copy(json_object_get(rk_node_get(&tile), "animation"));
        json_array_insert(frames, row->index - 1, json_array_get(frames, row->index));
        json_array_remove(frames, row->index + 1);
        rk_node_set(&tile, "animation", frames, "Move Frame");
    }
}

static GtkWidget *add_row(const animation_view *view, size_t index) {
    GtkWidget *box = rk_box_add(view->rows, rk_row_new(6, "property-row"));
    frame_row *row = RK_WIDGET_STATE(box, frame_row);
    *row = (frame_row){view, index};
    g_object_set_data(G_OBJECT(box), ROW_KEY, row);
    row->picture = rk_box_add(
        box, g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", PICTURE_SIDE, "content-height", PICTURE_SIDE, NULL));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(row->picture), draw_frame, row, NULL);
    row->label = rk_box_add(box, rk_label_new("", "property-name"));
    gtk_label_set_width_chars(GTK_LABEL(row->label), 9);
    row->duration =
        rk_box_fill(box, rk_number_field_new(view->model->editor,
                                             &(rk_number_field_desc){row, set_duration, "Set Duration", 1,
                                                                     MOST_MILLISECONDS, 5, true, .unit = "ms"}));
    gtk_widget_set_sensitive(
        rk_box_add(box, rk_icon_button_new("go-up-symbolic", "Move Earlier", G_CALLBACK(move_earlier), row)),
        index > 0);
    rk_box_add(box, rk_icon_button_new("list-remove-symbolic", "Remove Frame", G_CALLBACK(remove_frame), row));
    return box;
}

static void refresh(void *user) {
    animation_view *view = user;
    const size_t count = tile_of(view) != NULL ? tile_of(view)->frame_count : 0;
    GtkWidget *box = gtk_widget_get_first_child(view->rows);
    for (size_t i = 0; i < count || box != NULL; i++) {
        box = box != NULL ? box : add_row(view, i);
        const frame_row *row = g_object_get_data(G_OBJECT(box), ROW_KEY);
        gtk_widget_set_visible(box, i < count);
        if (i < count) {
            const rk_tile_frame frame = tile_of(view)->frames[i];
            g_autofree char *label = g_strdup_printf("Tile %u", frame.tile_id);
            rk_label_set(row->label, label);
            rk_number_field_set(row->duration, frame.milliseconds, false);
            gtk_widget_queue_draw(row->picture);
        }
        box = gtk_widget_get_next_sibling(box);
    }
    if (count > 0 && view->tick == 0) {
        view->tick = gtk_widget_add_tick_callback(view->preview, advance, view, NULL);
    }
    gtk_widget_queue_draw(view->preview);
}

GtkWidget *rk_animation_view_new(rk_editor *editor, GtkWidget *adds) {
    GtkWidget *column = rk_column_new(0, NULL);
    animation_view *view = RK_WIDGET_STATE(column, animation_view);
    view->model = rk_tileset_editing_of(editor);
    GtkWidget *top = rk_box_add(column, rk_row_new(12, "dialog-content"));
    view->preview = rk_box_add(top, g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", PREVIEW_SIDE, "content-height",
                                                 PREVIEW_SIDE, "valign", GTK_ALIGN_START, NULL));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(view->preview), draw_preview, view, NULL);
    GtkWidget *beside = rk_box_fill(top, rk_column_new(6, NULL));
    rk_box_add(beside, adds);
    rk_box_add(beside, rk_note_new("While this is on, each tile that you click becomes the next frame.", "dim-label"));
    view->rows = rk_column_new(0, NULL);
    rk_box_fill(column, rk_scroller_new(view->rows));
    RK_WIDGET_WATCH(column, editor, rk_tileset_editing_changed, rk_refresh_soon,
                    rk_refresher_new(column, refresh, view));
    return column;
}
