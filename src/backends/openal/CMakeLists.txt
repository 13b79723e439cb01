if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(OPENAL REQUIRED IMPORTED_TARGET openal)
add_library(rk_backend_openal MODULE alsa.c channel.c output.c)
target_link_libraries(rk_backend_openal PRIVATE rk_sound_reader PkgConfig::OPENAL ${CMAKE_DL_LIBS})
# It exports only its table. It is never unloaded, because the libraries below OpenAL leave handlers and memory behind.
target_link_options(rk_backend_openal PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
