target_sources(rk_editor_model PRIVATE entity_commands.c tree.c tree_input.c)
target_sources(rk_editor_views PRIVATE clipboard_view.c hierarchy_view.c rows_view.c)
