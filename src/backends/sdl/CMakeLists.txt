if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
add_library(rk_backend_sdl MODULE gamepads.c keys.c presenter.c scale.c window.c windowless.c)
target_link_libraries(rk_backend_sdl PRIVATE rk_render PkgConfig::SDL2)
# It exports only its table. It is never unloaded, because the libraries below SDL leave handlers and memory behind.
target_link_options(rk_backend_sdl PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
