#include "part.h"

rk_vec2 stop_at(const json_t *stops, size_t index) {
    const size_t count = json_array_size(stops);
    const json_t *stop = count > 0 ? json_array_get(stops, index % count) : NULL;
    return (rk_vec2){(float)json_number_value(json_array_get(stop, 0)),
                     (float)json_number_value(json_array_get(stop, 1))};
}

float lap_length(const json_t *stops) {
    float length = 0;
    for (size_t i = 0; i < json_array_size(stops); i++) {
        length += rk_vec2_distance(stop_at(stops, i), stop_at(stops, i + 1));
    }
    return length;
}

rk_handle selected_patrol(rk_editor *editor) {
    rk_document *scene = rk_editor_active_document(editor);
    size_t count = 0;
    const rk_handle *selected = scene != NULL ? rk_selected_entities(scene, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        json_t *stops = rk_property_get(scene, selected[i], STOPS);
        const bool is_patrol = stops != NULL;
        json_decref(stops);
        if (is_patrol) {
            return selected[i];
        }
    }
    return 0;
}

RK_EDITOR_PLUGIN(editor) {
    add_tool(editor);
    add_panel(editor);
    add_routes(editor);
    return true;
}
