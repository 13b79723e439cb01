if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(LIBEVENT REQUIRED IMPORTED_TARGET GLOBAL libevent_extra libevent_core)
rk_backend(libevent SOURCES page.c USES rk_base PkgConfig::LIBEVENT)
target_compile_definitions(rk_backend_libevent PRIVATE _GNU_SOURCE)
