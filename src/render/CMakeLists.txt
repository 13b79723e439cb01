if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_render SOURCES canvas.c frame.c image_importer.c nine_slice.c raster.c renderers.c shapes.c small_tiles.c sort.c
    texture.c view.c USES rk_assets m)
