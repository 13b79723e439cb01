target_sources(rk_editor_model PRIVATE maps.c)
target_sources(rk_editor_views PRIVATE maps_view.c)
