target_sources(rk_editor_model PRIVATE creation.c instances.c library.c overrides.c)
