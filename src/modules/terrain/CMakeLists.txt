if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_terrain SOURCES boundary.c cells.c edges.c materials.c outlines.c solids.c source.c weld.c
    USES rk_tilemap rk_geometry)
