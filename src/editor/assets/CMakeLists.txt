target_sources(rk_editor_model PRIVATE asset_kinds.c factories.c thumbnails.c)
target_sources(rk_editor_views PRIVATE assets_view.c)
target_sources(rk_editor_model PRIVATE browser.c)
target_sources(rk_editor_views PRIVATE browser_view.c)
