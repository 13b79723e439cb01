#pragma once
#include "editor/viewport/sketch.h"
#include "editor/viewport/visuals.h"
#include "modules/lighting/lighting.h"
#include "render/canvas.h"

// The model of the Scene panel, which shows the active document. Places are in the panel's own pixels.

typedef struct rk_viewport_settings {
    bool shows_grid, shows_icons, shows_lighting, snaps;
    float grid_step, degrees_step, scale_step;
} rk_viewport_settings;

typedef enum rk_gesture {
    RK_GESTURE_NONE,
    RK_GESTURE_UNDECIDED, ///< A click, unless it moves.
    RK_GESTURE_BOX,
    // Each of the rest holds a transaction open.
    RK_GESTURE_MOVE,
    RK_GESTURE_TOOL,
    RK_GESTURE_GRIP,
} rk_gesture;

typedef struct rk_viewport_input {
    rk_vec2 place;
    bool has_shift, has_ctrl;
} rk_viewport_input;

/// What the panel can show in place of the active document. Only tools that own the panel work on it.
typedef struct rk_viewport_guest {
    void *user;
    const char *path; ///< Its camera is kept under this.
    rk_area (*bounds)(void *user);
    void (*draw)(void *user, rk_render_frame *frame);
} rk_viewport_guest;

/// A service.
typedef struct rk_viewport_model {
    rk_editor *editor;
    rk_viewport camera;   ///< Its size is 0 until the panel has shown.
    uint32_t pixel_scale; ///< The display's pixels for each of the panel's.
    char *camera_of;      ///< The path of the document that it belongs to, or NULL.
    bool wants_framing;   ///< That has no camera yet.
    json_t *cameras;      ///< By path.
    rk_viewport_settings settings;
    const rk_viewport_tool_desc *tool;
    bool is_selection_newer;        ///< Than the last use of the tool.
    const rk_viewport_guest *guest; ///< Usually NULL.
    rk_render_frame guest_frame;

    rk_light_quality light_quality; ///< The lighting's model sets these two.
    rk_light_preview light_preview;
    rk_light_tally light_tally; ///< Of the last picture.

    bool is_picture_stale, are_visuals_stale;
    uint64_t picture_count;
    rk_visuals visuals;
    rk_sketch sketch;

    rk_viewport_pointer pointer;
    bool has_pointer;
    rk_gesture gesture;
    rk_grip grip;             ///< For RK_GESTURE_GRIP.
    rk_handle clicked_on_top; ///< What the last click selected, unless it had to cycle.
    rk_vec2 last_click;       ///< In the world.
} rk_viewport_model;

void rk_editor_add_viewport(rk_editor *editor);
rk_viewport_model *rk_viewport_of(const rk_editor *editor);

/// Asks for the sketch to be drawn again, and with `has_new_picture` the scene too. Call it after changing `settings`.
void rk_viewport_refresh(rk_viewport_model *self, bool has_new_picture);
const rk_visuals *rk_viewport_visuals(rk_viewport_model *self);
void rk_viewport_use_tool(rk_viewport_model *self, const rk_viewport_tool_desc *tool);
bool rk_viewport_offers(const rk_viewport_model *self, const rk_viewport_tool_desc *tool);
/// `guest` is kept. NULL goes back to the active document.
void rk_viewport_show_guest(rk_viewport_model *self, const rk_viewport_guest *guest);
/// Whether there is a document or a guest.
bool rk_viewport_shows_anything(const rk_viewport_model *self);
/// Offers a key to the tool. True if that takes it.
bool rk_viewport_press_key(rk_viewport_model *self, const char *shortcut);
/// Whether the Edit menu means what the tool works on: it owns the panel, and nothing was selected since its last use.
bool rk_viewport_has_edit_menu(const rk_editor *editor);
/// Gives the tool an entry of the Edit menu, as its usual key. False if that menu is not the tool's.
bool rk_viewport_take_edit(rk_editor *editor, const char *shortcut);
/// Takes back the drag of a tool or a gizmo that has failed or gone, and gives up such a tool.
void rk_viewport_drop_lost_extensions(rk_viewport_model *self);
/// Where new entities go unless the maker says otherwise: the middle of the view, snapped.
rk_vec2 rk_viewport_center(const rk_editor *editor);
/// As `rk_drop_assets`, at the top of the active document: at a place, or for NULL at the centre. A failure is told.
bool rk_viewport_place_assets(rk_editor *editor, const char *lines, const rk_vec2 *place);

// The camera.

void rk_viewport_resize(rk_viewport_model *self, uint32_t width, uint32_t height, uint32_t pixel_scale);
/// Moves the picture that far.
void rk_viewport_pan(rk_viewport_model *self, rk_vec2 distance);
/// What is at `place` stays there.
void rk_viewport_zoom(rk_viewport_model *self, double factor, rk_vec2 place);
/// With nothing selected, it frames everything.
void rk_viewport_frame(rk_viewport_model *self, bool only_selection);
/// Keeps the camera under its document's path, and takes up the active document's.
void rk_viewport_switch_camera(rk_viewport_model *self);
/// Ctrl reverses it.
bool rk_viewport_is_snapping(const rk_viewport_model *self);
/// In world pixels: the finest move that the pointer makes while it does not snap.
float rk_viewport_fine_step(const rk_viewport_model *self);
rk_vec2 rk_viewport_snap(const rk_viewport_model *self, rk_vec2 point);
float rk_nearest_multiple(float value, double step);

// The primary button.

void rk_viewport_press(rk_viewport_model *self, rk_viewport_input input);
void rk_viewport_move(rk_viewport_model *self, rk_viewport_input input);
void rk_viewport_release(rk_viewport_model *self, rk_viewport_input input);
void rk_viewport_leave(rk_viewport_model *self);
/// Takes back the drag that is under way. False if there is none.
bool rk_viewport_cancel(rk_viewport_model *self);
/// Selects at the pointer, as a press that has not moved does.
void rk_viewport_click(rk_viewport_model *self);

// What is shown.

/// Runs a frame of the edit game, and builds its picture. That lasts until the next call into the editor.
const rk_render_frame *rk_viewport_build_picture(rk_viewport_model *self);
/// Builds the picture and draws it. Release its pixels with `free`.
rk_canvas rk_viewport_render(rk_viewport_model *self);
/// Writes the hub's picture of the project, unless the panel has never shown.
void rk_viewport_save_thumbnail(rk_viewport_model *self);
/// Fills `sketch`, without touching the picture.
const rk_sketch *rk_viewport_draw(rk_viewport_model *self);
/// Adds the selected entities' gizmos to `sketch`.
void rk_viewport_draw_gizmos(rk_viewport_model *self);

// The built-in extensions.

void rk_editor_add_gizmos(rk_editor *editor);
void rk_editor_add_viewport_commands(rk_editor *editor);

/// The panel should be drawn again.
RK_EVENT(rk_viewport_changed, { char unused; });
/// `light_tally` is another. It is queued.
RK_EVENT(rk_light_tally_changed, { char unused; });
