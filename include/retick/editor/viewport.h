#pragma once
#include <retick/color.h>
#include <retick/editor/scenes.h>
#include <retick/transform.h>

// What can be added to the Scene panel. Points are in the world.

/// What is drawn over the picture. It lasts for the call.
typedef struct rk_sketch rk_sketch;

typedef struct rk_sketch_pen {
    rk_color line, fill; ///< Either may be transparent.
    float width;         ///< On the screen. 0 means 1.
} rk_sketch_pen;

/// Screen pixels for each of the world's. Divide by it for what should keep its size.
RK_API float rk_sketch_zoom(const rk_sketch *sketch);
RK_API void rk_sketch_line(rk_sketch *sketch, rk_vec2 from, rk_vec2 to, rk_sketch_pen pen);
RK_API void rk_sketch_polygon(rk_sketch *sketch, const rk_vec2 *points, size_t count, rk_sketch_pen pen);
RK_API void rk_sketch_circle(rk_sketch *sketch, rk_vec2 center, float radius, rk_sketch_pen pen);
/// A short note beside a point. `text` is copied.
RK_API void rk_sketch_text(rk_sketch *sketch, rk_vec2 at, const char *text);
/// For a gizmo: a point that can be dragged. Its `drag` is given `grip`, a number of your choice.
RK_API void rk_sketch_grip(rk_sketch *sketch, uint32_t grip, rk_vec2 at, rk_color color);

typedef struct rk_viewport_pointer {
    rk_vec2 at;
    rk_vec2 from;    ///< Where the button was last pressed.
    rk_vec2 snapped; ///< `at`, on the grid while that snaps, and otherwise rounded to what the zoom can tell apart.
    float zoom;
    bool has_shift, has_ctrl;
    bool has_moved; ///< Far enough from `from` to be no click.
} rk_viewport_pointer;

/// What the primary button does. It gets a button in the toolbar, and the command "tool.ID". All that it changes from
/// a press to its end is one step, which Escape takes back.
typedef struct rk_viewport_tool_desc {
    const char *id;
    void *user;
    const char *title;
    const char *icon;
    // The rest may be left out.
    const char *shortcut; ///< As a command's.
    /// False leaves this press to the viewport, which selects and moves entities.
    bool (*press)(rk_editor *editor, void *user, const rk_viewport_pointer *pointer);
    void (*drag)(rk_editor *editor, void *user, const rk_viewport_pointer *pointer);
    /// Follows each press that it took. `pointer` is NULL if that was cancelled.
    void (*end)(rk_editor *editor, void *user, const rk_viewport_pointer *pointer);
    /// `pointer` is NULL while that is elsewhere. It must not edit.
    void (*draw)(rk_editor *editor, void *user, rk_sketch *sketch, const rk_viewport_pointer *pointer);
    /// Has the first claim on a key, such as "Delete" or "Ctrl+C", while the panel has the focus and no drag is
    /// under way. Modifiers come in the order Ctrl, Alt, Shift, Super, and letters are capitals. True if it takes it.
    bool (*key)(rk_editor *editor, void *user, const char *shortcut);
    /// While this is false it has no button and cannot be chosen. It is asked often.
    bool (*is_offered)(rk_editor *editor, void *user);
    /// It has no use for entities: while it is in use there is no grid, icon, outline or gizmo, a press that it
    /// leaves does nothing, and the Edit menu's Cut, Copy, Paste, Duplicate, Delete and Select All come to `key`.
    bool owns_panel;
} rk_viewport_tool_desc;

RK_API void rk_editor_add_viewport_tool(rk_editor *editor, const rk_viewport_tool_desc *desc);

typedef struct rk_gizmo_subject {
    rk_document *document;
    rk_handle entity;
    rk_transform pose; ///< In the world.
} rk_gizmo_subject;

/// Shows a component of the selected entities. Its grips are offered while only one is selected.
typedef struct rk_gizmo_provider_desc {
    const char *id;
    void *user;
    const char *component;
    /// It must not edit.
    void (*draw)(rk_editor *editor, void *user, const rk_gizmo_subject *subject, rk_sketch *sketch);
    /// May be NULL. A whole drag is one step, which Escape takes back.
    void (*drag)(rk_editor *editor, void *user, const rk_gizmo_subject *subject, uint32_t grip,
                 const rk_viewport_pointer *pointer);
} rk_gizmo_provider_desc;

RK_API void rk_editor_add_gizmo_provider(rk_editor *editor, const rk_gizmo_provider_desc *desc);

typedef struct rk_entity_icon_provider_desc {
    const char *id;
    void *user;
    /// The name of a symbolic icon, which must outlast the provider. NULL leaves it to those that were added before.
    /// It is asked for many entities after each edit, so keep it quick.
    const char *(*icon)(rk_editor *editor, void *user, rk_document *document, rk_handle entity);
} rk_entity_icon_provider_desc;

/// For the hierarchy, and for the viewport where an entity has nothing else to show.
RK_API void rk_editor_add_entity_icon_provider(rk_editor *editor, const rk_entity_icon_provider_desc *desc);
