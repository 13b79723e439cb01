target_sources(rk_editor_views PRIVATE owners.c parts.c)
