// A tool that adds stops, and a gizmo that shows and moves them. The viewport makes each press or drag one step.
#include "part.h"

static const rk_sketch_pen pen = {.line = {110, 230, 140, 255}, .width = 2};

/// `index` may be one past the last.
static void place_stop(rk_editor *editor, rk_handle patrol, size_t index, rk_vec2 at) {
    rk_document *scene = rk_editor_active_document(editor);
    json_t *old = rk_property_get(scene, patrol, STOPS);
    json_t *stops = json_copy(old);
    json_decref(old);
    json_array_remove(stops, index);
    json_array_insert_new(stops, index, json_pack("[ff]", (double)at.x, (double)at.y));
    rk_error err;
    if (!rk_property_set(scene, &patrol, 1, STOPS, stops, &err)) {
        rk_editor_tell(editor, &err);
    }
}

static bool add_stop(rk_editor *editor, void *user, const rk_viewport_pointer *pointer) {
    (void)user;
    const rk_handle patrol = selected_patrol(editor);
    if (patrol == 0) {
        // The press selects instead.
        return false;
    }
    json_t *stops = rk_property_get(rk_editor_active_document(editor), patrol, STOPS);
    place_stop(editor, patrol, json_array_size(stops), pointer->snapped);
    json_decref(stops);
    return true;
}

static void draw_hint(rk_editor *editor, void *user, rk_sketch *sketch, const rk_viewport_pointer *pointer) {
    (void)user;
    if (pointer != NULL) {
        rk_sketch_text(sketch, pointer->at, selected_patrol(editor) != 0 ? "Add a stop" : "Select a patrol");
    }
}

static void draw_route(rk_editor *editor, void *user, const rk_gizmo_subject *subject, rk_sketch *sketch) {
    (void)editor;
    (void)user;
    json_t *stops = rk_property_get(subject->document, subject->entity, STOPS);
    for (uint32_t i = 0; i < json_array_size(stops); i++) {
        rk_sketch_line(sketch, stop_at(stops, i), stop_at(stops, i + 1), pen);
        rk_sketch_grip(sketch, i, stop_at(stops, i), pen.line);
    }
    json_decref(stops);
}

static void drag_stop(rk_editor *editor, void *user, const rk_gizmo_subject *subject, uint32_t grip,
                      const rk_viewport_pointer *pointer) {
    (void)user;
    place_stop(editor, subject->entity, grip, pointer->snapped);
}

void add_tool(rk_editor *editor) {
    rk_editor_add_viewport_tool(editor, &(rk_viewport_tool_desc){"patrol.stops", .title = "Add Patrol Stops",
                                                                 .icon = ICON, .press = add_stop, .draw = draw_hint});
    rk_editor_add_gizmo_provider(editor, &(rk_gizmo_provider_desc){"patrol.route", .component = "Patrol",
                                                                   .draw = draw_route, .drag = drag_stop});
}
