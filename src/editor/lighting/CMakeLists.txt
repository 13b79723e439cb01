target_sources(rk_editor_model PRIVATE ambients.c lighting.c)
target_sources(rk_editor_views PRIVATE lighting_view.c)
