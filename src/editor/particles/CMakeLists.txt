target_sources(rk_editor_model PRIVATE particles.c)
target_sources(rk_editor_views PRIVATE particles_view.c)
