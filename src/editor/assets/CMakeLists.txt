target_sources(rk_editor_model PRIVATE
    asset_kinds.c browser.c examination.c factories.c file_steps.c health.c importing.c operations.c pictures.c
    sound_preview.c thumbnails.c)
target_sources(rk_editor_views PRIVATE
    actions_view.c assets_view.c browser_view.c drops_view.c folders_view.c grid_view.c health_view.c inspectors_view.c
    sound_view.c tile_pictures_view.c)
