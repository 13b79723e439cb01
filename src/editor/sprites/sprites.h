#pragma once
#include "editor/sprites/sheet_json.h"
#include "editor/viewport/sketch.h"
#include "modules/sprite/sheet_file.h"

// The Sprite editor's model. It reads a .sheet document through the engine's own importer, so it shows what a game
// would. Each edit is one step. One that would leave the sheet broken is refused, which is told to the maker.

typedef enum rk_sprite_tool {
    RK_SPRITE_FRAMES,
    RK_SPRITE_SLICE,
    RK_SPRITE_PIVOT,
    RK_SPRITE_BORDERS,
    RK_SPRITE_BOXES,
    RK_SPRITE_POINTS,
    RK_SPRITE_TOOL_COUNT,
} rk_sprite_tool;

typedef enum rk_sprite_edge {
    RK_EDGE_OF_LEFT = 1,
    RK_EDGE_OF_TOP = 2,
    RK_EDGE_OF_RIGHT = 4,
    RK_EDGE_OF_BOTTOM = 8,
    RK_EDGE_OF_ALL = 15,
} rk_sprite_edge;

typedef struct rk_sprite_gesture {
    enum { RK_SPRITE_AT_REST, RK_SPRITE_SWEEPING, RK_SPRITE_SHAPING } kind;
    uint32_t edges;   ///< Those that it moves.
    rk_rect start;    ///< The shape as it was.
    rk_vec2 from, at; ///< In the picture.
    bool has_moved;
    bool adds; ///< The shape is of a frame or a box that is not there yet.
} rk_sprite_gesture;

/// A service.
typedef struct rk_sprites {
    rk_editor *editor;
    rk_document *document; ///< May be NULL.
    /// Both are NULL while there is no document or it is broken. They last until `rk_sprites_changed`.
    const rk_sheet_file *file;
    const rk_texture *texture;
    rk_error problem; ///< Its code is 0 if there is none.
    uint32_t frame_count;

    rk_sprite_tool tool;
    bool is_for_all[RK_SPRITE_TOOL_COUNT]; ///< The tool edits the sheet's own value, and not the selected frames'.
    RK_ARRAY(uint32_t) selected;           ///< In the order of their selecting, and never empty.
    rk_sheet_name mark;                    ///< The box or point in hand, which a frame may lack.
    uint32_t clip, step;
    rk_slicing slicing; ///< Zero until the document has been read well.
    rk_regions cuts;    ///< What `slicing` would give, while that is the tool.

    rk_viewport camera;
    bool wants_fitting; ///< The whole picture stays in view until the maker pans or zooms.
    rk_sprite_gesture gesture;
    rk_sketch sketch;

    const rk_loaded_asset *loaded, *image;
    rk_texture *drawn; ///< An Aseprite file's frames.
    bool is_announcing;
} rk_sprites;

void rk_editor_add_sprite_editing(rk_editor *editor);
void rk_editor_add_sprite_views(rk_editor *editor);

RK_EVENT(rk_sprites_changed, { char unused; });
/// The maker has asked for a sheet, and its panel has been brought to the front.
RK_EVENT(rk_sprites_opened, { char unused; });
void rk_sprites_announce(const rk_sprites *sprites);
/// Shows a sheet, or that of an image or an Aseprite file, which is made if there is none. `path` starts from the
/// assets folder.
bool rk_sprites_open(rk_sprites *sprites, const char *path);
/// Shows the one that was last asked for, in an earlier run too, unless another shows.
void rk_sprites_restore(rk_sprites *sprites);
/// Takes `root`. Edits with one `subject`, unless that is NULL, merge if they come quickly.
bool rk_sprites_edit(rk_sprites *sprites, json_t *root, const char *label, const char *subject);
/// Tells the maker. Always returns false.
bool rk_sprites_refuse(const rk_sprites *sprites, const char *why);
/// A new reference to the document's tree.
json_t *rk_sprites_root(const rk_sprites *sprites);

// frames.c. From here on, all need a `file`.

/// The one that was selected last.
uint32_t rk_sprites_current(const rk_sprites *sprites);
/// Empty if it does not lie in the picture.
rk_rect rk_sprites_area(const rk_sprites *sprites, uint32_t frame);
/// RK_NO_FRAME if there is none.
uint32_t rk_sprites_frame_at(const rk_sprites *sprites, rk_vec2 at);
bool rk_sprites_is_selected(const rk_sprites *sprites, uint32_t frame);
/// Whether each frame has a rectangle of its own, so that frames can come and go.
bool rk_sprites_are_listed(const rk_sprites *sprites);
/// From `first` to `last`, which may be the lower.
void rk_sprites_select(rk_sprites *sprites, uint32_t first, uint32_t last);
void rk_sprites_toggle(rk_sprites *sprites, uint32_t frame);
/// As an arrow key does.
void rk_sprites_select_next(rk_sprites *sprites, int32_t frames, bool is_range);
bool rk_sprites_delete_frames(rk_sprites *sprites);
void rk_sprites_use_tool(rk_sprites *sprites, rk_sprite_tool tool);
/// After a change of `slicing`.
void rk_sprites_plan_cuts(rk_sprites *sprites);
bool rk_sprites_slice(rk_sprites *sprites);

// shapes.c. A tool's shape is the current frame's place in the picture, or else lies in that frame: its pivot, what is
// within its borders, or the box or point in hand.

/// False if there is none.
bool rk_sprites_shape(const rk_sprites *sprites, rk_rect *shape);
bool rk_sprites_set_shape(rk_sprites *sprites, rk_rect shape);
/// Takes it from the selected frames, or if they have none of their own from the sheet.
bool rk_sprites_remove_shape(rk_sprites *sprites);
/// The shape as the file has it, in pixels. Returns how many numbers that takes, or 0.
size_t rk_sprites_numbers(const rk_sprites *sprites, float numbers[4]);
bool rk_sprites_set_number(rk_sprites *sprites, size_t index, float value);
/// As the game finds it. NULL if the frame has none.
const rk_sheet_mark *rk_frame_mark(const rk_sheet_frame *frame, const char *name, bool is_point);
/// If the current frame has the one in hand, takes up a name that it lacks.
void rk_sprites_name_next_mark(rk_sprites *sprites);
bool rk_sprites_add_mark(rk_sprites *sprites);
/// In every frame. If the current one lacks it, this only takes up that name.
bool rk_sprites_rename_mark(rk_sprites *sprites, const char *name);

// clips.c

/// NULL if the sheet has none.
const rk_clip *rk_sprites_clip(const rk_sprites *sprites);
/// And that step's frame.
void rk_sprites_choose_step(rk_sprites *sprites, uint32_t clip, uint32_t step);
/// Of the selected frames.
bool rk_sprites_add_clip(rk_sprites *sprites);
// These need a clip.
bool rk_sprites_rename_clip(rk_sprites *sprites, const char *name);
bool rk_sprites_delete_clip(rk_sprites *sprites);
bool rk_sprites_set_loop(rk_sprites *sprites, bool loops);
bool rk_sprites_set_seconds(rk_sprites *sprites, float seconds, bool is_for_every_step);
/// The step's, parted by commas.
bool rk_sprites_set_events(rk_sprites *sprites, const char *names);
/// The selected frames, after the step.
bool rk_sprites_insert_steps(rk_sprites *sprites);
bool rk_sprites_remove_step(rk_sprites *sprites);
bool rk_sprites_move_step(rk_sprites *sprites, uint32_t to);
/// The step that shows so long after the start, or `step_count` once a clip that does not loop is over.
uint32_t rk_clip_step_at(const rk_clip *clip, double seconds);

// gestures.c. Points are in the panel's pixels.

/// Those that a press would take hold of.
uint32_t rk_sprites_edges_at(const rk_sprites *sprites, rk_vec2 at);
void rk_sprites_press(rk_sprites *sprites, rk_vec2 at, bool has_shift, bool has_ctrl);
void rk_sprites_drag(rk_sprites *sprites, rk_vec2 at);
/// Neither needs a gesture, or a file. The second takes it back.
void rk_sprites_release(rk_sprites *sprites);
void rk_sprites_cancel(rk_sprites *sprites);
/// Moves the shape by pixels, or with `resizes` its right and bottom.
bool rk_sprites_nudge(rk_sprites *sprites, rk_vec2 by, bool resizes);

// drawing.c

void rk_sprites_resize(rk_sprites *sprites, uint32_t width, uint32_t height);
/// Brings the whole picture into view, or the current frame.
void rk_sprites_fit(rk_sprites *sprites, bool is_whole);
void rk_sprites_pan(rk_sprites *sprites, rk_vec2 by);
void rk_sprites_zoom(rk_sprites *sprites, double factor, rk_vec2 about);
/// What lies over the picture.
const rk_sketch *rk_sprites_sketch(rk_sprites *sprites);
