target_sources(rk_editor_model PRIVATE documents.c entity_keys.c json_tree.c recovery.c source.c source_writing.c)
target_link_libraries(rk_editor_model PUBLIC rk_tiled_tree)
