target_sources(rk_editor_model PRIVATE state_file.c user_settings.c)
target_sources(rk_editor_views PRIVATE settings_view.c)
