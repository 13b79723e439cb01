target_sources(rk_editor_model PRIVATE asset_drop.c icons.c)
