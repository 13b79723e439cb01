target_sources(rk_editor_views PRIVATE history_view.c)
