target_sources(rk_editor_model PRIVATE editing.c open_documents.c)
target_sources(rk_editor_views PRIVATE app.c commands_view.c shell_view.c)
