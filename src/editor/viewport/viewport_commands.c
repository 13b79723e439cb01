// The commands for tools, toggles and the camera.
#include "editor/viewport/viewport.h"

#include "editor/commands/commands.h"
#include "editor/core/editor.h"
#include "editor/scenes/edit_world.h"
#include <math.h>

#define MENU "View/Scene"

static const rk_viewport_tool_desc *tool_named(const rk_editor *editor, const char *id) {
    return RK_FIND_EXTENSION(editor, rk_viewport_tool_desc, id);
}

static void use_tool(rk_editor *editor, void *id) {
    rk_viewport_use_tool(rk_viewport_of(editor), tool_named(editor, id));
}

static bool has_tool(rk_editor *editor, void *id) {
    return rk_viewport_offers(rk_viewport_of(editor), tool_named(editor, id));
}

static bool is_tool_in_use(rk_editor *editor, void *id) {
    return rk_viewport_of(editor)->tool == tool_named(editor, id);
}

void rk_editor_add_viewport_tool(rk_editor *editor, const rk_viewport_tool_desc *desc) {
    rk_editor_add_command(editor, &(rk_editor_command_desc){rk_arena_format(&editor->arena, "tool.%s", desc->id),
                                                            rk_arena_string(&editor->arena, desc->id), desc->title,
                                                            use_tool, "View/Tool", 0, desc->shortcut, desc->icon,
                                                            .is_enabled = has_tool, .is_checked = is_tool_in_use});
    RK_EXTEND(editor, rk_viewport_tool_desc, desc);
}

static bool has_document(rk_editor *editor, void *user) {
    (void)user;
    return rk_viewport_shows_anything(rk_viewport_of(editor));
}

static void toggle(rk_editor *editor, void *flag) {
    rk_viewport_model *self = rk_viewport_of(editor);
    *(bool *)flag = !*(bool *)flag;
    self->are_visuals_stale = true;
    rk_viewport_refresh(self, flag == &self->settings.shows_lighting);
}

static bool is_on(rk_editor *editor, void *flag) {
    (void)editor;
    return *(const bool *)flag;
}

static bool is_previewing(rk_editor *editor, void *user) {
    (void)user;
    return rk_edit_world_is_previewing(editor);
}

static void toggle_preview(rk_editor *editor, void *user) {
    rk_edit_world_set_preview(editor, !is_previewing(editor, user));
}

static void frame_selection(rk_editor *editor, void *self) {
    (void)editor;
    rk_viewport_frame(self, true);
}

static void frame_all(rk_editor *editor, void *self) {
    (void)editor;
    rk_viewport_frame(self, false);
}

static void zoom_to(rk_viewport_model *self, double zoom) {
    rk_viewport_zoom(self, zoom / self->camera.zoom,
                     (rk_vec2){(float)self->camera.width / 2, (float)self->camera.height / 2});
}

/// To a power of two, at which pixel art is crisp.
static void zoom_in(rk_editor *editor, void *self) {
    zoom_to(self, exp2(floor(log2(rk_viewport_of(editor)->camera.zoom) + 1.01)));
}

static void zoom_out(rk_editor *editor, void *self) {
    zoom_to(self, exp2(ceil(log2(rk_viewport_of(editor)->camera.zoom) - 1.01)));
}

static void reset_zoom(rk_editor *editor, void *self) {
    (void)editor;
    zoom_to(self, 1);
}

void rk_editor_add_viewport_commands(rk_editor *editor) {
    rk_viewport_model *self = rk_viewport_of(editor);
    rk_viewport_settings *settings = &self->settings;
    const rk_editor_command_desc commands[] = {
        {"viewport.frame", self, "Frame Selection", frame_selection, MENU, 0, "F", "rk-frame-symbolic",
         .is_enabled = has_document},
        {"viewport.frame_all", self, "Frame All", frame_all, MENU, 0, "Shift+F", .is_enabled = has_document},
        {"viewport.zoom_in", self, "Zoom In", zoom_in, MENU, 0, "Ctrl+equal Ctrl+plus", .is_enabled = has_document},
        {"viewport.zoom_out", self, "Zoom Out", zoom_out, MENU, 0, "Ctrl+minus", .is_enabled = has_document},
        {"viewport.zoom_reset", self, "Actual Size", reset_zoom, MENU, 0, "Ctrl+0", .is_enabled = has_document},
        {"viewport.snap", &settings->snaps, "Snap", toggle, MENU, 1, "Shift+G", "rk-snap-symbolic",
         .is_checked = is_on},
        {"viewport.grid", &settings->shows_grid, "Grid", toggle, MENU, 1, "G", "rk-grid-symbolic", .is_checked = is_on},
        {"viewport.icons", &settings->shows_icons, "Icons", toggle, MENU, 1, NULL, "rk-entity-symbolic",
         .is_checked = is_on},
        {"viewport.lighting", &settings->shows_lighting, "Lighting", toggle, MENU, 1, NULL, "rk-light-symbolic",
         .is_checked = is_on},
        {"viewport.preview", NULL, "Preview", toggle_preview, MENU, 2, "Shift+P", "rk-emitter-symbolic",
         .is_checked = is_previewing},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
