target_sources(rk_editor_model PRIVATE palette.c)
target_sources(rk_editor_views PRIVATE picker_view.c)
