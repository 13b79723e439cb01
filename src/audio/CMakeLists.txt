if(RETICK_SIMULATION_ONLY)
    return()
endif()

# What an output needs to read sounds, with no asset manager behind it.
rk_library(rk_sound_reader SOURCES reader.c USES rk_base)
rk_library(rk_audio SOURCES blip.c clip.c container.c mixer.c silent.c USES rk_sound_reader rk_assets)
