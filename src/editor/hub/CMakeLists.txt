target_sources(rk_editor_model PRIVATE projects.c)
target_sources(rk_editor_views PRIVATE hub_view.c)
