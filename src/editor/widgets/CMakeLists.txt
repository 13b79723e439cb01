target_sources(rk_editor_views PRIVATE context_menu.c owners.c dialogs.c keys.c number_field.c parts.c rows.c)
