target_sources(rk_editor_model PRIVATE game_settings.c)
target_sources(rk_editor_views PRIVATE actions_view.c project_settings_view.c)
