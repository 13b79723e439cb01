target_sources(rk_editor_model PRIVATE actions.c choices.c fields.c inspection.c)
target_sources(rk_editor_views PRIVATE editors_view.c fields_view.c form_view.c heading_view.c inspector_view.c)
