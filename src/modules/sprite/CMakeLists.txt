rk_library(rk_sprite_types USES rk_base)
rk_generate(rk_sprite_types MODULE rk_sprite_module SOURCES ${PROJECT_SOURCE_DIR}/include/retick/sprite.h
    ${PROJECT_SOURCE_DIR}/include/retick/material.h ${PROJECT_SOURCE_DIR}/include/retick/text.h)

if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_sprite SOURCES body_glides.c glides.c images.c materials.c motion.c placing.c smoothing.c sprites.c
    USES rk_sprite_types rk_sim rk_render rk_physics)
target_sources(rk_sprite PRIVATE sheet_art.c sheet_file.c sheet_from_aseprite.c sheet_from_document.c sheets.c)
target_link_libraries(rk_sprite PUBLIC rk_runtime)
