target_sources(rk_editor_model PRIVATE clips.c drawing.c frames.c gestures.c shapes.c sheet_json.c slicing.c sprites.c)
target_sources(rk_editor_views PRIVATE canvas_view.c clips_view.c fields_view.c painting_view.c preview_view.c sprites_view.c)
