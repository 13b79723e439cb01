target_sources(rk_editor_model PRIVATE plots.c timeline.c timeline_commands.c)
target_sources(rk_editor_views PRIVATE changes_view.c timeline_view.c track_view.c)
