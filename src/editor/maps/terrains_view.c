// The Terrains page: each colour of each Wang set of the map's tilesets.
#include "editor/maps/parts_view.h"

#include "base/hash.h"
#include "editor/maps/editing.h"
#include "editor/widgets/choices.h"

#define ROW_KEY "rk-terrain-row"
enum { PICTURE_SIDE = 26 };

typedef struct terrains_view {
    rk_map_editing *model;
    GtkWidget *list;
    uint64_t shown; ///< A hash of what the rows say.
} terrains_view;

typedef struct terrain_row {
    const rk_map_editing *model;
    rk_terrain_choice choice;
} terrain_row;

static const json_t *sets_of(const rk_open_map *map, size_t tileset) {
    const rk_node_ref ref = rk_map_tileset_ref(map, tileset);
    return json_object_get(rk_node_get(&ref), "wangsets");
}

/// The one that has most of the colour. Below 0 if none has any.
static int64_t sample_tile(const json_t *set, uint8_t color) {
    const json_t *tiles = json_object_get(set, "wangtiles");
    int64_t best = -1;
    int most = 0;
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        int count = 0;
        for (size_t point = 0; point < RK_WANG_POINTS; point++) {
            count += rk_wang_color_at(json_array_get(tiles, i), point) == color;
        }
        best = count > most ? rk_tiled_whole(json_array_get(tiles, i), "tileid") : best;
        most = MAX(most, count);
    }
    return best;
}

static void draw_sample(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    (void)area;
    const terrain_row *row = user;
    const rk_open_map *map = rk_edited_map(row->model);
    const int64_t tile =
        map != NULL ? sample_tile(json_array_get(sets_of(map, row->choice.tileset), row->choice.set), row->choice.color)
                    : -1;
    const rk_area box = {.max = {width, height}};
    rk_paint_backdrop(cairo, box);
    if (tile >= 0) {
        rk_paint_tile(cairo, row->model->editor, rk_tiled_mirror_tileset(map->mirror, row->choice.tileset),
                      (uint32_t)tile, box);
    }
}

static void add_row(terrains_view *view, rk_terrain_choice choice, const char *name, const char *set_name) {
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 8, "margin-top", 2, "margin-bottom", 2, NULL);
    terrain_row *row = RK_WIDGET_STATE(box, terrain_row);
    *row = (terrain_row){view->model, choice};
    GtkWidget *picture = rk_box_add(
        box, g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", PICTURE_SIDE, "content-height", PICTURE_SIDE, NULL));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(picture), draw_sample, row, NULL);
    rk_box_fill(box, rk_label_new(name, NULL));
    rk_box_add(box, rk_label_new(set_name, "dim-label"));
    gtk_list_box_append(GTK_LIST_BOX(view->list), box);
    g_object_set_data(G_OBJECT(gtk_widget_get_parent(box)), ROW_KEY, row);
}

/// Returns their hash, and only makes them if it `builds`.
static uint64_t list_rows(terrains_view *view, bool builds) {
    const rk_open_map *map = rk_edited_map(view->model);
    uint64_t hash = 1;
    for (size_t tileset = 0; map != NULL && rk_tiled_mirror_tileset(map->mirror, tileset) != NULL; tileset++) {
        const json_t *sets = sets_of(map, tileset);
        for (size_t set = 0; set < json_array_size(sets); set++) {
            const char *set_name = rk_tiled_text(json_array_get(sets, set), "name");
            const json_t *colors = json_object_get(json_array_get(sets, set), "colors");
            for (size_t i = 0; i < json_array_size(colors) && i + 1 < UINT8_MAX; i++) {
                const char *name = rk_tiled_text(json_array_get(colors, i), "name");
                hash = rk_hash_strings(rk_hash_combine(hash, tileset << 32 | set), RK_STRINGS(name, set_name));
                if (builds) {
                    add_row(view, (rk_terrain_choice){tileset, set, (uint8_t)(i + 1)},
                            name[0] != '\0' ? name : "(unnamed)", set_name);
                }
            }
        }
    }
    return hash;
}

static void refresh(void *user) {
    terrains_view *view = user;
    if (list_rows(view, false) != view->shown) {
        rk_list_box_clear(view->list);
        view->shown = list_rows(view, true);
    }
    const rk_terrain_choice *chosen = &view->model->terrain;
    int marked = -1;
    GtkListBoxRow *widget = NULL;
    for (int i = 0; (widget = gtk_list_box_get_row_at_index(GTK_LIST_BOX(view->list), i)) != NULL; i++) {
        const rk_terrain_choice *own = &((const terrain_row *)g_object_get_data(G_OBJECT(widget), ROW_KEY))->choice;
        marked = own->tileset == chosen->tileset && own->set == chosen->set && own->color == chosen->color ? i : marked;
        gtk_widget_queue_draw(gtk_widget_get_first_child(gtk_list_box_row_get_child(widget)));
    }
    rk_list_box_mark(view->list, marked, view);
}

static void on_chosen(const terrains_view *view, GObject *row) {
    if (row != NULL) {
        rk_map_editing_choose_terrain(view->model, ((const terrain_row *)g_object_get_data(row, ROW_KEY))->choice);
    }
}

GtkWidget *rk_terrains_view_new(rk_editor *editor) {
    GtkWidget *column = rk_column_new(0, NULL);
    terrains_view *view = RK_WIDGET_STATE(column, terrains_view);
    GtkWidget *list = rk_list_box_new("terrains", G_CALLBACK(on_chosen), view);
    *view = (terrains_view){rk_map_editing_of(editor), list};
    gtk_list_box_set_placeholder(
        GTK_LIST_BOX(list),
        rk_note_new("No tileset of this map has terrains. Edit one, and mark its tiles under Terrain.", "panel-note"));
    g_signal_connect_swapped(list, "row-activated", G_CALLBACK(on_chosen), view);
    RK_WIDGET_WATCH(list, editor, rk_map_editing_changed, rk_refresh_soon, rk_refresher_new(list, refresh, view));
    rk_box_fill(column, rk_scroller_new(list));
    return column;
}
