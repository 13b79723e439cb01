#include "editor/sprites/sprites_view.h"

#include "base/os/path.h"
#include "base/text.h"
#include "editor/documents/documents.h"
#include "editor/project/edit_game.h"
#include "editor/shell/editing.h"
#include "editor/viewport/asset_drop.h"

enum { SIDE_WIDTH = 228 };

typedef struct sprites_view {
    rk_sprites *sprites;
    GtkWidget *name, *tool_row, *tools[RK_SPRITE_TOOL_COUNT], *picture, *save, *revert, *problem, *note, *body, *canvas;
    rk_sprite_tool seen_tool;
} sprites_view;

static void refresh(void *user) {
    sprites_view *view = user;
    const rk_sprites *sprites = view->sprites;
    const rk_document *document = sprites->document;
    const bool is_unsaved = document != NULL && rk_document_has_unsaved_edits(document);
    g_autofree char *name =
        g_strconcat(document != NULL ? rk_path_name(document->path) : "Open\u2026", is_unsaved ? " \u2022" : "", NULL);
    rk_label_set(gtk_button_get_child(GTK_BUTTON(view->name)), name);
    for (rk_sprite_tool i = 0; i < RK_SPRITE_TOOL_COUNT; i++) {
        rk_widget_set_style(view->tools[i], "in-use", i == sprites->tool);
    }
    rk_label_set(view->problem, sprites->problem.message);
    gtk_widget_set_visible(view->problem, sprites->problem.code != 0);
    gtk_widget_set_visible(view->note, document == NULL);
    gtk_widget_set_visible(view->tool_row, sprites->file != NULL);
    gtk_widget_set_visible(view->body, sprites->file != NULL);
    gtk_widget_set_sensitive(view->picture, document != NULL);
    gtk_widget_set_sensitive(view->save, is_unsaved);
    gtk_widget_set_sensitive(view->revert, is_unsaved);
    const bool has_other_fields = sprites->tool != view->seen_tool;
    view->seen_tool = sprites->tool;
    // The one that has the focus may be going.
    if (has_other_fields && gtk_widget_get_focus_child(view->body) != NULL) {
        gtk_widget_grab_focus(view->canvas);
    }
}

static void use_tool(const sprites_view *view, const GtkWidget *button) {
    gtk_widget_grab_focus(view->canvas);
    for (rk_sprite_tool i = 0; i < RK_SPRITE_TOOL_COUNT; i++) {
        if (view->tools[i] == button) {
            rk_sprites_use_tool(view->sprites, i);
        }
    }
}

static void offer_assets(rk_editor *editor, rk_palette *palette, const char *kind, bool offers_documents) {
    const rk_catalog *catalog = rk_editor_catalog(editor);
    const char *icon = strcmp(kind, "sheet") == 0 ? "rk-sheet-symbolic" : "image-x-generic-symbolic";
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        if (g_strcmp0(asset->kind, kind) == 0 && (offers_documents || !rk_asset_has_extension(asset, ".sheet"))) {
            rk_palette_offer(palette, &(rk_palette_item){asset->path, asset->path, NULL, icon});
        }
    }
}

static void list_sheets(rk_editor *editor, void *user, rk_palette *palette) {
    (void)user;
    offer_assets(editor, palette, "sheet", true);
    offer_assets(editor, palette, "image", false);
}

static void choose_sheet(rk_editor *editor, void *user, const char *key) {
    (void)editor;
    rk_sprites_open(user, key);
}

static void show_sheets(const sprites_view *view) {
    rk_picker_show(gtk_widget_get_parent(view->name), view->sprites->editor,
                   &(rk_palette_provider_desc){"sheets", view->sprites, list_sheets, choose_sheet});
}

static bool is_of_aseprite(const rk_sprites *sprites) {
    return sprites->document != NULL && json_object_get(sprites->document->root, "aseprite") != NULL;
}

static void list_pictures(rk_editor *editor, void *user, rk_palette *palette) {
    offer_assets(editor, palette, is_of_aseprite(user) ? "sheet" : "image", false);
}

static void choose_picture(rk_editor *editor, void *user, const char *key) {
    (void)editor;
    rk_sprites *sprites = user;
    if (sprites->document != NULL) {
        const rk_sheet_part part = {is_of_aseprite(sprites) ? "aseprite" : "image"};
        rk_sprites_edit(sprites, rk_sheet_json_set(rk_sprites_root(sprites), part, json_string(key)), "Set the picture",
                        NULL);
    }
}

static void show_pictures(const sprites_view *view) {
    rk_picker_show(gtk_widget_get_parent(view->picture), view->sprites->editor,
                   &(rk_palette_provider_desc){"pictures", view->sprites, list_pictures, choose_picture});
}

static void fit(const sprites_view *view) {
    rk_sprites_fit(view->sprites, true);
    gtk_widget_queue_draw(view->canvas);
}

static void save(const sprites_view *view) {
    gtk_widget_grab_focus(view->canvas);
    rk_editor_save(view->sprites->document);
}

static void revert(const sprites_view *view) {
    rk_error err;
    gtk_widget_grab_focus(view->canvas);
    if (!rk_document_reload(view->sprites->document, &err)) {
        rk_editor_tell(view->sprites->editor, &err);
    }
}

static gboolean on_drop(const sprites_view *view, const GValue *value) {
    rk_editor *editor = view->sprites->editor;
    rk_arena arena = {0};
    rk_strings paths = {0};
    rk_dropped_paths(editor, g_value_get_string(value) != NULL ? g_value_get_string(value) : "", &arena, &paths);
    const rk_asset *asset = paths.count > 0 ? rk_catalog_find_name(rk_editor_catalog(editor), paths.items[0]) : NULL;
    const bool ok = asset != NULL && asset->kind != NULL && rk_is_among(asset->kind, RK_STRINGS("image", "sheet")) &&
                    rk_sprites_open(view->sprites, rk_arena_string(&arena, asset->path));
    rk_array_free(&paths);
    rk_arena_free(&arena);
    return ok;
}

static void take_focus(void *user) {
    gtk_widget_grab_focus(((const sprites_view *)user)->canvas);
}

static void create_tools(sprites_view *view, GtkWidget *row) {
    static const char *const titles[RK_SPRITE_TOOL_COUNT] = {"Frames", "Slice", "Pivot", "Borders", "Boxes", "Points"};
    view->tool_row = rk_box_add(row, rk_row_new(0, NULL));
    for (size_t i = 0; i < RK_SPRITE_TOOL_COUNT; i++) {
        g_autofree char *tooltip = g_strdup_printf("%s (%zu)", titles[i], i + 1);
        view->tools[i] = rk_box_add(view->tool_row, rk_button_new(titles[i], G_CALLBACK(use_tool), view));
        gtk_widget_add_css_class(view->tools[i], "flat");
        gtk_widget_set_tooltip_text(view->tools[i], tooltip);
    }
    rk_box_add(view->tool_row, rk_icon_button_new("rk-frame-symbolic", "Show all (Shift+F)", G_CALLBACK(fit), view));
    rk_box_fill(row, rk_row_new(0, NULL));
    view->name = rk_box_add(rk_box_add(row, rk_row_new(0, NULL)),
                            rk_named(rk_button_new("", G_CALLBACK(show_sheets), view), "sheet"));
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(view->name))), PANGO_ELLIPSIZE_MIDDLE);
    gtk_widget_set_tooltip_text(view->name, "Open another sheet, or make one of an image");
    view->picture = rk_box_add(
        rk_box_add(row, rk_row_new(0, NULL)),
        rk_named(rk_icon_button_new("image-x-generic-symbolic", "Use another picture", G_CALLBACK(show_pictures), view),
                 "picture"));
    view->revert = rk_box_add(row, rk_icon_button_new("document-revert-symbolic", "Revert", G_CALLBACK(revert), view));
    view->save = rk_box_add(row, rk_icon_button_new("document-save-symbolic", "Save (Ctrl+S)", G_CALLBACK(save), view));
}

static GtkWidget *create(rk_editor *editor, void *user) {
    rk_sprites *sprites = user;
    GtkWidget *panel = rk_column_new(0, NULL);
    sprites_view *view = RK_WIDGET_STATE(panel, sprites_view);
    view->sprites = sprites;
    rk_sprites_restore(sprites);
    create_tools(view, rk_box_add(panel, rk_row_new(4, "tool-row")));
    view->problem = rk_box_add(panel, rk_label_new("", "banner"));
    g_object_set(view->problem, "wrap", true, "lines", 3, NULL);
    view->note = rk_box_fill(panel, rk_label_new("Drop a sheet or an image here", "panel-note"));
    gtk_label_set_xalign(GTK_LABEL(view->note), 0.5f);
    view->body = rk_box_fill(panel, rk_column_new(0, NULL));
    GtkWidget *upper = rk_box_fill(view->body, rk_row_new(0, NULL));
    view->canvas = rk_box_fill(upper, rk_sprite_canvas_new(sprites));
    GtkWidget *side = rk_column_new(0, NULL);
    rk_box_add(side, rk_sprite_preview_new(sprites));
    rk_box_add(side, rk_sprite_fields_new(sprites));
    GtkWidget *scroller = rk_box_add(upper, rk_scroller_new(side));
    gtk_widget_add_css_class(scroller, "sprite-side");
    g_object_set(scroller, "width-request", SIDE_WIDTH, "hexpand", false, NULL);
    rk_box_add(view->body, rk_sprite_clips_new(sprites));

    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_STRING, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), view);
    gtk_widget_add_controller(panel, GTK_EVENT_CONTROLLER(target));
    RK_WIDGET_WATCH(panel, editor, rk_sprites_changed, refresh, view);
    RK_WIDGET_WATCH(panel, editor, rk_sprites_opened, take_focus, view);
    refresh(view);
    return panel;
}

void rk_editor_add_sprite_views(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){"sprites", RK_EDITOR_SERVICE(editor, rk_sprites), "Sprites", create,
                                                 RK_DOCK_CENTRE, "rk-sheet-symbolic", .starts_closed = true});
}
