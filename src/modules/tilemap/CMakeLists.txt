rk_library(rk_tilemap_types USES rk_base)
rk_generate(rk_tilemap_types MODULE rk_tilemap_module SOURCES ${PROJECT_SOURCE_DIR}/include/retick/tilemap.h change.h)

if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(MAP_CODECS REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd)
rk_library(rk_tilemap
    SOURCES art.c ground.c images.c importers.c layout.c looks.c model.c object_layer.c object_prefabs.c scene_maps.c
            solid.c tile_layer.c cell_queries.c changed_art.c changes.c levels.c live.c live_hash.c placement.c
            ldtk/definitions.c ldtk/fields.c ldtk/layers.c ldtk/project.c ldtk/tiles.c
            tiled/cells.c tiled/file.c tiled/layers.c tiled/map.c tiled/node.c tiled/objects.c tiled/packing.c
            tiled/properties.c tiled/sources.c tiled/tilesets.c tiled/xml.c
    USES rk_tilemap_types rk_sim rk_render rk_json PkgConfig::MAP_CODECS)

# Tiled's files for editing and writing, which no game needs.
rk_library(rk_tiled_tree
    SOURCES tree/cell_writing.c tree/convert.c tree/gids.c tree/json_writing.c tree/mirror.c tree/schema.c tree/tree.c
            tree/xml_reading.c tree/xml_writing.c
    USES rk_tilemap)
