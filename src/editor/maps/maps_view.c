// The Tile Map panel.
#include "editor/maps/maps.h"

#include "base/os/path.h"
#include "editor/commands/commands_view.h"
#include "editor/maps/editing.h"
#include "editor/maps/parts_view.h"
#include "editor/maps/tileset_editing.h"
#include "editor/scenes/edit_world.h"
#include "editor/widgets/choices.h"

typedef struct map_panel {
    rk_map_editing *model;
    GtkWidget *header, *title, *problem, *body, *pages;
    GtkWidget *start, *scene_maps;
    GtkWidget *tileset_row, *tilesets, *stamp_row, *stamp_note, *palette, *palette_note;
    rk_file_choice maps, sources;
    uint64_t listed;    ///< A hash of the scene's maps.
    bool was_on_object; ///< One was selected with the tool that edits it.
} map_panel;

static const char *const map_endings[] = {".tmx", ".tmj", NULL};
static const char *const tileset_endings[] = {".tsx", ".tsj", ".png", ".jpg", ".jpeg", NULL};

static void open_map(void *user, const char *path) {
    rk_map_editing_start(((const map_panel *)user)->model, path);
}

static void open_listed(map_panel *panel, GtkWidget *button) {
    g_autofree char *path = g_strdup(gtk_widget_get_name(button));
    open_map(panel, path);
}

static void pick_map(map_panel *panel, GtkWidget *button) {
    rk_file_picker_show(button, panel->model->editor, &panel->maps);
}

static void add_tileset(void *user, const char *path) {
    rk_map_editing *model = ((const map_panel *)user)->model;
    const size_t index = rk_edited_map(model) != NULL ? rk_map_add_tileset(rk_edited_map(model), path) : SIZE_MAX;
    if (index != SIZE_MAX) {
        model->tileset = index;
        rk_map_editing_pick_tiles(model, (rk_cell_range){0, 0, 1, 1});
    }
}

static void pick_tileset(map_panel *panel, GtkWidget *button) {
    rk_file_picker_show(button, panel->model->editor, &panel->sources);
}

static void choose_tileset(const map_panel *panel) {
    panel->model->tileset = gtk_drop_down_get_selected(GTK_DROP_DOWN(panel->tilesets));
    panel->model->picked = (rk_cell_range){0};
    rk_map_editing_announce(panel->model);
}

static rk_tile_sheet palette_sheet(void *user) {
    const rk_map_editing *model = user;
    const rk_open_map *map = rk_edited_map(model);
    return rk_tile_sheet_of(model->editor, map != NULL ? rk_tiled_mirror_tileset(map->mirror, model->tileset) : NULL);
}

static rk_cell_range palette_marked(void *user) {
    return ((const rk_map_editing *)user)->picked;
}

static void palette_choose(void *user, rk_cell_range range) {
    rk_map_editing_pick_tiles(user, range);
}

static void show_scene_maps(map_panel *panel) {
    rk_arena arena = {0};
    const rk_editor *editor = panel->model->editor;
    const char *path = NULL;
    uint64_t listed = 1;
    for (size_t i = 0; (path = rk_scene_map_path(editor, i, &arena)) != NULL; i++) {
        listed = listed * 31 + g_str_hash(path);
    }
    if (listed != panel->listed) {
        panel->listed = listed;
        rk_box_clear(panel->scene_maps);
        for (size_t i = 0; (path = rk_scene_map_path(editor, i, &arena)) != NULL; i++) {
            GtkWidget *button =
                rk_box_add(panel->scene_maps, rk_named(rk_button_new("", G_CALLBACK(open_listed), panel), path));
            GtkWidget *label = rk_label_new(rk_arena_format(&arena, "Edit %s", rk_path_name(path)), NULL);
            gtk_label_set_xalign(GTK_LABEL(label), 0.5f);
            gtk_button_set_child(GTK_BUTTON(button), label);
        }
    }
    rk_arena_free(&arena);
}

/// All that a stroke or a change of scene can make otherwise.
static void show_heading(void *user) {
    map_panel *panel = user;
    const rk_document *document = panel->model->document;
    rk_command_buttons_show(panel->header, panel->model->editor);
    if (document == NULL) {
        show_scene_maps(panel);
    } else {
        g_autofree char *title =
            g_strconcat(rk_path_name(document->path), rk_document_has_unsaved_edits(document) ? " \u2022" : "", NULL);
        rk_label_set(gtk_button_get_child(GTK_BUTTON(panel->title)), title);
    }
}

static void show_tiles(map_panel *panel, const rk_open_map *map) {
    const rk_map_editing *model = panel->model;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const rk_map_tileset *tileset = NULL; (tileset = rk_tiled_mirror_tileset(map->mirror, names->len)) != NULL;) {
        g_ptr_array_add(names, (char *)(tileset->name[0] != '\0' ? tileset->name : "(unnamed)"));
    }
    gtk_widget_set_visible(panel->palette_note, names->len == 0);
    g_ptr_array_add(names, NULL);
    rk_drop_down_show(panel->tilesets, (const char *const *)names->pdata, model->tileset, panel);
    const rk_map_brush brush =
        rk_tiled_mirror_brush(map->mirror, model->stamp.count > 0 ? model->stamp.items[0].gid : 0);
    g_autofree char *note = model->stamp.count == 1 ? g_strdup_printf("Tile %u", brush.tile_id)
                                                    : g_strdup_printf("%zu tiles", model->stamp.count);
    rk_label_set(panel->stamp_note, model->stamp.count > 0 ? note : "");
    rk_command_buttons_show(panel->tileset_row, model->editor);
    rk_command_buttons_show(panel->stamp_row, model->editor);
    rk_tile_grid_refresh(panel->palette);
}

static void refresh(void *user) {
    map_panel *panel = user;
    const rk_map_editing *model = panel->model;
    const rk_open_map *map = rk_edited_map(model);
    gtk_widget_set_visible(panel->start, model->document == NULL);
    gtk_widget_set_visible(panel->header, model->document != NULL);
    gtk_widget_set_visible(panel->problem, model->document != NULL && map == NULL);
    gtk_widget_set_visible(panel->body, map != NULL);
    show_heading(panel);
    if (map != NULL) {
        show_tiles(panel, map);
    } else if (model->document != NULL) {
        rk_label_set(panel->problem, rk_open_map_of(model->document)->problem.message);
    }
    const bool is_on_object = model->objects.selected.count > 0 && !rk_map_uses_tool(model, "map.object.tile");
    if (is_on_object && !panel->was_on_object) {
        rk_pages_choose(panel->pages, "Properties");
    }
    panel->was_on_object = is_on_object;
}

/// Or Delete and the like would go to the scene's entities.
static gboolean on_key(const map_panel *panel, guint key, guint code, GdkModifierType held, GtkEventController *keys) {
    (void)code;
    g_autofree char *shortcut =
        key == GDK_KEY_Delete || (held & GDK_CONTROL_MASK) != 0 ? rk_shortcut_of_event(keys) : NULL;
    // An empty field passes on Ctrl+A.
    const bool is_typing = GTK_IS_TEXT(gtk_root_get_focus(gtk_widget_get_root(panel->body)));
    return !is_typing && rk_viewport_press_key(rk_viewport_of(panel->model->editor), shortcut);
}

static void stop_editing(const map_panel *panel) {
    rk_map_editing_stop(panel->model);
}

static void create_map(rk_editor *editor) {
    rk_editor_run_command(editor, "create.map");
}

static GtkWidget *start_new(map_panel *panel) {
    GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
    gtk_widget_add_css_class(column, "dialog-content");
    rk_box_add(column, rk_note_new("Maps are painted in the Scene panel, and saved in Tiled's formats.", "dim-label"));
    panel->scene_maps = rk_box_add(column, rk_column_new(6, NULL));
    rk_box_add(column, rk_button_new("Open a Map\u2026", G_CALLBACK(pick_map), panel));
    rk_box_add(column, rk_button_new("New Map\u2026", G_CALLBACK(create_map), panel->model->editor));
    return column;
}

static GtkWidget *tiles_page_new(map_panel *panel) {
    rk_editor *editor = panel->model->editor;
    GtkWidget *column = rk_column_new(0, NULL);
    panel->tileset_row = rk_box_add(column, rk_row_new(2, "tool-row"));
    panel->tilesets =
        rk_box_fill(panel->tileset_row, rk_named(rk_drop_down_new(G_CALLBACK(choose_tileset), panel), "tilesets"));
    rk_box_add(panel->tileset_row, rk_named(rk_icon_button_new("list-add-symbolic", "Add a Tileset or an Image",
                                                               G_CALLBACK(pick_tileset), panel),
                                            "add-tileset"));
    rk_command_buttons_add(panel->tileset_row, editor, RK_STRINGS("map.tileset.remove", "map.tileset.edit"));
    panel->palette_note =
        rk_box_add(column, rk_note_new("Add a tileset with +, or an image to cut one from.", "panel-note"));
    panel->palette =
        rk_box_fill(column, rk_tile_grid_new(editor, &(rk_tile_grid_desc){panel->model, palette_sheet, palette_marked,
                                                                          palette_choose, .name = "palette"}));
    panel->stamp_row = rk_box_add(column, rk_row_new(2, "tool-row"));
    rk_command_buttons_add(panel->stamp_row, editor,
                           RK_STRINGS("map.flip_x", "map.flip_y", "map.rotate_left", "map.rotate_right", "map.random"));
    panel->stamp_note = rk_box_fill(panel->stamp_row, rk_label_new("", "panel-note"));
    gtk_label_set_xalign(GTK_LABEL(panel->stamp_note), 1);
    return column;
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *column = rk_column_new(0, NULL);
    map_panel *panel = RK_WIDGET_STATE(column, map_panel);
    *panel = (map_panel){rk_map_editing_of(editor), .maps = {panel, map_endings, open_map},
                         .sources = {panel, tileset_endings, add_tileset}};
    panel->start = rk_box_add(column, start_new(panel));
    panel->header = rk_box_add(column, rk_row_new(2, "tool-row"));
    panel->title = rk_box_fill(panel->header, rk_named(rk_button_new("", G_CALLBACK(pick_map), panel), "map-title"));
    g_object_set(panel->title, "child", rk_label_new("", "heading"), "has-frame", false, "tooltip-text",
                 "Open another map", NULL);
    rk_command_buttons_add(panel->header, editor, RK_STRINGS("map.collision", "map.alone"));
    rk_box_add(panel->header, rk_named(rk_button_new("Done", G_CALLBACK(stop_editing), panel), "map-done"));
    panel->problem = rk_box_add(column, rk_note_new("", "banner"));
    panel->body = rk_box_fill(column, rk_column_new(0, NULL));
    rk_box_add(panel->body, rk_layers_view_new(editor));
    panel->pages = rk_box_fill(panel->body, rk_pages_new(NULL, NULL));
    rk_pages_add(panel->pages, "Tiles", tiles_page_new(panel));
    rk_pages_add(panel->pages, "Terrains", rk_terrains_view_new(editor));
    rk_pages_add(panel->pages, "Properties", rk_map_properties_view_new(editor));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), panel);
    gtk_widget_add_controller(column, keys);
    rk_refresher *refresher = rk_refresher_new(column, show_heading, panel);
    RK_WIDGET_WATCH(column, editor, rk_map_editing_changed, rk_refresh_soon, rk_refresher_new(column, refresh, panel));
    RK_WIDGET_WATCH(column, editor, rk_edit_world_changed, rk_refresh_soon, refresher);
    RK_WIDGET_WATCH(column, editor, rk_document_saved, rk_refresh_soon, refresher);
    refresh(panel);
    return column;
}

void rk_editor_add_map_views(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){RK_MAP_PANEL, NULL, "Tile Map", create, RK_DOCK_RIGHT,
                                                 "rk-grid-symbolic", .starts_closed = true});
    rk_editor_add_panel(editor, &(rk_panel_desc){RK_TILESET_PANEL, NULL, "Tileset", rk_tileset_panel_new,
                                                 RK_DOCK_CENTRE, "rk-grid-symbolic", .starts_closed = true});
}
