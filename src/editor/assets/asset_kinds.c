// What a file is, what shows it and what opens it.
#include "editor/assets/assets.h"

#include "base/os/path.h"
#include "base/text.h"
#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "editor/scenes/selection.h"
#include "editor/shell/editing.h"
#include <retick/editor/commands.h>
#include <retick/editor/play.h>
#include <retick/requests.h>

#define ASSETS "assets/"

void rk_editor_add_asset_kind(rk_editor *editor, const rk_asset_kind_desc *desc) {
    RK_EXTEND(editor, rk_asset_kind_desc, desc);
}

void rk_editor_add_asset_inspector(rk_editor *editor, const rk_asset_inspector_desc *desc) {
    RK_EXTEND(editor, rk_asset_inspector_desc, desc);
}

void rk_editor_add_asset_opener(rk_editor *editor, const rk_asset_opener_desc *desc) {
    RK_EXTEND(editor, rk_asset_opener_desc, desc);
}

const rk_asset_kind_desc *rk_asset_kind_of(const rk_editor *editor, const char *path) {
    const rk_asset_kind_desc *found = NULL;
    RK_EACH_EXTENSION(editor, rk_asset_kind_desc, kind) {
        for (const char *const *extension = kind->extensions; extension != NULL && *extension != NULL; extension++) {
            found = rk_ends_with_ignoring_case(path, *extension) ? kind : found;
        }
    }
    return found;
}

const char *rk_asset_icon(const rk_editor *editor, const char *path) {
    const rk_asset_kind_desc *kind = rk_asset_kind_of(editor, path);
    return kind != NULL && kind->icon != NULL ? kind->icon : "text-x-generic-symbolic";
}

GtkWidget *rk_asset_inspector_create(rk_editor *editor, const char *path) {
    const rk_asset_kind_desc *kind = rk_asset_kind_of(editor, path);
    const rk_asset_inspector_desc *found = NULL;
    RK_EACH_EXTENSION(editor, rk_asset_inspector_desc, inspector) {
        const bool fits = inspector->kind != NULL ? kind != NULL && strcmp(inspector->kind, kind->id) == 0
                                                  : found == NULL || found->kind == NULL;
        found = fits ? inspector : found;
    }
    if (found == NULL) {
        return NULL;
    }
    const rk_extension_call call = rk_extension_enter(editor, found);
    GtkWidget *widget = found->create(editor, found->user, path);
    // One that has failed and still made a widget leaves it to the caller, who alone can free it.
    const bool is_sound = rk_extension_leave(editor, call);
    return is_sound || widget != NULL ? widget : rk_asset_inspector_create(editor, path);
}

/// Tries `opener` only once all after it have declined.
static bool open_with(rk_editor *editor, const rk_asset_opener_desc *opener, rk_place place) {
    if (opener == NULL) {
        return false;
    }
    if (open_with(editor, rk_extension_next(editor, "rk_asset_opener_desc", opener), place)) {
        return true;
    }
    const rk_extension_call call = rk_extension_enter(editor, opener);
    const bool is_open = opener->open(editor, opener->user, place);
    return rk_extension_leave(editor, call) && is_open;
}

static void open_wanted(void *user, const rk_file_wanted *event, rk_delivery *delivery) {
    rk_editor *editor = user;
    rk_arena arena = {0};
    const char *folder = rk_arena_format(&arena, "%s/", rk_editor_folder(editor));
    rk_place place = event->place;
    place.file = rk_path_collapse(&arena, rk_editor_file(editor, &arena, place.file));
    place.file += rk_starts_with(place.file, folder) ? strlen(folder) : 0;
    if (open_with(editor, rk_extension_next(editor, "rk_asset_opener_desc", NULL), place)) {
        rk_delivery_cancel(delivery);
    }
    rk_arena_free(&arena);
}

static bool inspect_asset(rk_editor *editor, void *user, rk_place place) {
    (void)user;
    if (!rk_starts_with(place.file, ASSETS)) {
        return false;
    }
    rk_select_assets(editor, RK_STRINGS(place.file + strlen(ASSETS)), 1, RK_SELECT_ONLY);
    return true;
}

static bool open_scene(rk_editor *editor, void *user, rk_place place) {
    (void)user;
    const bool is_scene =
        rk_ends_with_ignoring_case(place.file, ".scene") || rk_ends_with_ignoring_case(place.file, ".prefab");
    if (is_scene && rk_editor_show_document(editor, place.file) && !rk_editor_is_playing(editor)) {
        rk_editor_show_panel(editor, "scene", false);
    }
    return is_scene;
}

static const rk_asset_kind_desc own_kinds[] = {
    {"scene", NULL, "Scene", RK_STRINGS(".scene"), "video-display-symbolic"},
    {"prefab", NULL, "Prefab", RK_STRINGS(".prefab"), "package-x-generic-symbolic"},
    {"data", NULL, "Data", RK_STRINGS(".data"), "document-properties-symbolic"},
    {"map", NULL, "Map", RK_STRINGS(".tmx", ".tmj", ".ldtk"), "view-grid-symbolic"},
    {"tileset", NULL, "Tileset", RK_STRINGS(".tsx", ".tsj"), "view-app-grid-symbolic"},
    {"image", NULL, "Image", RK_STRINGS(".png", ".jpg", ".jpeg"), "image-x-generic-symbolic"},
    {"sheet", NULL, "Sheet", RK_STRINGS(".sheet", ".aseprite", ".ase"), "rk-sheet-symbolic"},
    {"sound", NULL, "Sound", RK_STRINGS(".wav", ".ogg", ".oga", ".flac", ".mp3", ".opus"), "audio-x-generic-symbolic"},
    {"font", NULL, "Font", RK_STRINGS(".ttf", ".otf", ".ttc"), "font-x-generic-symbolic"},
    {"strings", NULL, "Strings", RK_STRINGS(".strings"), "preferences-desktop-locale-symbolic"},
    {"theme", NULL, "Theme", RK_STRINGS(".theme"), "applications-graphics-symbolic"},
    {"code", NULL, "Code", rk_text_extensions, "text-x-generic-symbolic"},
};

void rk_editor_add_assets(rk_editor *editor) {
    for (size_t i = 0; i < RK_COUNT(own_kinds); i++) {
        rk_editor_add_asset_kind(editor, &own_kinds[i]);
    }
    rk_editor_add_asset_opener(editor, &(rk_asset_opener_desc){"inspector", .open = inspect_asset});
    rk_editor_add_asset_opener(editor, &(rk_asset_opener_desc){"scene", .open = open_scene});
    rk_editor_add_thumbnails(editor);
    rk_editor_add_own_factories(editor);
    RK_SUBSCRIBE(editor->events, rk_file_wanted, open_wanted, .user = editor, .priority = -1);
}
