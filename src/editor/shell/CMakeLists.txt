target_sources(rk_editor_model PRIVATE editing.c open_documents.c)
target_sources(rk_editor_views PRIVATE app.c bars_view.c commands_view.c questions_view.c shell_view.c)
