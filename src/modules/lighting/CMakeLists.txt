rk_library(rk_lighting_types USES rk_base)
rk_generate(rk_lighting_types MODULE rk_lighting_module SOURCES ${PROJECT_SOURCE_DIR}/include/retick/lighting.h)

if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_lighting SOURCES gather.c light_map.c lighting.c limits.c occluders.c shadows.c textures.c
    USES rk_lighting_types rk_camera)
