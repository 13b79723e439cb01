if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(OPENAL REQUIRED IMPORTED_TARGET openal)
rk_backend(openal SOURCES alsa.c channel.c output.c USES rk_sound_reader PkgConfig::OPENAL ${CMAKE_DL_LIBS})
