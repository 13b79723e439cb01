target_sources(rk_editor_model PRIVATE
    clipping.c draft.c edit_world.c edits.c expansion.c lines.c marks.c outline.c outline_changes.c outline_nodes.c
    properties.c property_edits.c property_writing.c references.c selection.c value_json.c)
