target_sources(rk_editor_model PRIVATE console.c editor.c extensions.c history.c)
