#pragma once
#include <gtk/gtk.h>
#include <retick/editor.h>

#define STOPS "Patrol.stops"
#define ICON "find-location-symbolic"

/// `stops` is a list of points, as a scene or a route has it. The last is followed by the first.
rk_vec2 stop_at(const json_t *stops, size_t index);
float lap_length(const json_t *stops);
/// The first selected entity that has a Patrol, or 0.
rk_handle selected_patrol(rk_editor *editor);

void add_tool(rk_editor *editor);
void add_panel(rk_editor *editor);
void add_routes(rk_editor *editor);
