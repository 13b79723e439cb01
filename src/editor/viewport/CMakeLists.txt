target_sources(rk_editor_model PRIVATE asset_drop.c camera.c drawing.c gestures.c gizmos.c icons.c picture.c sketch.c
    transform_tools.c viewport.c viewport_commands.c visuals.c)
target_sources(rk_editor_views PRIVATE canvas_view.c sketch_view.c viewport_view.c)
