if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET GLOBAL sndfile>=1.1)
add_library(rk_backend_sndfile MODULE decoder.c)
target_link_libraries(rk_backend_sndfile PRIVATE rk_base PkgConfig::SNDFILE)
# It exports only its table. It is never unloaded, because sounds point to that.
target_link_options(rk_backend_sndfile PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
