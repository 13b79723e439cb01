if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(CURL REQUIRED IMPORTED_TARGET GLOBAL libcurl)
rk_backend(curl SOURCES client.c USES rk_base PkgConfig::CURL)
