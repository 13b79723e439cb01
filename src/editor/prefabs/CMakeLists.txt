target_sources(rk_editor_model PRIVATE creation.c prefab_commands.c instances.c library.c overrides.c)
target_sources(rk_editor_views PRIVATE prefabs_view.c)
