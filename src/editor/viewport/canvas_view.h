#pragma once
#include "editor/viewport/viewport.h"
#include <gtk/gtk.h>

/// The picture with the sketch over it, which also takes the input.
GtkWidget *rk_scene_canvas_new(rk_editor *editor);

/// `icons` is a cache, from `rk_sketch_icons_new`.
void rk_sketch_paint(const rk_sketch *sketch, GtkSnapshot *snapshot, GtkWidget *widget, GHashTable *icons);
GHashTable *rk_sketch_icons_new(void);
