if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
rk_backend(sdl SOURCES gamepads.c keys.c presenter.c scale.c window.c windowless.c USES rk_render PkgConfig::SDL2)
