target_sources(rk_editor_model PRIVATE exporting.c)
target_sources(rk_editor_views PRIVATE export_view.c)
