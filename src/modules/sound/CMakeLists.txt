rk_library(rk_sound_types USES rk_base)
rk_generate(rk_sound_types MODULE rk_sound_module
    SOURCES ${PROJECT_SOURCE_DIR}/include/retick/sound.h ${PROJECT_SOURCE_DIR}/include/retick/rumble.h)

if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_sound SOURCES device.c follow.c service.c shelf.c volumes.c USES rk_sound_types rk_audio rk_game)
rk_generate(rk_sound MODULE rk_sound_hooks_module SOURCES hooks.c)
