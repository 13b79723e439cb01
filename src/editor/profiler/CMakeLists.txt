target_sources(rk_editor_model PRIVATE profiler.c)
target_sources(rk_editor_views PRIVATE profiler_view.c)
