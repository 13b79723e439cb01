target_sources(rk_editor_model PRIVATE
    editing.c ghost.c lattice.c layers.c map_commands.c map_drawing.c map_tools.c maps.c nodes.c object_edits.c
    object_shapes.c object_tools.c open_maps.c painting.c stamp.c terrain.c tile_selection.c tile_tools.c
    tileset_editing.c tilesets.c wang_edits.c)
target_sources(rk_editor_views PRIVATE
    animation_view.c custom_properties_view.c field_view.c form_view.c layers_view.c map_properties_view.c maps_view.c
    parts_view.c shapes_view.c terrains_view.c tile_grid_view.c tileset_view.c wang_view.c)
