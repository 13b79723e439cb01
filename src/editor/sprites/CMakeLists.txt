target_sources(rk_editor_model PRIVATE sprites.c)
target_sources(rk_editor_views PRIVATE sprites_view.c)
