target_sources(rk_editor_model PRIVATE stops.c)
target_sources(rk_editor_views PRIVATE curves_view.c graph_view.c)
