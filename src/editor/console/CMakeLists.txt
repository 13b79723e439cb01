target_sources(rk_editor_model PRIVATE filter.c)
target_sources(rk_editor_views PRIVATE console_view.c)
