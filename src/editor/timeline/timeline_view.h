#pragma once
#include "editor/timeline/timeline.h"
#include "editor/widgets/parts.h"

void rk_editor_add_timeline_panel(rk_editor *editor);
/// The ruler and the plots, to scrub through.
GtkWidget *rk_track_view_new(rk_editor_timeline *timeline);
/// The answer to "who changed this?". It hides while there is no question.
GtkWidget *rk_changes_view_new(rk_editor_timeline *timeline);
/// "file.c:12", which shows that line. `place` is copied.
GtkWidget *rk_source_button_new(rk_editor *editor, rk_place place);
