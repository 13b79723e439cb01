#include "editor/viewport/viewport.h"

#include "editor/core/editor.h"
#include "editor/scenes/edit_world.h"
#include "editor/settings/state_file.h"
#include "editor/viewport/asset_drop.h"
#include "editor/viewport/transform_tools.h"

#define STATE_FILE "viewport.json"
/// Before anything else lets go of a document.
#define FIRST 10000

rk_viewport_model *rk_viewport_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_viewport_model);
}

void rk_viewport_refresh(rk_viewport_model *self, bool has_new_picture) {
    self->is_picture_stale |= has_new_picture;
    RK_PUBLISH(self->editor->events, rk_viewport_changed, &(rk_viewport_changed){0});
}

const rk_visuals *rk_viewport_visuals(rk_viewport_model *self) {
    if (self->are_visuals_stale) {
        // Beforehand, since a provider that fails meanwhile makes them stale again.
        self->are_visuals_stale = false;
        rk_visuals_collect(&self->visuals, self->editor, self->settings.shows_icons);
    }
    return &self->visuals;
}

void rk_viewport_use_tool(rk_viewport_model *self, const rk_viewport_tool_desc *tool) {
    rk_viewport_cancel(self);
    self->tool = tool;
    self->is_selection_newer = false;
    rk_viewport_refresh(self, false);
}

bool rk_viewport_offers(const rk_viewport_model *self, const rk_viewport_tool_desc *tool) {
    if (tool == NULL || (self->guest != NULL && !tool->owns_panel)) {
        return false;
    }
    const rk_extension_call call = rk_extension_enter(self->editor, tool);
    const bool is_offered = tool->is_offered == NULL || tool->is_offered(self->editor, tool->user);
    return rk_extension_leave(self->editor, call) && is_offered;
}

void rk_viewport_show_guest(rk_viewport_model *self, const rk_viewport_guest *guest) {
    rk_viewport_cancel(self);
    self->guest = guest;
    rk_viewport_switch_camera(self);
}

bool rk_viewport_shows_anything(const rk_viewport_model *self) {
    return self->guest != NULL || rk_editor_active_document(self->editor) != NULL;
}

void rk_viewport_drop_lost_extensions(rk_viewport_model *self) {
    if (self->gesture == RK_GESTURE_GRIP && !rk_extension_is_live(self->grip.gizmo)) {
        rk_viewport_cancel(self);
    }
    if (!rk_extension_is_live(self->tool)) {
        rk_viewport_use_tool(self, RK_FIND_EXTENSION(self->editor, rk_viewport_tool_desc, "select"));
    }
}

rk_vec2 rk_viewport_center(const rk_editor *editor) {
    const rk_viewport_model *self = rk_viewport_of(editor);
    const float step = self->settings.snaps ? self->settings.grid_step : 1;
    return (rk_vec2){rk_nearest_multiple((float)self->camera.center.x, step),
                     rk_nearest_multiple((float)self->camera.center.y, step)};
}

bool rk_viewport_place_assets(rk_editor *editor, const char *lines, const rk_vec2 *place) {
    rk_viewport_model *self = rk_viewport_of(editor);
    rk_document *document = rk_editor_active_document(editor);
    if (document != NULL && self->guest != NULL) {
        // A place on the guest means nothing in the document.
        place = NULL;
        rk_viewport_show_guest(self, NULL);
    }
    const rk_vec2 position =
        place != NULL ? rk_viewport_snap(self, rk_world_point(&self->camera, *place)) : rk_viewport_center(editor);
    rk_error err = {0};
    return document != NULL && (rk_drop_assets(document, lines, 0, position, &err) || rk_editor_tell(editor, &err));
}

static float step_in(const json_t *state, const char *key, float usual) {
    const double step = json_number_value(json_object_get(state, key));
    return step >= 0.01 && step <= 4096 ? (float)step : usual;
}

static void read_state(rk_viewport_model *self) {
    rk_arena arena = {0};
    json_t *state = rk_state_file_read(rk_editor_file(self->editor, &arena, ".retick/editor/" STATE_FILE));
    json_t *cameras = json_object_get(state, "cameras");
    self->cameras = json_is_object(cameras) ? json_incref(cameras) : json_object();
    self->settings = (rk_viewport_settings){.shows_grid = !json_is_false(json_object_get(state, "grid")),
                                            .shows_icons = !json_is_false(json_object_get(state, "icons")),
                                            .shows_lighting = !json_is_false(json_object_get(state, "lighting")),
                                            .snaps = json_is_true(json_object_get(state, "snap")),
                                            .grid_step = step_in(state, "grid_step", 16),
                                            .degrees_step = step_in(state, "degrees_step", 15),
                                            .scale_step = step_in(state, "scale_step", 0.25f)};
    json_decref(state);
    rk_arena_free(&arena);
}

static void write_state(rk_viewport_model *self) {
    if (self->camera.width == 0) {
        return;
    }
    rk_viewport_switch_camera(self);
    const rk_viewport_settings *now = &self->settings;
    json_t *state =
        json_pack("{sbsbsbsbsfsfsfsO}", "grid", now->shows_grid, "icons", now->shows_icons, "lighting",
                  now->shows_lighting, "snap", now->snaps, "grid_step", (double)now->grid_step, "degrees_step",
                  (double)now->degrees_step, "scale_step", (double)now->scale_step, "cameras", self->cameras);
    rk_arena arena = {0};
    // Losing it costs the maker no work, so a failure is not worth a word.
    rk_state_file_write(rk_editor_state_file(self->editor, &arena, STATE_FILE), state, NULL);
    json_decref(state);
    rk_arena_free(&arena);
    rk_viewport_save_thumbnail(self);
}

static void follow_save(void *user, const rk_document_saved *event, rk_delivery *delivery) {
    (void)delivery;
    if (event->document == rk_editor_active_document(((rk_viewport_model *)user)->editor)) {
        write_state(user);
    }
}

static void follow_closing(void *user, const rk_editor_closing *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_viewport_cancel(user);
    write_state(user);
}

static void let_go(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_viewport_cancel(user);
}

static void follow_activation(void *user, const rk_document_activated *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_viewport_cancel(user);
    rk_viewport_switch_camera(user);
}

static void follow_world(void *user, const rk_edit_world_changed *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_viewport_model *self = user;
    self->are_visuals_stale = true;
    rk_viewport_refresh(self, true);
}

static void follow_selection(void *user, const rk_selection_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_viewport_model *self = user;
    self->is_selection_newer = true;
    size_t count = 0;
    rk_selected_entities(event->document, &count);
    // Or the maker would not see what has been selected or added.
    if (self->guest != NULL && count > 0 && event->document == rk_editor_active_document(self->editor)) {
        rk_viewport_show_guest(self, NULL);
    }
    rk_viewport_refresh(self, false);
}

static void follow_extensions(void *user, const rk_extensions_changed *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_viewport_model *self = user;
    self->are_visuals_stale = true;
    rk_viewport_drop_lost_extensions(self);
    rk_viewport_refresh(self, false);
}

static void destroy_model(void *instance) {
    rk_viewport_model *self = instance;
    rk_visuals_free(&self->visuals);
    rk_sketch_free(&self->sketch);
    rk_render_frame_free(&self->guest_frame);
    json_decref(self->cameras);
    free(self->camera_of);
    free(self);
}

void rk_editor_add_viewport(rk_editor *editor) {
    rk_viewport_model *self = RK_NEW(rk_viewport_model, 1);
    *self = (rk_viewport_model){editor, {.zoom = 1}, 1, .is_picture_stale = true, .are_visuals_stale = true};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_viewport_model", self, .destroy = destroy_model});
    read_state(self);
    rk_editor_add_transform_tools(editor);
    rk_editor_add_gizmos(editor);
    rk_editor_add_viewport_commands(editor);
    self->tool = RK_FIND_EXTENSION(editor, rk_viewport_tool_desc, "move");
    rk_events *events = editor->events;
    RK_SUBSCRIBE(events, rk_document_saved, follow_save, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_editor_closing, follow_closing, .user = self, .priority = FIRST, .owner = self);
    RK_SUBSCRIBE(events, rk_document_closing, let_go, .user = self, .priority = FIRST, .owner = self);
    RK_SUBSCRIBE(events, rk_document_activated, follow_activation, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_edit_world_changed, follow_world, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_selection_changed, follow_selection, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_extensions_changed, follow_extensions, .user = self, .owner = self);
}
