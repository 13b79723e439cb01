#pragma once
#include "editor/maps/tilesets.h"
#include "editor/widgets/parts.h"

// Pieces that the Tile Map and Tileset panels share.

/// Calls a view's refresh once before the next frame in which it shows, and never from inside an edit.
typedef struct rk_refresher rk_refresher;
rk_refresher *rk_refresher_new(GtkWidget *widget, void (*refresh)(void *user), void *user);
void rk_refresh_soon(void *refresher);

/// Adds a button for each command, which is named after it. `ids` ends with NULL.
void rk_command_buttons_add(GtkWidget *row, rk_editor *editor, const char *const *ids);
/// Shows the state of those in `row`.
void rk_command_buttons_show(GtkWidget *row, rk_editor *editor);

/// A row of titles over the one page that is chosen.
GtkWidget *rk_pages_new(void (*changed)(void *user), void *user);
/// Its button is named "page:TITLE". Returns `page`.
GtkWidget *rk_pages_add(GtkWidget *pages, const char *title, GtkWidget *page);
void rk_pages_choose(GtkWidget *pages, const char *title);
bool rk_pages_show(GtkWidget *pages, const char *title);

typedef struct rk_file_choice {
    void *user;
    const char *const *endings;
    void (*chosen)(void *user, const char *path); ///< From the project.
} rk_file_choice;

extern const char *const rk_image_endings[];
/// Offers the project's assets that have one of the endings. `choice` must outlast `anchor`.
void rk_file_picker_show(GtkWidget *anchor, rk_editor *editor, rk_file_choice *choice);

/// As large as fits, in the middle of `box`.
void rk_paint_tile(cairo_t *cairo, const rk_editor *editor, const rk_map_tileset *tileset, uint32_t tile_id,
                   rk_area box);
/// A faint chequer, to show what is transparent.
void rk_paint_backdrop(cairo_t *cairo, rk_area box);
/// That of a Wang colour's node.
void rk_use_wang_color(cairo_t *cairo, const json_t *color, double alpha);
/// `chosen` is called with `user` and the row, or NULL.
GtkWidget *rk_list_box_new(const char *name, GCallback chosen, void *user);
void rk_list_box_clear(GtkWidget *list);
/// Without a word to its handlers of `user`.
void rk_list_box_mark(GtkWidget *list, int index, void *user);
/// Gives it those strings unless it has them, and chooses one, without a word to its handlers of `user`.
void rk_drop_down_show(GtkWidget *drop_down, const char *const *strings, size_t chosen, void *user);
/// With no strings yet, and as narrow as need be.
GtkWidget *rk_drop_down_new(GCallback changed, void *user);

// tile_grid_view.c

typedef struct rk_tile_grid_desc {
    void *user;
    rk_tile_sheet (*sheet)(void *user);
    rk_cell_range (*marked)(void *user);
    /// By the pointer or the arrow keys.
    void (*choose)(void *user, rk_cell_range range);
    /// May be NULL, as may the next. Has the first claim on a press and its drag. `within` goes from 0 to 1.
    bool (*touch)(void *user, uint32_t tile_id, rk_point within, GdkModifierType held, bool is_press);
    void (*decorate)(void *user, cairo_t *cairo, uint32_t tile_id, rk_area box);
    const char *name; ///< Of the widget that shows the tiles.
} rk_tile_grid_desc;

/// A tileset's tiles. All that one drag changes is one step.
GtkWidget *rk_tile_grid_new(rk_editor *editor, const rk_tile_grid_desc *desc);
void rk_tile_grid_refresh(GtkWidget *grid);

// The parts of the Tile Map panel, and the pages of the Tileset panel. Each follows its model by itself.

GtkWidget *rk_layers_view_new(rk_editor *editor);
GtkWidget *rk_terrains_view_new(rk_editor *editor);
GtkWidget *rk_map_properties_view_new(rk_editor *editor);
GtkWidget *rk_shapes_view_new(rk_editor *editor);
GtkWidget *rk_wang_view_new(rk_editor *editor);
/// `adds` is a toggle button, which it shows.
GtkWidget *rk_animation_view_new(rk_editor *editor, GtkWidget *adds);
GtkWidget *rk_tileset_panel_new(rk_editor *editor, void *user);
