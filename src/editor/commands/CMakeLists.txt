target_sources(rk_editor_model PRIVATE commands.c)
target_sources(rk_editor_views PRIVATE keys_view.c menus_view.c)
