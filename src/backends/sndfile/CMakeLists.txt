if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET GLOBAL sndfile>=1.1)
rk_backend(sndfile SOURCES decoder.c USES rk_base PkgConfig::SNDFILE)
