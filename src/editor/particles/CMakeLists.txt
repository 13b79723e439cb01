target_sources(rk_editor_model PRIVATE cards.c particles.c preview.c styles.c)
target_sources(rk_editor_views PRIVATE particles_view.c preview_view.c)
