#pragma once
#include "assets/image.h"
#include "editor/assets/browser.h"
#include "editor/assets/file_steps.h"
#include "editor/widgets/parts.h"

// The parts of the Assets panel. Paths start from the assets folder.

/// The folder tree. It follows the browser by itself.
GtkWidget *rk_asset_folders_new(rk_editor *editor);
/// The tiles, likewise. `focus` gets the widget in it that takes the keys.
GtkWidget *rk_asset_grid_new(rk_editor *editor, GtkWidget **focus);
RK_EVENT(rk_asset_search_wanted, { char unused; });

// actions_view.c

void rk_editor_add_asset_commands(rk_editor *editor);
/// NULL for none. Entities have the same keys, so these only work in the grid, and are no shortcuts.
const char *rk_asset_command_for_key(guint key, GdkModifierType held);
/// At a point of `box`: for the selected assets, or with `is_create` the Create menu alone.
void rk_asset_menu_show(rk_editor *editor, GtkWidget *box, bool is_create, double x, double y);
/// Asks for an asset that could stand for `path`, which may be missing, and has its uses lead there.
void rk_ask_for_replacement(rk_editor *editor, const char *path);

// drops_view.c

/// For the editor's own drags and a file manager's. `dropped` is as for the signal "drop", with `user` first.
GtkDropTarget *rk_accept_files(GtkWidget *widget, GCallback dropped, void *user);
/// Moves or imports what such a target was given. A failure is told.
bool rk_take_dropped_files(rk_editor *editor, const GValue *value, const char *folder);

// tile_pictures_view.c

/// The thumbnails that a grid has asked for. It ends with `owner`, and calls `arrived` as each comes.
typedef struct rk_tile_pictures rk_tile_pictures;
rk_tile_pictures *rk_tile_pictures_new(rk_editor *editor, GtkWidget *owner, void (*arrived)(void *user), void *user);
/// Borrowed, or NULL for now. Only a few are made at once, so ask again whenever one arrives.
GdkPaintable *rk_tile_picture(rk_tile_pictures *pictures, const char *path, uint32_t side);
GdkTexture *rk_thumbnail_texture_new(const rk_image *image);

// The inspectors, and Asset Health.

void rk_editor_add_asset_inspectors(rk_editor *editor);
/// The rows that every asset's inspector starts with. `path` starts from the project.
GtkWidget *rk_asset_summary_new(rk_editor *editor, const char *path, bool has_thumbnail);
/// Takes `value`, as `rk_asset_set_setting`. `path` starts from the project. A failure is told.
void rk_asset_summary_set(rk_editor *editor, const char *path, const char *key, json_t *value);
/// Calls `refresh` now, and whenever that file or its meta changes.
void rk_asset_summary_follow(GtkWidget *page, rk_editor *editor, const char *path, void (*refresh)(void *user),
                             void *user);
GtkWidget *rk_sound_inspector_new(rk_editor *editor, void *user, const char *path);
void rk_editor_add_health_panel(rk_editor *editor);
