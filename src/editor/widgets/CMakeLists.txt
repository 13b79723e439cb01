target_sources(rk_editor_views PRIVATE choices.c context_menu.c owners.c dialogs.c keys.c number_field.c parts.c rows.c)
