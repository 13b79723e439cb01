// What the primary button does: a gizmo's grip has the first claim, then the tool, and then selecting.
#include "editor/viewport/viewport.h"

#include "editor/core/extensions.h"
#include "editor/scenes/selection.h"
#include "editor/viewport/transform_tools.h"

/// In screen pixels.
#define CLICK_SLACK 4

static void note_input(rk_viewport_model *self, rk_viewport_input input) {
    rk_viewport_pointer *pointer = &self->pointer;
    pointer->at = rk_world_point(&self->camera, input.place);
    pointer->zoom = (float)self->camera.zoom;
    pointer->has_shift = input.has_shift;
    pointer->has_ctrl = input.has_ctrl;
    pointer->snapped = rk_viewport_snap(self, pointer->at);
    pointer->has_moved |= rk_vec2_distance(pointer->at, pointer->from) * pointer->zoom >= CLICK_SLACK;
    self->has_pointer = true;
}

static void call_tool(rk_viewport_model *self, void (*function)(rk_editor *, void *, const rk_viewport_pointer *),
                      const rk_viewport_pointer *pointer) {
    if (function != NULL && rk_extension_is_live(self->tool)) {
        const rk_extension_call call = rk_extension_enter(self->editor, self->tool);
        function(self->editor, self->tool->user, pointer);
        rk_extension_leave(self->editor, call);
    }
}

static bool take_grip(rk_viewport_model *self) {
    rk_sketch_begin(&self->sketch, self->camera);
    rk_viewport_draw_gizmos(self);
    const rk_grip *grip = rk_sketch_grip_at(&self->sketch, self->pointer.at);
    if (grip == NULL || !rk_extension_is_live(grip->gizmo)) {
        return false;
    }
    self->grip = *grip;
    self->gesture = RK_GESTURE_GRIP;
    rk_arena arena = {0};
    rk_editor_begin(self->editor, rk_arena_format(&arena, "Edit %s", grip->gizmo->component));
    rk_arena_free(&arena);
    return true;
}

static void offer_to_tool(rk_viewport_model *self) {
    const rk_viewport_tool_desc *tool = self->tool;
    if (tool->press == NULL) {
        return;
    }
    self->gesture = RK_GESTURE_TOOL;
    rk_editor_begin(self->editor, tool->title);
    const rk_extension_call call = rk_extension_enter(self->editor, tool);
    const bool takes = tool->press(self->editor, tool->user, &self->pointer);
    if (rk_extension_leave(self->editor, call) && !takes && self->gesture == RK_GESTURE_TOOL) {
        self->gesture = tool->owns_panel ? RK_GESTURE_NONE : RK_GESTURE_UNDECIDED;
        rk_editor_commit(self->editor);
    }
}

void rk_viewport_press(rk_viewport_model *self, rk_viewport_input input) {
    rk_viewport_cancel(self);
    rk_viewport_drop_lost_extensions(self);
    if (self->guest != NULL ? !self->tool->owns_panel : rk_editor_active_document(self->editor) == NULL) {
        return;
    }
    self->gesture = RK_GESTURE_UNDECIDED;
    self->is_selection_newer = false;
    self->pointer = (rk_viewport_pointer){.from = rk_world_point(&self->camera, input.place)};
    note_input(self, input);
    if (self->tool->owns_panel || !take_grip(self)) {
        offer_to_tool(self);
    }
    rk_viewport_drop_lost_extensions(self);
    rk_viewport_refresh(self, false);
}

/// A drag moves what it starts on, unless that is a map, which lies under everything.
static void decide(rk_viewport_model *self) {
    const rk_visuals *visuals = rk_viewport_visuals(self);
    rk_handles hits = {0};
    rk_visuals_pick(visuals, self->pointer.from, self->pointer.zoom, &hits);
    rk_handle topmost = 0;
    bool is_on_selection = false;
    for (size_t i = 0; !self->pointer.has_shift && i < hits.count; i++) {
        const rk_visual *visual = rk_visual_of(visuals, hits.items[i]);
        if (visual == NULL || visual->kind != RK_VISUAL_MAP) {
            topmost = topmost != 0 ? topmost : hits.items[i];
            // A backdrop that was merely clicked must not come along in place of what stands on it.
            is_on_selection |= (hits.items[i] == topmost || hits.items[i] != self->clicked_on_top) &&
                               rk_is_selected(visuals->document, hits.items[i]);
        }
    }
    rk_array_free(&hits);
    if (topmost == 0) {
        self->gesture = RK_GESTURE_BOX;
        return;
    }
    if (!is_on_selection) {
        rk_select_entities(visuals->document, &topmost, 1);
    }
    self->gesture = RK_GESTURE_MOVE;
    rk_editor_begin(self->editor, "Move");
    rk_transform_begin_move(self->editor);
}

static void drag_grip(rk_viewport_model *self) {
    rk_document *document = rk_editor_active_document(self->editor);
    const rk_gizmo_provider_desc *gizmo = self->grip.gizmo;
    const rk_outline_node *node = rk_outline_find(document, self->grip.entity);
    if (node != NULL && rk_outline_value(node, gizmo->component) != NULL) {
        const rk_gizmo_subject subject = {document, node->handle, rk_outline_world_pose(node)};
        const rk_extension_call call = rk_extension_enter(self->editor, gizmo);
        gizmo->drag(self->editor, gizmo->user, &subject, self->grip.number, &self->pointer);
        rk_extension_leave(self->editor, call);
    }
}

void rk_viewport_move(rk_viewport_model *self, rk_viewport_input input) {
    note_input(self, input);
    if (self->gesture == RK_GESTURE_UNDECIDED && self->pointer.has_moved) {
        decide(self);
    }
    if (self->gesture == RK_GESTURE_MOVE) {
        rk_transform_drag(self->editor);
    } else if (self->gesture == RK_GESTURE_TOOL) {
        call_tool(self, self->tool->drag, &self->pointer);
    } else if (self->gesture == RK_GESTURE_GRIP && self->pointer.has_moved) {
        drag_grip(self);
    }
    rk_viewport_drop_lost_extensions(self);
    rk_viewport_refresh(self, false);
}

void rk_viewport_click(rk_viewport_model *self) {
    const rk_viewport_pointer *pointer = &self->pointer;
    const rk_visuals *visuals = rk_viewport_visuals(self);
    rk_handles hits = {0};
    rk_visuals_pick(visuals, pointer->from, pointer->zoom, &hits);
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(visuals->document, &count);
    const rk_select_mode mode = pointer->has_ctrl    ? RK_SELECT_TOGGLE
                                : pointer->has_shift ? RK_SELECT_ADD
                                                     : RK_SELECT_ONLY;
    const bool cycles = mode == RK_SELECT_ONLY && count == 1 &&
                        rk_vec2_distance(pointer->from, self->last_click) * pointer->zoom < CLICK_SLACK;
    size_t index = 0;
    for (size_t i = 0; cycles && i < hits.count; i++) {
        index = hits.items[i] == selected[0] ? (i + 1) % hits.count : index;
    }
    self->last_click = pointer->from;
    self->clicked_on_top = hits.count > 0 && index == 0 ? hits.items[0] : 0;
    rk_select(visuals->document, hits.count > 0 ? &hits.items[index] : NULL, hits.count > 0, mode);
    rk_array_free(&hits);
}

static void select_box(rk_viewport_model *self) {
    const rk_viewport_pointer *pointer = &self->pointer;
    const rk_visuals *visuals = rk_viewport_visuals(self);
    rk_handles found = {0};
    rk_visuals_pick_box(visuals, pointer->from, pointer->at, &found);
    rk_select(visuals->document, found.items, found.count,
              pointer->has_ctrl    ? RK_SELECT_TOGGLE
              : pointer->has_shift ? RK_SELECT_ADD
                                   : RK_SELECT_ONLY);
    rk_array_free(&found);
}

void rk_viewport_release(rk_viewport_model *self, rk_viewport_input input) {
    rk_viewport_move(self, input);
    const rk_gesture gesture = self->gesture;
    self->gesture = RK_GESTURE_NONE;
    if (gesture == RK_GESTURE_TOOL) {
        call_tool(self, self->tool->end, &self->pointer);
    } else if (gesture == RK_GESTURE_BOX) {
        select_box(self);
    } else if (gesture != RK_GESTURE_NONE && !self->pointer.has_moved) {
        rk_viewport_click(self);
    }
    if (gesture == RK_GESTURE_TOOL && !rk_extension_is_live(self->tool)) {
        rk_editor_cancel(self->editor);
    } else if (gesture >= RK_GESTURE_MOVE) {
        rk_editor_commit(self->editor);
    }
}

bool rk_viewport_press_key(rk_viewport_model *self, const char *shortcut) {
    const rk_viewport_tool_desc *tool = self->tool;
    if (shortcut == NULL || self->gesture != RK_GESTURE_NONE || !rk_extension_is_live(tool) || tool->key == NULL) {
        return false;
    }
    const rk_extension_call call = rk_extension_enter(self->editor, tool);
    const bool takes = tool->key(self->editor, tool->user, shortcut);
    return rk_extension_leave(self->editor, call) && takes;
}

bool rk_viewport_has_edit_menu(const rk_editor *editor) {
    const rk_viewport_model *self = rk_viewport_of(editor);
    return !self->is_selection_newer && rk_extension_is_live(self->tool) && self->tool->owns_panel;
}

bool rk_viewport_take_edit(rk_editor *editor, const char *shortcut) {
    const bool takes = rk_viewport_has_edit_menu(editor);
    if (takes) {
        rk_viewport_press_key(rk_viewport_of(editor), shortcut);
    }
    return takes;
}

void rk_viewport_leave(rk_viewport_model *self) {
    self->has_pointer = false;
    rk_viewport_refresh(self, false);
}

bool rk_viewport_cancel(rk_viewport_model *self) {
    const rk_gesture gesture = self->gesture;
    if (gesture == RK_GESTURE_NONE) {
        return false;
    }
    self->gesture = RK_GESTURE_NONE;
    if (gesture == RK_GESTURE_TOOL) {
        call_tool(self, self->tool->end, NULL);
    }
    if (gesture >= RK_GESTURE_MOVE) {
        rk_editor_cancel(self->editor);
    }
    rk_viewport_refresh(self, false);
    return true;
}
