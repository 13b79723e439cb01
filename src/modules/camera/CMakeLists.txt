rk_library(rk_camera_types USES rk_base)
rk_generate(rk_camera_types MODULE rk_camera_module SOURCES ${PROJECT_SOURCE_DIR}/include/retick/camera.h)

if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_camera SOURCES aim.c framing.c places.c USES rk_camera_types rk_sprite)
