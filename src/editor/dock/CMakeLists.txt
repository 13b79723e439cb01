target_sources(rk_editor_model PRIVATE dock.c dock_commands.c layout.c)
target_sources(rk_editor_views PRIVATE dock_view.c dragging_view.c)
